// A puzzle's frames, and the position that any number of them leads to.

export class Timeline {
  /** @type {Frame[]} */ frames = [];
  /** @type {Extension["runs"]} */ runs = [];
  /** @type {Remark | null} */ ending = null;
  /** What each frame that is applied overwrote. @type {Change[][]} */ #undone = [];

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.values = Uint32Array.from(sheet.start, (cell) => cell[1]);
    this.origins = Uint8Array.from(sheet.start, (cell) => cell[2]);
  }

  /** @param {Extension} stretch */
  extend({ keep, frames, runs, ending }) {
    this.seek(Math.min(keep, this.#undone.length));
    this.frames = this.frames.slice(0, keep).concat(frames);
    this.runs = runs;
    this.ending = ending;
    return this;
  }

  /**
   * Sets `values` and `origins` to the position after this many frames.
   * @param {number} at
   */
  seek(at) {
    while (this.#undone.length > at) this.#apply(this.#undone.pop() ?? []);
    while (this.#undone.length < at)
      this.#undone.push(this.#apply(this.frames[this.#undone.length].changes));
    return this;
  }

  /**
   * @param {Change[]} changes
   * @returns {Change[]}
   */
  #apply(changes) {
    return changes.map(([cell, values, origin]) => {
      /** @type {Change} */
      const before = [cell, this.values[cell], this.origins[cell]];
      this.values[cell] = values;
      this.origins[cell] = origin;
      return before;
    });
  }
}
