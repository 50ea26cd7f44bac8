// The clues and the numbers around a grid. They slide along, to stay beside the part in sight.

import { drawn } from "./dom.js";

/** The side of a cell, in the drawing's units. */
export const SIDE = 100;

/** In a larger size the numbers of columns would touch, so only every fifth is shown. */
const CROWDED = 56;

const SIDES = /** @type {const} */ (["west", "north", "east", "south"]);

/** @param {string} name */
const shape = (name) =>
  /** @type {Element} */ (drawn(`<svg><path class="${name}"/></svg>`).firstElementChild);

/** @type {(left: number, top: number, right: number, bottom: number) => string} */
const box = (left, top, right, bottom) => `M${left} ${top}H${right}V${bottom}H${left}z`;

export class Margins {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    /** The whole drawing. @type {View} */
    this.whole = { left: x, top: y, right: x + width, bottom: y + height };
    /** The grid's width and height. */
    this.size = (svg.dataset.size ?? "").split(" ").map(Number);
    this.rulers = [...svg.querySelectorAll(".rulers")];
    this.groups = SIDES.map((side) => svg.querySelector(`.margin.${side}`));
    this.groups.forEach((group) => group?.prepend(shape("backing")));
    this.corners = svg.appendChild(shape("margin backing"));
  }

  /** Sets the size of the numbers of rows and columns, as far as there is room. @param {number} size */
  rule(size) {
    for (const ruler of this.rulers) {
      const fitted = Math.min(size, Number(ruler.getAttribute("data-most")));
      ruler.setAttribute("font-size", String(fitted));
      ruler.classList.toggle("sparse", fitted > CROWDED);
    }
  }

  /** How deep each side is: to the left, up, to the right and down. */
  depths() {
    const { whole, size } = this;
    const rooms = [-whole.left, -whole.top, whole.right - size[0], whole.bottom - size[1]];
    return this.groups.map((group, side) => {
      // Room is left for the largest numbers, and smaller ones give some of it back.
      const [most, font] = ["data-most", "font-size"].map((it) =>
        Number(group?.getAttribute(it) ?? 0),
      );
      const digits = String(size[1] / SIDE).length;
      return rooms[side] - (most - font) * (side % 2 ? 1 : (digits * 2) / 3);
    });
  }

  /**
   * Brings each side to the edge of a view that it lies beyond. Returns what is left for the cells.
   * @param {View} view
   * @param {number} share The most of the view that one side may take. It is squeezed to that.
   * @returns {View}
   */
  pin(view, share = 1) {
    const [{ whole, size }, depths] = [this, this.depths()];
    const bounds = [view.left, view.top, view.right, view.bottom];
    const edges = this.groups.map((group, side) => {
      const [axis, far, depth, bound] = [side % 2, side > 1, depths[side], bounds[side]];
      if (!group) return bound;
      const [home, room] = [far ? size[axis] : 0, share * (bounds[axis + 2] - bounds[axis])];
      const edge = far
        ? Math.min(home, bound - depth)
        : Math.max(home, bound + Math.min(depth, room));
      const [shift, scale] = [edge - home, far ? 1 : Math.min((edge - bound) / depth, 1)];
      const matrix = axis ? [1, 0, 0, scale, 0, shift] : [scale, 0, 0, 1, shift, 0];
      const [from, to] = far ? [home, home + depth + 9] : [-depth - 9, 0];
      const backing = axis
        ? box(whole.left, from, whole.right, to)
        : box(from, whole.top, to, whole.bottom);
      group.setAttribute("transform", `matrix(${matrix})`);
      group.firstElementChild?.setAttribute("d", shift ? backing : "");
      return edge;
    });
    const corners = [0, 2].flatMap((x) =>
      [1, 3].map((y) => box(bounds[x], bounds[y], edges[x], edges[y])),
    );
    // At rest they are left bare, since a clue may stand in one.
    const slid = edges.some((edge, side) => this.groups[side] && edge !== [0, 0, ...size][side]);
    this.corners.setAttribute("d", slid ? corners.join("") : "");
    return { left: edges[0], top: edges[1], right: edges[2], bottom: edges[3] };
  }
}
