// One force's page: its warriors as cards, its stores, its battles, and whatever else it has.

import { card, h, labelled, select } from "../core/dom.js";
import { linkTo } from "../core/place.js";
import { pageOf, pageOfPiece } from "../core/things.js";
import {
  capital,
  isWarrior,
  labelOf,
  nameOf,
  ordinalEnding,
  playersOf,
  shown,
} from "../core/words.js";
import { Actions } from "../forms/actions.js";
import { rosterFile } from "../forms/bringing-roster.js";
import { albumOn } from "./album.js";
import { inUse, isGone, joined, warriorCard } from "./cards.js";
import { chart } from "./chart.js";
import { Fixtures, fixture } from "./fixtures.js";
import { keptFold } from "./folds.js";
import { datedScreen } from "./past.js";
import { paper } from "./printing.js";
import { sheet } from "./sheets.js";
import { stores } from "./stores.js";

const BATTLES_AT_FIRST = 6;
const IN_THE_SUMMARY = ["side", "name", "team", "status", "rank", "played", "won", "drawn", "lost"];
const PLACED = ["leaders", "roster", "standings", "seats", "baggage"];

/**
 * Its place, its record, its team, and whether it is playing.
 * @param {View} view
 * @param {Row} [standing]
 * @param {Row} [seat]
 */
export function summary(view, standing = {}, seat = {}) {
  const record = ["won", "drawn", "lost"].filter((column) => standing[column] > 0);
  return [
    standing.rank &&
      record.length > 0 &&
      h("span.rank", standing.rank, ordinalEnding(standing.rank)),
    record.length > 0 && h("span", record.map((c) => `${standing[c]} ${c}`).join(", ")),
    seat.team && h("span", `${labelOf(view, "team")}: ${shown(view, seat.team)}`),
    seat.status && seat.status !== "playing" && h("span.stamp.assumed", seat.status),
  ];
}

/**
 * Its own fields, and whatever else the standings know of it, such as a rating.
 * @param {View} view
 * @param {Row} row
 */
function figures(view, row) {
  const counts = view.counts[row.side] ?? {};
  const more = Object.entries(row)
    .filter(([column]) => !IN_THE_SUMMARY.includes(column) && !(column in counts))
    .filter(([, value]) => value === 0 || (value && value.length !== 0));
  const text = more.map(([column, value]) =>
    value === true ? labelOf(view, column) : `${labelOf(view, column)} ${shown(view, value)}`,
  );
  return more.length > 0 && h("p.quiet", text.join(" · "));
}

/** @param {View} view @param {string} id @param {Row[]} rows */
function warriors(view, id, rows) {
  const [columns, living] = [inUse(rows), rows.filter((row) => !isGone(row))];
  const left = view.removed.filter((p) => p.side === id && isWarrior(p));
  const gone = new Map([...rows.filter(isGone), ...left].map((each) => [each.id, each.name]));
  const link = ([each, name]) => h("li", h("a", { href: pageOfPiece(view, each) }, capital(name)));
  const isOwn = [id, "umpire"].includes(view.seat);
  return card(
    "Warriors",
    living.length
      ? h(
          "ul.warriors",
          living.map((row) => warriorCard(view, row, columns)),
        )
      : h("p", isOwn ? "There are none yet." : "There are none that you can see."),
    gone.size > 0 && [h("h3", "Fallen or gone"), h("ul.names", [...gone].map(link))],
  );
}

/** @param {View} view @param {string} id */
function otherForces(view, id) {
  const seats = playersOf(view);
  const go = (seat) => location.assign(pageOf(view, seat) ?? "");
  const options = seats.map((each) => [each.id, each.name]);
  return seats.length > 1 && labelled("Another force", select(options, id, go));
}

/** @param {Game} game */
export function force(game) {
  const [actions, bringing] = [new Actions(game), rosterFile(game)];
  const fixtures = new Fixtures(game, BATTLES_AT_FIRST, () => tab.show?.());
  const tab = datedScreen(game, async (view, { id = view.seat, turn }) => {
    const [{ sheets, balances }, battles, album] = await Promise.all([
      game.client.get("page", "/force", { whose: id, turn }),
      fixtures.load({ whose: id, turn }),
      !turn && albumOn(game, id),
    ]);
    const { leaders = [], roster = [], baggage = [], standings = [], seats = [] } = sheets;
    const table = (name) => sheet(game, view, name, sheets[name].map(withoutSide), turn);
    const held = [
      baggage.length > 0 && keptFold("baggage", "All that it carries", () => table("baggage")),
      Object.keys(balances).length > 0 && view.turn > 1 && chart(view, balances),
    ];
    const list = battles.rows.map((row) => fixture(view, row, id));
    return [
      h(
        "section.card.portrait",
        h("h2.name", nameOf(view, id)),
        h("p.row", summary(view, standings[0], seats[0])),
        stores(game, view, id, { turn }),
        figures(view, { ...seats[0], ...standings[0] }),
        actions.for({ id }, view),
        !turn && bringing(id),
      ),
      warriors(view, id, joined([...leaders, ...roster])),
      h(
        "div.columns",
        held.some(Boolean) && card("Its stores", held),
        list.length > 0 && card("Battles", h("div.fixtures", list), battles.more),
        Object.keys(sheets)
          .filter((name) => !PLACED.includes(name))
          .map((name) => card(labelOf(view, name), table(name))),
      ),
      album,
      h(
        "div.dateline",
        otherForces(view, id),
        h(
          "p.offers",
          h("a.button", { href: linkTo({ tab: "forces" }) }, "All forces"),
          !turn && id === view.seat && paper(game, "/roster", {}, "Print the roster"),
        ),
      ),
    ];
  });
  return tab;
}

/** @param {Row} row */
const withoutSide = ({ side, ...row }) => row;
