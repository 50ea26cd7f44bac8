// No work is ever lost, whatever becomes of the tab or of the server.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  cells,
  confirm,
  enter,
  openNumber,
  press,
  save,
  settled,
  shows,
  tab,
  type,
} from "./player.js";
import { scenario } from "./scenario.js";

/** What Chromium logs for a request that gets no answer. */
const UNANSWERED = /^Failed to load resource: net::/;

scenario(
  "a game outlasts a reload, a failed request, a discarded or closed tab, and a restart",
  async (page, bench) => {
    await page.locator(".order select").selectOption("basic");
    await press(page, "Step");
    await enter(page, 0, "Escape");
    const solution = bench.solution("@2");
    const open = (await cells(page)).findIndex((cell) => cell.open);
    await enter(page, open, solution[open]);
    const played = await cells(page);
    /** @param {import("playwright-core").Page} page */
    const isBack = async (page) => {
      await shows(page, ".card header", "By handStep 2 of 2");
      assert.deepEqual(await cells(page), played);
      assert.equal(await page.locator(".order select").inputValue(), "basic");
    };

    await page.route("**/api", (route) => route.abort(), { times: 1 });
    await page.reload();
    await shows(page, ".fault", "Your game comes back");
    await isBack(page);

    // A tab that is discarded gets no event, and keeps only its session's storage.
    await page.evaluate(() => {
      for (const type of ["pagehide", "visibilitychange", "beforeunload"])
        addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
    });
    await type(page, "Control+z");
    const other = await bench.newTab();
    await openNumber(other, 473);
    await bench.restart();
    await page.reload();
    await shows(page, ".card header", "Step 1 of 2");
    await type(page, "Control+y");
    await isBack(page);

    // The tab stays open while the server is away, and goes on with the next one.
    await bench.stop();
    await press(page, "Step");
    await shows(page, ".card", "The server does not answer");
    await bench.restart();
    await press(page, "Step");
    await shows(page, ".card header", "Step 3 of 3");

    // On another port the browser remembers nothing.
    await Promise.all([page.close(), other.close()]);
    await bench.restart("0");
    const fresh = await bench.newTab();
    await shows(fresh, ".card header", "Step 3 of 3");
    await press(fresh, "Undo");
    await fresh.keyboard.press("Home");
    await press(fresh, "Redo");
    await press(fresh, "Redo");
    await shows(fresh, ".card header", "By handStep 2 of 3");
    assert.deepEqual(await cells(fresh), played);

    await press(fresh, "Open");
    await tab(fresh, "Saved games");
    await fresh.locator(".playing .entry", { hasText: "Heart" }).dblclick();
    await shows(fresh, ".bar h1", "Heart");
  },
  { args: ["@2"], expected: UNANSWERED },
);

scenario(
  "a game that cannot be kept or found says so",
  async (page, bench) => {
    await press(page, "Step");
    await bench.stop();
    for (const end of ["", "-wal", "-shm"])
      writeFileSync(join(bench.data, `playing.sqlite${end}`), end ? "" : "not a database");
    await bench.restart();
    await page.reload();
    await shows(page, ".banner", "Your game cannot be resumed.");
    await press(page, "Step");
    await shows(page, ".banner", /will be lost when the server stops.*playing\.sqlite/);
    assert.equal(readFileSync(join(bench.data, "playing.sqlite"), "utf8"), "not a database");
  },
  { expected: UNANSWERED },
);

scenario("two tabs save one game, and both are kept", async (page, bench) => {
  const solution = bench.solution("@1");
  await save(page, "Sunday");
  const other = await bench.newTab();
  await enter(page, 1, solution[1]);
  await enter(other, 2, solution[2]);
  await save(page);
  await shows(page, ".card", "Resume “Sunday” from");
  await save(other);
  await shows(other, ".card", /both games are kept.*Sunday \(2\)/);
  // Each tab goes on with its own.
  await enter(other, 3, solution[3]);
  await save(other);
  /** @param {string} name */
  const top = (name) =>
    bench.json("explain", "--order", "last-cell", `@game:${name}`).grid.slice(0, 4);
  assert.deepEqual([top("Sunday"), top("Sunday (2)")], ["86..", "8.49"]);

  await press(page, "Open");
  await tab(page, "Saved games");
  await page.getByRole("button", { name: "Delete Sunday", exact: true }).first().dblclick();
  await press(page, "Keep");
  assert.equal(await page.locator(".saved .entry").count(), 2);
  assert.equal(top("Sunday"), "86..");
});

scenario(
  "an erasure or an entry is mended in place, by hand or by the hint",
  async (page, bench) => {
    const solution = bench.solution("@1");
    await enter(page, 1, " ", "6", " ");
    const others = (await cells(page)).flatMap(({ open }, cell) =>
      open && cell > 40 ? [cell] : [],
    );
    const moves = others.slice(0, 15);
    for (const cell of moves) await enter(page, cell, solution[cell]);
    const isMended = async () => {
      const now = await cells(page);
      assert.ok(now[1].held.includes("6") && moves.every((cell) => !now[cell].open));
    };

    await press(page, "Hint");
    await shows(page, ".card", "r1c2 has lost a candidate that it needs.");
    await press(page, "Put it right");
    await isMended();
    await press(page, "Undo");
    assert.ok(!(await cells(page))[1].held.includes("6"));
    await enter(page, 1, " ", "6", " ");
    await isMended();
    await press(page, "Undo");
    await enter(page, 1, "6");
    await isMended();

    await enter(page, moves[0], "Delete");
    const now = await cells(page);
    assert.ok(now[moves[0]].open && !now[1].open && !now[moves[1]].open);

    // Moves that were rewound and then played over can be had back.
    await type(page, "Escape", "Home");
    await enter(page, 2, solution[2]);
    await press(page, "Bring them back");
    await shows(page, ".card header", "Mended");
    assert.deepEqual(await cells(page), now);
  },
);

scenario("an edited order stays, with the rules of every family", async (page, bench) => {
  await tab(page, "Rules");
  await page.getByRole("checkbox", { name: "Pointing", exact: true }).uncheck();
  await press(page, "Forget this order");
  await press(page, "Bring it back");
  await page.locator(".order select").selectOption("basic");
  await page.reload();
  await page.locator(".order select").selectOption("default*");
  await openNumber(page, 473);
  assert.equal(await page.locator(".order select").inputValue(), "default*");
  await press(page, "Run all");
  await shows(page, ".card h2", "Solved");

  await tab(page, "Rules");
  const saved = page.waitForEvent("download");
  await press(page, "Save the order as a file");
  const order = join(bench.data, "edited.toml");
  await (await saved).saveAs(order);
  const { outcome, counters } = bench.json("explain", "--order", order, "@1");
  assert.deepEqual([outcome, counters.rules.pointing], ["solved", undefined]);
});

scenario("Esc keeps a grid that was being typed", async (page) => {
  await press(page, "Open");
  await tab(page, "Type in");
  await page.keyboard.type("1.3");
  await shows(page, ".preview", "2 givens");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.reload();
  await press(page, "Open");
  await shows(page, ".preview", "2 givens");
  await confirm(page);
  await settled(page);
  assert.equal(await page.locator(".desk .given").count(), 2);
});
