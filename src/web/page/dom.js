// Building elements. Text goes in as text: only `drawn` takes markup, and only our own SVG.

import { icon } from "./icons.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Partial<HTMLElementTagNameMap[K]>} properties A class, or any properties.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/** @param {string} svg */
export function drawn(svg) {
  const holder = document.createElement("template");
  holder.innerHTML = svg;
  return /** @type {SVGSVGElement} */ (holder.content.firstElementChild);
}

/**
 * A button. With the class `bare` its label is only a tip, and a name for screen readers.
 * @param {string} label
 * @param {string | null} picture The name of an icon.
 * @param {() => void} action
 */
export function button(label, picture, action, className = "") {
  const element = h("button", { type: "button", className, onclick: action });
  if (picture) Object.assign(element, { title: label, ariaLabel: label });
  return fill(element, picture && drawn(icon(picture)), h("span", "caption", label));
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {(rank: number) => void} action
 */
export function menu(label, options, action, chosen = 0) {
  const items = options.map((option, rank) => h("option", { selected: rank === chosen }, option));
  const element = h(
    "select",
    { ariaLabel: label, onchange: () => action(element.selectedIndex) },
    ...items,
  );
  return element;
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {string[]} options
 * @param {(rank: number) => void} action
 */
export function switcher(label, options, action) {
  const buttons = options.map((option, rank) => button(option, null, () => action(rank)));
  const element = h("div", { className: "switcher", role: "group", ariaLabel: label }, ...buttons);
  /** @param {number} chosen */
  const press = (chosen) =>
    buttons.forEach((one, rank) => (one.ariaPressed = String(rank === chosen)));
  press(0);
  return { element, press };
}

/** @typedef {{ label: string, element: HTMLElement, onshow?: () => void }} Tab */

/** @param {Tab[]} pages */
export function tabs(pages, className = "") {
  /** @param {number} chosen */
  const show = (chosen) => {
    pages.forEach((page, rank) => {
      page.element.hidden = rank !== chosen;
      Object.assign(heads[rank], {
        ariaSelected: String(rank === chosen),
        tabIndex: rank === chosen ? 0 : -1,
      });
    });
    pages[chosen].onshow?.();
  };
  const heads = pages.map((page, rank) => {
    Object.assign(page.element, { role: "tabpanel", ariaLabel: page.label });
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const by = { ArrowLeft: pages.length - 1, ArrowRight: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      heads[(rank + by) % pages.length].focus();
      show((rank + by) % pages.length);
    };
    return h(
      "button",
      { type: "button", role: "tab", onclick: () => show(rank), onkeydown },
      page.label,
    );
  });
  const list = h("div", { role: "tablist" }, ...heads);
  show(0);
  return {
    element: h("section", `tabs ${className}`, list, ...pages.map((page) => page.element)),
    show,
  };
}

/**
 * Whether a key or a paste is for the page, and not for a field or a dialog.
 * @param {Event} event
 */
export function isShortcut(event) {
  // A menu keeps the keys that move in it, and leaves letters to the page.
  const moves = event instanceof KeyboardEvent && (event.key.length > 1 || event.key === " ");
  const field = `textarea, input:not([type=checkbox], [type=range])${moves ? ", select" : ""}`;
  const typing = event.target instanceof Element && event.target.matches(field);
  return !(
    typing ||
    event.defaultPrevented ||
    ("altKey" in event && event.altKey) ||
    document.querySelector("dialog[open]")
  );
}
