// Asks the server.

import { lang, say } from "./words.js";

/** A request that never got to the workbench, and may do so later. */
export class Unanswered extends Error {}

/**
 * @template T
 * @param {string} what
 * @param {object} [fields]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(what, fields, signal) {
  const body = JSON.stringify({ ask: what, lang: lang(), ...fields });
  const headers = { "Content-Type": "application/json" };
  /** @param {unknown} error */
  const silent = (error) => {
    if (signal?.aborted) throw error;
    throw new Unanswered(
      say(
        "The server does not answer. Is `hence serve` still running?",
        "Le serveur ne répond pas. `hence serve` tourne-t-il encore ?",
      ),
    );
  };
  // A tab's last word must outlive the tab.
  const keepalive = what === "mark";
  const response = await fetch("api", { method: "POST", headers, body, signal, keepalive }).catch(
    silent,
  );
  if (!response.ok) throw new Unanswered(await response.text());
  const answer = await response.json().catch(silent);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {unknown} error */
export const cause = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Makes a way to ask in which each question withdraws the last. A withdrawn one gets no answer.
 * Two at most are on their way, so that a held key cannot take all of the browser's connections.
 * @param {(cause: string) => void} fail
 */
export function latest(fail) {
  let turn = 0;
  /** @type {Set<Promise<unknown>>} */
  const flying = new Set();
  /** @type {<T>(what: string, fields: object, take: (answer: T) => void) => Promise<void>} */
  return async (what, fields, take) => {
    const mine = ++turn;
    while (flying.size >= 2 && mine === turn) await Promise.race(flying).catch(() => {});
    if (mine !== turn) return;
    /** @type {Promise<Parameters<typeof take>[0]>} */
    const asked = ask(what, fields).finally(() => flying.delete(asked));
    flying.add(asked);
    try {
      const answer = await asked;
      if (mine === turn) take(answer);
    } catch (error) {
      if (mine === turn) fail(cause(error));
    }
  };
}
