// A campaign at a glance, now or at the start of any turn.

import { card, fill, folded, h, labelled, refill, select, warning } from "../core/dom.js";
import { here, mark } from "../core/place.js";
import { why } from "../core/why.js";
import { isClub, nameOf, pieceOf, words } from "../core/words.js";
import { rosterFile } from "../forms/books.js";
import { Prompts } from "../forms/prompts.js";
import { chart } from "./chart.js";
import { clubSheets } from "./club-sheets.js";
import { news } from "./news.js";
import { sheet } from "./sheets.js";

const MOST_CHARTED = 4;
const MOST_PRINT_LINKS = 4;

/**
 * The resources to put first: those that the ruleset names, or else the busiest.
 * @param {Game} game
 */
function headline(game, holder, counts, ledger) {
  const moves = (name) =>
    ledger.filter((row) => row.holder === holder && row.resource === name).length;
  const names = game.headline.length
    ? game.headline
    : Object.keys(counts).sort((a, b) => moves(b) - moves(a));
  return Object.keys(counts).some((name) => names.includes(name))
    ? names.slice(0, MOST_CHARTED)
    : [];
}

/** @param {Game} game @param {View} view @param {Record<string, Row[]>} sheets */
function stores(game, view, { ledger, baggage = [] }, turn) {
  const holders = Object.entries(view.counts).filter(
    ([id]) =>
      !pieceOf(view, id)?.holder &&
      !["unit", "leader"].includes(pieceOf(view, id)?.group ?? "") &&
      (id === view.seat || !isClub(view)),
  );
  return holders.map(([holder, counts]) => {
    const first = headline(game, holder, counts, ledger);
    const inBaggage = (name) => baggage.some((row) => row.id === name);
    const rest = Object.keys(counts).filter(
      (name) => counts[name] && !first.includes(name) && !inBaggage(name),
    );
    const tile = (name) => {
      const face = [h("b", counts[name] ?? 0), " ", h("span", words(name))];
      const node =
        name in counts
          ? why(game, `${holder}.${name}`, face, { turn, name: words(name) })
          : h("div", face);
      node.className = `tile ${counts[name] ? "" : "out"}`;
      return node;
    };
    const tiles = [...first, ...rest].map(tile);
    const name = nameOf(view, holder);
    return {
      tiles: tiles.length > 0 && h("section", h("h2", name), h("div.tiles", tiles)),
      chart:
        first.length > 0 &&
        view.turn > 0 &&
        card(`${name}, by turn`, chart(ledger, holder, first, view.turn)),
    };
  });
}

/**
 * Those that are being played, or once the campaign is over, all that can be watched.
 * @param {View} view
 */
function battleLinks(view) {
  const link = ({ id, name }) =>
    h(
      view.over ? "a.button" : "a.button.primary",
      { href: `/games/${id}?seat=${view.seat}` },
      view.over ? `▶ ${name}` : `Go to the table: ${name}`,
    );
  const battles = view.battles.filter((battle) => view.over || !battle.reported);
  return battles.length > 0 && h("p.offers", battles.map(link));
}

/**
 * Until a battle is ready, a die or a choice may still change who goes to it.
 * @param {View} view @param {Piece} battle
 */
function isReady(view, battle) {
  const marks = Object.keys(battle.marks ?? {});
  const isAskedFor = view.prompts
    .flatMap((prompt) => prompt.offers)
    .filter((form) => form.type === "report")
    .map((form) => form.fields.find((field) => field.name === "battle")?.default)
    .some((id) => (id ?? battle.id) === battle.id);
  return isAskedFor || marks.some((name) => name === "_present" || name.startsWith("briefing."));
}

/** @param {Game} game @param {View} view */
function paper(game, view) {
  const seesAll = view.seat === "umpire" || !isClub(view);
  const awaited = view.pieces
    .filter((piece) => piece.group === "battle")
    .filter((piece) => !piece.marks?._reported && isReady(view, piece))
    .filter((piece) => seesAll || piece.marks?._seats?.includes(view.seat));
  const link = (path, query, label) =>
    h("a", { href: game.client.url("site", path, query), target: "_blank" }, label);
  const sheets = (view.seat === "spectator" ? [] : awaited).map((piece) =>
    link("/battle-sheets", { battle: piece.id }, `Print sheets for ${piece.name}`),
  );
  return h(
    "p.row",
    link("/roster", {}, "Print the roster"),
    sheets.length > MOST_PRINT_LINKS
      ? folded("Print battle sheets", () => h("p.row", sheets))
      : sheets,
    link("/saved", {}, "Save the replay"),
  );
}

/** @param {Game} game */
export function overview(game) {
  const [top, side, below] = [h("div"), h("div.stack"), h("div.stack.sheets")];
  const [foot, lately] = [h("div.stack.sheets"), news(game)];
  const acting = h("div.stack", new Prompts(game).node, rosterFile(game));
  const unfolded = new Set();
  let asked = 0;

  async function render() {
    const turn = here().turn;
    const mine = ++asked;
    const [view, sheets] = await Promise.all([
      turn ? game.client.get("api", "", { turn }) : game.view,
      game.client.get("page", "/sheets", { turn }),
    ]);
    if (mine !== asked) return;
    const turns = Array.from({ length: game.view.turn }, (_, i) => [
      i + 1,
      `The start of turn ${i + 1}`,
    ]);
    const go = (value) => {
      mark(value ? { turn: value } : {});
      show();
    };
    const held = stores(game, view, sheets, turn);
    const dateline = h(
      "div.dateline",
      labelled(
        "As it stood",
        select([["", `Now, in turn ${game.view.turn}`], ...turns], turn, go, {
          "data-key": "turn",
        }),
      ),
      !turn && paper(game, view),
    );
    const tiles = h(
      "div.glance",
      held.map((each) => each.tiles),
    );
    // In a club, what waits for a player must be at the top of a phone's screen.
    const club = isClub(view);
    const home = club ? foot : acting;
    if (lately.parentNode !== home) home.append(lately);
    refill(
      top,
      (turn || !club) && dateline,
      view.alerts.length > 0 &&
        h(
          "ul.alerts",
          { "aria-label": "Warnings" },
          view.alerts.map((text) => h("li", text)),
        ),
      !club && tiles,
      !turn && battleLinks(view),
    );
    acting.hidden = Boolean(turn);
    if (club) {
      const { first, rest } = clubSheets(game, view, sheets, { turn, unfolded });
      refill(side, first);
      refill(below, held.some((each) => each.tiles) && tiles, rest, !turn && dateline);
      return;
    }
    const listing = (name) =>
      sheets[name]?.length > 0 && card(words(name), sheet(game, view, name, sheets[name], turn));
    const placed = ["ledger", "hands", "baggage", "standings"];
    if (!sheets.seats?.some((row) => row.team || row.status !== "playing")) placed.push("seats");
    const rest = Object.keys(sheets).filter((name) => !placed.includes(name));
    refill(
      side,
      listing("hands"),
      held.map((each) => each.chart),
      listing("baggage"),
    );
    refill(below, ["standings", ...rest].map(listing));
  }

  const show = () => render().catch((error) => fill(side, warning(error.message)));
  game.watch(show);
  return { node: h("div.overview", top, h("div.columns", acting, side), below, foot), show };
}
