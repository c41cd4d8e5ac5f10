// What a force holds, as tiles. Each leads to the records behind it.

import { h } from "../core/dom.js";
import { why } from "../core/why.js";
import { isClub, labelOf } from "../core/words.js";

// A campaign's own names for its resources may be of any language, and are left alone.
const PLURALS = ["Figures", "Wins"];

/**
 * The resources that the ruleset puts first are shown even when they have run out.
 * @param {Game} game
 * @param {View} view
 * @param {string} seat
 * @param {{ turn?: string, most?: number }} how
 */
export function stores(game, view, seat, { turn, most } = {}) {
  const tiles = (view.holders[seat] ?? []).flatMap((holder) => {
    const counts = view.counts[holder] ?? {};
    const first = game.headline.some((name) => name in counts) ? game.headline : [];
    // A club's standings have the wins already.
    const shown = isClub(view) ? [...first, "wins"] : first;
    const rest = Object.keys(counts).filter((name) => counts[name] && !shown.includes(name));
    return [...first, ...rest].map((name) => {
      const label = labelOf(view, name);
      const isOne = counts[name] === 1 && PLURALS.includes(label);
      const face = [h("b", counts[name] ?? 0), " ", h("span", isOne ? label.slice(0, -1) : label)];
      const value = `${holder}.${name}`;
      const node = name in counts ? why(game, value, face, { turn, name: label }) : h("div", face);
      // A league's tallies start at nought, which is no cause for alarm.
      const isOut = !counts[name] && !isClub(view);
      node.className = `tile ${isOut ? "out" : ""}`;
      return node;
    });
  });
  return tiles.length > 0 && h("div.tiles", tiles.slice(0, most));
}
