// The numbered puzzles, to search, sort and pick from.

import { ask, cause } from "./api.js";
import { button, fill, h, menu } from "./dom.js";
import { matcher, plain } from "./search.js";
import { count, lang, say } from "./words.js";

/** How many rows are added at a time, as the list is scrolled. */
const BATCH = 80;

/** How many rows each key moves by. */
const MOVES = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

/** The search outlasts the dialog, to go on to the next puzzle of a kind. */
const view = { words: "", shelf: "", least: "", most: "", column: 0, falling: false, number: 0 };

/** @returns {[heading: string, className: string, key: (entry: Entry) => string | number | null][]} */
const columns = () => [
  [say("No.", "Nº"), "count", (entry) => entry.number],
  [say("Puzzle", "Grille"), "what", (entry) => entry.description ?? entry.kind],
  [say("Givens", "Données"), "count minor", (entry) => entry.counters.givens || null],
  [say("Runs", "Passages"), "count minor", (entry) => entry.counters.total_runs || null],
  [say("Rating", "Note"), "count", (entry) => entry.rating],
];

const collator = () => new Intl.Collator(lang(), { numeric: true });

/**
 * What the menu lists a puzzle under: its kind, and then its size or else each of its variants.
 * @param {Entry} entry
 */
function shelves({ kind, description, own }) {
  const [grid, ...variants] = (description ?? kind).split(", ");
  const [family] = grid.split(" ");
  // Pictures and crosswords come in too many sizes to list.
  const sizes = kind === "sudoku" ? [grid] : [];
  const within = variants.length ? variants.map((variant) => `${family}, ${variant}`) : sizes;
  return [family, ...within, ...(own ? [say("Your own", "Vos grilles")] : [])];
}

/**
 * @param {Entry[]} entries
 * @param {Record<string, string>} titles
 */
function found(entries, titles) {
  const [least, most] = [Number(view.least), Number(view.most || Infinity)];
  const matches = matcher(view.words, titles);
  /** @param {Entry} entry */
  const fits = (entry) => {
    const { rating } = entry;
    return (
      (!view.shelf || shelves(entry).includes(view.shelf)) &&
      (rating === null ? !view.least && !view.most : rating >= least && rating <= most) &&
      matches(entry)
    );
  };
  /** The puzzle whose number was typed comes first, whatever the filters. @param {Entry} entry */
  const isNamed = (entry) => String(entry.number) === plain(view.words).trim();
  const [key, { compare }] = [columns()[view.column][2], collator()];
  const others = entries
    .filter((entry) => !isNamed(entry) && fits(entry))
    .sort((first, second) => {
      const [a, b] = [key(first), key(second)];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return (
        (typeof a === "number" ? a - Number(b) : compare(a, String(b))) * (view.falling ? -1 : 1)
      );
    });
  return [...entries.filter(isNamed), ...others];
}

