// The main jobs, from opening a puzzle to its last step.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cells, confirm, openFile, pointAt, press, settled, shows, tab } from "./player.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

const MARKUP = `</script><img src=x onerror="document.title='run'"><b>&amp;</b> <!--`;

scenario("phases until stuck, a wrong digit, a restart, and on to the end", async (page, bench) => {
  await press(page, "Open");
  await page.getByRole("searchbox").fill("beyond basic");
  await shows(page, ".preview h3", "#2 Beyond basic");
  await confirm(page);
  await shows(page, ".verdict", "One solution");

  await page.locator(".order select").selectOption("sudokurb");
  /** @param {string} name */
  const phase = async (name) => {
    await page.locator(".phase", { hasText: name }).click();
    await settled(page);
  };
  await phase("Uniques");
  await shows(page, ".entry", "Hidden single");
  await press(page, "Run all");
  await shows(page, ".card h2", "Stuck");
  await phase("Twins");
  await shows(page, ".card", "Phase G finds nothing here.");
  await tab(page, "Rules");
  await press(page, "Run phase H");
  await shows(page, ".card", "Phase H finds nothing here.");
  await shows(page, ".phase", /Manuelle×1/);
  await phase("Manuelle");
  await shows(page, ".card h2", "Your turn");
  await page.keyboard.press("Escape");

  const solution = bench.solution("@2");
  const stuck = await cells(page);
  const cell = stuck.findIndex(({ held }) => held.length === 3);
  const [row, column] = [Math.floor(cell / 9), cell % 9];
  const [first, second] = stuck[cell].held.replace(solution[cell], "");
  await page.mouse.click(...(await pointAt(page, row, column)));
  await press(page, "Remove");
  await press(page, first);
  assert.equal((await cells(page))[cell].held, stuck[cell].held.replace(first, ""));
  const narrowed = await cells(page);

  await press(page, solution[cell]);
  await shows(page, ".card", `The ${second} in r${row + 1}c${column + 1} is wrong.`);
  assert.deepEqual(await cells(page), narrowed);
  await press(page, "Undo");
  assert.deepEqual(await cells(page), stuck);
  await page.keyboard.press("Control+y");
  assert.deepEqual(await cells(page), narrowed);

  await press(page, "Save");
  await page.getByLabel("Name").fill("Half way");
  await page.keyboard.press("Enter");
  await shows(page, ".card h2", "Saved");
  await press(page, "Run all");
  await bench.restart();
  await page.reload();
  await press(page, "Open");
  await tab(page, "Saved games");
  await shows(page, ".preview h3", "Beyond basic");
  await confirm(page);
  assert.deepEqual(await cells(page), narrowed);
  await shows(page, ".entry[aria-current]", "By hand");

  await press(page, "Place");
  for (let open = cell; open >= 0; open = (await cells(page)).findIndex((one) => one.open)) {
    await page.mouse.click(...(await pointAt(page, Math.floor(open / 9), open % 9)));
    await page.keyboard.press(solution[open]);
    await press(page, "Run all");
  }
  await shows(page, ".card h2", "Solved");
  assert.equal((await cells(page)).map(({ held }) => held).join(""), solution);
  await tab(page, "Counters");
  await shows(page, ".counters", /28.*cells left0/s);
});

for (const [kind, file, mark] of [
  ["nonogram", "puzzles/teapot.non", ".card .inset svg"],
  ["kakuro", "puzzles/porch.kakuro", ".over .summed"],
]) {
  scenario(`stepping through a ${kind}`, async (page, { hence }) => {
    const told = hence("explain", "--brief", file)
      .split("\n")
      .filter((line) => /^ *\d+\. /.test(line));
    /** @param {number} number */
    const isAt = async (number) => {
      const sentence = await page.locator(".card .sentence").innerText();
      assert.ok(told[number - 1].toLowerCase().endsWith(sentence.toLowerCase()), sentence);
      assert.ok(await page.locator(".over .token").count());
    };
    await openFile(page, file);
    for (const number of [1, 2, 3]) {
      await press(page, "Step");
      await isAt(number);
    }
    await page.locator(mark).first().waitFor();
    await press(page, "Back");
    await isAt(2);
    const before = await page.locator(".desk .cells").innerHTML();
    await press(page, "After");
    assert.notEqual(await page.locator(".desk .cells").innerHTML(), before);
    await press(page, "Run all");
    await shows(page, ".card header", `Solved${told.length} steps`);
    await press(page, "Play");
    await shows(page, ".card header", /Step (?!1 )\d+ of/);
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    await isAt(told.length);
  });
}

