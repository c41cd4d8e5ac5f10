// A campaign's map turn by turn, with its report and all that is on it in words.

import { button, fill, h, refill, showing, titled } from "../core/dom.js";
import { saveAs } from "../core/files.js";
import { line } from "../core/lines.js";
import { labelOf, nameOf, playersOf } from "../core/words.js";
import { picture } from "../map/picture.js";
import { Timeline } from "../map/timeline.js";
import { SituationMap } from "./situation.js";

const TURN_MS = 1400;
const MOST_PLACES_UNFOLDED = 12;
// A topic of routine is folded away once it has more lines than this.
const MOST_ROUTINE_LINES = 4;
const TOPICS = {
  messages: { title: "Messages" },
  battles: { title: "Battles" },
  hunger: { title: "Lost to hunger" },
  sightings: { title: "Sightings and places" },
  marches: { title: "Marches", isRoutine: true },
  supply: { title: "Supply", isRoutine: true },
};

/** @typedef {import("./situation.js").Tapped} Tapped */

export class MapReplay extends Timeline {
  /** @type {MapMoment[]} The start of each turn, once they are to hand. */
  #past = [];
  /** @type {Tapped} */
  picked = {};
  particulars = h("section.card.particulars", { "aria-label": "What is picked" });
  report = h("section.card.report", { "aria-label": "The report" });
  lists = h("section.card.muster", { "aria-label": "What is on the map" });
  #places = h("details");
  /** @type {Map<string, boolean>} */
  #unfolded = new Map();
  #when = "";

  /**
   * `tapped` says whether it has taken a tap for itself. `about` adds to what is told of a picked
   * thing. `wanted` is called when an earlier turn is not yet to hand.
   * @param {Shown} game
   * @param {MapView} now
   * @param {{ tapped?: (what: Tapped) => unknown, about?: (what: Tapped) => unknown,
   *   wanted?: () => void, moved?: () => void }} hooks
   */
  constructor(game, now, { tapped, about, wanted, moved } = {}) {
    super({ moved, stepMs: TURN_MS });
    this.game = game;
    this.now = now;
    this.about = about;
    this.wanted = wanted;
    /** @param {Tapped} what */
    this.tap = (what) => tapped?.(what) || this.pick(what);
    const client = game.saved ? undefined : game.client;
    const how = { seats: [], seat: game.view.seat, client, tapped: this.tap };
    this.map = new SituationMap(now.ground, how);
    this.field = h("div.field-of-play", this.map.node, h("div", this.controls));
    this.#places.open = now.situation.places.length <= MOST_PLACES_UNFOLDED;
  }