/** @param {import("./open.js").Picker} picker */
export function libraryTab(picker) {
  /** @type {Entry[]} */
  let entries = [];
  /** @type {Entry[]} */
  let listed = [];
  /** @type {Record<string, string>} */
  let titles = {};
  const [head, body, total] = [
    h("tr"),
    h("tbody"),
    h("span", { className: "total", ariaLive: "polite" }),
  ];
  const note = h("p", "aside", say("Loading…", "Chargement…"));
  const scroller = h(
    "div",
    { className: "scroller", tabIndex: 0 },
    h("table", {}, h("thead", {}, head), body),
    note,
  );

  /** @param {number} rank */
  const choose = (rank) => {
    while (rank < listed.length && body.rows.length <= rank) grow();
    body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    view.number = listed[rank]?.number ?? 0;
    if (listed[rank])
      Object.assign(body.rows[rank], { ariaCurrent: "true" }).scrollIntoView({ block: "nearest" });
    if (!element.hidden) picker.preview(listed[rank] ? { number: view.number } : null);
  };
  const current = () =>
    Math.max(
      listed.findIndex((entry) => entry.number === view.number),
      0,
    );

  const grow = () => {
    const first = body.rows.length;
    const rows = listed.slice(first, first + BATCH).map((entry, rank) => {
      const cells = columns().map(([, className, key]) =>
        h("td", className, String(key(entry) ?? "–")),
      );
      const name = h("span", entry.title ? "title" : "hardest", entry.title ?? entry.hardest);
      cells[1].title = [cells[1].textContent, name.textContent].filter(Boolean).join(" · ");
      cells[1].append(name);
      cells[4].textContent =
        entry.rating?.toLocaleString(lang(), { minimumFractionDigits: 1 }) ?? "–";
      return h("tr", { onclick: () => choose(first + rank), ondblclick: picker.open }, ...cells);
    });
    body.append(...rows);
  };

  const draw = (stay = false) => {
    if (!entries.length) return;
    listed = found(entries, titles);
    total.textContent = count(listed.length, "puzzle", "grille");
    note.textContent = say("No puzzle fits this search.", "Aucune grille ne correspond.");
    note.hidden = listed.length > 0;
    [...head.cells].forEach(
      (cell, column) =>
        (cell.ariaSort = column !== view.column ? null : view.falling ? "descending" : "ascending"),
    );
    fill(body);
    choose(stay ? current() : 0);
  };

  columns().forEach(([label, className], column) => {
    const onclick = () => {
      Object.assign(view, { column, falling: view.column === column && !view.falling });
      draw();
    };
    head.append(
      h("th", { className, scope: "col" }, h("button", { type: "button", onclick }, label)),
    );
  });

  /** @type {(key: "words" | "least" | "most", properties: Partial<HTMLInputElement>) => HTMLInputElement} */
  const field = (key, properties) => {
    const input = h("input", { ...properties, value: view[key] });
    input.oninput = () => {
      view[key] = input.value;
      draw();
    };
    return input;
  };
  const hint = say(
    "Number, title, size, level or technique",
    "Numéro, titre, taille, niveau ou technique",
  );
  const search = field("words", { type: "search", placeholder: hint, ariaLabel: hint });
  const bound = { type: "number", min: "0", step: "any" };
  const [least, most] = [
    field("least", { ...bound, ariaLabel: say("Lowest rating", "Note minimale") }),
    field("most", { ...bound, ariaLabel: say("Highest rating", "Note maximale") }),
  ];
  const draws = () => choose(Math.floor(Math.random() * listed.length));
  const filters = h(
    "div",
    "row",
    h("span", "range", say("Rating", "Note"), least, say("to", "à"), most),
    total,
  );
  const element = h(
    "div",
    "library",
    h("div", "row", search, button(say("At random", "Au hasard"), null, draws)),
    filters,
    scroller,
  );
  scroller.onscroll = () =>
    scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight && grow();
  /** Whether Enter came before the list did. */
  let hurried = false;
  search.onkeydown = scroller.onkeydown = (event) => {
    const by = MOVES[/** @type {keyof MOVES} */ (event.key)];
    const enters = event.key === "Enter" && event.target === event.currentTarget;
    if (!by && !enters) return;
    event.preventDefault();
    if (!entries.length) hurried = enters;
    else if (enters) picker.open();
    else choose(Math.min(Math.max(current() + by, 0), listed.length - 1));
  };

  /** @param {{ entries: Entry[], titles: typeof titles, fault: string | null }} answer */
  const load = (answer) => {
    ({ entries, titles } = answer);
    const names = [...new Set(entries.flatMap(shelves))].sort(collator().compare);
    // A shelf's name is in the language of the moment.
    if (!names.includes(view.shelf)) view.shelf = "";
    /** @param {number} rank */
    const filter = (rank) => {
      view.shelf = names[rank - 1] ?? "";
      draw();
    };
    const options = [say("All kinds", "Tous les genres"), ...names];
    filters.prepend(menu(say("Kind", "Genre"), options, filter, names.indexOf(view.shelf) + 1));
    if (answer.fault) filters.after(h("p", "fault", answer.fault));
    draw(true);
    if (hurried && !element.hidden) picker.open();
  };
  ask("library").then(load, (error) => note.replaceWith(h("p", "fault", cause(error))));
  return {
    label: say("Library", "Collection"),
    element,
    onshow: () => void (entries.length && choose(current())),
  };
}
