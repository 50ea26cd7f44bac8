// A puzzle's text, or its file.

import { button, h } from "./dom.js";
import { setting } from "./shell.js";
import { say } from "./words.js";

/** @typedef {import("./open.js").Picker} Picker */

/** The most bytes of a file that are sent. A request spells some bytes with several. */
const FILE_LIMIT = 4 << 20;

/** The longest text that is kept as a draft, and whose edits are followed from puzzle to puzzle. */
const DRAFT_LIMIT = 1 << 18;

/** The French for the variants' names. @type {Record<string, string>} */
const VARIANTS = {
  diagonals: "diagonales",
  latin: "carré latin",
  windows: "fenêtres",
  "anti-knight": "anti-cavalier",
  "anti-king": "anti-roi",
  samurai: "samouraï",
};

/**
 * A file's text, to show and to edit. The server reads the bytes themselves.
 * @param {Uint8Array} bytes
 */
function decoded(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
  try {
    return new TextDecoder(marked, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(marked ?? "latin1").decode(bytes);
  }
}

/**
 * @param {Picker} picker
 * @param {string[]} known The names of the variants.
 */
export function textTab(picker, known) {
  /** @type {{ name: string, bytes: Uint8Array } | null} */
  let file = null;
  const example = say("or the clues of a nonogram:", "ou les indices d'un nonogramme :");
  const placeholder = `1..4.4..2..3..2.\n\n${example}\n\nwidth 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1`;
  const area = h("textarea", {
    placeholder,
    value: setting("draft-text") ?? "",
    spellcheck: false,
    ariaLabel: say("The puzzle's text", "Le texte de la grille"),
  });
  const rank = h("input", { type: "number", min: "1", value: "1" });
  const [total, note] = [h("span"), h("span", "about")];
  const which = h(
    "label",
    { className: "which", hidden: true },
    say("Puzzle", "Grille"),
    rank,
    total,
  );
  const boxes = known.map((name) => h("input", { type: "checkbox", value: name }));
  // The reader's messages name the flags that these two stand for.
  const [symbols, shape] = ["123456789", "3x2"].map((placeholder) =>
    h("input", { type: "text", placeholder, spellcheck: false }),
  );
  const settings = h(
    "div",
    { className: "settings", hidden: true },
    h("label", {}, h("code", {}, "--symbols"), symbols),
    h("label", {}, h("code", {}, "--boxes"), shape),
  );

  /** The bytes that the last answer was for. */
  let was = "";
  /** After an edit, it shows the puzzle that was edited. */
  const read = (edited = false) => {
    const { name, bytes } = file ?? {
      name: say("text", "texte"),
      bytes: new TextEncoder().encode(area.value),
    };
    const variants = boxes.filter((box) => box.checked).map((box) => box.value);
    const spelled = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    const text = {
      name,
      bytes: spelled,
      variants,
      symbols: symbols.value.trim() || null,
      boxes:
        /^\s*(\d{1,3})\s*[x×]\s*(\d{1,3})\s*$/i.exec(shape.value)?.slice(1).map(Number) ?? null,
      rank: Math.max(Math.trunc(rank.valueAsNumber) - 1 || 0, 0),
      was: edited && was.length < DRAFT_LIMIT ? was : undefined,
    };
    picker.preview(file || area.value.trim() ? { text } : null, (preview) => {
      const { count } = preview;
      was = spelled;
      if (document.activeElement !== rank) rank.value = String(preview.rank + 1);
      if ("fault" in preview && /--symbols|--boxes/.test(preview.fault)) settings.hidden = false;
      [which.hidden, rank.max, total.textContent] = [
        count < 2,
        String(count),
        say(`of ${count}`, `sur ${count}`),
      ];
    });
  };
  /** @param {File | string} input */
  const take = async (input) => {
    [rank.value, note.textContent, file] = ["1", "", null];
    if (typeof input !== "string") {
      let bytes = new Uint8Array(await input.slice(0, FILE_LIMIT).arrayBuffer());
      const cut = input.size > FILE_LIMIT;
      if (cut) bytes = bytes.subarray(0, bytes.lastIndexOf(10) + 1);
      file = { name: input.name, bytes };
      note.textContent =
        input.name + (cut ? say(" (its first 4 MiB)", " (ses 4 premiers Mio)") : "");
    }
    const text = file ? decoded(file.bytes) : String(input);
    if (area.value !== text) area.value = text;
    read();
  };
  area.oninput = () => {
    [note.textContent, file] = ["", null];
    setting("draft-text", area.value.length < DRAFT_LIMIT ? area.value : "");
    read(true);
  };
  [rank, symbols, shape, ...boxes].forEach((input) => (input.oninput = () => read()));
  const chooser = h("input", {
    type: "file",
    hidden: true,
    // Once it is emptied, the same file counts as a change again.
    onchange: () =>
      chooser.files?.[0] && take(chooser.files[0]).finally(() => (chooser.value = "")),
  });
  const element = h(
    "div",
    "text",
    h(
      "div",
      "row",
      button(say("Choose a file…", "Choisir un fichier…"), null, () => chooser.click()),
      chooser,
      note,
      which,
    ),
    area,
    settings,
    h(
      "fieldset",
      {},
      h("legend", {}, say("Variants", "Variantes")),
      ...boxes.map((box) => h("label", {}, box, say(box.value, VARIANTS[box.value] ?? box.value))),
    ),
  );
  return { label: say("Paste or file", "Texte ou fichier"), element, onshow: () => read(), take };
}
