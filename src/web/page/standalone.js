// The viewer alone, on the traces that `hence explain --format html` wrote into the page.

import { countersTab } from "./counters.js";
import { button, menu, tabs } from "./dom.js";
import { traceList } from "./list.js";
import { Timeline } from "./timeline.js";
import { mount } from "./shell.js";
import { Viewer } from "./viewer.js";
import { say } from "./words.js";

/** @type {{ sheet: Sheet, reel: Extension }[]} */
const traces = Array.from(document.querySelectorAll('script[type="application/json"]'), (data) =>
  JSON.parse(data.textContent ?? ""),
);

/** Those that are too large to draw come as text. */
const texts = [...document.querySelectorAll("body > pre")];

/** @param {number} chosen */
function show(chosen) {
  const { sheet, reel: timeline } = traces[chosen];
  const viewer = new Viewer(new Timeline(sheet).extend(timeline));
  viewer.welcome = say(
    "Step through with the arrow keys, or play it.",
    "Avancez avec les flèches, ou lancez la lecture.",
  );
  const names = traces.map(
    (trace, rank) => trace.sheet.title ?? `${rank + 1}. ${trace.sheet.kind}`,
  );
  const others = traces.length > 1 && menu(say("Puzzle", "Grille"), names, show, chosen);
  mount(viewer, {
    facts: [],
    tools: [others, button(say("Print", "Imprimer"), "print", () => print(), "quiet")],
    above: [],
    below: [],
    beside: [viewer.card, tabs([traceList(viewer), countersTab(viewer)]).element],
  });
  document.body.append(...texts);
  viewer.go(0);
}

if (traces.length) show(0);
