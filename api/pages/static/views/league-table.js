// Rows of the standings, as a league's table.

import { card, h } from "../core/dom.js";
import { thing } from "../core/things.js";
import { why } from "../core/why.js";
import { capital, labelOf, shown } from "../core/words.js";

const SHORT = { played: "P", won: "W", drawn: "D", lost: "L" };
const NOT_FIGURES = ["rank", "name", "side", "team"];

/**
 * Each figure that the server can explain leads to the battles behind it.
 * @param {Game} game
 * @param {View} view
 * @param {string} name
 * @param {Row[]} rows
 * @param {{ explained: string[], seats?: Row[], turn?: string }} how
 */
export function leagueTable(game, view, name, rows, { explained, seats = [], turn }) {
  // A column that is secret but for one's own row compares nothing, and is on that force's page.
  const isKnown = (column) =>
    rows.filter((row) => row[column] != null).length >= Math.min(2, rows.length);
  const columns = Object.keys(rows[0]).filter((c) => !NOT_FIGURES.includes(c) && isKnown(c));
  /** @param {string} column */
  const title = (column) =>
    Object.hasOwn(SHORT, column) && !Object.hasOwn(view.labels, column)
      ? h("abbr", { title: labelOf(view, column) }, SHORT[column])
      : labelOf(view, column);
  /** @param {Row} row @param {string} column */
  const figure = (row, column) => {
    const [text, about] = [shown(view, row[column]), `${row.name}: ${labelOf(view, column)}`];
    return text && explained.includes(column)
      ? why(game, `${row.side ?? row.team}.${column}`, text, { turn, name: about })
      : text;
  };
  /** @param {Row} row */
  const line = (row) => {
    const { status = "playing", team } = seats.find((each) => each.side === row.side) ?? {};
    return h(
      "tr",
      { class: row.side === view.seat && "own" },
      h("td.place", { "data-column": "Rank" }, row.rank),
      h(
        "th",
        { scope: "row", "data-column": "Name" },
        row.side ? thing(view, row.side, capital(row.name)) : row.name,
        status !== "playing" && [" ", h("span.stamp", status)],
        team && h("small", team),
      ),
      columns.map((c) => h("td", { "data-column": labelOf(view, c) }, figure(row, c))),
    );
  };
  const head = [h("abbr", { title: "Rank" }, "#"), "Name", ...columns.map(title)];
  const table = h(
    "table.sheet.league",
    { "aria-label": name },
    h(
      "thead",
      h(
        "tr",
        head.map((each) => h("th", { scope: "col" }, each)),
      ),
    ),
    h("tbody", rows.map(line)),
  );
  return card(name, h("div.sideways", { tabindex: 0 }, table));
}
