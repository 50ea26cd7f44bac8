// What a player does with the page, and sees on it.

import { resolve } from "node:path";
import { ROOT } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

/** Waits until the page has the answers to all its actions. @param {Page} page */
export const settled = (page) => page.locator("body:not([aria-busy=true])").waitFor();

/**
 * Presses a button, and waits for what it does.
 * @param {Page} page
 * @param {string} name
 */
export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await settled(page);
}

/**
 * Presses some keys in turn, and waits for what they do.
 * @param {Page} page
 * @param {string[]} keys
 */
export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
export const tab = (page, name) => page.getByRole("tab", { name }).click();

/** Opens what the dialog shows. @param {Page} page */
export async function confirm(page) {
  await page.locator(".preview .primary").click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

/**
 * Opens a file through the page's dialog.
 * @param {Page} page
 * @param {string} path From the repository's root.
 */
export async function openFile(page, path) {
  await press(page, "Open");
  await tab(page, "Paste or file");
  await page.locator("input[type=file]").setInputFiles(resolve(ROOT, path));
  await shows(page, ".text .about", /\w/);
  await page.locator(".preview .badge").waitFor();
  await confirm(page);
}

/**
 * Opens a puzzle of the library.
 * @param {Page} page
 * @param {number} number
 */
export async function openNumber(page, number) {
  await type(page, "Control+o");
  await page.getByRole("searchbox").fill(String(number));
  await page.keyboard.press("Enter");
  await shows(page, ".bar h1", new RegExp(`^#${number}\\b`));
}

/**
 * Saves the game, under the name that is offered if there is no other.
 * @param {Page} page
 * @param {string} [name]
 */
export async function save(page, name) {
  await press(page, "Save");
  if (name) await page.getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
  await shows(page, ".card h2", "Saved");
}

/**
 * What each cell of a board of digits holds, and whether it is open.
 * @param {Page} page
 */
export const cells = (page) =>
  page
    .locator(".desk .cells > g")
    .evaluateAll((groups) =>
      groups.map((group) => ({ held: group.textContent ?? "", open: group.matches(".open") })),
    );

/**
 * The point of the screen at the middle of a cell, whose row and column count from 0.
 * @param {Page} page
 * @param {number} row
 * @param {number} column
 */
export const pointAt = (page, row, column, within = ".desk") =>
  page.locator(`${within} .stage > svg`).evaluate(
    (svg, centre) => {
      const { x, y } = new DOMPoint(...centre).matrixTransform(
        /** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? undefined,
      );
      return /** @type {[number, number]} */ ([x, y]);
    },
    [column * 100 + 50, row * 100 + 50],
  );

/**
 * Clicks a cell of a 9×9, and presses some keys.
 * @param {Page} page
 * @param {number} cell
 * @param {string[]} keys
 */
export async function enter(page, cell, ...keys) {
  await page.mouse.click(...(await pointAt(page, Math.floor(cell / 9), cell % 9)));
  await type(page, ...keys);
}
