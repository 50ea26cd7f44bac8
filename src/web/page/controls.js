// What sets the rules to work: one step, one phase, or everything.

import { runsAt } from "./counters.js";
import { button, fill, h, menu } from "./dom.js";
import { labelOf } from "./orders.js";
import { count, say } from "./words.js";

/** The most phases that get buttons here. More would crowd out the step: the Rules tab runs them. */
const CHIPS = 9;

/** @param {import("./game.js").Game} game */
export function controls(game) {
  const { viewer } = game;
  const [order, phases] = [
    h("label", "order"),
    h("div", { className: "phases", role: "group", ariaLabel: "Phases" }),
  ];
  /** @type {Plan | null} */
  let shown = null;
  /** @type {[name: string, runs: HTMLElement][]} */
  let counts = [];

  /** @param {Phase} phase */
  const chip = ({ name, title, rules }) => {
    const byHand = async () => {
      await game.run({ phase: name });
      viewer.stage.element.focus();
      game.tell(
        "manual",
        say(
          "Choose one cell or several, then place a value or remove candidates. A cell that is left with one wrong value is refused.",
          "Choisissez une ou plusieurs cases, puis placez une valeur ou éliminez des candidats. Une case réduite à une valeur fausse est refusée.",
        ),
      );
    };
    const runs = h("span", "runs");
    counts.push([name, runs]);
    const properties = {
      className: "phase",
      title: [
        title,
        ...rules.filter((rule) => game.suits(rule)).map((rule) => game.title(rule.spec)),
      ].join("\n"),
    };
    const onclick = rules.length ? () => game.run({ phase: name }) : byHand;
    return h(
      "button",
      { type: "button", onclick, ...properties },
      h("b", {}, name),
      h("span", "name", title),
      runs,
    );
  };

  viewer.watch(() => {
    if (shown !== game.plan) {
      const [names, had] = [game.plans.map(labelOf), order.contains(document.activeElement)];
      const choice = menu(
        say("Order", "Ordre"),
        names,
        (rank) => game.adopt(game.plans[rank]),
        game.plans.indexOf(game.plan),
      );
      fill(order, h("span", {}, say("Order", "Ordre")), choice);
      if (had) choice.focus();
      [shown, counts] = [game.plan, []];
      const named = game.plan.phases.filter(
        (phase) => phase.name && (game.uses(phase) || !phase.rules.length),
      );
      fill(phases, ...(named.length > CHIPS ? [] : named.map(chip)));
    }
    const runs = runsAt(viewer.timeline, viewer.at);
    for (const [name, element] of counts) {
      const n = runs.get(name) ?? 0;
      Object.assign(element, {
        textContent: n ? `×${n}` : "",
        ariaLabel: count(n, "run", "passage"),
      });
    }
  });

  const buttons = [
    button(say("Step", "Étape"), "step", () => game.run("step"), "primary"),
    button(say("Run all", "Tout"), "all", () => game.run("all")),
    button(say("Hint", "Indice"), "bulb", () => game.hint()),
  ];
  const stop = button(say("Stop waiting", "Ne plus attendre"), null, () => game.cancel(), "quiet");
  const working = h("div", "working", h("span", {}, say("Working…", "Calcul en cours…")), stop);
  return h("section", "controls", h("div", "row", ...buttons, order), phases, working);
}
