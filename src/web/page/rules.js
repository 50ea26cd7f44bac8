// The order's rules: move them, switch them off, or run one alone.

import { compare } from "./compare.js";
import { download } from "./dialogs.js";
import { button, fill, h } from "./dom.js";
import { freeName, isEdited, keepOrder, labelOf, originOf } from "./orders.js";
import { say } from "./words.js";

/** @typedef {[phase: number, rank: number]} Slot The plan's rules of other families count too. */

/** @param {import("./game.js").Game} game */
export function rulesTab(game) {
  const list = h("div");
  /** @type {Plan | null} */
  let shown = null;
  /** @type {Slot | null} */
  let dragged = null;

  /**
   * Changes a copy of the plan, so that the preset stays on offer beside it.
   * @param {(phases: Phase[]) => void} change
   */
  const edit = (change) => {
    const plan = structuredClone(game.plan);
    change(plan.phases);
    if (!isEdited(plan)) plan.name = freeName(plan, game.plans);
    plan.phases = plan.phases.filter((p) => p.name || p.rules.length);
    keepOrder(plan.name, plan);
    game.adopt(plan);
  };

  const forget = () => {
    const { plan } = game;
    keepOrder(plan.name, null);
    game.plans = game.plans.filter((other) => other !== plan);
    game.adopt(game.plans.find(({ name }) => name === originOf(plan)) ?? game.plans[0] ?? plan);
    const restore = () => {
      keepOrder(plan.name, plan);
      game.adopt(plan);
      fill(game.banner);
    };
    game.announce(
      say(`The order “${labelOf(plan)}” is forgotten.`, `L'ordre « ${labelOf(plan)} » est oublié.`),
      button(say("Bring it back", "Le retrouver"), null, restore),
    );
  };

  /** The slots of the rules that suit the puzzle, which are those in sight. */
  const slots = () =>
    game.plan.phases.flatMap(({ rules }, phase) =>
      rules.flatMap((rule, rank) =>
        game.suits(rule) ? [/** @type {Slot} */ ([phase, rank])] : [],
      ),
    );

  /**
   * A phase without rules is the player's, so none is left empty.
   * @param {Slot} from
   * @param {Slot} to
   */
  const move = ([phase, rank], to, focus = "") => {
    const { name, rules } = game.plan.phases[phase];
    if (name && rules.length === 1) return;
    let moved = rules[rank];
    edit((phases) => {
      [moved] = phases[phase].rules.splice(rank, 1);
      phases[to[0]].rules.splice(to[1], 0, moved);
    });
    const place = slots().findIndex((slot) => game.plan.phases[slot[0]].rules[slot[1]] === moved);
    if (focus)
      /** @type {HTMLElement | undefined} */ (list.querySelectorAll(focus)[place])?.focus();
  };

  /**
   * The slot one up or down. At the edge of a named phase, that is the near end of the next.
   * @param {Slot} slot
   * @param {number} by
   * @returns {Slot | null}
   */
  const beside = (slot, by) => {
    const all = slots();
    const next = all[all.findIndex((other) => String(other) === String(slot)) + by];
    if (!next || next[0] === slot[0]) return next ?? null;
    const passes = !game.plan.phases[next[0]].name;
    return [next[0], next[1] + Number(passes === by > 0)];
  };

  /** @param {Slot} place */
  const row = (place) => {
    const { spec, on } = game.plan.phases[place[0]].rules[place[1]];
    const title = game.title(spec);
    const onchange = () => {
      const rank = [...list.querySelectorAll("input")].indexOf(box);
      edit((phases) => (phases[place[0]].rules[place[1]].on = !on));
      list.querySelectorAll("input")[rank].focus();
    };
    const box = h("input", { type: "checkbox", checked: on, onchange });
    /** @type {(label: string, way: string, by: number) => HTMLElement} */
    const mover = (label, way, by) => {
      const shift = (to = beside(place, by)) => to && move(place, to, `.${way}`);
      return button(label, way, () => shift(), `bare ${way}`);
    };
    return h(
      "li",
      {
        className: "rule",
        draggable: true,
        ondragstart: () => (dragged = place),
        ondragend: () => (dragged = null),
        ondragover: (event) => dragged && event.preventDefault(),
        ondrop: () => dragged && move(dragged, place),
      },
      h("label", {}, box, h("span", {}, title)),
      mover(say(`Move ${title} up`, `Monter ${title}`), "up", -1),
      mover(say(`Move ${title} down`, `Descendre ${title}`), "down", 1),
      button(
        say(`Run ${title}`, `Lancer ${title}`),
        "play",
        () => game.run({ rule: spec }),
        "bare",
      ),
    );
  };

  /** @type {(name: string, title: string) => HTMLElement} */
  const heading = (name, title) => {
    const label = say(`Run phase ${name}`, `Lancer la phase ${name}`);
    const run = button(label, "play", () => game.run({ phase: name }), "bare");
    return h("header", {}, h("h3", {}, title ? `${name} · ${title}` : name), run);
  };

  const onshow = () => {
    if (element.hidden || shown === game.plan) return;
    shown = game.plan;
    const parts = shown.phases.flatMap(({ name, title, rules }, phase) => [
      name && rules.some((rule) => game.suits(rule)) && heading(name, title),
      h("ul", {}, ...rules.map((rule, rank) => game.suits(rule) && row([phase, rank]))),
    ]);
    bin.hidden = !isEdited(shown);
    fill(list, ...parts);
  };

  /** @param {boolean} on */
  const setAll = (on) =>
    edit((phases) => slots().forEach(([phase, rank]) => (phases[phase].rules[rank].on = on)));
  const bin = button(say("Forget this order", "Oublier cet ordre"), "trash", forget, "bare");
  const tools = h(
    "div",
    "row",
    button(say("Compare", "Comparer"), "compare", () => compare(game)),
    button(say("All on", "Toutes"), null, () => setAll(true), "quiet"),
    button(say("All off", "Aucune"), null, () => setAll(false), "quiet"),
    bin,
    button(
      say("Save the order as a file", "Enregistrer l'ordre dans un fichier"),
      "take",
      () => download(game, "order"),
      "bare",
    ),
  );
  const element = h("div", "rules page", tools, list);
  game.viewer.watch(onshow);
  return { label: say("Rules", "Règles"), element, onshow };
}
