// Times a step in the workbench: from the press of its button to the end of the frame that shows it.
//
//     HENCE=target/release/hence node tests/browser/latency.js [INPUT…]

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, profile, serve } from "./support.js";

/** How many steps are timed in each puzzle, spread evenly over its trace. */
const SAMPLES = 100;

/** The clues of a 50×50 picture of rings, which lines alone solve in some hundreds of steps. */
function rings() {
  const ranks = [...Array(50).keys()];
  /** @type {(x: number, y: number) => string} */
  const ink = (x, y) => (Math.hypot(x - 19, y - 22) % 9 < 6 ? "#" : " ");
  /** @param {string[]} line */
  const clue = (line) => (line.join("").match(/#+/g) ?? []).map((block) => block.length);
  const [rows, columns] = [
    ranks.map((y) => clue(ranks.map((x) => ink(x, y)))),
    ranks.map((x) => clue(ranks.map((y) => ink(x, y)))),
  ];
  return JSON.stringify({ title: "Rings", rows, columns });
}

/**
 * Runs in the page. Each step is worked out by the server afresh, and not taken from the trace.
 * @param {number} samples
 */
async function measure(samples) {
  /** @type {(selector: string) => HTMLInputElement} */
  const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  /** @param {string} label */
  const press = (label) =>
    new Promise((done) => {
      new MutationObserver((_, observer) => done(observer.disconnect())).observe(find(".card"), {
        childList: true,
      });
      find(`button[aria-label="${label}"]`).click();
    }).then(painted);

  await press("Run all");
  const slider = find(".transport input");
  /** @type {number[]} */
  const times = [];
  /** The part of each that passed between the request and its answer. @type {number[]} */
  const waits = [];
  const steps = Number(slider.max);
  for (let at = steps - 1; at >= 0; at -= Math.ceil(steps / samples)) {
    slider.value = String(Math.max(at - 1, 0));
    slider.dispatchEvent(new Event("input"));
    if (at > 0) await press("Forward");
    await new Promise((rest) => setTimeout(rest, 30));
    performance.clearResourceTimings();
    const start = performance.now();
    await press("Step");
    times.push(performance.now() - start);
    waits.push(...performance.getEntriesByType("resource").map((entry) => entry.duration));
  }
  [times, waits].forEach((all) => all.sort((a, b) => a - b));
  return { steps, times, waits };
}

/**
 * Keeps the server at work on another game, an empty 25×25, until told to stop.
 * @param {string} url
 */
async function occupy(url) {
  /** @param {object} request */
  const ask = async (request) => {
    const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(request)];
    return (await fetch(`${url}api`, { method: "POST", headers, body })).json();
  };
  const source = { text: { name: "empty", bytes: ".".repeat(625) } };
  const { game, plans } = await ask({ ask: "open", source });
  let wanted = true;
  /** @type {number[]} */
  const times = [];
  const work = (async () => {
    while (wanted) {
      const start = performance.now();
      await ask({ ask: "at", game, at: 0, plan: plans[0], action: { run: "all" } });
      times.push(performance.now() - start);
    }
  })();
  return async () => {
    wanted = false;
    await work;
    return `, beside requests of ${(Math.max(...times) / 1000).toFixed(1)} s`;
  };
}

const given = process.argv.slice(2);
const inputs = given.length
  ? given.map((input) => [input])
  : [["@1"], ["@2"], ["--order", "sudokurb", "@1"], ["@455"], [rings()]];
const [data, browser] = [mkdtempSync(join(tmpdir(), "hence-")), await launch()];
// The first input is timed once more, while a slow request is at work.
for (const [rank, input] of [...inputs, inputs[0]].entries()) {
  const server = await serve(join(data, String(rank)), ...input);
  const page = await (await profile(browser)).visit(server.url);
  const release = rank === inputs.length ? await occupy(server.url) : null;
  const { steps, times, waits } = await page.evaluate(measure, SAMPLES);
  const beside = (await release?.()) ?? "";
  const [median, high, most] = [0.5, 0.95, 1].map((share) =>
    times[Math.ceil(share * times.length) - 1].toFixed(0),
  );
  const name = await page.locator(".puzzle :is(h1, .about), .order :checked").allInnerTexts();
  console.log(
    `${name.join(" ")}${beside}: ${times.length} of ${steps} steps, median ${median} ms, 95% within ${high} ms, slowest ${most} ms; median request ${waits[waits.length >> 1].toFixed(0)} ms`,
  );
  await Promise.all([page.close(), server.stop()]);
}
await browser.close();
rmSync(data, { recursive: true });
