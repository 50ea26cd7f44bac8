// Following the rules' steps: their drawings, their proofs, and the counts of phases.

import assert from "node:assert/strict";
import { confirm, press, settled, shows, tab, type } from "./player.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * The sorts of mark that the browser draws within an element, and not those that it is told of.
 * @param {Page} page
 * @param {string} within
 */
const drawn = (page, within) =>
  page
    .locator(`${within} :is(.tint, .frame, .token, .arrow, .bar, .rank, .weight)`)
    .evaluateAll((marks) => {
      const seen = marks.filter(
        (mark) => mark.getClientRects().length > 0 && mark.checkVisibility(),
      );
      return [...new Set(seen.map((mark) => mark.getAttribute("class")))].sort();
    });

/** Checks that the legend has just the marks of the board, and gives those. @param {Page} page */
async function agreed(page) {
  const marks = await drawn(page, ".desk :is(.under, .over)");
  assert.deepEqual(await drawn(page, ".legend"), marks);
  return marks;
}

/**
 * Shows the first step of a rule on its own example.
 * @param {Page} page
 * @param {{ example: string, title: string }} rule
 */
async function exemplify(page, { example, title }) {
  await type(page, "Control+o");
  await tab(page, "Paste or file");
  await page.locator("textarea").fill(example);
  await confirm(page);
  await tab(page, "Rules");
  await page.locator(`button[aria-label="Run ${title}"]`).first().click();
  await settled(page);
  await type(page, "Home", "PageDown");
  await shows(page, ".card h2", title);
}

scenario("a step's drawing shows its pattern, and its legend agrees", async (page, { hence }) => {
  const rules = hence("rules", "list", "--format", "json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  /** @param {string} name */
  const show = async (name) => {
    await exemplify(
      page,
      rules.find((rule) => rule.name === name),
    );
    return agreed(page);
  };
  assert.ok((await show("area-sum")).includes("frame plus"));
  assert.ok((await show("finned-x-wing")).includes("token fin"));
  await show("sum-patterns");
  assert.ok(await page.locator(".inset .way").count());

  const whole = await show("whip");
  const length = parseInt(await page.locator(".walk .about").innerText());
  /** @type {string[]} */
  const told = [];
  for (let turn = 1; turn <= length; turn++) {
    await type(page, ".");
    await shows(page, ".walk", `${turn} of ${length}`);
    told.push(await page.locator(".card .sentence").innerText());
    const marks = await agreed(page);
    assert.equal(marks.includes("frame conflict"), turn === length);
    assert.ok(!marks.includes("token removed"));
  }
  assert.match(told.join("\n"), /^Suppose .*(\n.+)+\nBut then .*$/);
  await press(page, "Next inference");
  assert.deepEqual(await agreed(page), whole);
});

scenario(
  "a supposition in a picture stays in sight beside its conclusion",
  async (page, bench) => {
    const { steps } = bench.json(
      "explain",
      "--order",
      "default",
      "--without",
      "contradiction,two-way-logic",
      "@560",
    );
    const rank = steps.findIndex(
      (/** @type {{ rule: string }} */ step) => step.rule === "edge-logic",
    );
    await type(page, ...Array(rank + 1).fill("s"));
    await shows(page, ".card h2", "Edge logic");
    await agreed(page);
    const supposed = page.locator(".desk .token.true").first();
    const [cell, conclusion] = await Promise.all(
      [supposed, page.locator(".desk .token.placed")].map((mark) => mark.boundingBox()),
    );
    assert.ok(cell && conclusion && conclusion.x > cell.x + cell.width / 2);
  },
  { args: ["@560"] },
);

scenario(
  "steps, phases and a whole run all count as the command does",
  async (page, bench) => {
    const { counters, steps } = bench.json("explain", "--order", "sudokurb", "@2");
    const counted = async () => {
      const chips = await page.locator(".phase").allTextContents();
      return Object.fromEntries(chips.map((chip) => [chip[0], Number(chip.split("×")[1] ?? 0)]));
    };
    /** @param {string} name */
    const phase = async (name) => {
      const before = await page.locator(".transport input").inputValue();
      await page.locator(".phase b", { hasText: name }).click();
      await settled(page);
      return before !== (await page.locator(".transport input").inputValue());
    };
    await type(page, ...Array(steps.length + 1).fill("s"));
    await shows(page, ".card header", `Stuck${steps.length} steps`);
    assert.deepEqual(await counted(), counters.runs);
    await type(page, "s", "r");
    for (const name of "EM") await phase(name);
    assert.deepEqual(await counted(), counters.runs);

    await type(page, "Escape", "Control+o");
    await page.getByRole("searchbox").fill("2");
    await page.keyboard.press("Enter");
    await shows(page, ".card h2", "Start");
    // After progress a player goes back to the first phase, unless that made it.
    const names = Object.keys(counters.runs);
    for (let rank = 0; rank < names.length;)
      rank = (await phase(names[rank])) && rank ? 0 : rank + 1;
    assert.deepEqual(await counted(), counters.runs);
  },
  { args: ["--order", "sudokurb", "@2"] },
);

scenario("the short path is on offer, and a hint gives its next step", async (page, bench) => {
  /** @type {(...args: string[]) => string[]} */
  const told = (...args) =>
    bench
      .hence("explain", "--brief", ...args, "@1")
      .toLowerCase()
      .match(/^ *\d+\. .*/gm) ?? [];
  const [plain, short] = [told(), told("--short")];
  const parting = short.findIndex((step, rank) => step !== plain[rank]);
  assert.ok(parting > 0);
  await page.locator(".order select").selectOption("short path");
  await press(page, "Run all");
  await shows(page, ".card header", `Solved${short.length} steps`);

  await page.locator(".transport input").fill(String(parting));
  await page.reload();
  for (const name of ["Hint", "Which technique?", "Show the step"]) await press(page, name);
  const sentence = await page.locator(".card .sentence").innerText();
  assert.ok(short[parting].endsWith(sentence.toLowerCase()), sentence);
});
