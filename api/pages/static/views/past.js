// Looking at a campaign as it stood at the start of an earlier turn.

import { h, labelled, select } from "../core/dom.js";
import { here, linkTo } from "../core/place.js";
import { screen } from "../core/screen.js";
import { labelOf } from "../core/words.js";

/** @param {View} view @param {number} turn */
export const turnName = (view, turn) => (turn ? `${labelOf(view, "turn")} ${turn}` : "The start");

/** @param {View} view */
function chooser(view) {
  const { turn, ...place } = here();
  const options = view.turns.map((n) => [n, `The start of ${turnName(view, n).toLowerCase()}`]);
  const go = (value) => location.assign(linkTo(value ? { ...place, turn: value } : place));
  const choice = select([["", "Now"], ...options], turn, go, { "data-key": "turn" });
  return options.length > 0 && h("div.dateline", labelled("As it stood", choice));
}

/**
 * A screen that can show an earlier turn, and then says so at its top.
 * @param {Game} game
 * @param {(view: View, place: Record<string, string>) => unknown} draw
 */
export function datedScreen(game, draw) {
  const dated = async () => {
    const place = here();
    const view = place.turn ? await game.client.get("api", "", { turn: place.turn }) : game.view;
    const parts = [await draw(view, place), chooser(game.view)];
    return place.turn ? parts.toReversed() : parts;
  };
  return screen(game, h("div.overview.stack"), dated, { movesForms: true });
}
