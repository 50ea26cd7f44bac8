// A test in Chromium, with a server and a profile of its own. It may leave no error in the console.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { HENCE, PATIENCE, ROOT, launch, profile, serve } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Browser} Browser */

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** @type {Promise<Browser> | undefined} */
let chromium;
after(async () => (await chromium)?.close());

/**
 * The server and the command, on a store of their own.
 * @param {string[]} args
 */
async function startBench(args) {
  const data = mkdtempSync(join(tmpdir(), "hence-"));
  /** A busy machine must not make the rules run out of time. @param {string[]} more */
  const start = (...more) => serve(data, "--timeout", "600", ...more);
  let server = await start(...args);
  /** @param {string[]} args */
  const hence = (...args) => {
    const env = { ...process.env, LC_ALL: "C", HENCE_DATA_DIR: data };
    try {
      return execFileSync(HENCE, args, { cwd: ROOT, encoding: "utf8", env });
    } catch (error) {
      // A puzzle that is stuck is a result too.
      const { status, stdout } = /** @type {{ status: number, stdout: string }} */ (error);
      if (status === 1) return stdout;
      throw error;
    }
  };
  /** @param {string[]} args */
  const json = (...args) => JSON.parse(hence(...args, "--format", "json"));
  return {
    data,
    hence,
    json,
    /** @type {(input: string) => string} */
    solution: (input) => json("solve", input).solution,
    url: () => server.url,
    stop: () => server.stop(),
    /** Kills the server, and starts another on the same port or on any. */
    async restart(port = new URL(server.url).port) {
      await server.stop();
      server = await start("--port", port);
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof startBench>> & { newTab: () => Promise<Page> }} Bench */

/**
 * @typedef {object} Setting
 * @property {string[]} [args] Those of `hence serve`.
 * @property {RegExp} [expected] What the console may report.
 */

/**
 * @param {string} name
 * @param {(page: Page, bench: Bench) => Promise<void>} play
 * @param {Setting & import("playwright-core").BrowserContextOptions} [setting]
 */
export function scenario(name, play, { args = [], expected, ...options } = {}) {
  test(name, { timeout: 5 * PATIENCE }, async (t) => {
    const bench = await startBench(args);
    t.after(() => bench.stop().then(() => rmSync(bench.data, { recursive: true })));
    const { context, errors, visit } = await profile(await (chromium ??= launch()), options);
    const newTab = () => visit(bench.url());
    await play(await newTab(), { ...bench, newTab }).finally(() => context.close());
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
}
