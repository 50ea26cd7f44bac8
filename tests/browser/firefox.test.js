// The main jobs once more, in a stock Firefox. Puppeteer drives it through WebDriver BiDi.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { PATIENCE, program, serve } from "./support.js";

test("Firefox steps, plays, saves, comes back, takes a typed grid, paints and prints", async (t) => {
  const data = mkdtempSync(join(tmpdir(), "hence-"));
  const server = await serve(data, "--timeout", "600", "--lang", "en");
  t.after(() => server.stop().then(() => rmSync(data, { recursive: true })));
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX", "firefox-esr", "firefox"),
    defaultViewport: { width: 1280, height: 860 },
    timeout: PATIENCE,
  });
  t.after(() => firefox.close());
  const [page] = await firefox.pages();
  page.setDefaultTimeout(PATIENCE);
  /** @type {unknown[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));

  /** @type {(selector: string, text: string) => Promise<unknown>} */
  const shows = (selector, text) =>
    page.waitForFunction(
      (selector, text) => document.querySelector(selector)?.textContent?.includes(text),
      {},
      selector,
      text,
    );
  /** @param {string} name */
  const press = (name) => page.click(`button[aria-label="${name}"]`);
  /** @type {(row: number, column: number) => Promise<void>} */
  const pointAt = async (row, column) => {
    const { x, y } = await page.$eval(
      ".desk .stage > svg",
      (svg, x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined).toJSON(),
      column * 100 + 50,
      row * 100 + 50,
    );
    await page.mouse.move(x, y);
  };

  await page.goto(server.url);
  await shows(".verdict", "One solution");
  await press("Step");
  await shows(".card .legend", "placed");
  await pointAt(0, 1);
  await page.mouse.down().then(() => page.mouse.up());
  await page.keyboard.type("6");
  await shows(".card", "r1c2=6");
  await press("Save");
  await page.keyboard.press("Enter");
  await shows(".card h2", "Saved");
  await page.reload();
  await shows(".card header", "By handStep 2 of 2");
  await press("Run all");
  await shows(".card h2", "Solved");

  await press("Open");
  await page.click("dialog [role=tab]:nth-child(3)");
  await page.keyboard.type(" 12");
  await shows(".preview", "2 givens");
  await page.keyboard.press("Enter");
  await shows(".verdict", "Several solutions");

  await press("Open");
  await page.type("[type=search]", "473\n");
  await shows(".bar h1", "Heart");
  await press("filled");
  await pointAt(1, 0).then(() => page.mouse.down());
  await pointAt(1, 4).then(() => page.mouse.up());
  await shows(".card", "r2c1–r2c5 filled");

  const printed = await page.pdf({ format: "A4" });
  const text = execFileSync("pdftotext", ["-", "-"], { input: printed, encoding: "utf8" });
  assert.match(text, /Heart.*Start grid.*r2c1–r2c5 /s);
  assert.deepEqual(errors, []);
});
