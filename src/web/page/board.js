// A sheet's board. It puts the faces that it was sent in the cells, and a figure in its layers.

import { drawn } from "./dom.js";
import { Margins, SIDE } from "./margins.js";

/** The most arrows that several cases show together. */
const TANGLE = 16;

const ORIGINS = ["open", "given", "deduced", "entered"];

/** @typedef {{ values: ArrayLike<number>, origins: ArrayLike<number> }} Position */

export class Board {
  /** @type {SVGGElement[]} */ #cells = [];
  /** What each cell shows. @type {number[]} */ #shown = [];
  /** @type {Pick<Figure, "under" | "over"> | null} */ #figure = null;
  /** The groups of its cases, in each of the two layers. @type {Element[][]} */ #cases = [[], []];

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.element = drawn(sheet.svg);
    this.all = 2 ** sheet.faces.length - 1;
    /** Each cell's row and column. An edge lies halfway between two, and a hidden cell nowhere. */
    this.places =
      sheet.sites?.map((site) => (site ? [site[1][1] / 2 - 0.5, site[1][0] / 2 - 0.5] : [])) ??
      sheet.places;
    this.margins = new Margins(this.element);
  }

  /** @param {string} name */
  layer(name) {
    return /** @type {SVGGElement} */ (this.element.querySelector(`:scope > .${name}`));
  }

  /**
   * @param {Position} position
   * @param {boolean} pencil Whether to show candidates.
   * @param {View} view Only the cells in it, or near it, are brought up to date.
   */
  paint({ values, origins }, pencil, view = this.margins.whole) {
    const { faces, sites, beams, pictorial } = this.sheet;
    const layer = this.layer("cells");
    if (beams) {
      const isMarked = (/** @type {number} */ cell) => origins[cell] > 0 && values[cell] === 2;
      const lit = beams.filter(([cells]) => cells.some(isMarked)).map(([, light]) => light);
      if (!layer.firstElementChild) layer.innerHTML = '<g class="beams"></g>';
      layer.children[0].innerHTML = lit.join("");
    }
    this.places.forEach(([row, column], cell) => {
      if (row === undefined) return;
      const origin = origins[cell];
      const bare = origin === 0 && (!pencil || (pictorial && values[cell] === this.all));
      const shown = bare ? 0 : values[cell] * ORIGINS.length + origin;
      if (shown === (this.#shown[cell] ?? 0)) return;
      if ((column + 3) * SIDE < view.left || (column - 2) * SIDE > view.right) return;
      if ((row + 3) * SIDE < view.top || (row - 2) * SIDE > view.bottom) return;
      this.#shown[cell] = shown;
      const group = (this.#cells[cell] ??= layer.appendChild(
        document.createElementNS("http://www.w3.org/2000/svg", "g"),
      ));
      const held = bare ? [] : faces.filter((_, value) => (values[cell] >>> value) & 1);
      const turn = sites?.[cell]?.[2] ? " rotate(90 50 50)" : "";
      group.setAttribute("transform", `translate(${column * SIDE} ${row * SIDE})${turn}`);
      group.setAttribute("class", ORIGINS[origin]);
      group.innerHTML = held.map((face) => (origin ? face.placed : face.pencil)).join("");
    });
    return this;
  }

  /** @param {Pick<Figure, "under" | "over"> | null} figure */
  mark(figure) {
    if (figure === this.#figure) return this;
    this.#figure = figure;
    this.layer("under").innerHTML = figure?.under ?? "";
    this.layer("over").innerHTML = figure?.over ?? "";
    this.#cases = ["under", "over"].map((name) => [...this.layer(name).querySelectorAll(".case")]);
    this.element.classList.toggle("linked", Boolean(this.layer("over").querySelector(".arrow")));
    return this;
  }

  /**
   * Shows one case of a supposition alone, or all of them for -1.
   * @param {number} chosen
   * @param {number} turn The last inference to show, or -1 for the whole proof and its conclusion.
   */
  isolate(chosen, turn = -1) {
    const [under, over] = this.#cases;
    this.element.classList.toggle("walking", turn >= 0);
    this.element.classList.toggle("isolated", chosen >= 0);
    for (const marks of this.element.querySelectorAll(":is(.under, .over) [data-turn]")) {
      const ahead = turn < 0 ? -1 : Number(marks.getAttribute("data-turn")) - turn;
      marks.setAttribute("class", ahead > 0 ? "apart" : ahead ? "" : "now");
    }
    // Many arrows in several colours hide each other, so they wait until a case is chosen.
    const tangled =
      over.length > 1 && this.layer("over").querySelectorAll(".arrow").length > TANGLE;
    this.element.classList.toggle("tangled", tangled && chosen < 0);
    for (const cases of [under, over]) {
      cases.forEach((group, rank) =>
        group.classList.toggle("apart", chosen >= 0 && rank !== chosen),
      );
    }
    // A case that is chosen lies on top of the step's conclusions.
    this.layer("over").prepend(...over);
    if (chosen >= 0) this.layer("over").append(over[chosen]);
  }

  /** The marks of the figure that are in sight, by the same rules as in the style sheet. */
  marks() {
    const is = (/** @type {string} */ state) => this.element.classList.contains(state);
    const hidden = [
      ".apart, :not(.now) > .within",
      is("walking") ? ".concluded" : !is("isolated") && ".covered",
      is("tangled") && ".arrow, .rank",
    ];
    const [marks, unseen] = [
      ".tint, .frame, .token, .arrow, .bar, .rank, .weight",
      hidden.filter(Boolean).join(),
    ];
    const all = ["under", "over"].flatMap((name) => [...this.layer(name).querySelectorAll(marks)]);
    return all.filter((mark) => !mark.closest(unseen));
  }

  /**
   * A path over some cells.
   * @param {Iterable<number>} cells
   * @param {string} className
   */
  squares(cells, className, inset = 0) {
    const squares = Array.from(cells, (cell) => {
      const [[row, column], upright] = [this.places[cell], this.sheet.sites?.[cell]?.[2]];
      const [dx, dy] = [upright === true ? 32 : inset, upright === false ? 32 : inset];
      const [width, height] = [SIDE - 2 * dx, SIDE - 2 * dy];
      return `M${column * SIDE + dx} ${row * SIDE + dy}h${width}v${height}h-${width}z`;
    });
    return squares.length ? `<path class="${className}" d="${squares.join("")}"/>` : "";
  }
}