scenario(
  "each kind of board is drawn, from its first step to its solution",
  async (page, { data, hence }) => {
    const coloured = join(data, "coloured.json");
    const recipe = ["nonogram", "--size", "8", "--colours", "3", "--seed", "1", "--format", "json"];
    writeFileSync(coloured, hence("generate", ...recipe));
    for (const [file, mark] of [
      ["puzzles/variants/killer.toml", ".cage"],
      ["puzzles/variants/jigsaw.toml", ".wall"],
      ["puzzles/variants/lines.toml", ".mark"],
      ["puzzles/courtyard.kakuro", ".total"],
      [coloured, ".tile"],
    ]) {
      await openFile(page, file);
      assert.ok((await page.locator(`.desk ${mark}`).count()) > 4, file);
      await press(page, "Step");
      assert.ok(await page.locator(".over .token").count(), file);
      await press(page, "Run all");
      assert.equal(await page.locator(".card h2").innerText(), "Solved", file);
      assert.equal(await page.locator(".desk .cells > .open").count(), 0, file);
    }
  },
);

scenario("the picker finds a puzzle among hundreds", async (page, { data, hence }) => {
  const many = join(data, "many.sdm");
  const recipe = ["sudoku", "--size", "6", "--count", "300", "--seed", "1", "--format", "line"];
  writeFileSync(many, hence("generate", ...recipe));
  const own = Array.from(hence("library", "add", many).matchAll(/@(\d+)/g), (added) => added[1]);
  /** @param {number} column */
  const listed = (column) => page.locator(`.library td:nth-child(${column})`).allTextContents();

  await press(page, "Open");
  await page.getByLabel("Kind").selectOption("Your own");
  await shows(page, ".library .total", `${own.length} puzzles`);
  for (let pages = 0; pages < 10; pages++) await page.getByRole("searchbox").press("PageDown");
  await shows(page, ".preview h3", `#${own[100]}`);
  await press(page, "No.");
  assert.equal((await listed(1))[0], own.at(-1));

  await page.getByLabel("Kind").selectOption("Sudoku 9×9");
  await page.getByLabel("Lowest rating").fill("4");
  await page.getByLabel("Highest rating").fill("5");
  const ratings = (await listed(5)).map(Number);
  assert.ok(ratings.length && ratings.every((rating) => rating >= 4 && rating <= 5));
  await page.getByRole("searchbox").fill("no such title");
  await shows(page, ".library", "No puzzle fits");
  assert.ok(await page.locator(".preview .primary").isDisabled());

  // A number names its puzzle, whatever the filters and the sorting.
  await page.getByRole("searchbox").fill("@2");
  await page.keyboard.press("Enter");
  await shows(page, ".bar h1", /^#2 /);
});

scenario("an answer that is slow to come holds up nothing else", async (page) => {
  await press(page, "Step");
  await page.route("**/api", (route) =>
    route.request().postData()?.includes('"run":"all"') ? undefined : route.continue(),
  );
  await page.keyboard.press("r");
  await page.keyboard.press("Home");
  await shows(page, ".card h2", "Start");
  await page.keyboard.press("Control+o");
  await shows(page, ".preview h3", "#1 ");
  await page.getByRole("button", { name: "Close" }).click();
  await press(page, "Stop waiting");
  await press(page, "Step");
  assert.equal(await page.locator(".card .place").innerText(), "Step 1 of 1");
});

scenario("painting a nonogram by hand", async (page) => {
  await openFile(page, "puzzles/key.non");
  await press(page, "filled");
  await page.mouse.move(...(await pointAt(page, 2, 4)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(page, 2, 7)), { steps: 6 });
  await page.mouse.up();
  await shows(page, ".card", "r3c5–r3c8 filled");
  await page.mouse.click(...(await pointAt(page, 0, 9)));
  await shows(page, ".card", "r1c10 should not be filled.");
});

scenario("hints, available steps and orders, by keyboard", async (page) => {
  for (const text of [/^HintLook at [^.]*\.Which/, "Technique: Hidden single", "Available now"]) {
    await page.keyboard.press("h");
    await shows(page, ".card", text);
  }
  await press(page, "Apply this step");
  await page.locator(".desk .stage").focus();
  for (const key of ["Escape", "ArrowDown", "ArrowRight", "Shift+ArrowRight", " ", "4"]) {
    await page.keyboard.press(key);
  }
  await shows(page, ".card", "r1c2≠4, r1c3≠4");
  await page.keyboard.press("Control+z");

  await page.locator(".order select").selectOption("basic");
  await tab(page, "Available");
  await page.locator("summary", { hasText: "Pointing" }).click();
  await page.locator("details", { hasText: "Pointing" }).getByRole("button").first().click();
  await press(page, "Apply this step");
  await shows(page, ".card header", "PointingStep 2 of 2");

  await tab(page, "Rules");
  await page.getByRole("checkbox", { name: "Hidden single" }).uncheck();
  const names = () => page.locator(".rule label").allInnerTexts();
  const rank = (await names()).indexOf("Pointing");
  await press(page, "Move Pointing up");
  await page.keyboard.press("Enter");
  assert.equal((await names()).indexOf("Pointing"), rank - 2);
  await press(page, "Compare");
  await shows(page, "dialog", "They part at step 1.");
  assert.deepEqual(
    await page
      .locator(".side select")
      .evaluateAll((menus) => menus.map((menu) => /** @type {HTMLSelectElement} */ (menu).value)),
    ["basic", "basic*"],
  );
  await shows(page, ".side:first-child .card", "Naked single");
  await shows(page, ".side:first-child .entry", "Hidden single");
  await shows(page, ".side:last-child .card", "Pointing");
  assert.equal(
    await page.locator(".side:last-child .entry", { hasText: "Hidden single" }).count(),
    0,
  );
  await page.keyboard.press("Escape");

  await page.reload();
  await shows(page, ".card header", "PointingStep 2 of 2");
  assert.equal(await page.locator(".order select").inputValue(), "basic*");
});

scenario("pasting and typing tell at once how a puzzle reads", async (page) => {
  await press(page, "Open");
  await tab(page, "Paste or file");
  await page.locator("textarea").fill("11.4.4..2..3..2.");
  await shows(page, ".preview .fault", "1 twice in row 1");
  assert.ok(await page.locator(".preview .primary").isDisabled());

  await page.locator("textarea").fill(`1.......1${".".repeat(27)}`);
  await shows(page, ".preview .fault", "--boxes 3x2");
  await page.getByLabel("--boxes").fill("3x2");
  await shows(page, ".preview", /Sudoku 6×6.*2 givens/);

  await tab(page, "Type in");
  await page.getByLabel("Grid", { exact: true }).selectOption("Sudoku 4×4");
  await shows(page, ".preview", /Sudoku 4×4.*Several solutions/);
  await page.keyboard.type("11");
  await shows(page, ".preview .fault", "1 twice");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("..4.4..2..3..2.");
  await shows(page, ".preview", /6 givensOne solution/);
  await confirm(page);
  await press(page, "Run all");
  await shows(page, ".card h2", "Solved");
});

scenario(
  "French, in the dark, at a phone's width",
  async (page) => {
    await page.getByRole("button", { name: "Étape", exact: true }).tap();
    await shows(page, ".card", /Singleton caché.*L\dC\d=\d/);
    await shows(page, ".verdict", "Une seule solution");
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    // The board, the step's words and the button for the next are in sight together.
    for (const part of [".desk .stage", ".card", ".controls .primary"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box && box.y >= 0 && box.y + box.height <= 740, part);
    }
    await press(page, "English");
    await shows(page, ".card", /Hidden single.*r\dc\d=\d/);
  },
  { locale: "fr-FR", colorScheme: "dark", viewport: { width: 360, height: 740 }, hasTouch: true },
);

/** @param {Page} page */
async function staysText(page) {
  assert.equal(await page.locator(".bar h1").innerText(), MARKUP);
  assert.equal(await page.title(), `${MARKUP} · Hence`);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator(".paper h1").textContent(), MARKUP);
  assert.equal(await page.locator("img, h1 b").count(), 0);
}

