// An empty grid to type a puzzle into. What is typed is kept as a draft, until it is opened.

import { ask, cause } from "./api.js";
import { button, fill, h, menu } from "./dom.js";
import { valueKeys } from "./keypad.js";
import { Selection, digitOf, valueOf } from "./selection.js";
import { recalled, setting } from "./shell.js";
import { say } from "./words.js";

/** @param {import("./open.js").Picker} picker */
export function typedTab(picker) {
  const draft = recalled("draft-typed");
  /** @type {Map<number, number>} */
  let givens = new Map(draft?.givens);
  /** @type {number} */
  let blank = draft?.blank ?? 0;
  /** Takes a key, and says whether it was one of its own. @type {((event: KeyboardEvent) => boolean) | null} */
  let type = null;
  /** The keys that came before the grid did. @type {KeyboardEvent[]} */
  const early = [];
  const [shapes, keys] = [h("div", "row"), h("div", "keys")];
  const how = say(
    "Choose a cell and type its value. Typing moves on to the next cell; a space, a dot or 0 leaves one empty. For a puzzle of clues, type them under Paste or file.",
    "Choisissez une case et tapez sa valeur. La frappe passe à la case suivante ; une espace, un point ou 0 la laisse vide. Pour une grille à indices, tapez-les sous Texte ou fichier.",
  );
  const element = h("div", "typed", shapes, h("p", "aside", how), keys);
  const typed = () => ({ blank, givens: [...givens] });
  const keep = () => setting("draft-typed", givens.size ? JSON.stringify(typed()) : "");

  /** @param {import("./stage.js").Stage} stage */
  const edit = (stage) => {
    const { sheet } = stage.board;
    const selection = new Selection(stage);
    /** Whether typing brought the cursor to its cell. */
    let advanced = false;
    selection.onchange = () => (advanced = false);
    /** @param {number} by */
    const shift = (by) => {
      const from = selection.cursor;
      selection.set([Math.min(Math.max(from + by, 0), sheet.places.length - 1)]);
      advanced = selection.cursor > from;
    };
    /** @type {(value: number, by: number) => void} */
    const put = (value, by) => {
      for (const cell of selection.cells.size ? selection.cells : [selection.cursor]) {
        if (value < 0) givens.delete(cell);
        else givens.set(cell, value);
      }
      shift(by);
      keep();
      paint();
    };
    // A clash has no sheet, and must be seen to be mended.
    const paint = () => {
      const values = sheet.places.map((_, cell) => 2 ** (givens.get(cell) ?? 0));
      const origins = sheet.places.map((_, cell) => Number(givens.has(cell)));
      stage.paint({ values, origins }, false);
      picker.preview({ typed: typed() }, undefined, true);
    };
    type = (event) => {
      const value = valueOf(sheet, event);
      if (value >= 0 || [" ", "."].includes(event.key) || digitOf(event) === "0") put(value, 1);
      else if (event.key === "Delete") put(-1, 0);
      else if (event.key === "Backspace") {
        // It erases what was just typed, or else the chosen cell, or else the one before.
        if (advanced || !givens.has(selection.cursor)) shift(-1);
        put(-1, 0);
      } else if (event.key === "Enter") picker.open();
      else return false;
      stage.element.focus();
      return true;
    };
    fill(
      keys,
      ...valueKeys(stage.board, (value) => put(value, 1)),
      button(say("Empty", "Vide"), null, () => put(-1, 1)),
    );
    selection.set([0]);
    if (givens.size) paint();
    early.splice(0).forEach(type);
  };

  /** The grid takes what is typed anywhere in the dialog, but for the keys that press a button. @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const target = /** @type {Element} */ (event.target);
    const presses = target.matches(event.key === " " ? "footer *, header *" : "button, select");
    if (element.hidden || event.ctrlKey || event.metaKey) return;
    if (presses && [" ", "Enter"].includes(event.key)) return;
    if (type ? type(event) : event.key.length === 1 && early.push(event)) event.preventDefault();
  };

  const show = () => {
    type = null;
    picker.preview({ typed: { blank, givens: [] } }, (_, stage) => stage && edit(stage));
  };
  /** @param {number} rank */
  const choose = (rank) => {
    const sure = say("Discard the grid that you typed?", "Abandonner la grille saisie ?");
    if (givens.size && !confirm(sure)) {
      return void (shapes.querySelectorAll("option")[blank].selected = true);
    }
    [blank, givens] = [rank, new Map()];
    keep();
    show();
  };
  const onshow = () => {
    /** @type {HTMLDialogElement} */ (element.closest("dialog")).onkeydown = onkeydown;
    show();
    if (shapes.firstChild) return;
    /** @param {string[]} names */
    const list = (names) => {
      const clear = button(say("Clear", "Effacer"), null, () => choose(blank), "quiet");
      fill(shapes, menu(say("Grid", "Grille"), names, choose, blank), clear);
    };
    ask("blanks").then(list, (error) => fill(shapes, h("p", "fault", cause(error))));
  };
  return { label: say("Type in", "Saisir"), element, onshow };
}
