// The manual phase: keys that place a value in the chosen cells, or remove it from them.

import { button, drawn, h, switcher } from "./dom.js";
import { Selection, valueOf } from "./selection.js";
import { count, say } from "./words.js";

/**
 * A button for each value.
 * @param {import("./board.js").Board} board
 * @param {(value: number) => void} press
 */
export function valueKeys({ sheet, element }, press) {
  return sheet.faces.map((face, value) => {
    const swatch = () =>
      drawn(
        `<svg class="${element.getAttribute("class")}" viewBox="0 0 100 100">${face.placed}</svg>`,
      );
    const properties = {
      className: "key",
      ariaLabel: face.name,
      title: face.name,
      onclick: () => press(value),
    };
    return h("button", { type: "button", ...properties }, sheet.pictorial ? swatch() : face.glyph);
  });
}

/** @param {import("./game.js").Game} game */
export function keypad(game) {
  const { viewer } = game;
  const { timeline, stage } = viewer;
  const { faces } = timeline.sheet;
  const selection = new Selection(stage);
  let removing = false;
  /** A value that was pressed with no cell chosen: it goes to the cells that are chosen next. */
  let brush = -1;

  /** @param {number} value */
  const apply = (value) =>
    game.narrow(
      [...selection.cells],
      removing ? [...faces.keys()].filter((other) => other !== value) : [value],
    );
  /** @param {number} value */
  const press = (value) => {
    if (selection.cells.size) return void apply(value);
    brush = brush === value ? -1 : value;
    refresh();
  };
  /** @param {boolean} removes */
  const setMode = (removes) => {
    removing = removes;
    mode.press(Number(removes));
    element.classList.toggle("removing", removes);
  };

  const keys = valueKeys(stage.board, press);
  const mode = switcher(
    say("What a key does", "Effet d'une touche"),
    [say("Place", "Placer"), say("Remove", "Éliminer")],
    (rank) => setMode(rank === 1),
  );
  const toggleSeveral = () => {
    selection.several = !selection.several;
    refresh();
  };
  const several = button(
    say("Choose several cells", "Choisir plusieurs cases"),
    "several",
    toggleSeveral,
    "bare",
  );
  const undo = button(say("Undo", "Annuler"), "undo", () => game.undo(), "bare");
  const status = h("p", { className: "status", ariaLive: "polite" });
  const element = h(
    "div",
    "keypad",
    mode.element,
    h("div", "keys", ...keys),
    h("div", "group", several, undo),
    status,
  );
  element.classList.toggle("many", faces.length > 12);
  // With two values, to remove one is to place the other.
  mode.element.hidden = faces.length === 2;

  const describe = () => {
    const [cell] = selection.cells;
    if (selection.cells.size > 1) return count(selection.cells.size, "cell", "case");
    if (cell !== undefined) {
      const held = faces
        .filter((_, value) => (timeline.values[cell] >>> value) & 1)
        .map((face) => face.name);
      return `${selection.name(cell)}${timeline.origins[cell] ? " = " : say(": ", " : ")}${held.join(" · ")}`;
    }
    return brush < 0
      ? say("To play, choose cells and a key.", "Une case, puis une touche.")
      : say("Now click or drag over cells.", "Cliquez ou glissez sur des cases.");
  };
  const refresh = () => {
    const held = [...selection.cells].reduce(
      (all, cell) => all | (timeline.origins[cell] ? 0 : timeline.values[cell]),
      0,
    );
    keys.forEach((key, value) => {
      key.ariaPressed = String(value === brush);
      key.classList.toggle("absent", selection.cells.size > 0 && !((held >>> value) & 1));
    });
    several.ariaPressed = String(selection.several);
    undo.ariaDisabled = String(viewer.at === 0);
    stage.element.classList.toggle("brushing", brush >= 0);
    status.textContent = describe();
  };

  selection.onchange = () => {
    // A move is made on the position after the cursor's step, so that is the one to show.
    if (selection.cells.size && viewer.before) viewer.show(null);
    refresh();
  };
  selection.onpicked = () => {
    if (brush < 0 || !selection.cells.size) return;
    apply(brush);
    selection.set([]);
  };
  viewer.watch(() => (viewer.before && selection.cells.size ? selection.set([]) : refresh()));

  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const value = selection.cells.size ? valueOf(timeline.sheet, event) : -1;
    if (value >= 0) apply(value);
    else if (event.key === " " && event.target === stage.element && faces.length > 2)
      setMode(!removing);
    else return;
    event.preventDefault();
  };
  return { element, key };
}
