// A game on the server, seen through a viewer. Actions take their turns, at the viewer's cursor.

import { ask, cause } from "./api.js";
import { button } from "./dom.js";
import { Timeline } from "./timeline.js";
import { Viewer } from "./viewer.js";
import { say } from "./words.js";

export class Game {
  /** The name that it was last saved under. */ name = "";
  /** Whether it has moves by hand that are not saved. */ unsaved = false;
  /** @type {Promise<void>} */ #queue = Promise.resolve();
  #waiting = new AbortController();
  #pending = 0;

  /** @param {Whole} whole */
  constructor({ game, sheet, reel: timeline, plan, plans, titles }) {
    this.id = game;
    this.titles = titles;
    this.viewer = new Viewer(new Timeline(sheet).extend(timeline));
    this.viewer.more = () => this.run("all");
    const known = plans.find((preset) => JSON.stringify(preset) === JSON.stringify(plan));
    this.plans = plan && !known ? [...plans, plan] : plans;
    this.plan = known ?? plan ?? plans[0] ?? { name: "", policy: "priority", phases: [] };
  }

  /** The title of a rule, with any parameters. @param {string} spec */
  title(spec) {
    const [rule, ...parameters] = spec.split(":");
    return [this.titles[rule] ?? rule, ...parameters].join(" · ");
  }

  /** Runs under this plan from now on. @param {Plan} plan */
  adopt(plan) {
    const rank = this.plans.findIndex((known) => known.name === plan.name);
    this.plans[rank < 0 ? this.plans.length : rank] = plan;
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
      remark: { tone, text, figure: { under: "", over: "", marks: [], focus: null } },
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
      this.id = update.game;
      this.viewer.timeline.extend(update.reel);
      this.viewer.go(update.at, drawn);
    }
    if (update.remark) this.viewer.show({ remark: update.remark });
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
   * @param {number[]} cells
   * @param {number[]} keep The values that they may keep.
   */
  narrow(cells, keep) {
    return this.#enqueue(async (signal) => {
      /** @type {Update} */
      const update = await ask("at", this.here({ narrow: { cells, keep } }), signal);
      this.unsaved ||= "reel" in update;
      this.#apply(update, false);
    });
  }

  /**
   * A button that makes a step that was offered.
   * @param {Advice} advice
   * @param {number} rank
   */
  taker({ game }, rank) {
    const take = () =>
      this.#enqueue(async (signal) =>
        this.#apply(await ask("take", { game, rank, plan: this.plan }, signal), false),
      );
    return button(say("Apply this step", "Appliquer cette étape"), "check", take, "primary");
  }

  /** Shows a hint, or the next degree of the one that is shown. */
  hint() {
    const further = this.viewer.aside?.buttons?.find((shown) => shown.matches(".further"));
    if (further) return further.click();
    this.#enqueue(async (signal) => {
      const { at } = this.viewer;
      /** @type {Advice} */
      const advice = await ask("at", this.here("hint"), signal);
      const [frame] = advice.frames;
      const labels = [
        say("Which technique?", "Quelle technique ?"),
        say("Show the step", "Montrer l'étape"),
      ];
      /** @param {number} degree */
      const reveal = (degree) => {
        const remark = advice.remarks[degree];
        const buttons = !frame
          ? []
          : remark
            ? [button(labels[degree], null, () => reveal(degree + 1), "further")]
            : [this.taker(advice, 0)];
        const followed = this.viewer.card.contains(document.activeElement);
        this.viewer.show(remark ? { remark, buttons } : { frame, buttons });
        if (followed) buttons[0]?.focus();
      };
      if (at === this.viewer.at) reveal(0);
    });
  }

  /** Goes back to before the last action. Its moves stay ahead of the cursor, until another replaces them. */
  undo() {
    this.#enqueue(async () => {
      const { frames } = this.viewer.timeline;
      this.viewer.go(
        Math.max(
          frames.slice(0, this.viewer.at).findLastIndex((frame) => frame.first),
          0,
        ),
        false,
      );
    });
  }

  redo() {
    const { timeline, at } = this.viewer;
    const next = timeline.frames.findIndex((frame, rank) => rank > at && frame.first);
    this.viewer.go(next < 0 ? timeline.frames.length : next, false);
  }
}
