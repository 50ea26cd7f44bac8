// The words for what the board shows: a step or a remark, and a legend of its marks.

import { drawn, h, switcher } from "./dom.js";
import { icon } from "./icons.js";
import { heading, say } from "./words.js";

/** @param {string} name */
const area = (name) =>
  `<path class="tint ${name}" d="M-17-13h34v26h-34z"/><path class="frame ${name}" d="M-17-13h34v26h-34z"/>`;
/** @param {string} name */
const arrow = (name) =>
  `<g class="arrow ${name}"><path class="shaft" d="M-21 0h30"/><path class="tip" d="M21 0l-13-7v14z"/></g>`;
/** @param {string} name */
const bar = (name) => `<path class="bar ${name}" d="M-17 0h34"/>`;
const [DISC, SQUARE] = [
  '<circle class="shape" r="12"/>',
  '<rect class="shape" x="-11" y="-11" width="22" height="22" rx="4"/>',
];
const FRAMED =
  '<rect class="ring" x="-12" y="-12" width="24" height="24" rx="3"/><rect class="ink" x="-7" y="-7" width="14" height="14"/>';
const RINGED = '<circle class="ring" r="14"/><circle class="shape" r="10"/>';
/** @param {string} shape */
const token = (shape) => (/** @type {string} */ name) => `<g class="token ${name}">${shape}</g>`;

/**
 * Each class of mark, with its sample and its meaning.
 * @param {boolean} pictorial
 * @returns {[string, (name: string) => string, string][]}
 */
const meanings = (pictorial) => [
  ["unit", area, say("where to look", "où regarder")],
  ["cover", area, say("crossing unit", "unité croisée")],
  ["plus", area, say("added", "ajouté")],
  ["minus", area, say("subtracted", "soustrait")],
  ["swap", area, say("could be swapped", "échangeables")],
  ["supposed", area, say("supposition", "hypothèse")],
  ["pivot", area, say("pivot or key cell", "pivot ou case clé")],
  ["set", area, say("wing or set", "aile ou ensemble")],
  ["earliest", bar, say("earliest", "au plus tôt")],
  ["latest", bar, say("latest", "au plus tard")],
  ["pattern", token(DISC), say("pattern", "motif")],
  [
    "fin",
    token('<path class="shape" d="M-15 0L0-15 15 0 0 15z"/>'),
    say("fin or loose end", "nageoire ou bout libre"),
  ],
  ["one-colour", token(DISC), say("one colour", "une couleur")],
  ["other-colour", token(SQUARE), say("the other", "l'autre")],
  ["false", token(SQUARE), say("false", "faux")],
  ["true", token(pictorial ? FRAMED : DISC), say("true", "vrai")],
  ["strong", arrow, say("strong link", "lien fort")],
  ["weak", arrow, say("weak link", "lien faible")],
  ["follows", arrow, say("follows", "entraîne")],
  ["sees", arrow, say("rules out", "exclut")],
  ["conflict", area, say("conflict", "conflit")],
  ["last", token(RINGED), say("last candidate", "dernier candidat")],
  ["placed", token(pictorial ? FRAMED : RINGED), say("placed", "placé")],
  ["removed", token(`${DISC}<path class="strike" d="M-11 11l22-22"/>`), say("removed", "éliminé")],
];

/**
 * Sets a sentence: its conclusions stand out, and any notation in brackets stands back.
 * @param {string} sentence
 */
function typeset(sentence) {
  const end = sentence.lastIndexOf(": ") + 2;
  const concludes = /^\w+\d[=≠]\S(,|$)/.test(sentence.slice(end));
  const told = (concludes ? sentence.slice(0, end) : sentence).replace(
    /^\p{Ll}(?=[\p{L}' ])/u,
    (first) => first.toUpperCase(),
  );
  const parts = told
    .split(/(\[.*?\])/)
    .map((part, rank) => (rank % 2 ? h("span", "notation", part) : part));
  return h("p", "sentence", ...parts, concludes && h("b", {}, sentence.slice(end)));
}

/**
 * @param {Figure} figure
 * @param {boolean} pictorial
 */
function legend(figure, pictorial) {
  const used = meanings(pictorial).filter(([name]) => figure.marks.includes(name));
  // The marks of a case take its colour, so their samples take that of the first.
  const hue = figure.over.includes("case hue0") ? "hue0" : "";
  const items = used.map(([name, sample, meaning]) => {
    const svg = `<svg class="board sample ${hue}" viewBox="-22 -17 44 34" aria-hidden="true">${sample(name)}</svg>`;
    return h("li", {}, drawn(svg), meaning);
  });
  return h("ul", "legend", ...items);
}

/**
 * @param {Figure} figure
 * @param {import("./board.js").Board} board
 */
function cases({ cases = [] }, board) {
  if (cases.length < 2) return null;
  const labels = [
    say("Together", "Ensemble"),
    ...cases.map((supposed) => `${say("if", "si")} ${supposed}`),
  ];
  const { element, press } = switcher(say("Cases", "Cas"), labels, (rank) => {
    press(rank);
    board.isolate(rank - 1);
  });
  return element;
}

/**
 * @param {Frame} frame
 * @param {string} place Where it stands, in a few words.
 * @param {import("./board.js").Board | null} board The board that the step is drawn on, if it is.
 * @param {HTMLElement[]} buttons
 */
export function frameCard(frame, place, board, buttons = []) {
  const { figure } = frame;
  return [
    h(
      "header",
      {},
      h("h2", {}, frame.title),
      frame.phase && h("span", "chip", `Phase ${frame.phase}`),
      h("span", "place", place),
    ),
    typeset(frame.sentence),
    figure.inset && h("div", { className: "inset", ariaHidden: "true" }, drawn(figure.inset)),
    board && cases(figure, board),
    buttons.length > 0 && h("div", "row", ...buttons),
    board && legend(figure, board.sheet.pictorial),
  ];
}

/**
 * @param {Pick<Remark, "tone" | "text">} remark
 * @param {HTMLElement[]} buttons
 */
export function remarkCard({ tone, text }, place = "", buttons = []) {
  const [title, picture] = heading(tone);
  return [
    h(
      "header",
      {},
      h("h2", `tone-${tone}`, drawn(icon(picture)), title),
      h("span", "place", place),
    ),
    h("p", "sentence", text),
    buttons.length > 0 && h("div", "row", ...buttons),
  ];
}

/** A verdict in two words. @param {Remark} verdict */
export function badge({ tone, text }) {
  const [title, picture] = heading(tone);
  return h("span", { className: `badge tone-${tone}`, title: text }, drawn(icon(picture)), title);
}
