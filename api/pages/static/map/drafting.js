// Filling in a form by tapping the map: a piece, and then a place or a target.

import { fill, h } from "../core/dom.js";
import { inUnits } from "../core/words.js";
import {
  cast,
  choiceOf,
  isAsked,
  isChosen,
  isEmpty,
  isPlace,
  narrowed,
  partsOf,
} from "../forms/drafts.js";
import { ordersOf, withBody } from "./roles.js";
import { apart, gap, radius } from "./shapes.js";
import { outcome, pointsOf, ring, sketch } from "./sketch.js";
import { shortened, snapped, within } from "./snapping.js";

/** @typedef {{ fields: Field[], asked: Field[], rows: Field[], draft: Row, path: Path }} Group */
/** @typedef {import("./roles.js").Offered} Offered */
/** @typedef {import("./roles.js").Order} Order */

/**
 * The form itself and each of its rows, with their fields as they now stand.
 * @param {Field[]} fields
 * @param {Row} draft
 * @param {Path} path
 * @returns {Group[]}
 */
function groupsOf(fields, draft, path = []) {
  const asked = narrowed(fields, draft).filter((field) => isAsked(field, draft[field.name]));
  const rows = asked.filter((field) => field.kind === "rows");
  /** @param {Field} field */
  const inner = (field) =>
    (draft[field.name] ?? []).flatMap((row, i) =>
      groupsOf(partsOf(field), row, [...path, field.name, i]),
    );
  return [{ fields, asked, rows, draft, path }, ...rows.flatMap(inner)];
}

/** @param {Field} field @param {Piece} piece */
const offers = (field, piece) => isChosen(field) && choiceOf(field, piece.id);

export class Drafting {
  #offered = [];
  #row = "";
  #aimed = "";
  #subject;
  #explained = "";
  #lookedAt = "";
  /** Hears that other forms are offered. */
  onoffered = () => {};
  /** Hears that another form is open, or that its draft has changed. */
  ondraft = () => {};
  #cutShort = h("p.stop", { role: "status" });

  attach(map) {
    this.map = map;
    this.#sketch();
  }

  /** The rows of offers that a tap on a piece may open a form from. */
  offered(rows) {
    this.#offered = rows;
    if (!this.current?.node.isConnected) this.#follow(rows.find((row) => row.sender));
    this.onoffered();
  }

  opened(row) {
    if (row.sender || row === this.current) this.#follow(row);
    // Whoever taps a piece and then another order means that piece still.
    const piece = this.#piece(this.#subject);
    if (row.sender && piece && row.node.isConnected && offers(this.form.fields[0], piece))
      this.#select(piece);
  }

  #follow(row) {
    this.current = row;
    this.form = row?.sender?.form;
    [this.#row, this.#aimed] = ["", ""];
    if (this.form) {
      const look = (path, aimed) => {
        [this.#row, this.#aimed] = [path.join(" "), aimed];
        this.form.render();
        this.#sketch();
      };
      Object.assign(this.form, {
        hasMap: true,
        hint: this.#hint(),
        isAimed: (path) => this.#slot()?.key === path.join(" "),
        aim: (path) => look(path.slice(0, -1), path.at(-1)),
        added: (path) => look(path, ""),
      });
      row.sender.onchange = () => {
        this.#sketch();
        this.ondraft();
      };
      this.form.render();
    }
    this.#sketch();
    this.ondraft();
  }

  #hint() {
    const canTap = this.#wanted().length > 0;
    return canTap && "You can tap a piece on the map, and then a place or a target.";
  }

