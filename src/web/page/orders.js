// The names of orders, and those that the player has edited, which stay with the browser.

import { recalled, setting } from "./shell.js";
import { say } from "./words.js";

/** What a menu calls an order. @param {Plan} plan */
export const labelOf = ({ name }) =>
  name.replace(/^(.*)@short(?=\*|$)/, (_, order) => {
    const short = say("short path", "chemin court");
    return order === "default" ? short : `${order}, ${short}`;
  });

/** @returns {Plan[]} */
export const editedOrders = () => recalled("orders") ?? [];

/** @param {Plan} plan */
export const isEdited = ({ name }) => /\*\d*$/.test(name);

/** The name of the order that one was made from. @param {Plan} plan */
export const originOf = ({ name }) => name.replace(/\*\d*$/, "");

/**
 * A name for a changed plan that no other has: `basic*`, then `basic*2`.
 * @param {Plan} plan
 * @param {Plan[]} others
 */
export function freeName(plan, others) {
  const taken = new Set([...others, ...editedOrders()].map(({ name }) => name));
  let name = `${originOf(plan)}*`;
  for (let rank = 2; taken.has(name); rank++) name = `${originOf(plan)}*${rank}`;
  return name;
}

/**
 * Keeps a plan under a name, or with `null` forgets the one that has it.
 * @param {string} name
 * @param {Plan | null} plan
 */
export function keepOrder(name, plan) {
  const others = editedOrders().filter((known) => known.name !== name);
  setting("orders", JSON.stringify(plan ? [...others, plan] : others));
}
