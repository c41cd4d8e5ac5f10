// The page of one of a campaign's battles: its sides, its result, and what came of it.

import { button, card, h } from "../core/dom.js";
import { linkTo } from "../core/place.js";
import { thing } from "../core/things.js";
import { capital, labelOf, pieceOf, shown } from "../core/words.js";
import { Actions } from "../forms/actions.js";
import { albumOn } from "./album.js";
import { timeline } from "./career.js";
import { dayOf, outcome, sidesOf, turnOf, winnersOf } from "./fixtures.js";
import { datedScreen, turnName } from "./past.js";
import { printedSheets } from "./printing.js";

const IN_THE_HEAD = [
  "id",
  "name",
  "turn",
  "round",
  "sides",
  "status",
  "winner",
  "winners",
  "points",
];
const DAYS = { day: "Arranged for", played_on: "Played on" };

/** @param {View} view @param {Row} row */
const scoreboard = (view, row) =>
  h(
    "ul.scoreboard",
    sidesOf(row).map((side) =>
      h(
        "li",
        { class: winnersOf(row).includes(side) && "won" },
        thing(view, side),
        side in (row.points ?? {}) && h("b", row.points[side]),
      ),
    ),
  );

/** @param {View} view @param {Row} row */
function facts(view, row) {
  /** @param {string} column */
  const item = (column) => {
    const [label, value] = [DAYS[column] ?? labelOf(view, column), row[column]];
    const text = column in DAYS ? dayOf(value) : capital(shown(view, value));
    return h("div", h("dt", label), h("dd", text));
  };
  // The buttons say where it is played.
  const given = Object.keys(row).filter(
    (c) => row[c] && c !== "played" && !IN_THE_HEAD.includes(c),
  );
  return given.length > 0 && h("dl.facts", given.map(item));
}

/** @param {View} view @param {string} id */
function onTheTable(view, id) {
  const own = view.battles.find((each) => each.piece === id);
  const label = own?.reported ? "▶ Watch the replay" : "Go to the table";
  return own && h("a.button.primary", { href: `/games/${own.id}?seat=${view.seat}` }, label);
}

/**
 * One that was played here is mended in its own game.
 * @param {Game} game
 * @param {Piece} piece
 * @param {Chapter[]} chapters
 */
function mending(game, piece, chapters) {
  const { view } = game;
  const seq = chapters.findLast((each) => each.is_result)?.seq;
  if (!game.isUmpire || view.archived || !seq) return null;
  const mend = async () => {
    const { amend } = await import("../umpire/going-back.js");
    amend(game, { seq, heading: piece.name, is_result: true });
  };
  return !view.battles.some((each) => each.piece === piece.id) && button("Mend the result", mend);
}

/**
 * Its moments lead to its own game, if it was played here.
 * @param {Game} game
 * @param {string} battle
 */
async function brief(game, battle) {
  const [summary, { byTurn, inBrief, reportOf }] = await Promise.all([
    game.client.get("api", "/summary", { battle }),
    import("./summary.js"),
  ]);
  const href = (at) => `/games/${summary.id}?seat=${game.view.seat}${linkTo({ tab: "table", at })}`;
  const moments = { href, go: (at) => location.assign(href(at)) };
  // A battle's turns are its own, whatever the campaign calls its turns.
  const view = { ...game.view, labels: {} };
  const charts = byTurn(view, summary, moments);
  // A bye or a forfeit is reported too, but has no sides.
  const wasFought = summary.status !== "unfinished" && summary.sides.length > 0;
  return (
    wasFought &&
    h(
      "div.columns",
      card("The battle in brief", inBrief(view, summary, moments, reportOf(game, { battle }))),
      charts && card("Turn by turn", charts),
    )
  );
}

/** @param {Game} game */
export function battle(game) {
  const actions = new Actions(game);
  return datedScreen(game, async (view, { id, turn }) => {
    const isBattle = view.pieces.some((piece) => piece.id === id && piece.group === "battle");
    const [{ rows, chapters }, album, summary] = await Promise.all([
      game.client.get("page", "/career", { of: id, turn }),
      !turn && !pieceOf(view, id)?.marks?._bye && albumOn(game, id),
      !turn && isBattle && brief(game, id),
    ]);
    const piece = pieceOf(view, id);
    if (!piece) return null;
    const [row = { id, name: piece.name }] = rows;
    const parts = h(
      "div.columns",
      h(
        "section.card.portrait",
        h("p.above", turnName(view, turnOf(row))),
        h("h2.name", capital(row.name)),
        scoreboard(view, row),
        h("p", h("strong", `${capital(outcome(view, row))}.`)),
        facts(view, row),
        h(
          "p.offers",
          onTheTable(view, id),
          !turn && [printedSheets(game, piece), mending(game, piece, chapters)],
        ),
        actions.for(piece, view),
      ),
      card("What happened", timeline(game, chapters)),
    );
    return [summary, parts, album];
  });
}
