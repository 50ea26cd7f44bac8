// The dialog that opens a puzzle. Whatever the source, it first shows how it reads.

import { latest } from "./api.js";
import { badge } from "./card.js";
import { modal } from "./dialogs.js";
import { button, fill, h, tabs } from "./dom.js";
import { libraryTab } from "./library.js";
import { Timeline } from "./timeline.js";
import { savedTab } from "./saved.js";
import { setting, warnings } from "./shell.js";
import { textTab } from "./sources.js";
import { Stage } from "./stage.js";
import { typedTab } from "./typed.js";
import { count, say } from "./words.js";

/**
 * What a tab can do with the dialog.
 * @typedef {object} Picker
 * @property {(source: Source | null, then?: (preview: Preview, stage: Stage | null) => void, keep?: boolean) => void} preview
 *   With `keep`, the board in sight is repainted, and stays if the source is at fault.
 * @property {() => void} open
 */

/**
 * @param {string[]} variants
 * @param {(source: Source) => Promise<unknown>} start
 * @param {File | string} [dropped]
 */
export function openDialog(variants, start, dropped) {
  const [sight, facts] = [h("div", "sight"), h("div", { className: "facts", ariaLive: "polite" })];
  /** @type {Source | null} */
  let chosen = null;
  /** @type {Stage | null} */
  let stage = null;
  /** @param {string} cause */
  const fail = (cause) => {
    fill(facts, h("p", "fault", cause));
    confirm.disabled = true;
  };
  const ask = latest(fail);

  /** @type {Picker} */
  const picker = {
    open() {
      const source = chosen;
      if (!source) return;
      // A draft stays until it is opened, however the dialog was closed.
      const drop = () => Object.keys(source).forEach((kind) => setting(`draft-${kind}`, ""));
      start(source).then(drop, (error) => fail(error.message));
    },
    preview(source, then, keep = false) {
      chosen = source;
      confirm.disabled = !source;
      if (!source) return [sight, facts].forEach((part) => fill(part));
      ask("preview", { source }, (/** @type {Preview} */ preview) => {
        if (source !== chosen) return;
        if ("fault" in preview) {
          fail(preview.fault);
          if (keep) stage?.board.mark(null);
          else fill(sight);
          return then?.(preview, null);
        }
        const { sheet, verdict } = preview;
        if (!keep || !stage) fill(sight, (stage = new Stage(sheet, true)).element);
        stage.paint(new Timeline(sheet), sheet.pictorial || sheet.marked);
        const clashes = verdict.tone === "none";
        stage.board.mark(clashes ? verdict.figure : null);
        const about = [
          sheet.title && sheet.kind,
          sheet.givens > 0 && count(sheet.givens, "given", "case donnée"),
        ];
        fill(
          facts,
          h("h3", {}, sheet.title ?? sheet.kind),
          h("p", "about", about.filter(Boolean).join(" · ")),
          badge(verdict),
          clashes && h("p", "aside", verdict.text),
          ...warnings(sheet),
        );
        then?.(preview, stage);
      });
    },
  };

  const confirm = button(say("Open", "Ouvrir"), null, picker.open, "primary");
  const text = textTab(picker, variants);
  const pages = tabs([libraryTab(picker), text, typedTab(picker), savedTab(picker)]);
  const preview = h("aside", "preview", sight, facts, h("footer", {}, confirm));
  const dialog = modal(
    say("Open a puzzle", "Ouvrir une grille"),
    "opening",
    h("div", "halves", pages.element, preview),
  );
  if (dropped) {
    pages.show(1);
    text.take(dropped);
  } else if (setting("draft-typed")) {
    pages.show(2);
  } else if (matchMedia("(hover: hover)").matches) {
    dialog.querySelector("input")?.focus();
  }
}
