// Starts the command and Chromium, for the tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");

/** The command under test. */
export const HENCE = resolve(process.env.HENCE ?? join(ROOT, "target/debug/hence"));

/** In milliseconds. Nothing waits for a set time, so this only ends a test that has failed. */
export const PATIENCE = Number(process.env.HENCE_PATIENCE ?? 90) * 1000;

/**
 * The program that a variable names, or else the first of these on the `PATH`.
 * @param {string} variable
 * @param {string[]} names
 */
export function program(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  if (!path) throw new Error(`these tests need ${names[0]}: install it, or set ${variable}`);
  return path;
}

/** The headless shell is the same engine with no windows to draw, and takes half the time. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export const launch = () =>
  chromium.launch({
    executablePath: program("CHROMIUM", ...CHROMIUMS),
    args: ["--disable-gpu", "--disable-quic"],
  });

/**
 * Runs `hence serve`, on a free port unless the arguments name one.
 * @param {string} data The folder of its store.
 * @param {string[]} args
 */
export async function serve(data, ...args) {
  const env = { ...process.env, HENCE_DATA_DIR: data };
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(HENCE, ["serve", "--no-open", ...port, ...args], { cwd: ROOT, env });
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "close");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  if (typeof url !== "string") throw new Error(`the server did not start: ${errors}`);
  return { url, stop: () => (child.kill("SIGKILL"), ended) };
}

/**
 * A fresh profile. `errors` collects what the consoles of its tabs report.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function profile(browser, options) {
  const viewport = { width: 1280, height: 860 };
  const context = await browser.newContext({ viewport, locale: "en-GB", ...options });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const errors = [];
  context.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()),
  );
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  // While the page is being worked on, this saves building the command again.
  if (process.env.HENCE_LIVE_PAGE) {
    await context.route(/^http.*\.(js|css)$/, (route) => {
      return route.fulfill({
        path: join(ROOT, "src/web/page", new URL(route.request().url()).pathname),
      });
    });
  }
  /** Opens an address in a new tab. @param {string} url */
  const visit = async (url) => {
    const page = await context.newPage();
    await page.goto(url);
    await page.locator(".card h2").waitFor();
    return page;
  };
  return { context, errors, visit };
}
