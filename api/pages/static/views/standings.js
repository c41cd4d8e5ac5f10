// The table of a campaign, by force and by team, and who holds what.

import { card, h } from "../core/dom.js";
import { thing } from "../core/things.js";
import { why } from "../core/why.js";
import { capital, labelOf, pieceOf, shown } from "../core/words.js";
import { Actions } from "../forms/actions.js";
import { datedScreen } from "./past.js";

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
function leagueTable(game, view, name, rows, { explained, seats = [], turn }) {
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

/** @param {View} view @param {Row} row @param {Actions} actions */
function holding(view, row, actions) {
  const piece = pieceOf(view, row.id);
  return h(
    "li.holding",
    h("h3", piece?.group === "holding" ? capital(row.name) : thing(view, row.id)),
    h("p", row.side ? ["Held by ", thing(view, row.side)] : "Held by nobody"),
    row.about && h("p.quiet", row.about),
    row.at_stake_in && h("p.quiet", `At stake in ${row.at_stake_in}`),
    piece && actions.for(piece, view),
  );
}

/** @param {Game} game */
export function standings(game) {
  /** @type {Map<string, Actions>} */
  const actions = new Map();
  /** @param {string} id */
  const actionsOn = (id) => {
    if (!actions.has(id)) actions.set(id, new Actions(game));
    return /** @type {Actions} */ (actions.get(id));
  };
  return datedScreen(game, async (view, { turn }) => {
    const { sheets, explained } = await game.client.get("page", "/standings", { turn });
    const { standings: forces = [], teams = [], holdings = [], seats } = sheets;
    const held = holdings.map((row) => holding(view, row, actionsOn(row.id)));
    return [
      forces.length
        ? leagueTable(game, view, "Standings", forces, { explained, seats, turn })
        : card("Standings", h("p", "Nobody has joined yet.")),
      teams.length > 0 && leagueTable(game, view, "Teams", teams, { explained, turn }),
      held.length > 0 && card("Holdings", h("ul.warriors", held)),
    ];
  });
}
