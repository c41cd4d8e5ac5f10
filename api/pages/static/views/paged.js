// A long list, a page at a time, with the latest first. The place says which page and which filters.

import { fill, h, labelled, refill, select, warning } from "../core/dom.js";
import { here, linkTo } from "../core/place.js";

/**
 * This list at another page or with another filter. It starts from the latest unless told.
 * @param {Row} changes
 */
function elsewhere(changes) {
  const place = Object.entries({ ...here(), record: "", upto: "", ...changes });
  return linkTo(place.filter(([, value]) => value !== "" && value != null));
}

/** A number in the place, which anybody may have typed. @param {string} key */
export const numberHere = (key) =>
  /^\d{1,9}$/.test(here()[key]) ? Number(here()[key]) : undefined;

/** @param {string} label @param {string} key @param {string} all @param {string[][]} options */
export function filter(label, key, all, options) {
  const pick = (value) => location.assign(elsewhere({ [key]: value }));
  return labelled(label, select([["", all], ...options], here()[key], pick, { "data-key": key }));
}

/** @param {Paging} paging @param {string} things */
function links({ earlier, later, is_latest }, things) {
  const go = (label, upto) => h("a.button", { href: elsewhere({ upto }) }, label);
  return [
    !is_latest && h("p.row", later != null && go(`Later ${things}`, later), go("The latest")),
    earlier != null && h("p.row", go(`Earlier ${things}`, earlier)),
  ];
}

/**
 * A tab that asks for its page while it is in sight.
 * @param {Game} game
 * @param {HTMLElement} node
 * @param {string} things
 * @param {() => Promise<{ top: unknown, list: unknown, end?: unknown, paging: Paging }>} load
 */
export function paged(game, node, things, load) {
  let latest;
  async function render() {
    const asked = load();
    latest = asked;
    try {
      const { top, list, end, paging } = await asked;
      const [later, earlier] = links(paging, things);
      if (asked === latest) refill(node, top, later, list, earlier, end);
    } catch (error) {
      if (asked === latest) fill(node, warning(error.message));
    }
  }
  game.whileShown(node, render);

  async function show() {
    await render();
    const found = node.querySelector(".found");
    if (found) found.scrollIntoView({ block: "center" });
    else if (node.offsetParent) window.scrollTo(0, 0);
  }
  return { node, show };
}
