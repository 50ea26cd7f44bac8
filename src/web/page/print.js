// The page for paper. It is built just before printing, and is all that is printed.

import { Board } from "./board.js";
import { counters } from "./counters.js";
import { h } from "./dom.js";
import { SIDE } from "./margins.js";
import { Timeline } from "./timeline.js";
import { heading, say } from "./words.js";

/** In points: the room for a grid on A4 or Letter, the width of half of it, and the smallest text. */
const [WIDTH, HEIGHT, HALF, SMALLEST] = [526, 610, 250, 6.05];

/** In points: the least side of a cell at half the width, and the most at the whole. */
const [CRAMPED, ROOMY] = [22, 64];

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

/**
 * Why each part that has nothing to show is left out.
 * @param {import("./viewer.js").Viewer} viewer
 * @returns {Partial<Record<keyof typeof printed, string>>}
 */
export function missing(viewer) {
  const { sheet, frames } = viewer.timeline;
  const isStart = (sheet.pictorial || sheet.marked) && !candidatesAt(viewer);
  const same = say("the same as the start grid", "identique à la grille de départ");
  const none = say("no step is made yet", "aucune étape encore");
  const isLast = candidatesAt(viewer) === frames.length;
  return {
    ...(isStart && { candidates: same }),
    ...(isLast && { final: say("the same as the candidates", "identique aux candidats") }),
    ...(!frames.length && { run: none, final: none }),
  };
}

/**
 * Cuts a side of a grid into the fewest equal stretches that each fit in some room.
 * @param {number} length
 * @param {number} room
 */
function stretches(length, room) {
  const cells = length / SIDE;
  const count = Math.ceil(cells / Math.max(Math.floor(room / SIDE), 5));
  const cut = (/** @type {number} */ rank) => Math.ceil((cells * rank) / count) * SIDE;
  return Array.from({ length: count }, (_, rank) => [cut(rank), cut(rank + 1)]);
}

/**
 * A position on half a page, a whole one, or as many as its smallest text needs.
 * @param {string} caption
 * @param {Timeline} position
 * @param {boolean} pencil
 * @param {boolean} alone Whether it has the page to itself.
 */
function figures(caption, position, pencil, alone) {
  const whole = new Board(position.sheet).paint(position, pencil);
  // The letters on a picture's candidates are not printed: they would cost it many pages.
  const texts = [...whole.element.querySelectorAll("text[font-size]:not(.pencil .letter)")];
  const least = texts.reduce(
    (size, text) => Math.min(size, Number(text.getAttribute("font-size"))),
    56,
  );
  const [{ margins }, needed] = [whole, SMALLEST / least];
  margins.rule(least);
  const [[width, height], [west, north, east, south]] = [margins.size, margins.depths()];
  /** @type {(across: number, down: number, room: number) => number} */
  const fit = (across, down, room) =>
    Math.min(room / (west + across + east), HEIGHT / (north + down + south), ROOMY / SIDE);
  const half = !alone && fit(width, height, HALF) >= Math.max(needed, CRAMPED / SIDE);
  const columns = stretches(width, WIDTH / needed - west - east);
  const rows = stretches(height, HEIGHT / needed - north - south);
  const scale = fit(columns[0][1], rows[0][1], half ? HALF : WIDTH);
  const tiled = columns.length * rows.length > 1;

  /** @type {(across: number[], down: number[]) => HTMLElement} */
  const tile = ([x0, x1], [y0, y1]) => {
    const view = { left: x0 - west, top: y0 - north, right: x1 + east, bottom: y1 + south };
    const board = tiled ? new Board(position.sheet).paint(position, pencil, view) : whole;
    const [{ element }, size] = [board, [view.right - view.left, view.bottom - view.top]];
    board.margins.rule(Math.min(least, 8 / scale));
    board.margins.pin(view);
    element.setAttribute("viewBox", [view.left, view.top, ...size].join(" "));
    element.style.width = `${size[0] * scale}pt`;
    // A finished picture loses its crosses, but keeps its letters for a printer with no colours.
    element.classList.toggle("finished", position.origins.every(Boolean));
    const [down, across] = [
      [y0, y1],
      [x0, x1],
    ].map(([from, to]) => `${from / SIDE + 1}–${to / SIDE}`);
    const part = say(` · rows ${down}, columns ${across}`, ` · lignes ${down}, colonnes ${across}`);
    return h("figure", half ? "" : "wide", h("figcaption", {}, caption, tiled && part), element);
  };
  return rows.flatMap((down) => columns.map((across) => tile(across, down)));
}

/** @param {import("./viewer.js").Viewer} viewer */
function paper(viewer) {
  const { sheet, frames, runs, ending } = viewer.timeline;
  const timeline = new Timeline(sheet).extend({ keep: 0, frames, runs, ending });
  const [names, at, lacks] = [partNames(), candidatesAt(viewer), missing(viewer)];
  const after = at ? say(` after step ${at}`, ` après l'étape ${at}`) : "";
  const outcome = ending ? ` · ${heading(ending.tone)[0]}` : "";
  const wanted = /** @type {const} */ ([
    ["start", "", 0, sheet.marked],
    ["candidates", after + (lacks.final ? outcome : ""), at, true],
    ["final", outcome, frames.length, true],
  ]).filter(([part]) => printed[part] && !lacks[part]);
  const grids = wanted.flatMap(([part, more, at, pencil]) =>
    figures(names[part] + more, timeline.seek(at), pencil, wanted.length === 1),
  );
  const steps = printed.run ? frames : [];
  const totals = steps.length > 0 && h("div", "counters", ...counters(timeline, frames.length));
  const page = h(
    "article",
    "paper",
    h("h1", {}, sheet.title ?? sheet.kind),
    h("p", "credits", [sheet.title && sheet.kind, ...sheet.credits].filter(Boolean).join(" · ")),
    h("div", "grids", ...grids, totals),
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
