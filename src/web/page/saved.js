// The games to go back to: those that were saved under a name, and all that are in play.

import { ask, cause } from "./api.js";
import { button, fill, h } from "./dom.js";
import { count, lang, say } from "./words.js";

/** @param {number} seconds Since 1970. */
const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString(lang(), { dateStyle: "medium", timeStyle: "short" });

/** @param {import("./open.js").Picker} picker */
export function savedTab(picker) {
  const [saved, playing] = [h("div", "saved"), h("div", "playing")];
  const element = h(
    "div",
    "games",
    saved,
    h("h3", {}, say("Played lately", "Jouées récemment")),
    playing,
  );

  /**
   * @param {string} name
   * @param {(string | null)[]} facts
   * @param {Source} source
   * @param {() => void} forget
   */
  const row = (name, facts, source, forget) => {
    const onclick = () => {
      element.querySelector("[aria-current]")?.removeAttribute("aria-current");
      pick.ariaCurrent = "true";
      picker.preview(source);
    };
    const pick = h(
      "button",
      { type: "button", className: "entry", onclick, ondblclick: picker.open },
      h("span", "name", name),
      h("span", "about", facts.filter(Boolean).join(" · ")),
    );
    // What comes under the pointer, and under Enter, is the way out.
    const sure = button(say("Delete for good", "Supprimer pour de bon"), null, forget, "danger");
    const cancel = button(say("Keep", "Garder"), null, () => {});
    cancel.onclick = ({ detail }) => detail < 2 && offer(remove);
    /** @param {...HTMLElement} buttons */
    const offer = (...buttons) => {
      fill(item, pick, ...buttons);
      buttons.at(-1)?.focus();
    };
    const label = say(`Delete ${name}`, `Supprimer ${name}`);
    const remove = button(label, "trash", () => offer(sure, cancel), "bare");
    const item = h("li", "row", pick, remove);
    return item;
  };

  /** @param {SavedGame} game */
  const savedRow = ({ name, saved: time, kind, done }) => {
    const cells = done && say(`${done[0]} of ${done[1]} cells`, `${done[0]} cases sur ${done[1]}`);
    const forget = () => renew(list(saved, savedRow, "forget", { name }));
    return row(name, [kind, cells, when(time)], { saved: name }, forget);
  };

  /** @param {GameInPlay} game */
  const playingRow = ({ game, title, kind, moves, left }) => {
    const forget = () => renew(list(playing, playingRow, "discard", { game }));
    const facts = [title && kind, count(moves, "move", "coup"), when(left)];
    return row(title ?? kind, facts, { playing: game }, forget);
  };

  /**
   * @template T
   * @param {HTMLElement} section
   * @param {(game: T) => HTMLElement} draw
   * @param {string} what
   * @param {object} [fields]
   */
  const list = async (section, draw, what, fields) => {
    try {
      /** @type {T[]} */
      const games = await ask(what, fields);
      const none = say("No game is saved yet.", "Aucune partie n'est encore enregistrée.");
      const empty = section === saved && h("p", "aside", none);
      fill(section, games.length ? h("ul", {}, ...games.map(draw)) : empty);
    } catch (error) {
      fill(section, h("p", "fault", cause(error)));
    }
  };

  /** Chooses the first game, once the lists are there. @param {...Promise<void>} lists */
  const renew = async (...lists) => {
    picker.preview(null);
    await Promise.all(lists);
    if (!element.hidden) element.querySelector("button")?.click();
  };

  const onshow = () =>
    void renew(list(saved, savedRow, "saved"), list(playing, playingRow, "playing"));
  return { label: say("Saved games", "Parties"), element, onshow };
}
