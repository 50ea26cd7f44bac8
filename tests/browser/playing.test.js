// Playing by hand, with a mouse and keys on a desk, and with a finger on a phone.

import assert from "node:assert/strict";
import { cells, enter, pointAt, press, settled, shows, type } from "./player.js";
import { PHONE, scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Drags from one point to another in a single jump, as a quick stroke does.
 * @param {Page} page
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
async function stroke(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
  await settled(page);
}

/**
 * Moves a finger from one point to another, after it has rested for some milliseconds.
 * @param {Page} page
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
async function swipe(page, from, to, rest = 0) {
  const session = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", share?: number) => Promise<unknown>} */
  const touch = (type, share = 0) => {
    const [x, y] = from.map((start, axis) => start + (to[axis] - start) * share);
    const touchPoints = type === "touchEnd" ? [] : [{ x, y }];
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  const down = touch("touchStart");
  if (rest)
    await down.then(() => page.evaluate((ms) => new Promise((go) => setTimeout(go, ms)), rest));
  await Promise.all([down, ...[0.3, 0.6, 1].map((share) => touch("touchMove", share))]);
  await touch("touchEnd");
  await settled(page);
}

/** How many moves the game has. @param {Page} page */
const moves = async (page) => Number(await page.locator(".transport input").getAttribute("max"));

scenario(
  "a picture in colour is painted in quick strokes, and solved with no cross",
  async (page, bench) => {
    await type(page, "r");
    assert.equal(await moves(page), 0);
    // This stroke drifts into the next row.
    await stroke(page, await pointAt(page, 1, 1), await pointAt(page, 2, 7));
    await shows(page, ".card", "r2c2–r2c8 red");
    await page.mouse.click(...(await pointAt(page, 5, 4)));
    await shows(page, ".card", "r6c5 should not be red.");

    const rows = bench.solution("@512").split("/");
    for (const [name, runs] of /** @type {const} */ ([
      ["red", /r+/g],
      ["green", /g+/g],
    ])) {
      if (name === "green") await press(page, name);
      for (const [row, line] of rows.entries()) {
        for (const { index, 0: run } of line.matchAll(runs)) {
          const last = index + run.length - 1;
          await stroke(page, await pointAt(page, row, index), await pointAt(page, row, last));
        }
      }
    }
    await shows(page, ".card h2", "Solved");
    await type(page, "Escape", "Home", "s");
    await shows(page, ".card", /\b(red|green)\b/);
    assert.doesNotMatch(await page.locator(".panel").innerText(), /=[#.rg]|\d[rg]\b/);
  },
  { args: ["@512"] },
);

scenario("keys do what they say, wherever the focus is", async (page) => {
  const start = await cells(page);
  assert.equal(start[59].held, "8");
  await press(page, "Remove");
  await enter(page, 59, "3");
  await shows(page, ".card", "That changes nothing.");
  assert.deepEqual(await cells(page), start);

  await press(page, "Place");
  await enter(page, 2);
  await press(page, "4");
  await type(page, "ArrowLeft", "6");
  await shows(page, ".card", /Step 2 of 2.*r1c2=6/);
  const played = await cells(page);

  // An undo that waits for a slow step still comes before its redo.
  await type(page, "Escape");
  let release = () => {};
  const released = new Promise((go) => (release = () => go(null)));
  await page.route("**/api", (route) => released.then(() => route.continue()));
  for (const key of ["s", "Control+z", "Control+z", "Control+y"]) await page.keyboard.press(key);
  release();
  await settled(page);
  await shows(page, ".card header", "Step 2 of 3");
  assert.deepEqual(await cells(page), played);
  await press(page, "Redo");
  await shows(page, ".card header", "Step 3 of 3");

  await page.locator(".order select").focus();
  await type(page, "s");
  for (const text of ["Which technique?", "Show the step", "Apply this step"]) {
    await type(page, "h");
    await shows(page, ".card :focus", text);
  }
  await type(page, "Enter");
  await shows(page, ".card header", "Step 5 of 5");
  assert.equal(await page.locator(".order select").inputValue(), "default");
});

scenario(
  "a finger paints a small picture to the end",
  async (page) => {
    await page.touchscreen.tap(...(await pointAt(page, 0, 1)));
    await page.getByRole("button", { name: "filled" }).tap();
    await shows(page, ".card", "r1c2 filled");
    // The key that painted the tapped cell stays in hand.
    await page.touchscreen.tap(...(await pointAt(page, 0, 3)));
    for (const [row, from, to] of [
      [1, 0, 4],
      [2, 0, 4],
      [3, 1, 3],
    ]) {
      await swipe(page, await pointAt(page, row, from), await pointAt(page, row, to));
    }
    await page.touchscreen.tap(...(await pointAt(page, 4, 2)));
    await shows(page, ".card h2", "Solved");
  },
  { ...PHONE, args: ["@473"] },
);

scenario(
  "zoomed on a phone, a swipe scrolls with the clues in sight, and a hold paints",
  async (page, bench) => {
    for (let times = 0; times < 4; times++) await press(page, "Zoom in");
    await press(page, "filled");
    const stage = page.locator(".desk .stage");
    await stage.scrollIntoViewIfNeeded();
    const box = /** @type {DOMRect} */ (await stage.boundingBox());
    const before = await stage.evaluate((it) => it.scrollLeft);
    const y = box.y + box.height * 0.7;
    await swipe(page, [box.x + 300, y], [box.x + 200, y]);
    await page.waitForFunction(
      (left) => (document.querySelector(".stage")?.scrollLeft ?? 0) > left,
      before,
    );
    assert.equal(await moves(page), 0);
    for (const [side, axis] of /** @type {const} */ ([
      ["west", "x"],
      ["north", "y"],
    ])) {
      await page.waitForFunction(([side, axis, edge]) => {
        const clues = document.querySelector(`.desk .clues.${side}`)?.getBoundingClientRect();
        return clues && Math.abs(clues[axis] - edge) < 8;
      }, /** @type {const} */ ([side, axis, box[axis]]));
    }

    const rows = bench.solution("@511").split("/");
    const row = rows.findIndex((line, rank) => rank > 12 && line.slice(14, 17) === "###");
    await page.reload();
    for (let times = 0; times < 3; times++) await press(page, "Zoom in");
    await press(page, "filled");
    await stage.scrollIntoViewIfNeeded();
    await stage.evaluate(
      (it, [x, y]) => it.scrollBy(x - 220, y - 300),
      await pointAt(page, row, 14),
    );
    await swipe(page, await pointAt(page, row, 14), await pointAt(page, row, 16), 400);
    await shows(page, ".card", `r${row + 1}c15–r${row + 1}c17 filled`);
  },
  { ...PHONE, args: ["@511"] },
);

scenario(
  "a phone shows a long hint whole, and the numbers of rows and columns",
  async (page) => {
    const sizes = await page.locator(".desk .ruler").evaluateAll((numbers) =>
      numbers.map((number) => {
        const scale = /** @type {SVGTextElement} */ (number).getScreenCTM()?.a ?? 0;
        return parseFloat(getComputedStyle(number).fontSize) * scale;
      }),
    );
    assert.ok(sizes.length === 18 && sizes.every((size) => size >= 10), String(sizes));

    await page.locator(".order select").selectOption("basic");
    await press(page, "Run all");
    await page.locator(".order select").selectOption("default");
    await keepChains(page);
    for (const name of ["Hint", "Which technique?", "Show the step"]) await press(page, name);
    const card = page.locator(".card");
    assert.ok(
      await card.evaluate((it) => it.scrollHeight > 200 && it.scrollHeight <= it.clientHeight),
    );
    const box = await page.getByRole("button", { name: "Apply this step" }).boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= PHONE.viewport.height);
  },
  { ...PHONE, args: ["@2"] },
);

/** Leaves only a rule whose steps are long. @param {Page} page */
async function keepChains(page) {
  await page.getByRole("tab", { name: "Rules" }).click();
  await press(page, "All off");
  await page.getByRole("checkbox", { name: "Cell forcing chain", exact: true }).check();
}
