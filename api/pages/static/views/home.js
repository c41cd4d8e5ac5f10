// A campaign's first screen: what this seat owes, its news, its place and its stores.

import { alertList, card, h, refill } from "../core/dom.js";
import { storyOf } from "../core/lines.js";
import { linkTo } from "../core/place.js";
import { unread } from "../core/reading.js";
import { screen } from "../core/screen.js";
import { pageOf, thing } from "../core/things.js";
import { capital, isClub, isWarrior, listed, nameOf, ordinalEnding } from "../core/words.js";
import { Prompts } from "../forms/prompts.js";
import { fixture, statusOf, turnOf } from "./fixtures.js";
import { leagueTable } from "./league-table.js";
import { news } from "./news.js";
import { due, late } from "./owing.js";
import { stores } from "./stores.js";
import { subscribing } from "./subscribing.js";
import { tasks } from "./tasks.js";

const MOST_TILES = 3;
const MOST_FIGURES = 6;
const MOST_FIXTURES = 6;
// Late battles come before this round's, so more are read than are shown.
const FIXTURES_READ = 20;

/**
 * With no standings, everybody follows one story.
 * @param {Game} game
 */
const isShared = (game) => !game.sheets.includes("standings");

/** @param {Row} standing */
const isYetToPlay = ({ won, drawn, lost, score }) => won === 0 && !drawn && !lost && !score;

/**
 * A newcomer's force is empty, and its forms are on another tab.
 * @param {View} view
 * @param {Row[]} standings
 */
function firstStep(view, standings) {
  const { seat, pieces, prompts } = view;
  const own = standings.find((row) => row.side === seat);
  const mayAdd = prompts.some(
    (each) => each.seat === seat && each.offers.some((form) => form.type === "add-warrior"),
  );
  const hasWarriors = pieces.some((each) => each.side === seat && isWarrior(each));
  if (!own || !isYetToPlay(own) || !mayAdd || hasWarriors) return null;
  const link = h("a.button", { href: pageOf(view, seat) }, "Bring a roster, or type them in");
  return card("You have no warriors yet", h("p.offers", link));
}

/**
 * For a club's umpire. What is late has a card of its own.
 * @param {View} view
 * @param {Row[]} rows
 */
function thisRound(view, rows) {
  const own = rows.filter((row) => turnOf(row) === view.turn && statusOf(row) !== "called off");
  const all = h("a.onward", { href: linkTo({ tab: "battles" }) }, "All the battles");
  const listing = own.slice(0, MOST_FIXTURES).map((row) => fixture(view, row));
  return own.length > 0 && card("This round", listing, all);
}

/**
 * Those that are being played. In a club, a player is led only to his own.
 * @param {View} view
 * @param {Owed[]} owed
 */
function battleLinks(view, owed) {
  const plays = !["umpire", "spectator"].includes(view.seat);
  const battles = view.battles.filter(
    ({ piece, reported }) => !reported && (!plays || owed.some((each) => each.thing === piece)),
  );
  const links = battles.map(({ id, name }) =>
    h("a.button.primary", { href: `/games/${id}?seat=${view.seat}` }, `Go to the table: ${name}`),
  );
  return !view.over && links.length > 0 && h("p.offers", links);
}

/** @param {View} view */
function toTheMap({ prompts, seat }) {
  const own = prompts.filter((each) => each.seat === seat).flatMap((each) => each.offers);
  const label = own.some((form) => form.type === "march")
    ? "Give orders on the map"
    : "See the map";
  return h("p.offers", h("a.button.primary", { href: linkTo({ tab: "map" }) }, label));
}

/**
 * A player's rank and chief stores. Whoever watches one story has every side's.
 * @param {Game} game
 * @param {Answers["/home"]} given
 */
function glance(game, { standings, ranked }) {
  const { view } = game;
  const own = standings.find((row) => row.side === view.seat);
  const seats =
    isShared(game) && !view.holders[view.seat]?.length
      ? view.seats.map(({ id }) => id)
      : [view.seat];
  const most = isShared(game) ? undefined : Math.max(MOST_TILES, game.headline.length);
  const held = seats.map((seat) => {
    const tiles = stores(game, view, seat, { most });
    return tiles && [seat !== view.seat && h("h2", nameOf(view, seat)), tiles];
  });
  const place =
    own &&
    !isYetToPlay(own) &&
    h(
      "a.tile.standing",
      { href: linkTo({ tab: "standings" }) },
      h("b", own.rank, h("sup", ordinalEnding(own.rank))),
      " ",
      h("span", `of ${ranked}`),
    );
  return (place || held.some(Boolean)) && h("div.at-a-glance", place, held);
}

