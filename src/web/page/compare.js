// Two orders' traces of the puzzle, side by side.

import { latest } from "./api.js";
import { modal } from "./dialogs.js";
import { fill, h, menu } from "./dom.js";
import { traceList } from "./list.js";
import { labelOf, originOf } from "./orders.js";
import { Timeline } from "./timeline.js";
import { Viewer } from "./viewer.js";
import { count, heading, say } from "./words.js";

/** @param {Comparison} comparison */
function summary({ likeness, common }) {
  if (likeness === "identical")
    return say("The two traces are the same.", "Les deux traces sont identiques.");
  const part = say(
    `They part at step ${common + 1}.`,
    `Elles se séparent à l'étape ${common + 1}.`,
  );
  const how = {
    reordered: say(
      "They make the same deductions, in another order.",
      "Elles font les mêmes déductions, dans un autre ordre.",
    ),
    "other-reasons": say(
      "They make the same deductions, not all for the same reason.",
      "Elles font les mêmes déductions, pas toutes pour la même raison.",
    ),
  }[likeness];
  return `${part} ${how ?? say("A ◆ marks a step that the other never takes.", "Un ◆ marque une étape que l'autre ne fait jamais.")}`;
}

/** @param {import("./game.js").Game} game */
export function compare(game) {
  const { plans, plan } = game;
  const original = plans.find((other) => other !== plan && other.name === originOf(plan));
  const chosen = [
    original ?? plan,
    original ? plan : (plans.find((other) => other !== plan) ?? plan),
  ];
  const note = h("p", { className: "aside", ariaLive: "polite" });
  const ask = latest((cause) => (note.textContent = cause));
  const sides = chosen.map((shown, side) => {
    /** @param {number} rank */
    const choose = (rank) => {
      chosen[side] = plans[rank];
      run();
    };
    const choice = menu(
      say(`Order ${side + 1}`, `Ordre ${side + 1}`),
      plans.map(labelOf),
      choose,
      plans.indexOf(shown),
    );
    const [outcome, body] = [h("span", "outcome"), h("div", "sight")];
    return { element: h("section", "side", h("div", "row", choice, outcome), body), outcome, body };
  });

  /** @param {Comparison} comparison */
  const draw = (comparison) => {
    note.textContent = summary(comparison);
    comparison.reels.forEach((timeline, side) => {
      const { outcome, body } = sides[side];
      const [viewer, only] = [
        new Viewer(new Timeline(game.viewer.timeline.sheet).extend(timeline)),
        new Set(comparison.only[side]),
      ];
      const list = traceList(viewer, (rank) =>
        rank < comparison.common ? ["shared", "="] : only.has(rank) ? ["only", "◆"] : ["", ""],
      );
      list.element.ariaLabel = list.label;
      outcome.textContent = `${heading(timeline.ending?.tone ?? "")[0]} · ${count(timeline.frames.length, "step", "étape")}`;
      fill(body, viewer.stage.element, viewer.card, list.element);
      viewer.go(
        Math.min(comparison.common + 1, timeline.frames.length),
        comparison.common < timeline.frames.length,
      );
    });
  };
  const run = () => {
    note.textContent = say("Working…", "Calcul en cours…");
    ask("compare", { game: game.id, plans: chosen }, draw);
  };
  modal(
    say("Two orders, side by side", "Deux ordres, côte à côte"),
    "comparing",
    note,
    h("div", "sides", ...sides.map((side) => side.element)),
  );
  run();
}
