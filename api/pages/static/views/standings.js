// The table of a campaign, by force and by team, and who holds what.

import { card, h } from "../core/dom.js";
import { thing } from "../core/things.js";
import { capital, pieceOf } from "../core/words.js";
import { Actions } from "../forms/actions.js";
import { leagueTable } from "./league-table.js";
import { datedScreen } from "./past.js";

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

/** @param {View} view @param {Row} row */
function award(view, row) {
  const winners = row.winners.map((seat, i) => [i > 0 && ", ", thing(view, seat)]);
  return h(
    "li.holding",
    h("h3", capital(row.name)),
    h("p", winners.length ? [winners, `, with ${row.best}`] : "Nobody"),
    row.about && h("p.quiet", row.about),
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
    const { standings: forces = [], teams = [], awards = [], holdings = [], seats } = sheets;
    const held = holdings
      .toSorted((a, b) => Number(!a.side) - Number(!b.side))
      .map((row) => holding(view, row, actionsOn(row.id)));
    return h(
      "div.stack.standings-page",
      forces.length
        ? leagueTable(game, view, "Standings", forces, { explained, seats, turn })
        : card("Standings", h("p", "Nobody has joined yet.")),
      teams.length > 0 && leagueTable(game, view, "Teams", teams, { explained, turn }),
      held.length > 0 && card("Holdings", h("ul.warriors", held)),
      awards.length > 0 &&
        card(
          view.over ? "Awards" : "Awards, as things stand",
          h(
            "ul.warriors",
            awards.map((row) => award(view, row)),
          ),
        ),
    );
  });
}
