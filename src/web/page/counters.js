// The counters at the cursor: givens, steps by rule, and runs by phase.

import { fill, h } from "./dom.js";
import { say } from "./words.js";

/** @param {string[]} names */
function countEach(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  names.forEach((name) => counts.set(name, (counts.get(name) ?? 0) + 1));
  return counts;
}

/**
 * @param {import("./timeline.js").Timeline} timeline
 * @param {number} at
 */
export const runsAt = (timeline, at) =>
  countEach(timeline.runs.filter((run) => run.at <= at).map((run) => run.phase));

/**
 * @param {string} caption
 * @param {[string, number][]} counts
 */
function table(caption, counts) {
  const most = Math.max(...counts.map(([, n]) => n));
  const rows = counts.map(([name, n]) => {
    const bar = h("span", "meter");
    bar.style.width = `${(100 * n) / most}%`;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, bar),
      h("td", "count", String(n)),
    );
  });
  return rows.length > 0 && h("table", {}, h("caption", {}, caption), ...rows);
}

/**
 * @param {import("./timeline.js").Timeline} timeline
 * @param {number} at
 */
export function counters(timeline, at) {
  const runs = [...runsAt(timeline, at)];
  const rules = [...countEach(timeline.frames.slice(0, at).map((frame) => frame.title))].sort(
    (a, b) => b[1] - a[1],
  );
  const origins = timeline.sheet.start.map((change) => change[2]);
  for (const { changes } of timeline.frames.slice(0, at))
    changes.forEach(([cell, , origin]) => (origins[cell] = origin));
  /** @type {[string, number][]} */
  const totals = [
    [say("cells left", "cases à trouver"), origins.filter((origin) => !origin).length],
    [say("steps", "étapes"), at],
  ];
  if (timeline.sheet.givens) totals.unshift([say("givens", "données"), timeline.sheet.givens]);
  if (runs.length) totals.push([say("runs", "passages"), runs.reduce((sum, [, n]) => sum + n, 0)]);
  return [
    h(
      "dl",
      "totals",
      ...totals.map(([name, n]) => h("div", {}, h("dt", {}, name), h("dd", {}, String(n)))),
    ),
    table(say("Steps by rule", "Étapes par règle"), rules),
    table(say("Runs by phase", "Passages par phase"), runs),
  ];
}

/** @param {import("./viewer.js").Viewer} viewer */
export function countersTab(viewer) {
  const element = h("div", { className: "counters page", tabIndex: 0 });
  const onshow = () => element.hidden || fill(element, ...counters(viewer.timeline, viewer.at));
  viewer.watch(onshow);
  return { label: say("Counters", "Compteurs"), element, onshow };
}
