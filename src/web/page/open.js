// The dialog that opens a puzzle. Whatever the source, it first shows how it reads.

import { latest } from "./api.js";
import { badge } from "./card.js";
import { modal } from "./dialogs.js";
import { button, fill, h, tabs } from "./dom.js";
import { libraryTab } from "./library.js";
import { Timeline } from "./timeline.js";
import { savedTab, textTab, typedTab } from "./sources.js";
import { Stage } from "./stage.js";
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
 * @param {(source: Source) => Promise<void>} start
 * @param {{ warn: boolean, dropped?: File | string }} options
 */
export function openDialog(variants, start, { warn, dropped }) {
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
    open: () => void (chosen && start(chosen).catch((error) => fail(error.message))),
    preview(source, then, keep = false) {
      chosen = source;
      confirm.disabled = !source;
      if (!source) return [sight, facts].forEach((part) => fill(part));
      ask("preview", { source }, (/** @type {Preview} */ preview) => {
        if (source !== chosen) return;
        if ("fault" in preview) {
          fail(preview.fault);
          if (!keep) fill(sight);
          return then?.(preview, null);
        }
        const { sheet, verdict } = preview;
        if (!keep || !stage) fill(sight, (stage = new Stage(sheet, true)).element);
        stage.paint(new Timeline(sheet), sheet.pictorial);
        const about = [
          sheet.title && sheet.kind,
          sheet.givens > 0 && count(sheet.givens, "given", "case donnée"),
        ];
        fill(
          facts,
          h("h3", {}, sheet.title ?? sheet.kind),
          h("p", "about", about.filter(Boolean).join(" · ")),
          badge(verdict),
        );
        then?.(preview, stage);
      });
    },
  };

  const confirm = button(say("Open", "Ouvrir"), null, picker.open, "primary");
  const text = textTab(picker, variants);
  const pages = tabs([libraryTab(picker), text, typedTab(picker), savedTab(picker)]);
  const warning =
    warn &&
    h(
      "p",
      "aside",
      say(
        "Your moves in this game are not saved.",
        "Vos coups dans cette partie ne sont pas enregistrés.",
      ),
    );
  const preview = h("aside", "preview", sight, facts, h("footer", {}, warning, confirm));
  const dialog = modal(
    say("Open a puzzle", "Ouvrir une grille"),
    "opening",
    h("div", "halves", pages.element, preview),
  );
  if (dropped) {
    pages.show(1);
    text.take(dropped);
  } else if (matchMedia("(hover: hover)").matches) {
    dialog.querySelector("input")?.focus();
  }
}
