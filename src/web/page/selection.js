// The cells that the player has chosen on a stage, by pointer or by keyboard.

import { Lattice } from "./lattice.js";
import { SIDE } from "./margins.js";
import { say } from "./words.js";

/** How long a finger must rest on a board that scrolls before it draws, in milliseconds. */
const HOLD = 350;

/** @type {Record<string, [down: number, across: number]>} */
const WAYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Points from one to another, near enough to miss no cell between them.
 * @param {{ x: number, y: number }} from
 * @param {{ x: number, y: number }} to
 */
function between(from, to) {
  const steps = Math.ceil((3 * Math.hypot(to.x - from.x, to.y - from.y)) / SIDE) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }));
}

export class Selection {
  /** @type {Set<number>} */ cells = new Set();
  /** The cell that the arrow keys move from. */ cursor = 0;
  /** Whether a click adds to the selection, as it does with Shift or Ctrl. */ several = false;
  onchange = () => {};
  /** Runs when a pointer lets go, and is told whether it drew a line. @type {(drew: boolean) => void} */
  onpicked = () => {};
  /** Whether a pointer is drawing, and not scrolling. */ #drawing = false;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { element, board } = stage;
    this.index = new Map(board.places.map((place, cell) => [String(place), cell]));
    this.lattice = Lattice.of(board.sheet);
    this.layer = document.createElementNS("http://www.w3.org/2000/svg", "g");
    board.layer("over").after(this.layer);
    Object.assign(element, { tabIndex: 0, role: "application" });
    element.onkeydown = (event) => this.key(event, /Up|Down/.test(event.key));
    element.onfocus = () =>
      element.matches(":focus-visible") && !this.cells.size && this.set([this.cursor]);
    board.element.onpointerdown = (event) => this.#press(event);
    /** @param {Event} event */
    const hold = (event) => this.#drawing && event.cancelable && event.preventDefault();
    board.element.addEventListener("touchmove", hold, { passive: false });
    board.element.addEventListener("contextmenu", hold);
  }

  /** @param {number[]} cells */
  set(cells) {
    this.cells = new Set(cells);
    this.cursor = cells.at(-1) ?? this.cursor;
    this.layer.innerHTML = this.stage.board.squares(this.cells, "chosen", 3);
    this.onchange();
  }

  /** The name of a cell, as the steps write it. @param {number} cell */
  name(cell) {
    const { places, sites } = this.stage.board.sheet;
    const [row, column] = places[cell];
    return sites?.[cell]?.[0] ?? say(`r${row + 1}c${column + 1}`, `L${row + 1}C${column + 1}`);
  }

  /** @param {{ x: number, y: number }} point */
  #under({ x, y }) {
    const square = this.index.get(String([Math.floor(y / SIDE), Math.floor(x / SIDE)]));
    return this.lattice?.edgeNear({ x, y }, square !== undefined) ?? square;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { stage } = this;
    if (event.button !== 0 || !event.isPrimary) return;
    const start = stage.point(event.clientX, event.clientY);
    const first = this.#under(start);
    if (first === undefined) return this.set([]);
    if (event.target !== stage.board.element) return;
    const adds = this.several || event.shiftKey || event.ctrlKey || event.metaKey;
    const had = [...this.cells];
    const others = adds ? had.filter((cell) => cell !== first) : [];
    this.set(adds && this.cells.has(first) ? others : [...others, first]);

    this.#drawing =
      event.pointerType !== "touch" || getComputedStyle(stage.board.element).touchAction === "none";
    const timer = setTimeout(() => (this.#drawing = true), HOLD);
    const drag = new AbortController();
    let [last, left] = [start, false];
    const line = this.lattice?.line(start);
    /** @param {PointerEvent} move */
    const extend = (move) => {
      const here = stage.point(move.clientX, move.clientY);
      if (line) {
        if (this.#drawing) between(last, here).forEach((point) => line.follow(point));
        if (line.edges.length) this.set([...others, ...line.edges]);
        return void (last = here);
      }
      left ||= this.#drawing && this.#under(here) !== first;
      if (!left) return;
      // In a picture a stroke keeps to its row or its column.
      const straight = stage.board.sheet.pictorial;
      const across = Math.abs(here.x - start.x) > Math.abs(here.y - start.y);
      const end = across ? { x: here.x, y: start.y } : { x: start.x, y: here.y };
      const points = straight ? between(start, end) : between(last, here);
      const cells = points.flatMap((point) => this.#under(point) ?? []);
      this.set([...(straight ? others : this.cells), first, ...cells]);
      last = here;
    };
    /** @param {PointerEvent} end */
    const finish = (end) => {
      if (end.type === "pointerup") extend(end);
      drag.abort();
      clearTimeout(timer);
      this.#drawing = false;
      // A touch that turns into a scroll, or is joined by another, chooses nothing.
      if (end.type === "pointerup") this.onpicked(Boolean(line?.edges.length));
      else this.set(had);
    };
    addEventListener("pointermove", extend, drag);
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerdown"]))
      addEventListener(type, finish, { signal: drag.signal, capture: true });
  }

  /**
   * Moves with the arrows, or lets go.
   * @param {KeyboardEvent} event
   * @param {boolean} eager Whether an arrow chooses a cell when none is chosen.
   */
  key(event, eager) {
    const way = WAYS[event.key];
    if (this.cells.size ? !way && event.key !== "Escape" : !way || !eager) return;
    event.preventDefault();
    if (!way) return this.set([]);
    const { places } = this.stage.board;
    const [row, column] = places[this.cursor];
    let next = this.cells.size ? this.lattice?.next(this.cursor, way) : this.cursor;
    // It steps over black squares and holes.
    for (let far = 1; next === undefined && far <= 100; far++) {
      next = this.index.get(String([row + way[0] * far, column + way[1] * far]));
    }
    if (next === undefined) return;
    this.set([...(event.shiftKey ? this.cells : []), next]);
    this.stage.reveal([(places[next][1] + 0.5) * SIDE, (places[next][0] + 0.5) * SIDE]);
  }
}

/**
 * The digit that a key has by its place, even on a keyboard where that takes Shift.
 * @param {KeyboardEvent} event
 */
export const digitOf = ({ code, key }) =>
  /^\d$/.test(key) ? key : key.length === 1 ? /^Digit(\d)$/.exec(code)?.[1] : undefined;

/**
 * The value that a key stands for, or -1.
 * @param {Sheet} sheet
 * @param {KeyboardEvent} event
 */
export function valueOf({ faces, pictorial }, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return -1;
  const digit = digitOf(event);
  const typed = [event.key, event.key.toUpperCase(), event.key.toLowerCase(), digit];
  const value = typed
    .map((glyph) => faces.findIndex((face) => face.glyph === glyph))
    .find((found) => found >= 0);
  return value ?? (pictorial && digit && Number(digit) < faces.length ? Number(digit) : -1);
}
