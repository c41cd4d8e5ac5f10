// Names that lead to the pages of a campaign's forces, warriors and battles.

import { h } from "./dom.js";
import { here, linkTo } from "./place.js";
import { nameOf, pieceOf } from "./words.js";

const TAB_OF_GROUP = { unit: "warrior", leader: "warrior", battle: "battle", holding: "standings" };

/**
 * A link stays in the turn that is being looked at.
 * @param {View} view
 * @param {string | undefined} tab
 * @param {string} id
 */
function address(view, tab, id) {
  const { turn } = here();
  return tab && !view.table ? linkTo({ tab, id, ...(turn && { turn }) }) : undefined;
}

/** @param {View} view @param {string} id */
export const pageOfPiece = (view, id) =>
  address(view, TAB_OF_GROUP[pieceOf(view, id)?.group ?? ""], id);

/**
 * The address of a thing's page, if it has one. A seat comes before a leader of the same id.
 * @param {View} view
 * @param {string} id
 */
export const pageOf = (view, id) =>
  id !== "umpire" && view.seats.some((seat) => seat.id === id)
    ? address(view, "force", id)
    : pageOfPiece(view, id);

/**
 * A thing's name, as a link if it has a page.
 * @param {View} view
 * @param {string} id
 * @param {unknown} [label]
 */
export function thing(view, id, label = nameOf(view, id)) {
  const href = pageOf(view, id);
  return href ? h("a.thing", { href, "data-key": `thing ${id}` }, label) : h("span", label);
}
