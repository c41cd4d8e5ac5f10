// Battles as a list of fixtures: who met, the score, and how it stands.

import { button, h } from "../core/dom.js";
import { pageOfPiece } from "../core/things.js";
import { capital, listed, nameOf } from "../core/words.js";
import { turnName } from "./past.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} day */
export const dayOf = (day) => DAY.format(new Date(day));

/** @param {Row} row */
export const turnOf = (row) => row.turn ?? row.round;

/**
 * @param {Row} row
 * @returns {string[]}
 */
export const sidesOf = (row) => row.sides ?? Object.keys(row.points ?? {});

/**
 * @param {Row} row
 * @returns {string[]}
 */
export const winnersOf = (row) =>
  row.winners ?? (row.winner && row.winner !== "nobody" ? [row.winner] : []);

/** @param {Row} row */
export const statusOf = (row) => row.status ?? (row.winner ? "played" : "to be played");

/**
 * How it went, for one of its sides or for anybody.
 * @param {View} view
 * @param {Row} row
 * @param {string} [side]
 */
export function outcome(view, row, side) {
  const winners = winnersOf(row);
  if (!["played", "forfeited"].includes(statusOf(row))) return statusOf(row);
  const how = statusOf(row) === "forfeited" ? " by forfeit" : "";
  if (!winners.length) return "drawn";
  if (side) return (winners.includes(side) ? "won" : "lost") + how;
  return `won by ${listed(winners.map((each) => nameOf(view, each)))}${how}`;
}

/** @param {Row} row @param {string[]} sides */
const score = (row, sides) =>
  sides.length > 1 && sides.some((side) => row.points?.[side])
    ? sides.map((side) => row.points[side] ?? 0).join("–")
    : "";

/**
 * Given a side, it is told from there: its rivals, and its own score first.
 * @param {View} view
 * @param {Row} row
 * @param {string} [side]
 */
export function fixture(view, row, side) {
  const rivals = sidesOf(row).filter((each) => each !== side);
  const names = rivals.map((each) => nameOf(view, each));
  const [mine, all] = [`v ${listed(names)}`, sidesOf(row).map((each) => nameOf(view, each))];
  const hasOwnName = !all.some((name) => row.name.toLowerCase().includes(name.toLowerCase()));
  const who = !names.length ? "" : side ? mine : names.join(" v ");
  const title = (hasOwnName && !/^Battle \d+$/.test(row.name) ? row.name : who) || row.name;
  const how = outcome(view, row, side);
  const about = [
    side && turnName(view, turnOf(row)),
    title !== who && who,
    !side && capital(how),
    row.day && statusOf(row) !== "played" && dayOf(row.day),
    row.stake && `for ${row.stake}`,
    row.friendly && "a friendly",
  ];
  const mark = { won: "published", lost: "assumed" }[how.split(" ")[0]];
  return h(
    "a.fixture",
    { href: pageOfPiece(view, row.id), "data-key": row.id },
    h("span", h("span.title", title), h("small", about.filter(Boolean).join(" · "))),
    h("b", score(row, side ? [side, ...rivals] : rivals)),
    side && h("span.stamp", { class: mark }, how),
  );
}

/** The latest battles of one seat or of all, with a button for more. */
export class Fixtures {
  /** @param {Game} game @param {number} page @param {() => void} redraw */
  constructor(game, page, redraw) {
    this.game = game;
    this.page = page;
    this.most = page;
    this.redraw = redraw;
  }

  /** @param {{ whose?: string, turn?: string }} query */
  async load(query) {
    const found = await this.game.client.get("page", "/battles", { ...query, most: this.most });
    const more = () => {
      this.most += this.page;
      this.redraw();
    };
    const label = `Show more (${found.earlier} left)`;
    const next = found.earlier > 0 && h("p", button(label, more, { "data-key": "more battles" }));
    return { rows: found.rows, more: next };
  }
}
