// The legend of a board. It is read off the marks in sight, so the two cannot disagree.

import { drawn, h } from "./dom.js";
import { say } from "./words.js";

const DISC = '<circle class="shape" r="12"/>';
const SQUARE = '<rect class="shape" x="-11" y="-11" width="22" height="22" rx="4"/>';

/** What each name of a mark means, in the order of the legend. @returns {Record<string, string>} */
const meanings = () => ({
  unit: say("where to look", "où regarder"),
  within: say("where it follows", "là où cela s'ensuit"),
  cover: say("crossing unit", "unité croisée"),
  plus: say("added", "ajouté"),
  minus: say("subtracted", "soustrait"),
  cancelled: say("cancels out", "s'annule"),
  cell: say("cells that count", "cases en jeu"),
  weight: say("its sign", "son signe"),
  summed: say("total", "total"),
  swap: say("could be swapped", "échangeables"),
  supposed: say("supposition", "hypothèse"),
  pivot: say("pivot or key cell", "pivot ou case clé"),
  set: say("wing or set", "aile ou ensemble"),
  cut: say("wall, ring or border", "mur, anneau ou bord"),
  kept: say("must stay joined", "doit rester relié"),
  earliest: say("earliest", "au plus tôt"),
  latest: say("latest", "au plus tard"),
  pattern: say("pattern", "motif"),
  pair: say("its pair", "sa paire"),
  fin: say("fin or loose end", "nageoire ou bout libre"),
  "one-colour": say("one colour", "une couleur"),
  "other-colour": say("the other", "l'autre"),
  "in-row": say("counted in its row", "compté dans sa ligne"),
  "in-column": say("in its column", "dans sa colonne"),
  false: say("false", "faux"),
  true: say("true", "vrai"),
  rank: say("in this order", "dans cet ordre"),
  strong: say("strong link", "lien fort"),
  weak: say("weak link", "lien faible"),
  conjugate: say("one or the other", "l'un ou l'autre"),
  follows: say("follows", "entraîne"),
  also: say("also needed", "y contribue"),
  sees: say("rules out", "exclut"),
  conflict: say("conflict", "conflit"),
  last: say("last candidate", "dernier candidat"),
  placed: say("placed", "placé"),
  removed: say("removed", "éliminé"),
});

/**
 * The shape of a mark on a candidate.
 * @param {string} name
 * @param {boolean} pictorial
 */
function token(name, pictorial) {
  if (name === "removed") return `${DISC}<path class="strike" d="M-11 11l22-22"/>`;
  if (pictorial) return '<rect class="ring" x="-12" y="-12" width="24" height="24" rx="3"/>';
  if (name === "fin") return '<path class="shape" d="M-15 0L0-15 15 0 0 15z"/>';
  if (["false", "pair", "other-colour", "in-column"].includes(name)) return SQUARE;
  const ringed = '<circle class="ring" r="14"/><circle class="shape" r="10"/>';
  return ["placed", "last"].includes(name) ? ringed : DISC;
}

/**
 * A small copy of a mark, in its case's colour.
 * @param {Element} mark
 * @param {boolean} pictorial
 */
function sample(mark, pictorial) {
  const [kind, name] = mark.classList;
  const tip = name === "conjugate" ? "" : '<path class="tip" d="M21 0l-13-7v14z"/>';
  /** @type {Record<string, string>} */
  const samples = {
    token: `<g class="token ${name}">${token(name, pictorial)}</g>`,
    arrow: `<g class="arrow ${name}"><path class="shaft" d="M-21 0h30"/>${tip}</g>`,
    bar: `<path class="bar ${name}" d="M-17 0h34"/>`,
    rank: '<text class="rank" y="10" font-size="28">1</text>',
    weight: '<text class="weight" y="11" font-size="32">±</text>',
  };
  const hue = /hue\d/.exec(mark.closest("[class*=hue]")?.getAttribute("class") ?? "") ?? "";
  return `<g class="${hue}">${samples[kind] ?? `<path class="${kind} ${name}" d="M-17-13h34v26h-34z"/>`}</g>`;
}

/** @param {import("./board.js").Board} board */
export function legend(board) {
  /** The first mark of each kind, by name: an area can have both a tint and a frame. @type {Map<string, Map<string, Element>>} */
  const used = new Map();
  for (const mark of board.marks()) {
    const [kind, name = kind] = mark.classList;
    const kinds = used.get(name) ?? new Map();
    used.set(name, kinds.set(kind, kinds.get(kind) ?? mark));
  }
  return Object.entries(meanings()).map(([name, meaning]) => {
    const marks = [...(used.get(name)?.values() ?? [])];
    if (!marks.length) return null;
    const samples = marks.map((mark) => sample(mark, board.sheet.pictorial)).join("");
    const svg = `<svg class="board sample" viewBox="-22 -17 44 34" aria-hidden="true">${samples}</svg>`;
    return h("li", {}, drawn(svg), meaning);
  });
}
