// Which puzzles some words ask for: by title, kind or level, or by a rule that they need.

/** The words for each level, in both languages. @type {Record<string, string>} */
const LEVELS = {
  easy: "easy facile",
  medium: "medium moyen moyenne",
  hard: "hard difficile",
  unfair: "hard difficile unfair diabolique",
  extreme: "extreme",
};

/** The ratings under which a puzzle is of each level, if its own scales name none. */
const CEILINGS = { easy: 2, medium: 3.5, hard: 7.5, extreme: Infinity };

/** Words with no capitals, accents or punctuation, each after a space. @param {string} text */
export const plain = (text) =>
  ` ${text}`
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/×/g, "x")
    .replace(/[^\p{L}\p{N}]+/gu, " ");

/** @param {Entry} entry */
function described({ number, title, description, technique, hardest, level, rating }) {
  const rated = Object.entries(CEILINGS).find(([, ceiling]) => rating !== null && rating < ceiling);
  const words = LEVELS[level ?? rated?.[0] ?? ""] ?? level;
  return plain([number, title, description, technique, hardest, words].join(" "));
}

/**
 * The longest run of words that spells a rule's name or title, spaces apart, and the other words.
 * @param {string[]} words
 * @param {Record<string, string>} titles
 */
function namedRule(words, titles) {
  const spellings = Object.entries(titles).flatMap(([name, title]) =>
    [name, title].map((text) => /** @type {const} */ ([plain(text).replaceAll(" ", ""), name])),
  );
  const rules = new Map(spellings);
  for (let length = words.length; length > 0; length--) {
    for (let first = 0; first + length <= words.length; first++) {
      const rule = rules.get(words.slice(first, first + length).join(""));
      if (rule) return { rule, others: words.toSpliced(first, length) };
    }
  }
  return null;
}

/**
 * @param {string} query
 * @param {Record<string, string>} titles Those of the rules, by their names.
 * @returns {(entry: Entry) => boolean}
 */
export function matcher(query, titles) {
  const words = plain(query).trim().split(" ");
  const named = namedRule(words, titles);
  /** @type {(text: string, words: string[]) => boolean} */
  const has = (text, words) => words.every((word) => text.includes(` ${word}`));
  if (!named) return (entry) => has(described(entry), words);
  // A rule's name can be a picture's too.
  return (entry) =>
    entry.rules.includes(named.rule)
      ? has(described(entry), named.others)
      : !entry.technique && has(plain(entry.title ?? ""), words);
}