const MARKED = JSON.stringify({ puzzle: "1..4.4..2..3..2.", title: MARKUP, author: MARKUP });

scenario("a title full of markup, printed and saved", async (page, { data }) => {
  writeFileSync(join(data, "marked.json"), MARKED);
  await openFile(page, join(data, "marked.json"));
  await press(page, "Run all");
  await staysText(page);
  assert.deepEqual(await page.locator(".paper figcaption").allTextContents(), [
    "Start grid",
    "Candidates",
    "Final grid · Solved",
  ]);
  assert.equal(await page.locator(".paper li").count(), 10);

  await press(page, "Save");
  await page.keyboard.press("Enter");
  await shows(page, ".card", MARKUP);
  await press(page, "Print");
  for (const [part, text] of [
    ["Start grid, SVG", "&lt;img"],
    ["Run, Text", " 10. "],
    ["Run, HTML", "<!doctype html>"],
  ]) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, part)]);
    assert.ok(readFileSync(await download.path(), "utf8").includes(text), part);
  }
  await page.keyboard.press("Escape");
  await press(page, "Open");
  await tab(page, "Saved games");
  await shows(page, ".preview h3", MARKUP);
  assert.equal(await page.locator("img").count(), 0);
  await press(page, `Delete ${MARKUP}`);
  await press(page, "Delete for good");
  await page.locator(".saved .entry", { hasText: MARKUP }).waitFor({ state: "detached" });
});

scenario("an exported page works alone and offline", async (page, { data, hence }) => {
  const path = join(data, "trace.html");
  writeFileSync(path, hence("explain", "--format", "html", MARKED, "puzzles/key.non"));
  await page.goto(pathToFileURL(path).href);
  await page.context().setOffline(true);
  await page.reload();
  await staysText(page);
  await page.keyboard.press("ArrowRight");
  await shows(page, ".card .place", "Step 1 of 10");
  await page.getByLabel("Puzzle").selectOption("Key");
  await press(page, "To the end");
  await shows(page, ".card h2", "Solved");
});
