// A club's sheets: the standings, this round's battles and a seat's own force, and the rest folded.

import { card, folded, h } from "../core/dom.js";
import { words } from "../core/words.js";
import { sheet } from "./sheets.js";

const SETTLED = ["played", "bye", "forfeited", "called off"];
const FORCES = ["leaders", "roster", "baggage"];

/**
 * A battle's row, less what it would say twice.
 * @param {Row} whole
 */
function battleRow(whole) {
  const { sides, winner, winners, played, ...row } = whole;
  const isDraw = winner === "nobody" && row.status === "played";
  const named = row.name.includes(" v ") || sides.length < 2;
  const { id, name, turn, status, ...more } = row;
  const won = isDraw ? "a draw" : winners;
  return { id, name, round: turn, sides: named ? null : sides, status, winner: won, ...more };
}

/**
 * `unfolded` keeps the titles of the folds that are open, from one drawing to the next.
 * @param {Game} game
 * @param {View} view
 * @param {Record<string, Row[]>} sheets
 * @param {{ turn?: string, unfolded: Set<string> }} how
 */
export function clubSheets(game, view, sheets, { turn, unfolded }) {
  const table = (name, rows) => rows.length > 0 && sheet(game, view, name, rows, turn);
  const open = (name, rows = sheets[name] ?? []) =>
    rows.length > 0 && card(words(name), table(name, rows));
  const fold = (name, rows) => {
    if (!rows.length) return null;
    const node = folded(words(name), () => table(name, rows), unfolded.has(name));
    node.addEventListener("toggle", () => unfolded[node.open ? "add" : "delete"](name));
    return node;
  };
  const own = (name) =>
    sheets[name].filter((row) => row.side === view.seat).map(({ side, ...row }) => row);
  const force = FORCES.map((name) => table(`your ${name}`, own(name))).filter(Boolean);
  const isCurrent = (row) =>
    !SETTLED.includes(row.status) || (row.turn === view.turn && row.status !== "called off");
  const ranked = (name) => (sheets[name] ?? []).map(({ rank, ...row }) => ({ rank, ...row }));
  const placed = ["ledger", "standings", "teams", "battles", "holdings"];
  const folds = [
    fold("every battle", sheets.battles.map(battleRow).toReversed()),
    ...Object.entries(sheets).map(([name, rows]) => !placed.includes(name) && fold(name, rows)),
  ].filter(Boolean);
  return {
    first: [open("standings", ranked("standings")), open("teams", ranked("teams"))],
    rest: [
      force.length > 0 && card("Your force", force),
      open("battles", sheets.battles.filter(isCurrent).map(battleRow)),
      open(
        "holdings",
        (sheets.holdings ?? []).map((row) => ({ ...row, side: row.side ?? "nobody" })),
      ),
      folds.length > 0 && h("section.card", h("h2", "The whole club"), folds),
    ],
  };
}