  #piece(id) {
    return this.map?.scene.pieces.find((piece) => piece.id === id);
  }

  /**
   * The piece with an id, or the members of a body that has no place of its own.
   * @returns {Standing[]}
   */
  #standingFor(id) {
    const piece = this.#piece(id);
    if (!piece || piece.at) return piece ? [piece] : [];
    return this.map.scene.pieces.filter((each) => each.at && each.holder === id);
  }

  /**
   * The pieces of which the form now asks for one to be tapped.
   * @returns {Standing[]}
   */
  #wanted() {
    const group = this.#group();
    const blank = group?.asked.find(
      (f) => isChosen(f) && f.required && isEmpty(group.draft[f.name]),
    );
    if (!blank && this.#slot()?.field.piece) return [];
    /** @param {Group} each */
    const unused = ({ asked, rows, draft }) => [
      ...rows.flatMap((field) => {
        const [{ name, choices = [] }] = partsOf(field);
        return choices?.filter(
          ({ value }) => !draft[field.name]?.some((row) => row[name] === value),
        );
      }),
      ...asked.flatMap((field) => (field.kind === "many" && field.choices) || []),
    ];
    const choices = blank ? (blank.choices ?? []) : this.#groups().flatMap(unused);
    return [...new Set(choices.flatMap((choice) => this.#standingFor(choice?.value)))];
  }

  /**
   * What would be done to it by the piece that was last picked comes first.
   * @param {Piece} piece
   */
  ordersFor(piece) {
    const offered = this.#offered.flatMap((row) => row.forms.map((form) => ({ row, form })));
    const found = ordersOf(offered, piece, (id) => this.#piece(id));
    /** @param {Order} order */
    const byAnother = (order) => Number(order.role.after[0]?.value !== this.#subject);
    found.against.sort((a, b) => byAnother(a) - byAnother(b));
    return found;
  }

  /**
   * Opens the order's form, with its piece chosen.
   * @param {Order} order
   */
  give({ row, form, role }) {
    this.#subject = undefined;
    if (!this.#isOpen({ row, form })) row.open(form);
    row.node.closest("details")?.setAttribute("open", "");
    this.#cast([], role.steps);
    this.#subject = (role.acts ? role.choice : role.after[0])?.value;
  }

  /** @param {Offered} offered */
  #isOpen({ row, form }) {
    return row === this.current && this.form?.fields === form.fields;
  }

  /**
   * Whether the open form is this order, with all its choices made.
   * @param {Order} order
   */
  isDrafted(order) {
    /** @param {import("./roles.js").Step} step */
    const isMade = ({ name, value }) =>
      !value || this.#groups().some(({ draft }) => [draft[name]].flat().includes(value));
    return this.#isOpen(order) && order.role.steps.every(isMade);
  }

  /**
   * Makes some choices in the form, or in the row at `path`.
   * @param {Path} path
   * @param {import("./roles.js").Step[]} steps
   */
  #cast(path, steps) {
    const group = this.#groups().find((each) => each.path.join() === path.join());
    if (!group) return;
    [this.#row, this.#aimed] = [[...path, ...cast(group.fields, group.draft, steps)].join(" "), ""];
    this.form.update();
  }

  #groups() {
    return this.form ? groupsOf(this.form.fields, this.form.draft) : [];
  }

  #group() {
    const groups = this.#groups();
    return groups.find((group) => group.path.join(" ") === this.#row) ?? groups[0];
  }

  /** The place that the next tap on the ground gives. */
  #slot() {
    const group = this.#group();
    const places = group?.asked.filter(isPlace) ?? [];
    const field = places.find((each) => each.name === this.#aimed) ?? places[0];
    return field && { field, draft: group.draft, key: [...group.path, field.name].join(" ") };
  }

  /**
   * It gives the piece that the tap was taken to mean, or else says whether the tap was used.
   * @param {Standing[]} pieces
   * @returns {Piece | boolean}
   */
  tapped(at, pieces) {
    const near = pieces.filter((piece) => piece.group !== "terrain");
    // A tap that is right on a piece means that one, whatever the form would make of its neighbour.
    const hit = near.filter((piece) => !gap(piece, at));
    const fighters = hit.includes(near[0]) ? hit : near;
    const slot = this.#slot();
    /** @param {Piece} piece */
    const isOwn = (piece) => piece.id === slot?.field.piece;
    // A finger near a piece, while another is being moved, more likely means the ground there.
    const meant = fighters.filter(
      (piece) => !isOwn(piece) && (!slot?.field.piece || gap(piece, at) <= 3 * this.map.view.pixel),
    );
    /** @param {Piece} piece */
    const isTaken = (piece) =>
      withBody(piece, (id) => this.#piece(id)).some(
        (each) => this.#select(each) || this.#target(each),
      );
    const taken = meant.find(isTaken);
    if (taken) return taken;
    if (slot) return this.#place(slot, at, meant[0]) && (meant[0] ?? true);
    return (
      fighters.find((piece) => this.#open(piece)) ??
      pieces.find((piece) => this.#target(piece)) ??
      false
    );
  }

  /**
   * A tap on a piece opens the first thing that it can do, so that a move takes two taps. One on
   * a piece with others aboard may be meant for any of them.
   * @param {Piece} piece
   */
  #open(piece) {
    const [order] = this.map.aboard(piece).length ? [] : this.ordersFor(piece).own;
    if (order) this.give(order);
    return Boolean(order);
  }

  /** @param {Piece} piece */
  #select(piece) {
    const groups = this.#groups();
    /** @param {Group} group */
    const rowsFor = (group) => group.rows.find((field) => offers(partsOf(field)[0], piece));
    const holder = groups.find(rowsFor);
    const rows = holder && rowsFor(holder);
    if (rows)
      this.#cast(holder.path, [
        { name: rows.name },
        { name: partsOf(rows)[0].name, value: piece.id },
      ]);
    else if (offers(groups[0]?.asked[0], piece)) this.#choose(groups[0], groups[0].asked[0], piece);
    else return false;
    this.#subject = piece.id;
    return true;
  }

  /**
   * Of several that can be chosen, one that is tapped again is let go.
   * @param {Group} group
   * @param {Field} field
   * @param {Piece} piece
   */
  #choose({ draft, path }, { kind, name }, piece) {
    const isAgain = kind === "many" && draft[name]?.includes(piece.id);
    if (isAgain) draft[name] = draft[name].filter((id) => id !== piece.id);
    this.#cast(path, isAgain ? [] : [{ name, value: piece.id }]);
  }

  /** @param {Piece} piece */
  #target(piece) {
    const group = this.#group();
    const field = group?.asked.slice(1).find((each) => offers(each, piece));
    if (field) this.#choose(group, field, piece);
    return Boolean(field);
  }

  #place({ field, draft }, tapped, other) {
    const { form } = this;
    const { sender } = this.current;
    const mover = this.#piece(field.piece);
    const before = field.kind === "path" ? (draft[field.name] ?? []).slice(0, -1) : [];
    const legs = mover?.at && [mover.at, ...pointsOf(field, before, form.unit)];
    const was = pointsOf(field, draft[field.name], form.unit).at(-1);
    // The tap is brought within bounds first, so that a move slides along an edge or a river.
    const meant = within(field, mover, this.map.table, tapped);
    const aim = { tapped: meant, other, was, pixel: this.map.view.pixel };
    const end = legs ? snapped(field, mover, legs, aim) : tapped;
    const valueAt = (at) => {
      const point = within(field, mover, this.map.table, at).map((n) => inUnits(n, form.unit));
      return field.kind === "path" ? [...before, point] : point;
    };
    const value = valueAt(end);
    draft[field.name] = value;
    form.update();
    if (!legs || !field.reach?.length) return true;
    if (!other && apart(end, meant) > 1) this.#explain("That is as far as it can go.");
    const refusalOf = (at) => {
      const now = draft[field.name];
      draft[field.name] = valueAt(at);
      const answer = sender.refusal();
      draft[field.name] = now;
      return answer;
    };
    shortened(legs.at(-1), end, refusalOf).then((short) => {
      if (!short || draft[field.name] !== value) return;
      draft[field.name] = valueAt(short.at);
      form.update();
      if (form === this.form) this.#explain(`Any further is refused: ${short.why.detail}`);
    });
    return true;
  }

  /** Says why a move ends short of the tap, for as long as the draft stays as it is. */
  #explain(why) {
    this.#explained = JSON.stringify(this.form.draft);
    fill(this.#cutShort, h("strong", "It stops short. "), why);
    this.form.node.after(this.#cutShort);
  }

  /** Whenever the form asks for something else, the map goes to where a finger can give it. */
  #lookAt(wanted) {
    const { map } = this;
    const { piece, reach } = this.#slot()?.field ?? {};
    const mover = !wanted.length && reach?.length && this.#piece(piece);
    const key = JSON.stringify([mover, ...wanted].map((each) => each && [each.id, each.at]));
    if (key === this.#lookedAt || !map.canvas.clientWidth || map.node.matches(".past")) return;
    this.#lookedAt = key;
    if (mover?.at) map.closeIn(mover.at, reach?.at(-1));
    else map.bringOut(wanted);
  }

  #sketch() {
    if (JSON.stringify(this.form?.draft) !== this.#explained) this.#cutShort.remove();
    const piece = (id) => this.#piece(id);
    const standingFor = (id) => this.#standingFor(id);
    this.map?.sketch(() => {
      const wanted = this.#wanted();
      this.#lookAt(wanted);
      const { pixel } = this.map.view;
      const look = { pixel, piece, standingFor, unit: this.form?.unit, aimed: this.#slot()?.key };
      return [
        // Round very small bases, the rings would only run together.
        wanted.map((each) => radius(each) > 4.5 * pixel && ring("wanted", each, pixel)),
        this.#groups().map((group) => sketch(group, look)),
        outcome(this.current?.sender?.changes ?? [], look),
      ];
    });
  }
}
