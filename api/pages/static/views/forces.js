// Every force at a glance, and any whole sheet.

import { card, h, labelled, select } from "../core/dom.js";
import { here, linkTo } from "../core/place.js";
import { pageOf } from "../core/things.js";
import { isWarrior, labelOf, playersOf, plural } from "../core/words.js";
import { summary } from "./force.js";
import { datedScreen } from "./past.js";
import { csvOf, paper } from "./printing.js";
import { sheet } from "./sheets.js";

/** @param {View} view @param {View["seats"][0]} seat @param {Record<string, Row[]>} sheets */
function forceCard(view, { id, name }, { standings = [], seats = [] }) {
  const figures = view.pieces
    .filter((piece) => piece.side === id && isWarrior(piece))
    .filter((piece) => piece.marks?.fate !== "dead")
    .reduce((sum, piece) => sum + (piece.marks?.figures ?? 1), 0);
  const own = (rows) => rows.find((row) => row.side === id);
  return h(
    "li.warrior",
    h("h3", h("a", { href: pageOf(view, id), "data-key": id }, name)),
    h("p.row", summary(view, own(standings), own(seats))),
    figures > 0 && h("p.quiet", plural(figures, "figure")),
  );
}

/** @param {Game} game @param {View} view @param {Record<string, Row[]>} sheets */
function wholeSheet(game, view, sheets) {
  const { sheet: name, ...place } = here();
  const names = game.sheets.filter((each) => each !== "ledger");
  const options = [["", "Choose one"], ...names.map((each) => [each, labelOf(view, each)])];
  const go = (chosen) => location.assign(linkTo(chosen ? { ...place, sheet: chosen } : place));
  const rows = name && sheets[name];
  const csv = csvOf(view, name, place.turn);
  return card(
    "Everybody together",
    labelled("Sheet", select(options, name, go, { "data-key": "sheet" })),
    rows && (rows.length ? sheet(game, view, name, rows, place.turn) : h("p", "It is empty.")),
    h(
      "p.offers",
      rows && h("a.button", { href: csv, download: `${name}.csv` }, "Save it for a spreadsheet"),
      paper(game, "/roster", {}, "Print the rosters"),
      h("a.button", { href: game.client.url("site", "/saved") }, "Save the replay"),
    ),
  );
}

/** @param {Game} game */
export const forces = (game) =>
  datedScreen(game, async (view, { turn, sheet: chosen = "" }) => {
    const names = `standings,seats,${chosen}`;
    const sheets = await game.client.get("page", "/sheets", { names, turn });
    const seats = playersOf(view).toSorted((a, b) => a.name.localeCompare(b.name));
    const cards = seats.map((seat) => forceCard(view, seat, sheets));
    return [
      card("Forces", cards.length ? h("ul.warriors", cards) : h("p", "Nobody has joined yet.")),
      wholeSheet(game, view, sheets),
    ];
  });
