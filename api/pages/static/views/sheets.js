// A sheet as a table, in which each value leads to the records behind it.

import { h } from "../core/dom.js";
import { pageOf, pageOfPiece } from "../core/things.js";
import { why } from "../core/why.js";
import { capital, labelOf, pieceOf, shown, words } from "../core/words.js";

const UNSEEN = ["id", "label"];
const MOST_ON_A_PHONE = 5;
const LONGEST_VALUE = 24;

/** @param {string} name @param {string[]} columns Their headings. @param {unknown[][]} rows */
export function table(name, columns, rows, hasProse = false) {
  const head = columns.map((column) => h("th", { scope: "col" }, words(column)));
  const isWide = hasProse || columns.length > MOST_ON_A_PHONE;
  const row = (cells) =>
    h(
      "tr",
      cells.map((cell, i) => h("td", { "data-column": words(columns[i]) }, cell)),
    );
  const node = h(
    isWide ? "table.sheet.wide" : "table.sheet",
    { "aria-label": name },
    h("thead", h("tr", head)),
    h("tbody", rows.map(row)),
  );
  // The keyboard must be able to reach whatever scrolls.
  return h("div.sideways", { tabindex: 0 }, node);
}

/**
 * The name by which the server knows one cell's value, or else the thing that it is about.
 * @param {View} view
 */
function valueName(view, row, column) {
  // A row with no id is about a piece that it names, or else about its side.
  const named = (each) => each.side === row.side && Object.values(row).includes(each.name);
  const piece = row.id ? pieceOf(view, row.id) : view.pieces.find(named);
  const id = row.id ?? piece?.id ?? row.side;
  const names = Object.keys({ ...piece?.marks, ...view.counts[id] });
  if (names.includes(column)) return `${id}.${column}`;
  if (column !== "name" && typeof row[column] !== "number") return undefined;
  if (piece) return piece.id;
  const holders = Object.keys(view.counts).filter((holder) => row.id in view.counts[holder]);
  const holder = holders.find((each) => Object.values(row).includes(each)) ?? holders[0];
  return holder && `${holder}.${row.id}`;
}

/**
 * A name leads to its thing's page, and a side to its force's.
 * @param {View} view
 * @param {Row} row
 * @param {string} column
 */
function pageFor(view, row, column) {
  if (column === "name") return row.id ? pageOfPiece(view, row.id) : pageOf(view, row.side);
  return column === "side" && pageOf(view, row.side);
}

/**
 * @param {Shown} game
 * @param {View} view
 * @param {string} name
 * @param {Row[]} rows
 * @param {string} [turn]
 */
export function sheet(game, view, name, rows, turn) {
  const all = [...new Set(rows.flatMap(Object.keys))].filter((column) => !UNSEEN.includes(column));
  const adds = (row, column) =>
    shown(view, row[column]) && (column === "name" || shown(view, row[column]) !== row.name);
  const columns = all.filter((column) => rows.some((row) => adds(row, column)));
  const cell = (row, column) => {
    const text = column === "name" ? capital(String(row.name ?? "")) : shown(view, row[column]);
    const page = !game.saved && pageFor(view, row, column);
    if (page) return h("a", { href: page }, text);
    const isRemark = column !== "name" && text.length > LONGEST_VALUE;
    const value = text && !isRemark && valueName(view, row, column);
    return value && !game.saved
      ? why(game, value, text, { turn, name: capital(String(row.name ?? labelOf(view, column))) })
      : text;
  };
  return table(
    labelOf(view, name),
    columns.map((column) => labelOf(view, column)),
    rows.map((row) => columns.map((column) => cell(row, column))),
    columns.includes("text"),
  );
}
