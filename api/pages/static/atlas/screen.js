// A campaign's Map tab: its replay and, at the latest moment, the turn's orders.

import { alertList, button, fill, h, labelled, refill, select, warning } from "../core/dom.js";
import { here, linkTo, mark } from "../core/place.js";
import { thing } from "../core/things.js";
import { awaited, capital, labelOf, pieceOf, playersOf, toFight } from "../core/words.js";
import { formsOf } from "../forms/actions.js";
import { Offers } from "../forms/offers.js";
import { status } from "../forms/prompts.js";
import { paper } from "../views/printing.js";
import { ArmyOrders } from "./orders.js";
import { MapReplay } from "./replay.js";

/** @typedef {import("./situation.js").Tapped} Tapped */

const MOST_BATTLES_NAMED = 3;
const OF_THE_TURN = [
  "done",
  "not-done",
  "close-round",
  "message",
  "raise-army",
  "send-convoy",
  "divert",
  "settle",
];

/**
 * Whom the turn waits for, the forms that are about no one army, and what needs attention.
 * @param {Game} game @param {HTMLElement} battles
 */
function turnCard(game, battles) {
  const [heading, place, more] = [h("h2", { "aria-live": "polite" }), h("div"), h("div")];
  const node = h("section.card.now", heading, place, more, battles);
  let made = "";
  game.watch(() => {
    const { view } = game;
    const all = view.archived ? [] : formsOf(view, view.seat);
    const forms = OF_THE_TURN.flatMap((type) => all.filter((form) => form.type === type));
    const how = { keep: `${game.key} map`, about: String(view.turn), waits: true };
    const wanted = JSON.stringify([view.turn, forms]);
    if (made !== wanted) refill(place, forms.length > 0 && new Offers(game, forms, how).node);
    made = wanted;
    const turn = `${labelOf(view, "turn")} ${view.turn}`;
    fill(heading, [...new Set([!view.over && turn, status(view)])].filter(Boolean).join(" · "));
    node.classList.toggle("yours", awaited(view).includes(view.seat) && !view.over);
    /** @param {Prompt} prompt */
    const isElsewhere = ({ seat, urgent, offers }) =>
      seat === view.seat && urgent && !offers.some(({ type }) => OF_THE_TURN.includes(type));
    const home = () => h("a", { href: linkTo({ tab: "home" }) }, "Answer it");
    const owed = view.prompts.filter(isElsewhere);
    fill(
      more,
      owed.map(({ text }) => h("p", capital(text), " ", home())),
      alertList(view.alerts),
    );
  });
  return node;
}

