// The page for paper. It is built just before printing, and is all that is printed.

import { Board } from "./board.js";
import { counters } from "./counters.js";
import { h } from "./dom.js";
import { Timeline } from "./timeline.js";
import { heading, say } from "./words.js";

/** The parts that are printed. */
export const printed = { start: true, candidates: true, run: true, final: true };

/** @returns {Record<keyof typeof printed, string>} */
export const partNames = () => ({
  start: say("Start grid", "Grille de départ"),
  candidates: say("Candidates", "Candidats"),
  run: say("Run", "Déroulement"),
  final: say("Final grid", "Grille finale"),
});

/**
 * The cursor whose candidates are kept: those of a finished grid would say nothing.
 * @param {import("./viewer.js").Viewer} viewer
 */
export const candidatesAt = ({ timeline, at }) =>
  at === timeline.frames.length && timeline.ending?.tone === "solved" ? 0 : at;

/** @param {import("./viewer.js").Viewer} viewer */
function paper(viewer) {
  const { sheet, frames, runs, ending } = viewer.timeline;
  const [timeline, names, at] = [
    new Timeline(sheet).extend({ keep: 0, frames, runs, ending }),
    partNames(),
    candidatesAt(viewer),
  ];
  /** @type {(caption: string, at: number, pencil: boolean) => HTMLElement} */
  const grid = (caption, at, pencil) => {
    const { element } = new Board(sheet).paint(timeline.seek(at), pencil);
    // A finished picture loses its crosses, but keeps its letters for a printer with no colours.
    element.classList.toggle("finished", timeline.origins.every(Boolean));
    return h("figure", {}, h("figcaption", {}, caption), element);
  };
  const after = at ? say(` after step ${at}`, ` après l'étape ${at}`) : "";
  const grids = [
    printed.start && grid(names.start, 0, false),
    printed.candidates &&
      (at > 0 || !sheet.pictorial || !printed.start) &&
      grid(names.candidates + after, at, true),
    printed.final &&
      frames.length > 0 &&
      grid(names.final + (ending ? ` · ${heading(ending.tone)[0]}` : ""), frames.length, true),
  ].filter(Boolean);
  const steps = printed.run ? frames : [];
  const wide = grids.length === 1 || sheet.places.length > (sheet.pictorial ? 900 : 150);
  const totals = steps.length > 0 && h("div", "counters", ...counters(timeline, frames.length));
  const page = h(
    "article",
    "paper",
    h("h1", {}, sheet.title ?? sheet.kind),
    h("p", "credits", [sheet.title && sheet.kind, ...sheet.credits].filter(Boolean).join(" · ")),
    h("div", wide ? "grids wide" : "grids", ...grids, totals),
    steps.length > 0 && h("h2", {}, names.run),
  );
  const list = page.appendChild(h("ol"));
  for (const { phase, title, sentence } of steps) {
    list.append(h("li", {}, h("b", {}, phase ? `${phase} · ${title}` : title), " ", sentence));
  }
  page.dataset.theme = "light";
  return page;
}

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {AbortSignal} signal
 */
export function printable(viewer, signal) {
  const clear = () => document.querySelector("article.paper")?.remove();
  const build = () => {
    clear();
    document.body.append(paper(viewer));
  };
  addEventListener("beforeprint", build, { signal });
  addEventListener("afterprint", clear, { signal });
}
