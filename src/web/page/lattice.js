// The edges of a board, and the lines that a pointer draws along them. It counts in half squares.

import { SIDE } from "./margins.js";

/** How near to a dot a pointer must come to draw a line to it. */
const REACH = 0.85;

/** @typedef {{ x: number, y: number }} Point */

export class Lattice {
  /** Each edge by its middle. @type {Map<string, number>} */ #edges = new Map();

  /**
   * That of a sheet, if it has edges.
   * @param {Sheet} sheet
   */
  static of({ sites }) {
    const first = sites?.find((site) => site && site[2] !== null);
    return sites && first ? new Lattice(sites, first) : null;
  }

  /**
   * @param {(Site | null)[]} sites
   * @param {Site} edge
   */
  constructor(sites, [, [x, y], upright]) {
    this.sites = sites;
    /** The dots lie on the corners of squares for 0, and on their centres for 1. */
    this.offset = (upright ? x : y) % 2;
    sites.forEach((site, cell) => site && site[2] !== null && this.#edges.set(`${site[1]}`, cell));
  }

  /**
   * The nearest edge, if there is one within a half square.
   * @param {Point} point
   * @param {boolean} onCell Whether the point lies on a square that is a cell itself.
   */
  edgeNear(point, onCell) {
    const [x, y] = [(2 * point.x) / SIDE, (2 * point.y) / SIDE];
    const around = [-1, 0, 1].flatMap((dx) =>
      [-1, 0, 1].map((dy) => [Math.round(x) + dx, Math.round(y) + dy]),
    );
    const far = (/** @type {number[]} */ at) => Math.hypot(at[0] - x, at[1] - y);
    const near = around.filter((at) => this.#edges.has(`${at}`) && far(at) < (onCell ? 0.5 : 1.5));
    return this.#edges.get(`${near.sort((a, b) => far(a) - far(b))[0]}`);
  }

  /**
   * The edge that an arrow key leads to. It zigzags, so that the keys reach edges of both ways.
   * @param {number} cell
   * @param {number[]} way Down, then across.
   */
  next(cell, [down, across]) {
    const [, [x, y], upright] = this.sites[cell] ?? ["", [0, 0], null];
    const sides = upright ? [1, -1] : [-1, 1];
    const ahead = sides.map((side) => `${[x + across + side * down, y + down + side * across]}`);
    return ahead.map((at) => this.#edges.get(at)).find((edge) => edge !== undefined);
  }

  /**
   * A line from the dot nearest to a point. It follows a pointer from dot to dot, and shrinks when
   * that goes back.
   * @param {Point} start
   */
  line(start) {
    const halves = (/** @type {Point} */ { x, y }) => [(2 * x) / SIDE, (2 * y) / SIDE];
    const snap = (/** @type {number} */ at) => 2 * Math.round((at - this.offset) / 2) + this.offset;
    let dot = halves(start).map(snap);
    /** @type {number[]} */
    const edges = [];
    const follow = (/** @type {Point} */ point) => {
      const [here, next] = [halves(point), halves(point).map(snap)];
      const isNext = Math.abs(next[0] - dot[0]) + Math.abs(next[1] - dot[1]) === 2;
      const edge = this.#edges.get(`${[(dot[0] + next[0]) / 2, (dot[1] + next[1]) / 2]}`);
      if (!isNext || edge === undefined) return;
      if (Math.hypot(here[0] - next[0], here[1] - next[1]) > REACH) return;
      if (edges.at(-1) === edge) edges.pop();
      else edges.push(edge);
      dot = next;
    };
    return { edges, follow };
  }
}
