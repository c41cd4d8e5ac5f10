// A campaign's battles: those still to be settled, and then each turn's results.

import { card, h } from "../core/dom.js";
import { Fixtures, fixture, sidesOf, statusOf, turnOf } from "./fixtures.js";
import { datedScreen, turnName } from "./past.js";

const PAGE = 40;
const SETTLED = ["played", "bye", "forfeited", "called off"];

/** @param {Game} game */
export function battles(game) {
  const fixtures = new Fixtures(game, PAGE, () => tab.show?.());
  const tab = datedScreen(game, async (view, { turn }) => {
    const { rows, more } = await fixtures.load({ turn });
    /** @param {Row} row */
    const heading = (row) =>
      SETTLED.includes(statusOf(row)) ? turnName(view, turnOf(row)) : "Still to be settled";
    /** @param {Row} row */
    const order = (row) => (SETTLED.includes(statusOf(row)) ? turnOf(row) : Number.MAX_VALUE);
    const headings = new Set(rows.toSorted((a, b) => order(b) - order(a)).map(heading));
    /** @param {string} title */
    const group = (title) => {
      /** @param {Row} row */
      const isOthers = (row) => Number(!sidesOf(row).includes(view.seat));
      const own = rows
        .filter((row) => heading(row) === title)
        .sort((a, b) => isOthers(a) - isOthers(b));
      return card(
        title,
        h(
          "div.fixtures",
          own.map((row) => fixture(view, row)),
        ),
      );
    };
    return rows.length
      ? [[...headings].map(group), more]
      : card("Battles", h("p", "None has been arranged or fought yet."));
  });
  return tab;
}
