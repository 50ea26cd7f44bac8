// The pencil genres, played by hand.

import assert from "node:assert/strict";
import { pointAt, press, settled, shows, type } from "./player.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Drags through some points, each given as a row and a column of squares.
 * @param {Page} page
 * @param {number[][]} points
 */
async function drag(page, points) {
  for (const [rank, [row, column]] of points.entries()) {
    await page.mouse.move(...(await pointAt(page, row, column)));
    if (rank === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await settled(page);
}

/** @type {(text: string, shift: number) => number[][]} */
const points = (text, shift) => text.split(" ").map((at) => [...at].map((n) => Number(n) + shift));

scenario(
  "a slitherlink is drawn from dot to dot, and a wrong line is refused",
  async (page) => {
    await drag(page, points("02 03", -0.5));
    await shows(page, ".card", "It is wrong that the top of r1c3 is a line.");
    // It goes one edge too far, and comes back.
    await drag(page, points("00 02 03 02", -0.5));
    assert.equal(await page.locator(".desk .cells .entered .line").count(), 2);
    await press(page, "cross");
    await page.mouse.click(...(await pointAt(page, -0.4, 2)));
    await page.locator(".desk .cells .entered .cross").waitFor({ state: "attached" });
    await type(page, "Escape");
    await drag(page, points("02 12 13 23 22 32 30 20 21 11 10 00", -0.5));
    await shows(page, ".card h2", "Solved");
  },
  { args: ["3x3t0:32a31b2a"] },
);

scenario(
  "a masyu is drawn from square to square, and the arrows reach edges of both ways",
  async (page) => {
    await page.mouse.click(...(await pointAt(page, 0, 0.5)));
    await shows(page, ".keypad .status", "r1c1-r1c2");
    await type(page, "ArrowDown");
    await shows(page, ".keypad .status", /r1c\d-r2c\d/);
    await type(page, "Escape");
    await drag(page, points("00 02 22 20 00", 0));
    await shows(page, ".card h2", "Solved");
  },
  { args: ["https://puzz.link/p?mashu/3/3/i02"] },
);

scenario(
  "a bulb lights up to a wall, and the last one solves an akari",
  async (page) => {
    await press(page, "bulb");
    await page.mouse.click(...(await pointAt(page, 0, 1)));
    await settled(page);
    assert.equal(await page.locator(".desk .beams .beam").count(), 1);
    await drag(page, points("10", 0));
    await drag(page, points("12", 0));
    await drag(page, points("21", 0));
    await shows(page, ".card h2", "Solved");
  },
  { args: ["3x3:d4d", "--kind", "akari"] },
);