/** @param {Game} game @param {Answers["/home"]} given */
function placing(game, { standings, ranked }) {
  if (!standings.length) return null;
  const rows = standings.map((row) => {
    const figures = Object.entries(row).filter(
      ([column]) => !["rank", "name", "side"].includes(column),
    );
    return {
      rank: row.rank,
      name: row.name,
      side: row.side,
      ...Object.fromEntries(figures.slice(0, MOST_FIGURES)),
    };
  });
  const node = leagueTable(game, game.view, "Standings", rows, { explained: [] });
  const label = ranked > standings.length ? `All ${ranked} forces` : "The standings in full";
  node.append(h("a.onward", { href: linkTo({ tab: "standings" }) }, label));
  return node;
}

/** @param {View} view @param {Row[]} cards */
function hand(view, cards) {
  /** @param {Row} each */
  const one = (each) =>
    h(
      "li",
      h("h3", capital(each.name)),
      each.text && h("p", each.text),
      h(
        "small",
        each.side !== view.seat && `Held by ${listed([nameOf(view, each.side)])}. `,
        each.kept_for && `Kept for ${each.kept_for}.`,
      ),
    );
  return cards.length > 0 && card("Cards in hand", h("ul.held-cards", cards.map(one)));
}

/** @param {Game} game @param {Told[]} entries */
function lately(game, entries) {
  const told = entries.filter((each) => each.story.length);
  /** @param {Told} each */
  const entry = (each) => [
    h("h3", each.heading),
    each.reason && h("p.reason", each.reason),
    storyOf(game, each),
  ];
  const attributes = { tabindex: 0, role: "group", "aria-label": "What happened" };
  return (
    told.length > 0 && card("Lately", h("div.scroll", attributes, told.toReversed().map(entry)))
  );
}

/** @param {Game} game */
export function home(game) {
  const prompts = new Prompts(game);
  const [above, first, second, third] = Array.from({ length: 4 }, () => h("div.stack"));
  const frame = [above, h("div.spread", first, second, third)];
  const openedAt = game.view.last;
  const feeds = subscribing(game);

  async function draw() {
    const umpiresClub = game.isUmpire && isClub(game.view);
    const [given, found, battles] = await Promise.all([
      game.client.get("page", "/home", { after: openedAt }),
      !game.isUmpire && unread(game),
      umpiresClub && game.client.get("page", "/battles", { most: FIXTURES_READ }),
    ]);

    const { view } = game;
    const toPlay = game.isUmpire ? [] : given.owed.filter((each) => each.kind === "battle");
    prompts.showDue(
      toPlay.map(({ thing: battle = "", text }, i) => ({
        battle,
        text: thing(view, battle, text),
        when: due(view, toPlay[i]),
      })),
    );
    prompts.showLate(given.owed.filter((each) => each.is_late));
    refill(prompts.beside, tasks(game));

    // What a move has just done belongs beside the next one. On a later visit, the news comes first.
    const isFresh = given.lately.some((each) => each.seq > openedAt);
    const moves = (isFresh || isShared(game)) && lately(game, given.lately);
    refill(above, glance(game, given));
    refill(
      first,
      game.hasMap && toTheMap(view),
      prompts.node,
      battleLinks(view, given.owed),
      firstStep(view, given.standings),
      alertList(given.alerts),
      isFresh && moves,
      hand(view, given.hand),
    );
    refill(
      second,
      found && news(game, found, () => tab.show?.()),
      game.isUmpire && late(view, given.owed),
      battles && thisRound(view, battles.rows),
      !isFresh && moves,
    );
    const isPlaced = !game.isUmpire || view.over || umpiresClub;
    refill(third, isPlaced && placing(game, given), feeds);
    return frame;
  }

  const node = h("div.overview.stack.home", frame);
  first.append(prompts.node);
  const tab = screen(game, node, draw);
  // The news may have been read on another device, which changes nothing in the game.
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || node.hidden || tab.show?.(),
  );
  return tab;
}
