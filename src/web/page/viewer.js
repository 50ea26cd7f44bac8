// Shows a timeline: a board, a cursor that moves along the frames, and the words for what is in sight.

import { frameCard, remarkCard } from "./card.js";
import { button, drawn, fill, h, switcher } from "./dom.js";
import { icon } from "./icons.js";
import { Stage } from "./stage.js";
import { count, say } from "./words.js";

export class Viewer {
  /** How many frames are behind the cursor. */ at = 0;
  /** Whether the cursor's step is drawn, on the position before it. */ before = false;
  /** @type {Aside | null} */ aside = null;
  pencil = true;
  /** What to say at the start, after the count of givens. */ welcome = "";
  /** What to say after an ending of each tone. @type {Record<string, string>} */ sequels = {};
  /** Makes more frames to play, when there are none ahead. @type {(() => Promise<void>) | null} */ more =
    null;
  /** @type {(() => void)[]} */ #watchers = [];
  #timer = 0;

  /** @param {import("./timeline.js").Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    this.stage = new Stage(timeline.sheet);
    this.card = h("section", { className: "card", ariaLive: "polite", tabIndex: 0 });
    this.transport = this.#transport();
  }

  /** @param {() => void} watcher Runs whenever what is shown changes. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @param {number} at */
  go(at, before = at > 0) {
    this.#stop();
    this.#move(at, before);
  }

  /** Past the last step lies the position that it leaves. */
  forth() {
    this.go(
      Math.min(this.at + 1, this.timeline.frames.length),
      this.at < this.timeline.frames.length,
    );
  }

  back() {
    this.go(Math.max(this.before || this.aside ? this.at - 1 : this.at, 0));
  }

  /** Shows something on the position at the cursor. @param {Aside | null} aside */
  show(aside) {
    this.#stop();
    this.#move(this.at, false, aside);
  }

  /** Plays the frames ahead, or stops. A long trace plays faster. */
  async play() {
    if (this.#timer) return this.go(this.at, this.before);
    const from = this.at;
    if (from === this.timeline.frames.length && !this.timeline.ending) await this.more?.();
    const { length } = this.timeline.frames;
    const tick = () => {
      if (this.at === length || !this.stage.element.isConnected) return this.go(this.at, false);
      this.#timer = window.setTimeout(tick, Math.min(Math.max(45_000 / length, 30), 900));
      this.#move(this.at + 1, true);
    };
    this.go(from === length ? 0 : from);
    tick();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const onSlider = event.target instanceof HTMLInputElement && event.target.type === "range";
    /** @type {Record<string, () => void>} */
    const keys = {
      ...(onSlider ? {} : { arrowleft: () => this.back(), arrowright: () => this.forth() }),
      pageup: () => this.back(),
      pagedown: () => this.forth(),
      home: () => this.go(0),
      end: () => this.go(this.timeline.frames.length, false),
      ",": () => this.card.querySelectorAll(".walk button")[0]?.dispatchEvent(new Event("click")),
      ".": () => this.card.querySelectorAll(".walk button")[1]?.dispatchEvent(new Event("click")),
      p: () => this.play(),
      b: () => this.go(this.at, !this.before),
      c: () => this.#togglePencil(),
      "+": () => this.stage.zoom(1.4),
      "-": () => this.stage.zoom(1 / 1.4),
    };
    const action = event.ctrlKey || event.metaKey ? null : keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #togglePencil() {
    this.pencil = !this.pencil;
    this.#move(this.at, this.before, this.aside);
  }

  /**
   * @param {number} at
   * @param {boolean} before
   * @param {Aside | null} aside
   */
  #move(at, before, aside = null) {
    Object.assign(this, { at, before, aside });
    const { timeline, stage } = this;
    const { board } = stage;
    timeline.seek(before ? Math.max(at - 1, 0) : at);
    // Before the start, every open cell still has every candidate.
    const values =
      before && !at
        ? timeline.values.map((held, cell) => (timeline.origins[cell] ? held : board.all))
        : timeline.values;
    stage.paint({ values, origins: timeline.origins }, this.pencil);
    const [figure, words] = this.#sight();
    board.mark(figure).isolate(-1);
    board.element.classList.toggle("unlettered", !this.pencil);
    board.element.classList.toggle("finished", timeline.origins.every(Boolean));
    if (figure?.focus) stage.reveal(figure.focus);
    fill(this.card, ...words()).scrollTop = 0;
    this.#watchers.forEach((watcher) => watcher());
  }

