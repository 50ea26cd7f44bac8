// The trace as a list. It can have tens of thousands of rows, so only those in sight exist.

import { fill, h } from "./dom.js";
import { say } from "./words.js";

/** The height of a row, as in the style sheet. */
const ROW = 32;

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {(rank: number) => [className: string, sign: string]} [flag] Sets some steps apart.
 */
export function traceList(viewer, flag = () => ["", ""]) {
  const rows = h("div", "rows");
  const element = h("div", { className: "trace", tabIndex: 0 }, rows);

  /** @param {number} at */
  const row = (at) => {
    const frame = viewer.timeline.frames[at - 1];
    const [className, sign] = at ? flag(at - 1) : ["", ""];
    const item = h(
      "button",
      {
        type: "button",
        tabIndex: -1,
        className: `entry ${className}`,
        onclick: () => viewer.go(at),
      },
      h("span", "number", `${sign} ${at || ""}`),
      frame?.phase && h("span", "chip", frame.phase),
      h("span", "name", frame?.title ?? say("Start", "Départ")),
      h("span", "brief", frame?.brief),
    );
    item.classList.toggle("ahead", at > viewer.at);
    item.classList.toggle("hand", Boolean(frame?.hand));
    if (at === viewer.at) item.ariaCurrent = "step";
    // The row is replaced at once, so the list keeps the focus.
    item.onfocus = () => element.focus({ preventScroll: true });
    return item;
  };

  const draw = () => {
    const total = viewer.timeline.frames.length + 1;
    const first = Math.max(Math.floor(element.scrollTop / ROW) - 5, 0);
    const length = Math.min(Math.ceil(element.clientHeight / ROW) + 10, total - first);
    rows.style.paddingTop = `${first * ROW}px`;
    fill(rows, ...Array.from({ length }, (_, rank) => row(first + rank)));
  };

  const follow = () => {
    if (element.hidden) return;
    rows.style.height = `${(viewer.timeline.frames.length + 1) * ROW}px`;
    const top = viewer.at * ROW;
    const least = top + 2 * ROW - element.clientHeight;
    const near = Math.min(Math.max(element.scrollTop, least), top - ROW);
    // After a jump the cursor goes to the middle, and after a step the list moves as little as it can.
    element.scrollTop = Math.abs(near - element.scrollTop) > 2 * ROW ? (least + top) / 2 : near;
    draw();
  };

  element.onscroll = draw;
  element.onkeydown = (event) => {
    const move = { ArrowUp: () => viewer.back(), ArrowDown: () => viewer.forth() }[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  };
  new ResizeObserver(follow).observe(element);
  viewer.watch(follow);
  return { label: say("Trace", "Trace"), element };
}
