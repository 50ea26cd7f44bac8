// A board in a window: it fits, or it is zoomed and scrolls.

import { Board } from "./board.js";
import { h } from "./dom.js";
import { SIDE } from "./margins.js";

/** Beyond this many cells of digits, only those in the window are drawn. */
const CROWD = 1000;

/** The largest side of a cell that fitting gives, and the least in which candidates of a crowd show. */
const [LARGEST, LEGIBLE] = [112, 30];

/** The size of the numbers of rows and columns on the screen. */
const RULER = 11;

/** The most of a zoomed window that the clues of one side take. */
const CLUES = 0.45;

export class Stage {
  onzoom = () => {};
  /** The side of a cell on the screen, unless the board is to fit. @type {number | null} */ #side;
  /** @type {[import("./board.js").Position, boolean] | null} */ #painted = null;

  /** @param {Sheet} sheet */
  constructor(sheet, fit = false) {
    this.board = new Board(sheet);
    this.crowded = !sheet.pictorial && sheet.places.length > CROWD;
    this.#side = this.crowded && !fit ? 48 : null;
    this.element = h(
      "div",
      { className: "stage", role: "img", ariaLabel: sheet.kind },
      this.board.element,
    );
    const { width, height } = this.board.element.viewBox.baseVal;
    this.element.style.setProperty("--ratio", `${width} / ${height}`);
    new ResizeObserver(() => this.#resize()).observe(this.element, { box: "border-box" });
    this.element.onscroll = () => this.#follow();
  }

  #fit() {
    const { width, height } = this.board.element.viewBox.baseVal;
    const { offsetWidth, offsetHeight } = this.element;
    return Math.min(
      ((offsetWidth - 1) / width) * SIDE,
      ((offsetHeight - 1) / height) * SIDE,
      LARGEST,
    );
  }

  #resize() {
    const { style, viewBox } = this.board.element;
    const side = Math.max(this.#side ?? this.#fit(), 1);
    style.width = `${(viewBox.baseVal.width * side) / SIDE}px`;
    style.height = `${(viewBox.baseVal.height * side) / SIDE}px`;
    this.board.element.classList.toggle("small", side < 18);
    // Marks on candidates grow where they would be too small to see.
    const radius = side * (this.board.sheet.faces.length > 9 ? 0.11 : 0.14);
    style.setProperty("--boost", String(Math.min(Math.max(5.8 / radius, 1), 2.2)));
    this.element.classList.toggle("zoomed", this.#side !== null);
    this.board.margins.rule((RULER * SIDE) / side);
    this.#follow();
  }

  /** The part of the drawing that the window shows. @returns {View} */
  #view() {
    const { x, y } = this.element.getBoundingClientRect();
    const first = this.point(x, y);
    const last = this.point(x + this.element.clientWidth, y + this.element.clientHeight);
    return { left: first.x, top: first.y, right: last.x, bottom: last.y };
  }

  /** Keeps up with the window, and returns the part of it that the margins leave. */
  #follow() {
    const { margins } = this.board;
    if (this.crowded) this.#repaint();
    return this.#side === null ? margins.pin(margins.whole) : margins.pin(this.#view(), CLUES);
  }

  /**
   * Zooms about the middle of the window, but never out past the fit.
   * @param {number} factor
   */
  zoom(factor) {
    const box = this.element.getBoundingClientRect();
    const middle = this.point(box.x + box.width / 2, box.y + box.height / 2);
    const side = Math.min((this.#side ?? this.#fit()) * factor, 2 * LARGEST);
    this.#side = side > this.#fit() * 1.05 ? side : null;
    this.#resize();
    this.reveal([middle.x, middle.y], true);
    this.onzoom();
  }

  /**
   * The point of the drawing that lies at a point of the screen.
   * @param {number} x
   * @param {number} y
   */
  point(x, y) {
    return new DOMPoint(x, y).matrixTransform(this.board.element.getScreenCTM()?.inverse());
  }

  /**
   * Scrolls a point of the drawing to the middle, if it is out of sight or near an edge.
   * @param {[number, number]} point
   */
  reveal([x, y], always = false) {
    if (this.#side === null) return;
    const { left, top, right, bottom } = always ? this.#view() : this.#follow();
    const [dx, dy] = [x - (left + right) / 2, y - (top + bottom) / 2];
    const far =
      Math.abs(dx) > (right - left) / 2 - SIDE || Math.abs(dy) > (bottom - top) / 2 - SIDE;
    if (always || far) this.element.scrollBy((dx * this.#side) / SIDE, (dy * this.#side) / SIDE);
  }

  /**
   * @param {import("./board.js").Position} position
   * @param {boolean} pencil
   */
  paint(position, pencil) {
    this.#painted = [position, pencil];
    this.#repaint();
  }

  #repaint() {
    if (!this.#painted) return;
    const [position, pencil] = this.#painted;
    if (!this.crowded) return void this.board.paint(position, pencil);
    if (!this.board.element.style.width) return;
    const legible = (this.#side ?? this.#fit()) >= LEGIBLE;
    this.board.paint(position, pencil && legible, this.#view());
  }
}
