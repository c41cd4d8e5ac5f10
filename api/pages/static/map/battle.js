// A battle's table: its replay, and at the latest moment, play.

import {
  alertList,
  button,
  debounced,
  fill,
  folded,
  h,
  labelled,
  select,
  warning,
} from "../core/dom.js";
import { here, linkTo, mark } from "../core/place.js";
import { lastVisit } from "../core/reading.js";
import { why } from "../core/why.js";
import { playersOf, plural } from "../core/words.js";
import { Prompts } from "../forms/prompts.js";
import { powers } from "../umpire/powers.js";
import { verdictStamp } from "../views/luck.js";
import { reportOf } from "../views/summary.js";
import { Drafting } from "./drafting.js";
import { latest } from "./latest.js";
import { orders } from "./orders.js";
import { Replay } from "./replay.js";

/** @param {Game} game */
export async function battle(game) {
  let since = lastVisit(game) ?? Infinity;
  const { client } = game;
  let side = here().side;
  let isSummaryWanted = false;
  const summary = () =>
    game.view.over || isSummaryWanted ? client.get("api", "/summary", { side }) : undefined;
  let [loaded, summed] = await Promise.all([client.get("page", "/replay", { side }), summary()]);
  let wasPublic = game.view.seed;
  const drafting = new Drafting();
  const [notice, alerts, sides, stamp] = [h("div"), h("div"), h("div"), h("span")];
  const lately = h("section.card.latest", {
    "aria-label": "What has just happened",
    "aria-live": "polite",
  });
  // Whoever opens a closed game has come for its replay.
  if (!game.view.closed) fill(lately, latest(game, loaded.frames));

  // Safari allows only a few changes of address a second.
  const note = debounced(() => {
    const at = !replay.isLatest && { at: replay.at };
    if (!node.hidden) mark({ tab: "table", ...at, ...(side && { side }) });
  }, 300);
  const moved = () => {
    note();
    tell();
  };
  const replay = new Replay(game, loaded.frames, {
    tapped: (at, pieces) => replay.isLatest && drafting.tapped(at, pieces),
    about: (piece) => why(game, piece.id, "Its history", { name: piece.name }),
    orders: (piece) => orders(game, drafting, piece),
    abridge: (piece) => client.get("api", "/brief", { piece, side }),
    // It names no seat and no side, so each reader's own link to the game says what they see.
    href: (at) => `${game.site}/games/${game.view.id}${linkTo({ tab: "table", at })}`,
    moved,
  });
  const soFar = button("Sum up the battle so far", () => {
    isSummaryWanted = true;
    load(false);
  });
  const sumUp = () => {
    replay.sumUp(summed, reportOf(game, { side }));
    soFar.hidden = Boolean(summed);
    // In play, it must not come between the table and the form.
    if (game.view.over) replay.particulars.after(replay.summary);
    else replay.charts.before(replay.summary);
    replay.summary.classList.toggle("first", game.view.over);
  };
  drafting.onoffered = () => replay.pickAgain();
  drafting.attach(replay.map);
  const prompts = new Prompts(game, drafting);

  function tell() {
    // What an amendment sent again was seen when it first came, and its own words are no event.
    /** @param {Frame} frame */
    const isUnseen = (frame) => (frame.redoes ?? frame.seq) > since && !frame.goes_back;
    const frames = since < Infinity ? replay.reel.frames.filter(isUnseen) : [];
    const unseen = new Set(frames.map((frame) => frame.seq)).size;
    const catchUp = () => {
      replay.show(replay.reel.frames.indexOf(frames[0]) - 1);
      since = Infinity;
      replay.play();
    };
    fill(alerts, alertList(game.view.alerts));
    fill(
      notice,
      unseen > 0 &&
        button(`Watch what happened since your last visit (${plural(unseen, "record")})`, catchUp),
      !replay.isLatest &&
        !game.view.over &&
        button("Back to the present", () => replay.seek(Infinity)),
    );
  }

  let loading = Promise.resolve();
  function load(whole) {
    loading = loading.then(async () => {
      try {
        const after = whole || wasPublic !== game.view.seed ? -1 : loaded.seq;
        wasPublic = game.view.seed;
        loaded = await client.get("page", "/replay", { side, after });
        // Once an order is given, its result takes the place of the piece's particulars.
        if (!loaded.whole && loaded.frames.some((each) => each.by?.includes(game.view.seat)))
          replay.pick();
        replay.load(loaded.frames, loaded.whole);
        if (loaded.frames.length) fill(lately, latest(game, replay.reel.frames));
        tell();
        summed = await summary();
        sumUp();
      } catch (error) {
        fill(notice, warning(error.message));
      }
    });
  }

  function frame() {
    const { view } = game;
    const seats = playersOf(view).map((seat) => [seat.id, `What ${seat.name} saw`]);
    const pick = (value) => {
      side = value || undefined;
      note();
      load(true);
    };
    fill(
      sides,
      (view.seed || game.isUmpire) &&
        labelled(
          "Show",
          select([["", "Everything"], ...seats, ["spectator", "What all could see"]], side, pick),
        ),
    );
    if (view.closed)
      client.get("api", "/verify").then(
        (verdict) => fill(stamp, h("a", { href: linkTo({ tab: "dice" }) }, verdictStamp(verdict))),
        () => {},
      );
  }

  game.addEventListener("change", () => load(false));
  game.watch(frame);
  const link = (path, label) => h("a", { href: client.url("site", path), target: "_blank" }, label);
  const node = h(
    "div.battle",
    { class: !game.view.over && game.view.seat !== "spectator" && "in-play" },
    h("div.field-of-play", replay.table, replay.timeline, replay.sharing),
    h(
      "div.stack",
      replay.particulars,
      notice,
      lately,
      prompts.node,
      alerts,
      replay.story.node,
      soFar,
      replay.charts,
      game.isUmpire &&
        h(
          "section.card",
          folded("The umpire's hand", () => powers(game, drafting)),
        ),
      replay.forces,
      h(
        "section.card",
        h("h2", "About"),
        h("p", game.view.about),
        sides,
        h(
          "p.row",
          stamp,
          link("/saved", "Save the replay"),
          game.view.seat !== "spectator" && link("/battle-sheets", "Print the forces"),
        ),
      ),
    ),
  );

  sumUp();

  function show() {
    const { at } = here();
    if (at) replay.show(replay.reel.find(at));
    // A tab opens at its top, where a finished battle's summary would hide the moment.
    if (at && game.view.over) setTimeout(() => replay.reveal());
    replay.story.mark();
    tell();
  }

  return { node, show };
}