/** @param {Game} game @returns {Promise<Tab>} */
export async function mapScreen(game) {
  const { client } = game;
  let side = here().side;
  const [notice, viewpoint, foot] = [h("div"), h("div.viewpoint"), h("section.card")];
  const battles = h("div");
  const turn = turnCard(game, battles);
  /** @type {ArmySeen | undefined} The army that was to march when a friend was tapped. */
  let follower;

  /** @param {Tapped} what */
  function tapped({ army, battle, spot }) {
    const picked = replay.picked.army;
    follower = undefined;
    if (!(picked && orders.marching && spot)) {
      if (battle) location.assign(linkTo({ tab: "battle", id: battle.id }));
      else if (army && orders.formsFor(army).length) replay.map.closeIn(army.place);
      return Boolean(battle);
    }
    const isOnIt = army?.place === spot;
    if (isOnIt && army.id === picked.id) return replay.pick();
    if (isOnIt && army.side === picked.side && !army.is_garrison) follower = picked;
    else orders.aimAt(spot);
    return !follower;
  }

  /** @param {Tapped} what */
  function about({ army }) {
    const { view } = game;
    const forms = orders.for(replay.isLatest && !side ? army : undefined);
    if (!army) return null;
    const sendHere = (other) => () => {
      follower = undefined;
      replay.pick({ army: other });
      orders.aimAt(army.place);
    };
    const units = (army.units ?? []).filter((id) => pieceOf(view, id));
    return [
      follower &&
        follower.place !== army.place &&
        h("p.offers", button(`Send ${follower.name} here`, sendHere(follower))),
      forms,
      units.length > 0 &&
        h(
          "ul.marks",
          units.map((id) => h("li", thing(view, id))),
        ),
    ];
  }

  let [loading, isPastAsked] = [Promise.resolve(), false];
  function load() {
    isPastAsked = !replay.isLatest;
    const past = isPastAsked;
    loading = loading.then(async () => {
      try {
        const answers = await Promise.all([
          client.get("api", "/map", { side }),
          past ? client.get("page", "/map-turns", { side }) : [],
        ]);
        replay.map.seat = side ?? game.view.seat;
        replay.load(...answers);
        moved();
      } catch (error) {
        isPastAsked = false;
        fill(notice, warning(error.message));
      }
    });
  }

  function moved() {
    const { view } = game;
    const shown = replay.isLatest ? undefined : view.turns[replay.index];
    // The turn's card is the reader's own, and of today.
    turn.hidden = Boolean(side) || !replay.isLatest;
    const present = () => replay.seek(Infinity);
    fill(notice, !replay.isLatest && !view.over && button("Back to the present", present));
    const seats = playersOf(view).map(({ id, name }) => [id, `What ${name} knew`]);
    const choose = (value) => {
      side = value || undefined;
      mark({ tab: "map", ...(side && { side }) });
      load();
    };
    // An umpire who also plays is in the fog, and may look from no side.
    const seesAll = game.isUmpire && (side || !replay.now.situation.in_sight);
    const choices = [["", view.seed ? "As it really was" : "The umpire's map"], ...seats];
    refill(
      viewpoint,
      (view.seed || seesAll) &&
        labelled("Show", select(choices, side, choose, { "data-key": "side" })),
    );
    const unfought = view.over ? [] : replay.now.situation.battles.filter((each) => !each.is_over);
    const opening = ({ id, name }) => h("a", { href: linkTo({ tab: "battle", id }) }, name);
    const mayPlay = formsOf(view, view.seat).some(({ type }) => type === "play");
    const ways = ` Open it to ${mayPlay ? "play it here or to " : ""}enter the result.`;
    const waiting = (battle) => {
      const table = view.battles.some((each) => each.piece === battle.id);
      return h(
        "p",
        opening(battle),
        table ? " is on the table." : " waits for its result.",
        toFight(view).includes(battle.id) && ways,
      );
    };
    fill(
      battles,
      unfought.length > MOST_BATTLES_NAMED
        ? h(
            "p",
            h("a", { href: linkTo({ tab: "battles" }) }, `${unfought.length} battles`),
            " wait for their results.",
          )
        : unfought.map(waiting),
    );
    refill(
      foot,
      h(
        "p.row",
        paper(
          game,
          "/map-sheets",
          { turn: shown, side },
          seesAll && !side ? "Print each side's map" : "Print the map",
        ),
        paper(game, "/saved", {}, "Save the replay"),
        replay.pictureButton(),
      ),
    );
  }

  const now = await client.get("api", "/map", { side });
  const wanted = () => isPastAsked || load();
  const replay = new MapReplay(game, now, { tapped, about, wanted, moved });
  const orders = new ArmyOrders(game, replay.map, (army) => {
    replay.pick();
    fill(replay.map.note, `✓ The order for ${army.name} is sent.`);
    turn.querySelector("button")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  replay.map.seat = side ?? game.view.seat;
  replay.load(now);
  moved();
  if (now.situation.armies.some((army) => orders.formsFor(army).length) && !game.isUmpire)
    fill(replay.map.note, "Tap an army to give it an order.");
  game.addEventListener("change", load);
  const beside = [replay.particulars, viewpoint, notice, turn, replay.report, replay.lists, foot];
  return { node: h("div.battle.theatre.in-play", replay.field, h("div.stack", beside)) };
}
