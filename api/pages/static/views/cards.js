// A warrior as a card, made from whatever columns its sheets have.

import { h } from "../core/dom.js";
import { pageOfPiece } from "../core/things.js";
import { why } from "../core/why.js";
import { capital, labelOf, pieceOf, shown, words } from "../core/words.js";

const IN_THE_HEAD = ["id", "name", "side", "label", "type", "kind", "figures", "size", "fate"];
const LONGEST_STAT = 5;
const LONGEST_HEADING = 16;
const FEWEST_STATS = 3;

/** @param {unknown} value */
const isBlank = (value) => !value || (Array.isArray(value) && !value.length);

/**
 * A hero is in two sheets, each with columns of its own. Leaders come first.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
export function joined(rows) {
  const byId = new Map();
  for (const row of rows) byId.set(row.id, { ...byId.get(row.id), ...row });
  return [...byId.values()];
}

/**
 * The columns in which any of these warriors has something.
 * @param {Row[]} rows
 */
export const inUse = (rows) =>
  new Set(rows.flatMap((row) => Object.keys(row).filter((column) => !isBlank(row[column]))));

/** @param {Row} row */
export const isGone = (row) => row.fate === "dead";

/** @param {View} view @param {Row} row */
export function subtitle(view, row) {
  // What the player's own roster calls a warrior says more than "Unit".
  const own = pieceOf(view, row.id)?.marks?.profile?.type;
  const kind = own ?? row.type ?? (row.kind && labelOf(view, row.kind));
  const isGroup = row.figures !== undefined && (row.figures !== 1 || row.size > 1);
  const number = row.size > row.figures ? `${row.figures} of ${row.size}` : row.figures;
  return [kind !== row.name && kind, isGroup && `${number} figures`].filter(Boolean).join(" · ");
}

/** @param {View} view @param {Row} row */
export function stamps(view, row) {
  const flags = Object.keys(row).filter((column) => row[column] === true);
  const fate = row.fate && row.fate !== "survived" && !flags.includes(row.fate) && row.fate;
  return [
    fate && h("span.stamp.assumed", fate === "unknown" ? "missing" : words(fate)),
    flags.map((column) => h("span.stamp", labelOf(view, column))),
  ];
}

/**
 * Short numbers go in one line, as in a rulebook, and the rest in a list.
 * Given `game`, each value leads to the records behind it.
 * @param {View} view
 * @param {Row} row
 * @param {{ columns: Set<string>, game?: Game, turn?: string }} how
 */
export function particulars(view, row, { columns, game, turn }) {
  const marks = { ...pieceOf(view, row.id)?.marks, ...view.counts[row.id] };
  const entries = Object.entries(row)
    .filter(([column]) => columns.has(column) && !IN_THE_HEAD.includes(column))
    .filter(([, value]) => value === 0 || !(isBlank(value) || value === true))
    .flatMap(([column, value]) =>
      // A sheet has a table of values in one cell, such as a roster file's profile.
      marks[column]?.constructor === Object
        ? ordered(view, marks[column]).map(([name, each]) => ({ name, value: each, column }))
        : [{ name: column, value, column }],
    )
    .filter(({ name, column }) => !(column === "profile" && name === "type"));
  const item = ({ name, value, column }) => {
    const items =
      column === "gear" && typeof value === "string" ? value.split(", ") : [value].flat();
    const [label, text] = [
      labelOf(view, name),
      items.map((each) => capital(shown(view, each))).join(", "),
    ];
    const asked = game && column in marks;
    const face = asked ? why(game, `${row.id}.${column}`, text, { turn, name: label }) : text;
    return h("div", h("dt", label), h("dd", face));
  };
  const isWordy = ({ name }) => labelOf(view, name).length > LONGEST_STAT;
  // A roster file's profile may spell its headings out.
  const isStat = ({ name, value, column }) =>
    labelOf(view, name).length <= (name === column ? LONGEST_STAT : LONGEST_HEADING) &&
    String(value).length <= LONGEST_STAT &&
    /\d/.test(value);
  const stats = entries.filter(isStat).length < FEWEST_STATS ? [] : entries.filter(isStat);
  const facts = entries.filter((each) => !stats.includes(each));
  return [
    stats.length > 0 && h("dl.stats", { class: stats.some(isWordy) && "wordy" }, stats.map(item)),
    facts.length > 0 && h("dl.facts", facts.map(item)),
  ];
}

/**
 * The log sorts a table's keys, so their order comes from the view's labels.
 * @param {View} view
 * @param {Row} table
 */
function ordered(view, table) {
  const names = new Set([...Object.keys(view.labels), ...Object.keys(table)]);
  return [...names].filter((name) => name in table).map((name) => [name, table[name]]);
}

/** @param {View} view @param {Row} row @param {Set<string>} columns */
export const warriorCard = (view, row, columns) =>
  h(
    "li.warrior",
    { class: isGone(row) && "gone" },
    h("h3", h("a", { href: pageOfPiece(view, row.id), "data-key": row.id }, capital(row.name))),
    h("p.quiet.row", subtitle(view, row), stamps(view, row)),
    particulars(view, row, { columns }),
  );
