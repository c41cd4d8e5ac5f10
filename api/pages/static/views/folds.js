// A long list: its first few lines, and the rest in a fold that stays as the reader left it.

import { folded, h } from "../core/dom.js";

/** @type {Set<string>} */
const unfolded = new Set();

/** @param {string} key @param {string} title @param {() => unknown} contents */
export function keptFold(key, title, contents) {
  const node = folded(title, contents, unfolded.has(key));
  node.firstElementChild?.setAttribute("data-key", `fold ${key}`);
  node.addEventListener("toggle", () => unfolded[node.open ? "add" : "delete"](key));
  return node;
}

/**
 * @template Item
 * @param {string} key
 * @param {Item[]} items
 * @param {number} most
 * @param {(item: Item) => HTMLElement} line
 */
export function firstFew(key, items, most, line) {
  /** @param {Item[]} some */
  const list = (some) => some.length > 0 && h(`ul.lines.${key}`, some.map(line));
  const shown = items.length === most + 1 ? items.length : most;
  const rest = items.slice(shown);
  const title = `${rest.length} more`;
  return [list(items.slice(0, shown)), rest.length > 0 && keptFold(key, title, () => list(rest))];
}
