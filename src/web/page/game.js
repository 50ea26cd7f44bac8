// A game on the server, seen through a viewer. Actions take their turns, at the viewer's cursor.

import { ask, cause } from "./api.js";
import { button, fill, h } from "./dom.js";
import { editedOrders, freeName } from "./orders.js";
import { setting } from "./shell.js";
import { Timeline } from "./timeline.js";
import { Viewer } from "./viewer.js";
import { count, say } from "./words.js";

/** How long the cursor must rest before the server is told where it is, in milliseconds. */
const REST = 300;

export class Game {
  /** News that must outlast the step in sight. */
  banner = h("div", { className: "banner", role: "status" });
  /** Shows an earlier state of the game. @type {(place: Place) => void} */ revert = () => {};
  /** @type {Promise<void>} */ #queue = Promise.resolve();
  #waiting = new AbortController();
  #pending = 0;
  /** The place that the server knows of. @type {Pick<Place, "id" | "at" | "plan">} */ #marked;
  #timer = 0;

  /** @param {Whole} whole */
  constructor({ game, unkept, name, sheet, reel: timeline, at, plan, plans, titles }) {
    this.id = game;
    /** The name that it was last saved under. */
    this.name = name ?? "";
    this.titles = titles;
    this.viewer = new Viewer(new Timeline(sheet).extend(timeline));
    this.viewer.more = () => this.run("all");
    const edited = editedOrders().filter((one) => one.phases.some((phase) => this.uses(phase)));
    this.plans = [...plans, ...edited];
    const known = this.plans.find((other) => JSON.stringify(other) === JSON.stringify(plan));
    if (plan && !known) {
      // The order of that name has changed since, and the game keeps its own beside it.
      const clashes = this.plans.some((other) => other.name === plan?.name);
      this.plans.push((plan = clashes ? { ...plan, name: freeName(plan, this.plans) } : plan));
    }
    this.plan = known ?? plan ?? plans[0] ?? { name: "", policy: "priority", phases: [] };
    this.#marked = { id: game, at, plan: this.plan };
    this.#warn(unkept);
    this.viewer.watch(() => this.#moved());
  }

  /** @returns {Place} */
  get place() {
    return { id: this.id, at: this.viewer.at, before: this.viewer.before, plan: this.plan };
  }

  /** The tab knows its place at once, since it may be discarded with no warning. */
  #moved() {
    if (!this.viewer.card.isConnected) return;
    setting("place", JSON.stringify(this.place), "sessionStorage");
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(
      () => (this.#queue = this.#queue.then(() => this.mark())),
      REST,
    );
  }

  /** Tells the server where the cursor is, for a tab that opens once this one is closed. */
  async mark(always = false) {
    const [{ id, at, plan }, known] = [this.place, this.#marked];
    const moved = always || id !== known.id || at !== known.at || plan !== known.plan;
    if (this.#pending || !moved) return;
    this.#marked = { id, at, plan };
    // The moves are kept whatever becomes of this, and the next action tells of a silent server.
    await ask("mark", { game: id, place: { at, plan } }).catch(() => (this.#marked = known));
  }

  /**
   * @param {string} text
   * @param {...HTMLElement} buttons
   */
  announce(text, ...buttons) {
    const close = button(say("Dismiss", "Masquer"), "cross", () => fill(this.banner), "bare");
    fill(this.banner, h("p", {}, text), ...buttons, close);
  }

  /** @param {string | null} unkept */
  #warn(unkept) {
    if (!unkept) return;
    this.announce(
      say(
        `This game will be lost when the server stops: ${unkept}.`,
        `Cette partie sera perdue à l'arrêt du serveur : ${unkept}.`,
      ),
    );
  }

  /** Whether a rule has a use in this puzzle. @param {{ spec: string }} rule */
  suits({ spec }) {
    return spec.split(":")[0] in this.titles;
  }

  /** Whether any rule of a phase has. @param {Phase} phase */
  uses({ rules }) {
    return rules.some((rule) => this.suits(rule));
  }

  /** The title of a rule, with any parameters. @param {string} spec */
  title(spec) {
    const [rule, ...parameters] = spec.split(":");
    const told = [this.titles[rule] ?? rule, ...parameters].join(" · ");
    return told.replace("last-resort", say("last resort", "dernier recours"));
  }

  /** Runs under this plan from now on. @param {Plan} plan */
  adopt(plan) {
    if (!this.plans.includes(plan)) {
      const rank = plan.name === this.plan.name ? this.plans.indexOf(this.plan) : -1;
      this.plans[rank < 0 ? this.plans.length : rank] = plan;
    }
    this.plan = plan;
    this.viewer.go(this.viewer.at, this.viewer.before);
  }

  /**
   * The fields of a request at the cursor.
   * @param {string | object} action
   */
  here(action, at = this.viewer.at) {
    return { game: this.id, at, plan: this.plan, action };
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  tell(tone, text) {
    this.viewer.show({
      remark: { tone, text, figure: { under: "", over: "", focus: null } },
    });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #enqueue(work) {
    const { signal } = this.#waiting;
    document.body.ariaBusy = String(++this.#pending > 0);
    this.#queue = this.#queue
      .then(() => work(signal))
      .catch((error) => void (signal.aborted || this.tell("error", cause(error))))
      .finally(() => (document.body.ariaBusy = String(--this.#pending > 0)));
    return this.#queue;
  }

  /** Stops waiting for the server. The game stays as it was. */
  cancel() {
    this.#waiting.abort();
    this.#waiting = new AbortController();
  }

  /**
   * @param {Update} update
   * @param {boolean} drawn Whether to draw the last step, and not the position that it leaves.
   */
  #apply(update, drawn) {
    if ("reel" in update) {
      const [{ frames }, { keep }] = [this.viewer.timeline, update.reel];
      const lost = frames.slice(keep).filter((frame) => frame.hand && frame.first).length;
      // One move that was undone is meant to go. More may have been rewound by mistake.
      if (lost > 1) this.#offerBack(lost, { ...this.place, at: frames.length, before: false });
      this.#warn(update.unkept);
      this.id = update.game;
      this.#marked = { id: update.game, at: update.at, plan: this.plan };
      this.viewer.timeline.extend(update.reel);
      this.viewer.go(update.at, drawn);
    }
    if (update.remark) this.viewer.show({ remark: update.remark });
  }

  /**
   * @param {number} lost
   * @param {Place} place Where they were still there.
   */
  #offerBack(lost, place) {
    const moves = count(lost, "move", "coup");
    this.announce(
      say(`That replaced ${moves} of yours.`, `Cela a remplacé ${moves} de votre main.`),
      button(say("Bring them back", "Les retrouver"), null, () => this.revert(place)),
    );
  }

  /** @param {"step" | "all" | { phase: string } | { rule: string }} scope */
  run(scope) {
    return this.#enqueue(async (signal) => {
      const from = this.viewer.at;
      /** @type {Update} */
      const update = await ask("at", this.here({ run: scope }), signal);
      const idle = "at" in update && update.at === from;
      this.#apply(update, scope === "step" && !idle);
      if (
        typeof scope === "object" &&
        idle &&
        !update.remark &&
        this.viewer.timeline.ending?.tone !== "solved"
      ) {
        const name = "phase" in scope ? `Phase ${scope.phase}` : this.title(scope.rule);
        this.tell("note", say(`${name} finds nothing here.`, `${name} : rien à trouver ici.`));
      }
    });
  }

  /**
   * A move by hand: the values that some cells may keep, or what to take back in them.
   * @param {{ narrow: { cells: number[], keep: number[] } } | { mend: { cells: number[], value?: number } }} move
   */
  play(move) {
    return this.#enqueue(async (signal) =>
      this.#apply(await ask("at", this.here(move), signal), false),
    );
  }

  /**
   * Saves it once the moves on their way are made. The name that it gets may be another.
   * @param {{ save: string } | { replace: string }} action
   */
  async save(action) {
    await this.#queue;
    /** @type {{ game: number, name: string }} */
    const { game, name } = await ask("at", this.here(action));
    Object.assign(this, { id: game, name });
  }

  /**
   * A button that makes a move that was offered.
   * @param {Advice} advice
   * @param {number} rank
   */
  taker({ game, mends }, rank) {
    const back = document.activeElement;
    const take = () =>
      this.#enqueue(async (signal) => {
        this.#apply(await ask("take", { game, rank, plan: this.plan }, signal), false);
        if (back instanceof HTMLElement) back.focus({ preventScroll: true });
      });
    const label = mends
      ? say("Put it right", "Corriger")
      : say("Apply this step", "Appliquer cette étape");
    return button(label, "check", take, "primary");
  }

  /** Shows a hint, or the next degree of the one that is shown. */
  hint() {
    const further = this.viewer.aside?.buttons?.find((shown) => shown.matches(".further"));
    if (further) return further.click();
    this.#enqueue(async (signal) => {
      const { at } = this.viewer;
      /** @type {Advice} */
      const advice = await ask("at", this.here("hint"), signal);
      const [[frame], taker] = [advice.frames, this.taker(advice, 0)];
      const labels = [
        say("Which technique?", "Quelle technique ?"),
        say("Show the step", "Montrer l'étape"),
      ];
      /** @param {number} degree */
      const reveal = (degree) => {
        const remark = advice.remarks[degree];
        const buttons =
          frame && remark
            ? [button(labels[degree], null, () => reveal(degree + 1), "further")]
            : frame || advice.mends
              ? [taker]
              : [];
        this.viewer.show(remark ? { remark, buttons } : { frame, buttons });
        buttons[0]?.focus();
      };
      if (at === this.viewer.at) reveal(0);
    });
  }

  /** Goes back to before the last action. Its moves stay ahead of the cursor, until another replaces them. */
  undo() {
    this.#enqueue(async () => {
      const { timeline, at } = this.viewer;
      const last = timeline.frames.findLastIndex((frame, rank) => rank < at && frame.first);
      this.viewer.go(Math.max(last, 0), false);
    });
  }

  redo() {
    this.#enqueue(async () => {
      const { timeline, at } = this.viewer;
      const next = timeline.frames.findIndex((frame, rank) => rank > at && frame.first);
      this.viewer.go(next < 0 ? timeline.frames.length : next, false);
    });
  }
}
