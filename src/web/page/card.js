// The words for what the board shows: a step with the ways through its proof, or a remark.

import { button, drawn, fill, h, switcher } from "./dom.js";
import { icon } from "./icons.js";
import { legend } from "./legend.js";
import { heading, say } from "./words.js";

/** A proof with fewer inferences than this is taken in at a glance. */
const LONG = 3;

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
 * The ways through a proof that is on the board: by case, and one inference at a time.
 * @param {Frame} frame
 * @param {import("./board.js").Board} board
 * @param {HTMLElement} sentence It tells the inference in sight.
 */
function proof({ figure: { cases = [], walk = [] }, sentence: whole }, board, sentence) {
  const [key, place] = [h("ul", "legend", ...legend(board)), h("span", "about")];
  let turn = -1;
  /** @type {(chosen: number, to?: number) => void} */
  const show = (chosen, to = -1) => {
    board.isolate(chosen, (turn = to));
    choice.press(chosen + 1);
    fill(sentence, ...typeset(walk[turn]?.text ?? whole).childNodes);
    fill(key, ...legend(board));
    tell();
  };
  const tell = () =>
    (place.textContent =
      turn < 0
        ? say(`${walk.length} inferences`, `${walk.length} déductions`)
        : say(`${turn + 1} of ${walk.length}`, `${turn + 1} sur ${walk.length}`));
  /** Past either end lies the whole proof. @param {number} by */
  const advance = (by) => {
    const to = ((turn + 1 + by + walk.length + 1) % (walk.length + 1)) - 1;
    show(walk[to]?.case ?? -1, to);
  };
  const labels = [say("Together", "Ensemble"), ...cases.map((it) => `${say("if", "si")} ${it}`)];
  const choice = switcher(say("Cases", "Cas"), labels, (rank) => show(rank - 1));
  const walker = h(
    "div",
    "walk",
    button(say("Previous inference", "Déduction précédente"), "back", () => advance(-1), "bare"),
    place,
    button(say("Next inference", "Déduction suivante"), "forth", () => advance(1), "bare"),
  );
  tell();
  return { walker: walk.length >= LONG && walker, choice: cases.length > 1 && choice.element, key };
}

/**
 * @param {Frame} frame
 * @param {string} place Where it stands, in a few words.
 * @param {import("./board.js").Board | null} board The board that the step is drawn on, if it is.
 * @param {HTMLElement[]} buttons
 */
export function frameCard(frame, place, board, buttons = []) {
  const [{ figure }, sentence] = [frame, typeset(frame.sentence)];
  const parts = board && proof(frame, board, sentence);
  return [
    h(
      "header",
      {},
      h("h2", {}, frame.title),
      frame.phase && h("span", "chip", `Phase ${frame.phase}`),
      h("span", "place", place),
    ),
    parts?.walker,
    sentence,
    figure.inset && h("div", { className: "inset", ariaHidden: "true" }, drawn(figure.inset)),
    parts?.choice,
    buttons.length > 0 && h("div", "row", ...buttons),
    parts?.key,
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
