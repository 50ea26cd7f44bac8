// The workbench: puts a game on the page, and comes back to it whatever became of the tab.

import { Unanswered, ask, cause } from "./api.js";
import { availableTab } from "./available.js";
import { badge } from "./card.js";
import { controls } from "./controls.js";
import { countersTab } from "./counters.js";
import { keysDialog, printDialog, saveDialog } from "./dialogs.js";
import { button, fill, h, tabs } from "./dom.js";
import { Game } from "./game.js";
import { keypad } from "./keypad.js";
import { traceList } from "./list.js";
import { openDialog } from "./open.js";
import { rulesTab } from "./rules.js";
import { mount, recalled, setting } from "./shell.js";
import { lang, say } from "./words.js";

/** @type {Game | undefined} */
let game;
/** @type {string[]} */
let variants = [];

/** How long to wait before asking a silent server again, in milliseconds. */
const RETRY = 1500;

/** Pasted text that is longer than this is no search, but a puzzle. */
const QUERY = 40;

/** Shows a game again where it was left. @param {Place} place */
async function resume({ id, at, before, plan }) {
  /** @type {Whole} */
  const whole = await ask("view", { game: id });
  return show({ ...whole, at: Math.min(at, whole.reel.frames.length), plan }, before);
}

/** @param {Source} source */
async function start(source) {
  /** @type {Whole} */
  const whole = await ask("open", { source });
  const [last, shown] = [game, show(whole)];
  // An order that was chosen stays, if it suits the new puzzle.
  const chosen = last && !whole.plan && last.plan !== last.plans[0] ? last.plan.name : null;
  const plan = shown.plans.find(({ name }) => name === chosen);
  if (plan) shown.adopt(plan);
  return shown;
}

/** @param {File | string} [dropped] */
function open(dropped) {
  document.querySelector("dialog")?.close();
  openDialog(variants, start, dropped);
}

/** @param {Game} game */
function verdict(game) {
  const element = h(
    "button",
    { type: "button", className: "verdict" },
    h("span", "badge", say("Counting solutions…", "Décompte des solutions…")),
  );
  /** @param {Remark} remark */
  const settle = (remark) =>
    (fill(element, badge(remark)).onclick = () => game.viewer.show({ remark }));
  ask("verdict", { game: game.id }).then(settle, () => element.remove());
  return element;
}

/** @param {Game} game */
function tools(game) {
  const translate = () => {
    const before = lang();
    document.documentElement.lang = setting("lang", say("fr", "en")) ?? before;
    resume(game.place).catch((error) => game.tell("error", cause(error)));
  };
  const other = button(say("FR", "EN"), null, translate, "quiet language");
  Object.assign(other, {
    lang: say("fr", "en"),
    ariaLabel: say("Français", "English"),
    title: say("Français", "English"),
  });
  return [
    button(say("Open", "Ouvrir"), "open", () => open(), "quiet"),
    button(say("Save", "Enregistrer"), "save", () => saveDialog(game), "quiet"),
    button(say("Print", "Imprimer"), "print", () => printDialog(game), "quiet"),
    button(say("Keys", "Touches"), "help", keysDialog, "bare keys-button"),
    other,
  ];
}

/**
 * @param {Game} game
 * @param {KeyboardEvent} event
 */
function shortcut(game, event) {
  /** @type {Record<string, () => void>} */
  const keys =
    event.ctrlKey || event.metaKey
      ? {
          z: () => (event.shiftKey ? game.redo() : game.undo()),
          y: () => game.redo(),
          o: () => open(),
          s: () => saveDialog(game),
        }
      : {
          s: () => game.run("step"),
          r: () => game.run("all"),
          h: () => game.hint(),
          "?": keysDialog,
        };
  const action = keys[event.key.toLowerCase()];
  if (!action || event.defaultPrevented) return;
  event.preventDefault();
  action();
}

/** @param {Whole} whole */
function show(whole, before = false) {
  game?.cancel();
  const shown = (game = new Game(whole));
  const [{ viewer }, manual] = [shown, keypad(shown)];
  shown.revert = (place) =>
    resume(place).then(
      (earlier) => earlier.mark(true),
      (error) => shown.tell("error", cause(error)),
    );
  viewer.welcome = say(
    "Take one step, run them all, or play it yourself.",
    "Faites une étape, lancez tout, ou jouez vous-même.",
  );
  const phased = shown.plans.find((plan) => plan.phases.some((phase) => !phase.rules.length));
  if (phased && phased !== shown.plan) {
    viewer.welcome += say(
      ` The order “${phased.name}” goes phase by phase.`,
      ` L'ordre « ${phased.name} » avance phase par phase.`,
    );
  }
  const goOn = say("Run again to go on from here.", "Relancez pour continuer à partir d'ici.");
  const unplanned = say(
    "No short path was found in time: choose another order, or serve with a longer --timeout.",
    "Aucun chemin court n'a été trouvé à temps : changez d'ordre, ou augmentez --timeout.",
  );
  viewer.sequels = {
    stuck: say(
      "Narrow some candidates by hand, or choose another order, and run again.",
      "Réduisez des candidats à la main, ou changez d'ordre, puis relancez.",
    ),
    get timeout() {
      return /^short\b/.test(shown.plan.policy) ? unplanned : goOn;
    },
  };
  const pages = tabs([
    traceList(viewer),
    availableTab(shown),
    rulesTab(shown),
    countersTab(viewer),
  ]);
  const parts = {
    facts: [verdict(shown)],
    tools: tools(shown),
    above: [shown.banner],
    below: [manual.element],
    beside: [controls(shown), viewer.card, pages.element],
  };
  mount(viewer, parts, (event) => {
    manual.key(event);
    shortcut(shown, event);
  });
  viewer.go(whole.at, before);
  return shown;
}

/** Shows this tab's game, or else the last that was played. It says so if that cannot be had. */
async function comeBack() {
  /** @type {{ lang: string | null, variants: string[] }} */
  const hello = await ask("hello");
  variants = hello.variants;
  document.documentElement.lang = hello.lang ?? lang();
  const place = recalled("place", "sessionStorage");
  try {
    await (place ? resume(place) : start("latest"));
  } catch (error) {
    if (error instanceof Unanswered) throw error;
    const lost = say("Your game cannot be resumed.", "Votre partie ne peut être reprise.");
    (await start("start")).announce(`${lost} ${cause(error)}`);
  }
}

function boot() {
  comeBack().catch((error) => {
    const waits = error instanceof Unanswered;
    const kept = say("Your game comes back when it does.", "Votre partie reviendra avec lui.");
    fill(document.body, h("p", "fault", cause(error), waits && ` ${kept}`));
    if (waits) setTimeout(boot, RETRY);
  });
}

addEventListener("visibilitychange", () => game?.mark());
addEventListener("pagehide", () => game?.mark());
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open(file);
});
addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
  const field = event.target instanceof Element && event.target.closest("textarea, input");
  const isPuzzle =
    typeof pasted !== "string" || pasted.length > QUERY || /^[\d.\s]{16,}$/.test(pasted);
  const isFor = field && field.matches(isPuzzle ? "textarea, [type=text], [type=number]" : "*");
  if (!pasted || isFor) return;
  event.preventDefault();
  open(pasted);
});

document.documentElement.lang =
  setting("lang") ?? (navigator.language.startsWith("fr") ? "fr" : "en");
boot();
