// What comes out of the printer, as Poppler reads it from the PDF.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { confirm, openFile, openNumber, press, tab } from "./player.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

/** A4, in points. */
const [WIDTH, HEIGHT] = [595, 842];

/** Poppler rounds to whole units, so each is a third of a point. */
const ZOOM = 3;

/**
 * Prints the page on A4, and gives the pieces of text on each sheet, in points.
 * @param {Page} page
 * @param {string} folder
 */
async function print(page, folder) {
  const path = join(folder, "printed.pdf");
  await page.pdf({ path, format: "A4" });
  const options = ["-xml", "-stdout", "-i", "-zoom", String(ZOOM), path];
  const xml = execFileSync("pdftohtml", options, { encoding: "utf8", maxBuffer: 1 << 26 });
  const fonts = Array.from(xml.matchAll(/<fontspec id="\d+" size="(\d+)"/g), (font) => font[1]);
  const text =
    /<text top="(.*?)" left="(.*?)" width="(.*?)" height=".*?" font="(.*?)">(.*)<\/text>/g;
  return xml
    .split("<page ")
    .slice(1)
    .map((sheet) =>
      Array.from(sheet.matchAll(text), ([, top, left, width, font, words]) => ({
        top: Number(top) / ZOOM,
        left: Number(left) / ZOOM,
        right: (Number(left) + Number(width)) / ZOOM,
        size: Number(fonts[Number(font)]) / ZOOM,
        words: words.replace(/<.*?>/g, ""),
      })),
    );
}

scenario("each family's grids use the page, and no text is under 6 pt", async (page, { data }) => {
  for (const number of [276, 397, 455, 511, 531, 569]) {
    await openNumber(page, number);
    await press(page, "Step");
    const sheets = await print(page, data);
    const least = Math.min(...sheets.flat().map(({ size }) => size));
    assert.ok(
      sheets.length <= (number === 569 ? 9 : 3),
      `@${number} takes ${sheets.length} sheets`,
    );
    assert.ok(least >= 6, `@${number} has text of ${least} pt`);
    const right = Math.max(
      ...sheets[0].filter(({ words }) => /^\d+$/.test(words)).map((text) => text.right),
    );
    assert.ok(right > WIDTH * 0.75 && right < WIDTH - 30, `@${number} reaches to ${right} pt`);
  }
  // The numbers of a row's clue stand further apart than a space would put them.
  const gaps = await page.locator(".desk .clues.west .clue").evaluateAll((clues) => {
    const boxes = clues.map((clue) => /** @type {SVGTextElement} */ (clue).getBBox());
    return boxes
      .slice(1)
      .flatMap((box, rank) =>
        box.y === boxes[rank].y ? [(box.x - boxes[rank].x - boxes[rank].width) / box.height] : [],
      );
  });
  assert.ok(gaps.length > 50 && Math.min(...gaps) > 0.35, String(Math.min(...gaps)));
});

scenario("a picture of a large grid fits one sheet", async (page, { data, hence }) => {
  for (const input of ["@309", "@397", "@569"]) {
    const path = join(data, "grid.svg");
    const svg = hence(
      "explain",
      "--format",
      "svg",
      "--order",
      "hidden-single,overlap",
      "--step",
      "1",
      input,
    );
    writeFileSync(path, svg);
    await page.goto(pathToFileURL(path).href);
    const { width, height } = await page.evaluate(() =>
      document.documentElement.getBoundingClientRect().toJSON(),
    );
    const [across, down] = [width * 0.75, height * 0.75];
    assert.ok(
      across > WIDTH * 0.8 && across < WIDTH - 56 && down < HEIGHT - 56,
      `${input}: ${across}×${down}`,
    );
    assert.equal((await print(page, data)).length, 1, input);
  }
});

scenario("pencil marks are printed, and a part that cannot be says why", async (page, bench) => {
  await press(page, "Open");
  await tab(page, "Paste or file");
  const marks = bench.hence("convert", "@1", "--to", "sukaku").trim();
  await page.locator("textarea").fill(marks);
  await confirm(page);
  await press(page, "Print");
  const parts = await page.locator(".parts li").allTextContents();
  assert.match(
    parts.join("\n"),
    /^Start gridSVG\n.*the same as the start grid(\n.*no step is made yet){2}$/,
  );
  assert.equal(await page.locator(".parts :checked").count(), 1);
  await press(page, "Close");
  const [sheet, ...more] = await print(page, bench.data);
  const digits =
    sheet
      .map(({ words }) => words)
      .join("")
      .match(/[1-9]/g) ?? [];
  assert.ok(!more.length && digits.length >= marks.replace(/\D|0/g, "").length);
});

scenario("clues around a grid stay in sight, on the page and on paper", async (page, { data }) => {
  const path = join(data, "around.json");
  const clues = ["little-killer 23 r1c1 r2c2", "sandwich 14 r3c6 r3c5", "x-sum 21 r6c2 r5c2"];
  writeFileSync(path, JSON.stringify({ size: 6, clues }));
  await openFile(page, path);
  const seen = await page.locator(".desk .mark-label").evaluateAll((labels) =>
    labels.map((label) => {
      const { x, y, width, height } = label.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2)?.textContent;
    }),
  );
  assert.deepEqual(seen.sort(), ["14", "21", "23"]);
  const words = (await print(page, data)).flat().map((text) => text.words.trim());
  for (const sum of seen) assert.ok(words.includes(String(sum)), String(sum));
});
