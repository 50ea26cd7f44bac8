// What stands around a viewer: the bar at the top, the layout, and the reader's settings.

import { button, drawn, fill, h, isShortcut } from "./dom.js";
import { printable } from "./print.js";
import { say } from "./words.js";

const LOGO = `<svg class="logo" viewBox="0 0 32 32" aria-hidden="true"><rect width="32" height="32" rx="8"/><circle cx="16" cy="10" r="3.2"/><circle cx="9.5" cy="21.5" r="3.2"/><circle cx="22.5" cy="21.5" r="3.2"/></svg>`;

/**
 * Reads a setting, after writing it if there is a value. A browser may allow neither.
 * @param {string} name
 * @param {string} [value]
 * @param {"localStorage" | "sessionStorage"} storage The second is this tab's alone.
 */
export function setting(name, value, storage = "localStorage") {
  try {
    if (value !== undefined) window[storage].setItem(name, value);
    return window[storage].getItem(name);
  } catch {
    return value ?? null;
  }
}

/**
 * A setting that was written as JSON, or else `null`.
 * @param {string} name
 * @param {Parameters<typeof setting>[2]} [storage]
 */
export function recalled(name, storage) {
  try {
    return JSON.parse(setting(name, undefined, storage) ?? "null");
  } catch {
    return null;
  }
}

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const applyTheme = (theme = setting("theme")) =>
  (root.dataset.theme = theme ?? (system.matches ? "dark" : "light"));
system.onchange = () => applyTheme();
applyTheme();

/** Why a puzzle may not be the one that its file means. @param {Sheet} sheet */
export const warnings = (sheet) =>
  sheet.warnings.map((text) => h("p", "warning", say(`Warning: ${text}.`, `Attention : ${text}.`)));

let mounted = new AbortController();

/**
 * Makes a viewer the whole page.
 * @param {import("./viewer.js").Viewer} viewer
 * @param {Record<"facts" | "tools" | "above" | "below" | "beside", import("./dom.js").Child[]>} parts
 * @param {(event: KeyboardEvent) => void} [key] Sees a shortcut before the viewer does.
 */
export function mount(viewer, { facts, tools, above, below, beside }, key) {
  mounted.abort();
  mounted = new AbortController();
  const { title, kind, credits } = viewer.timeline.sheet;
  const flip = () => applyTheme(setting("theme", root.dataset.theme === "dark" ? "light" : "dark"));
  const about = h("span", "about", [title && kind, ...credits].filter(Boolean).join(" · "));
  const bar = h(
    "header",
    "bar",
    h("div", "brand", drawn(LOGO), h("span", {}, "Hence")),
    h("div", "puzzle", h("h1", {}, title ?? kind), about, ...facts),
    h(
      "nav",
      "tools",
      ...tools,
      button(say("Light or dark", "Clair ou sombre"), "theme", flip, "bare"),
    ),
  );
  const desk = h("div", "desk", viewer.stage.element, viewer.transport, ...below);
  const panel = h("div", "panel", ...beside, ...warnings(viewer.timeline.sheet));
  fill(document.body, bar, ...above, h("main", {}, desk, panel));
  document.title = `${title ?? kind} · Hence`;
  /** @param {KeyboardEvent} event */
  const onkey = (event) => {
    if (isShortcut(event)) key?.(event);
    if (isShortcut(event)) viewer.key(event);
  };
  addEventListener("keydown", onkey, { signal: mounted.signal });
  printable(viewer, mounted.signal);
}