  /**
   * Whoever is at the latest moment stays there, and anyone else stays in their turn.
   * @param {MapView} now
   * @param {MapMoment[]} past
   */
  load(now, past = []) {
    const { view } = this.game;
    const index = this.isLatest ? Infinity : this.index;
    if (JSON.stringify(now.ground) !== JSON.stringify(this.now.ground))
      this.map.setGround(now.ground);
    [this.now, this.#past, this.end] = [now, past, view.turns.length];
    this.map.seats = playersOf(view).map(({ id, name }) => [id, name]);
    this.show(index);
  }

  draw() {
    const { view } = this.game;
    const moment = this.isLatest ? this.now : this.#past[this.index];
    const turn = `${labelOf(view, "turn")} ${view.turns[this.index]}`;
    this.label(!this.isLatest ? turn : view.over ? "The end" : "Now");
    const when = this.isLatest ? `${view.turn}` : `The start of ${turn.toLowerCase()}`;
    if (when !== this.#when) fill(this.map.note, !this.isLatest && when);
    this.#when = when;
    if (!moment) return this.wanted?.();
    this.map.node.classList.toggle("past", !this.isLatest);
    const before = this.isLatest && !view.over ? undefined : this.#past[this.index - 1];
    const lately = moment.reports.find((report) => report.turn === before?.turn);
    this.map.show(moment.situation, before?.situation, lately?.marches);
    this.#tell(moment.reports);
    this.#list(moment.situation);
    const { armies, battles } = moment.situation;
    const { army, battle, spot } = this.picked;
    const same = (things, one) => things.find(({ id }) => id === one.id);
    this.pick(
      army ? { army: same(armies, army) } : battle ? { battle: same(battles, battle) } : { spot },
    );
  }

  pictureButton() {
    const trouble = h("span");
    const save = async () => {
      const { id, name, turn } = this.game.view;
      const when = this.isLatest ? `${labelOf(this.game.view, "turn")} ${turn}` : this.#when;
      saveAs(await picture(this.map.canvas, name, when), `hongo-${id}-map.png`);
    };
    return [button("Save a picture", showing(trouble, save)), trouble];
  }

  /** Shows a thing's particulars, or with none puts them away. @param {Tapped} what */
  pick({ army, battle, spot } = {}) {
    const { map } = this;
    this.picked = army ? { army } : battle ? { battle } : { spot };
    const place = map.situation.places.find(({ id }) => id === spot);
    const land = spot && { name: map.nameOf(spot), text: `${map.terrainOf(spot)?.name ?? ""}` };
    const thing = army ?? battle ?? place ?? land;
    const putAway = button("×", () => this.pick(), {
      class: "remove",
      "aria-label": "Put this away",
    });
    map.ring(army?.id);
    const more = this.about?.(this.picked);
    // A pile shows only its top counter.
    const where = army?.place ?? spot;
    const beside = map.situation.armies
      .filter((other) => other.place === where && other.id !== army?.id)
      .map((other) => button(other.name, () => this.pick({ army: other }), { class: "link" }));
    refill(
      this.particulars,
      thing && [
        h("h2", { tabindex: -1, "data-key": "picked" }, army && map.swatch(army.side), thing.name),
        h("p", thing.text),
        beside.length > 0 && h("p.also", army ? "Also here:" : "Here:", beside),
        more,
        putAway,
      ],
    );
    return true;
  }

  /** @param {MapMoment["reports"]} reports */
  #tell(reports) {
    const turn = labelOf(this.game.view, "turn").toLowerCase();
    fill(
      this.report,
      reports
        .toReversed()
        .map(({ turn: n, story }) => [
          h("h2", `The report of ${turn} ${n}`),
          Object.keys(TOPICS).map((topic) => this.#section(topic, story)),
          !story.length && h("p", "There is nothing to report."),
        ]),
    );
  }

  /** A fold stays as its reader left it. @param {MapMoment["reports"][number]["story"]} story */
  #section(topic, story) {
    const { title, isRoutine } = TOPICS[topic];
    const lines = story.filter((each) => each.topic === topic).map((each) => line(this.game, each));
    const [heading, list] = titled(title, lines) || [];
    if (!isRoutine || lines.length <= MOST_ROUTINE_LINES) return [heading, list];
    const ontoggle = ({ target }) => this.#unfolded.set(topic, target.open);
    const summary = h("summary", title, h("span.quiet", ` ${lines.length}`));
    return h("details", { open: this.#unfolded.get(topic), ontoggle }, summary, list);
  }

  /** Each name does what a tap on the map would. @param {Situation} situation */
  #list({ armies, places, battles }) {
    const { map, game } = this;
    /** @param {{ id: string, name: string, text: string }} thing @param {Tapped} what */
    const item = ({ id, name, text }, what, side = "") => {
      const find = () => {
        this.tap(what);
        map.closeIn(what.spot ?? "");
        this.particulars.querySelector("h2")?.focus();
      };
      const key = `${Object.keys(what)[0]} ${id}`;
      return [
        side && map.swatch(side),
        button(name, find, { class: "link", "data-key": key }),
        ". ",
        text,
      ];
    };
    /** @param {(army: ArmySeen) => boolean} test */
    const some = (test) =>
      armies.filter(test).map((army) => item(army, { army, spot: army.place }, army.side));
    const sides = [...new Set([game.view.seat, ...map.seats.map(([id]) => id)])];
    const title = (side) => (side === game.view.seat ? "Your armies" : nameOf(game.view, side));
    const held = places.map((place) => item(place, { spot: place.id }, place.owner ?? ""));
    refill(
      this.#places,
      h("summary", "Places"),
      h(
        "ul.story",
        held.map((each) => h("li", each)),
      ),
    );
    refill(
      this.lists,
      sides.map((side) =>
        titled(
          title(side),
          some((a) => a.side === side && a.seen == null),
          "h2",
        ),
      ),
      titled(
        "Sightings",
        some(({ seen }) => seen != null),
        "h2",
      ),
      titled(
        "Battles",
        battles.map((battle) => item(battle, { battle, spot: battle.place })),
        "h2",
      ),
      places.length > 0 && this.#places,
      map.key(),
    );
  }
}
