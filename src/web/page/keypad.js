// The manual phase: keys that place a value in the chosen cells, remove it, or take that back.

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
  const { faces, pictorial } = timeline.sheet;
  const selection = new Selection(stage);
  let removing = false;
  /** A value that was pressed with no cell chosen: it goes to the cells that are chosen next. */
  let brush = -1;

  /** The candidates of the chosen cells that are open, as bits. */
  const held = () =>
    [...selection.cells].reduce(
      (all, cell) => all | (timeline.origins[cell] ? 0 : timeline.values[cell]),
      0,
    );
  /** A second removal of a value puts it back. @param {number} value */
  const apply = (value) => {
    const cells = [...selection.cells];
    const keep = removing ? [...faces.keys()].filter((other) => other !== value) : [value];
    const isGone = removing && !((held() >>> value) & 1);
    game.play(isGone ? { mend: { cells, value } } : { narrow: { cells, keep } });
  };
  const clear = () => selection.cells.size && game.play({ mend: { cells: [...selection.cells] } });
  /** In a picture, the key that paints the chosen cells stays in hand. @param {number} value */
  const press = (value) => {
    const chosen = selection.cells.size > 0;
    if (chosen && (!pictorial || held())) apply(value);
    if (chosen && !pictorial) return;
    brush = brush === value && !chosen ? -1 : value;
    selection.set([]);
  };
  const release = () => {
    brush = -1;
    selection.set([]);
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
  const redo = button(say("Redo", "Rétablir"), "redo", () => game.redo(), "bare");
  const erase = button(
    say("Take back your moves here", "Effacer vos coups ici"),
    "erase",
    clear,
    "bare",
  );
  const loose = button(say("Let go", "Relâcher"), "release", release, "bare");
  const status = h("p", { className: "status", ariaLive: "polite" });
  const element = h(
    "div",
    "keypad",
    mode.element,
    h("div", "keys", ...keys),
    h("div", "group", several, loose, erase, undo, redo),
    status,
  );
  element.classList.toggle("many", faces.length > 12);
  // With two values, to remove one is to place the other.
  mode.element.hidden = faces.length === 2;

  const describe = () => {
    const [cell] = selection.cells;
    if (selection.cells.size > 1) return count(selection.cells.size, "cell", "case");
    if (cell !== undefined) {
      const names = faces
        .filter((_, value) => (timeline.values[cell] >>> value) & 1)
        .map((face) => face.name);
      return `${selection.name(cell)}${timeline.origins[cell] ? " = " : say(": ", " : ")}${names.join(" · ")}`;
    }
    if (brush < 0 && selection.lattice)
      return say("Drag to draw the loop.", "Faites glisser pour tracer la boucle.");
    if (brush < 0) return say("To play, choose cells and a key.", "Une case, puis une touche.");
    return stage.element.matches(".zoomed") && matchMedia("(pointer: coarse)").matches
      ? say("Tap, or hold and then drag. A swipe scrolls.", "Touchez, ou maintenez puis glissez.")
      : say("Now click or drag over cells.", "Cliquez ou glissez sur des cases.");
  };
  const refresh = () => {
    const open = held();
    keys.forEach((key, value) => {
      key.ariaPressed = String(value === brush);
      key.classList.toggle("absent", selection.cells.size > 0 && !((open >>> value) & 1));
    });
    several.ariaPressed = String(selection.several);
    undo.ariaDisabled = String(viewer.at === 0);
    redo.ariaDisabled = String(viewer.at === timeline.frames.length);
    erase.ariaDisabled = String(!selection.cells.size);
    loose.ariaDisabled = String(!selection.cells.size && brush < 0);
    stage.element.classList.toggle("brushing", brush >= 0 || Boolean(selection.lattice));
    status.textContent = describe();
  };

  selection.onchange = () => {
    // A move is made on the position after the cursor's step, so that is the one to show.
    if (selection.cells.size && viewer.before) viewer.show(null);
    refresh();
  };
  selection.onpicked = (drew) => {
    if ((brush < 0 && !drew) || !selection.cells.size) return;
    apply(brush < 0 ? 1 : brush);
    selection.set([]);
  };
  stage.onzoom = refresh;
  viewer.watch(() => (viewer.before && selection.cells.size ? selection.set([]) : refresh()));

  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const { target } = event;
    if (event.ctrlKey || event.metaKey) return;
    // While the player is at work, no key may rewind the game or give its solution away.
    const playing = selection.cells.size > 0 || brush >= 0;
    const onKeypad = target instanceof Node && element.contains(target);
    if (!(target instanceof HTMLInputElement)) selection.key(event, playing || onKeypad);
    if (event.defaultPrevented) return;
    const zooms = !selection.cells.size && ["+", "-"].includes(event.key);
    const value = (playing || pictorial) && !zooms ? valueOf(timeline.sheet, event) : -1;
    const mayBeRed = pictorial && faces.length > 2;
    if (value >= 0) (selection.cells.size ? apply : press)(value);
    else if (["Delete", "Backspace"].includes(event.key)) clear();
    else if (event.key === "Escape") release();
    else if (event.key === " " && target === stage.element && faces.length > 2) setMode(!removing);
    else if (event.key.toLowerCase() !== "r" || !(playing || mayBeRed)) return;
    event.preventDefault();
  };
  return { element, key };
}
