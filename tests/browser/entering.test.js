// Getting a puzzle in: by keyboard, clipboard, file or search.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { confirm, pointAt, press, shows, tab, type } from "./player.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

const FOUR = "1..4.4..2..3..2.";

/** The grid in the dialog as a line, without its last empty cells. @param {Page} page */
const typed = (page) =>
  page.locator(".preview .cells > .given").evaluateAll((givens) => {
    const line = Array(81).fill(".");
    for (const given of givens) {
      const [x, y] = given.getAttribute("transform")?.match(/\d+/g) ?? [];
      line[(Number(y) * 9 + Number(x)) / 100] = given.textContent;
    }
    return line.join("").replace(/\.+$/, "");
  });

/** @param {Page} page */
async function typeIn(page) {
  await press(page, "Open");
  await tab(page, "Type in");
  await page.locator(".preview .chosen").waitFor();
}

/**
 * Presses keys of the top row of an AZERTY keyboard, with no Shift.
 * @param {Page} page
 * @param {string} digits
 */
async function azerty(page, digits) {
  const session = await page.context().newCDPSession(page);
  for (const digit of digits) {
    const key = `à&é"'(-è_ç`[Number(digit)];
    const pressed = { key, code: `Digit${digit}`, windowsVirtualKeyCode: 48 + Number(digit) };
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", text: key, ...pressed });
    await session.send("Input.dispatchKeyEvent", { type: "keyUp", ...pressed });
  }
}

scenario("each given that is clicked and typed lands in its cell", async (page, bench) => {
  await typeIn(page);
  const givens = bench.hence("convert", "@1", "--to", "line").slice(0, 81);
  for (const { index, 0: digit } of givens.matchAll(/[1-9]/g)) {
    await page.mouse.click(...(await pointAt(page, Math.floor(index / 9), index % 9, ".preview")));
    await page.keyboard.press(digit);
  }
  await shows(page, ".preview", "27 givensOne solution");
  assert.equal(await typed(page), givens);
});

scenario("spaces, Backspace and an AZERTY top row, in a new grid and in a game", async (page) => {
  await typeIn(page);
  await page.keyboard.type("  53");
  await type(page, "Backspace");
  assert.equal(await typed(page), "..5");
  await azerty(page, "1006");
  assert.equal(await typed(page), "..51..6");
  await type(page, "Backspace", "Backspace");
  assert.equal(await typed(page), "..51");
  await press(page, "Close");

  // The key of the 6 writes a hyphen, which would otherwise zoom.
  await page.mouse.click(...(await pointAt(page, 0, 1)));
  await azerty(page, "6");
  await shows(page, ".card", "r1c2=6");
});

scenario(
  "Ctrl+V opens a puzzle from anywhere, even a link longer than the server's headers",
  async (page, bench) => {
    /** @param {string} text */
    const paste = async (text) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.keyboard.press("Control+v");
    };
    await paste(FOUR);
    await shows(page, ".preview", /4×4.*6 givens/);
    for (const name of ["Type in", "Library"]) {
      await tab(page, name);
      if (name === "Library") await page.getByRole("searchbox").focus();
      await paste(FOUR.replace("1", "."));
      await page.locator(".text textarea").waitFor();
      await shows(page, ".preview", /4×4.*5 givens/);
    }
    await press(page, "Close");

    const rows = [...Array(124).keys()].map((row) => (row % 2 ? "#." : "##").repeat(62));
    const picture = join(bench.data, "picture.txt");
    writeFileSync(picture, rows.join("\n"));
    const link = bench.hence("convert", "--picture", picture, "--to", "url").trim();
    assert.ok(link.length > 8192, String(link.length));
    await paste(link);
    await shows(page, ".preview h3", "124×124");
    await confirm(page);
    await page.reload();
    await shows(page, ".bar h1", "124×124");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

scenario(
  "the preview follows a corrected file and an edit, and shows a clash",
  async (page, bench) => {
    await press(page, "Open");
    await tab(page, "Paste or file");
    const file = join(bench.data, "mine.txt");
    for (const [text, told] of [
      [FOUR.replace(".", "1"), "1 twice"],
      [FOUR, "One solution"],
    ]) {
      writeFileSync(file, text);
      const chooser = page.waitForEvent("filechooser");
      await press(page, "Choose a file…");
      await (await chooser).setFiles(file);
      await shows(page, ".preview", told);
    }

    const three = bench.hence("convert", "@1", "--to", "line").slice(0, 81).concat("\n").repeat(3);
    await page.locator("textarea").fill(three);
    await shows(page, ".which", "of 3");
    const wrong = three.slice(164).replace(".", "2").trim();
    await page.locator("textarea").fill(three.slice(0, 164) + wrong);
    await shows(page, ".preview .badge", "No solution");
    assert.equal(await page.locator(".which input").inputValue(), "3");
    const clash = await page.locator(".facts .aside").innerText();
    assert.ok(clash.includes("r1c2") && bench.hence("solve", wrong).includes(clash), clash);
    const named = clash.match(/r\dc\d/g)?.length;
    assert.equal(await page.locator(".preview .frame.conflict").count(), named);
    await confirm(page);
    await page.locator(".verdict", { hasText: "No solution" }).click();
    await shows(page, ".card", clash);
  },
);

scenario(
  "a search by technique finds what the command does, and one by level",
  async (page, bench) => {
    await press(page, "Open");
    for (const [words, rule] of [
      ["naked pair", "naked-pair"],
      ["xwing", "x-wing"],
    ]) {
      const listed = bench.hence("library", "list", "--needs", rule, "--format", "json");
      await page.getByRole("searchbox").fill(words);
      await shows(
        page,
        ".library .total",
        new RegExp(`^${listed.trim().split("\n").length} puzzles`),
      );
    }
    await page.getByRole("searchbox").fill("easy");
    const ratings = await page.locator(".library td:nth-child(5)").allTextContents();
    assert.ok(
      ratings.length > 20 && ratings.every((rating) => Number(rating) < 3),
      String(ratings),
    );
  },
);

scenario("a setter's puzzle keeps its circles, and warns of rules in prose", async (page) => {
  const grid = Array.from({ length: 4 }, () => [{}, {}, {}, {}]);
  const arrow = [{ cells: ["R1C1"], lines: [["R1C1", "R1C2", "R1C3"]] }];
  await press(page, "Open");
  await tab(page, "Paste or file");
  const ruleset = "Even digits never touch.";
  await page.locator("textarea").fill(JSON.stringify({ size: 4, grid, arrow, ruleset }));
  await shows(page, ".preview .warning", "given as text");
  await confirm(page);
  await shows(page, ".panel .warning", "given as text");
  const width = await page
    .locator(".desk rect.mark")
    .evaluate((circle) => /** @type {SVGRectElement} */ (circle).getBBox().width);
  assert.ok(width > 70, String(width));
});