  /**
   * The marks to show, and the words that go with them once they are on the board.
   * @returns {[Figure | null, () => import("./dom.js").Child[]]}
   */
  #sight() {
    const { timeline, at, before, aside, stage } = this;
    if (aside && "remark" in aside)
      return [aside.remark.figure, () => remarkCard(aside.remark, "", aside.buttons)];
    if (aside)
      return [
        aside.frame.figure,
        () =>
          frameCard(aside.frame, say("Available now", "Possible ici"), stage.board, aside.buttons),
      ];
    if (!before && at === timeline.frames.length && timeline.ending) {
      const { tone, text, figure } = timeline.ending;
      const told = `${text} ${this.sequels[tone] ?? ""}`.trim();
      return [figure, () => remarkCard({ tone, text: told }, count(at, "step", "étape"))];
    }
    if (at === 0) return [null, () => this.#start()];
    const frame = timeline.frames[at - 1];
    const place = say(
      `Step ${at} of ${timeline.frames.length}`,
      `Étape ${at} sur ${timeline.frames.length}`,
    );
    if (before) return [frame.figure, () => frameCard(frame, place, stage.board)];
    const changed = stage.board.squares(
      frame.changes.map(([cell]) => cell),
      "tint changed",
    );
    return [
      { under: changed, over: "", focus: frame.figure.focus },
      () => frameCard(frame, place, null),
    ];
  }

  #start() {
    const { givens, pictorial } = this.timeline.sheet;
    const told = this.before
      ? say(
          "At first, every open cell may hold anything.",
          "Au départ, chaque case libre peut tout recevoir.",
        )
      : givens && !pictorial
        ? say(
            "Each cell shows the candidates that the givens leave it.",
            "Chaque case montre les candidats que les données lui laissent.",
          )
        : say("All there is to go on is the clues.", "Tout part des indices.");
    const place = givens ? count(givens, "given", "case donnée") : "";
    return [
      h("header", {}, h("h2", {}, say("Start", "Départ")), h("span", "place", place)),
      h("p", "sentence", `${told} ${this.welcome}`),
    ];
  }

  #transport() {
    const slider = h("input", {
      type: "range",
      min: "0",
      ariaLabel: say("Step", "Étape"),
      oninput: () => this.go(slider.valueAsNumber),
    });
    const play = button(say("Play", "Lecture"), "play", () => this.play(), "bare play");
    const pencil = button(
      say("Show candidates", "Montrer les candidats"),
      "pencil",
      () => this.#togglePencil(),
      "bare",
    );
    const labels = [say("Before", "Avant"), say("After", "Après")];
    const moment = switcher(say("Position", "Position"), labels, (rank) =>
      this.go(this.at, rank === 0),
    );
    this.watch(() => {
      const { length } = this.timeline.frames;
      Object.assign(slider, {
        max: String(length),
        value: String(this.at),
        disabled: length === 0,
      });
      slider.style.setProperty("--done", `${(100 * this.at) / (length || 1)}%`);
      moment.press(this.before ? 0 : 1);
      pencil.ariaPressed = String(this.pencil);
      if (play.ariaPressed !== String(this.#timer > 0))
        play.firstChild?.replaceWith(drawn(icon(this.#timer ? "pause" : "play")));
      play.ariaPressed = String(this.#timer > 0);
    });
    const moves = h(
      "div",
      "group",
      button(say("To the start", "Au départ"), "first", () => this.go(0), "bare"),
      button(say("Back", "Reculer"), "back", () => this.back(), "bare"),
      play,
      button(say("Forward", "Avancer"), "forth", () => this.forth(), "bare"),
      button(
        say("To the end", "À la fin"),
        "last",
        () => this.go(this.timeline.frames.length, false),
        "bare",
      ),
    );
    const sight = h(
      "div",
      "group",
      pencil,
      button(say("Zoom out", "Réduire"), "less", () => this.stage.zoom(1 / 1.4), "bare"),
      button(say("Zoom in", "Agrandir"), "more", () => this.stage.zoom(1.4), "bare"),
    );
    return h("div", "transport", moves, slider, moment.element, sight);
  }
}
