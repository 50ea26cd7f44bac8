// The small dialogs: saving a game, printing and saving files, and the keys.

import { ask, cause } from "./api.js";
import { button, h } from "./dom.js";
import { candidatesAt, missing, partNames, printed } from "./print.js";
import { say } from "./words.js";

/**
 * @param {string} title
 * @param {string} className
 * @param {...import("./dom.js").Child} children
 */
export function modal(title, className, ...children) {
  const close = button(say("Close", "Fermer"), "cross", () => dialog.close(), "bare");
  const dialog = h(
    "dialog",
    { className, ariaLabel: title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), close),
    ...children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {import("./game.js").Game} game */
export function saveDialog(game) {
  const { title, kind } = game.viewer.timeline.sheet;
  const name = h("input", {
    type: "text",
    required: true,
    maxLength: 200,
    autofocus: true,
    value: game.name || (title ?? kind).slice(0, 200),
  });
  const note = h("p", { className: "aside", ariaLive: "polite" });
  const taken = say(
    "That name is taken: this game will be saved beside that one, unless you replace it.",
    "Ce nom est pris : cette partie sera enregistrée à côté, sauf si vous remplacez l'autre.",
  );
  const keeps = say(
    "The moves, the runs and the order are kept with it.",
    "Les coups, les passages et l'ordre sont gardés avec elle.",
  );
  /** @type {Promise<SavedGame[]>} */
  const others = ask("saved").catch(() => []);
  const check = async () => {
    const typed = name.value.trim();
    replace.hidden = !((await others).some((it) => it.name === typed) && typed !== game.name);
    note.textContent = replace.hidden ? keeps : taken;
  };
  /** @param {Parameters<typeof game.save>[0]} action */
  const save = async (action) => {
    try {
      const [asked, had] = [name.value.trim(), game.name];
      await game.save(action);
      dialog.close();
      const changed = say(
        `“${asked}” was saved from elsewhere in the meantime, so both games are kept. `,
        `« ${asked} » a été enregistrée ailleurs entre-temps : les deux parties sont gardées. `,
      );
      const resume = say(
        `Resume “${game.name}” from Open, under Saved games.`,
        `Reprenez « ${game.name} » par Ouvrir, sous Parties.`,
      );
      game.tell("saved", asked === had && game.name !== had ? changed + resume : resume);
    } catch (error) {
      note.textContent = cause(error);
    }
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save({ save: name.value });
  };
  const label = say("Replace it", "La remplacer");
  const replace = button(label, null, () => save({ replace: name.value }), "danger");
  const submit = h("button", { type: "submit", className: "primary" }, say("Save", "Enregistrer"));
  const form = h(
    "form",
    { onsubmit },
    h("label", "field", say("Name", "Nom"), name),
    note,
    h("footer", {}, replace, submit),
  );
  replace.hidden = true;
  name.oninput = check;
  check();
  const dialog = modal(say("Save this game", "Enregistrer la partie"), "small", form);
  name.select();
}

/**
 * @param {import("./game.js").Game} game
 * @param {string} part
 */
export async function download(game, part) {
  try {
    /** @type {{ extension: string, text: string }} */
    const { extension, text } = await ask(
      "at",
      game.here({ export: part }, candidatesAt(game.viewer)),
    );
    const { title, kind } = game.viewer.timeline.sheet;
    const stem =
      (title ?? kind)
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "hence";
    const href = URL.createObjectURL(new Blob([text]));
    h("a", { href, download: `${stem}-${part}.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    document.querySelector("dialog")?.close();
    game.tell("error", cause(error));
  }
}

/** @param {import("./game.js").Game} game */
export function printDialog(game) {
  const [names, lacks] = [partNames(), missing(game.viewer)];
  /** @type {(part: keyof typeof printed, files: [string, string][]) => HTMLElement} */
  const row = (part, files) => {
    const box = h("input", {
      type: "checkbox",
      checked: printed[part] && !lacks[part],
      disabled: Boolean(lacks[part]),
      onchange: () => (printed[part] = box.checked),
    });
    const buttons = files.map(([label, file]) => {
      const saver = button(label, "take", () => download(game, file), "quiet");
      return Object.assign(saver, { ariaLabel: `${names[part]}, ${label}` });
    });
    const why = lacks[part] && h("span", "about", lacks[part]);
    return h("li", "row", h("label", {}, box, names[part]), ...(why ? [why] : buttons));
  };
  const rows = [
    row("start", [["SVG", "start"]]),
    row("candidates", [["SVG", "candidates"]]),
    row("run", [
      [say("Text", "Texte"), "text"],
      ["HTML", "page"],
    ]),
    row("final", [["SVG", "final"]]),
  ];
  const go = () => {
    dialog.close();
    print();
  };
  const note = h(
    "p",
    "aside",
    say(
      "Tick what to print, or save any part as a file.",
      "Cochez ce qu'il faut imprimer, ou enregistrez une partie dans un fichier.",
    ),
  );
  const footer = h("footer", {}, button(say("Print", "Imprimer"), "print", go, "primary"));
  const dialog = modal(
    say("Print or save", "Imprimer ou exporter"),
    "small",
    note,
    h("ul", "parts", ...rows),
    footer,
  );
}

export function keysDialog() {
  const keys = [
    ["S", say("One step", "Une étape")],
    ["R", say("Run all", "Tout lancer")],
    [
      "H",
      say(
        "A hint, then more of it; Enter applies it",
        "Un indice, puis davantage ; Entrée l'applique",
      ),
    ],
    [
      "← →",
      say(
        "Back and forward (or Page Up and Page Down)",
        "Reculer et avancer (ou Page préc. et Page suiv.)",
      ),
    ],
    [say("Home End", "Début Fin"), say("The start, the end", "Le départ, la fin")],
    [", .", say("Through a proof, one inference at a time", "Suivre une preuve, pas à pas")],
    ["P", say("Play or pause", "Lecture ou pause")],
    ["B", say("Before or after the step", "Avant ou après l'étape")],
    ["C", say("Show or hide candidates", "Montrer ou cacher les candidats")],
    ["+ -", "Zoom"],
    [
      "↑ ↓ ← →",
      say(
        "On the board: move; with Shift, choose several cells",
        "Sur la grille : se déplacer ; avec Maj, choisir plusieurs cases",
      ),
    ],
    [
      "1 2 3 …",
      say(
        "Place or remove a value; in a picture, 0 is empty",
        "Placer ou éliminer une valeur ; dans une image, 0 est vide",
      ),
    ],
    [
      say("Space", "Espace"),
      say(
        "On the board: switch between placing and removing",
        "Sur la grille : passer de placer à éliminer",
      ),
    ],
    [
      say("Delete", "Suppr"),
      say("Take back your moves in these cells", "Effacer vos coups dans ces cases"),
    ],
    [say("Esc", "Échap"), say("Let go of the cells", "Relâcher les cases")],
    ["Ctrl+Z Ctrl+Y", say("Undo, redo", "Annuler, rétablir")],
    ["Ctrl+O Ctrl+S", say("Open, save", "Ouvrir, enregistrer")],
  ];
  const rows = keys.flatMap(([pressed, what]) => [
    h("dt", {}, ...pressed.split(" ").map((key) => h("kbd", {}, key))),
    h("dd", {}, what),
  ]);
  modal(say("Keys", "Touches"), "keys-help", h("dl", {}, ...rows));
}
