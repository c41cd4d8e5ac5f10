// Filling in a form by tapping the map: a piece, and then a place or a target.

import { fill, h } from "../core/dom.js";
import { inUnits } from "../core/words.js";
import {
  choiceOf,
  choose,
  isAsked,
  isEmpty,
  isPlace,
  narrowed,
  newRow,
  partsOf,
} from "../forms/drafts.js";
import { apart, gap } from "./shapes.js";
import { outcome, pointsOf, sketch } from "./sketch.js";
import { shortened, snapped, within } from "./snapping.js";

/** @typedef {{ fields: Field[], asked: Field[], rows: Field[], draft: Row, path: Path }} Group */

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
const offers = (field, piece) => ["one", "many"].includes(field?.kind) && choiceOf(field, piece.id);
/** @param {Field[]} fields @param {Piece} piece */
const takes = (fields, piece) =>
  offers(fields[0], piece) || fields.some((f) => f.kind === "rows" && offers(partsOf(f)[0], piece));

export class Drafting {
  #offered = [];
  #row = "";
  #aimed = "";
  #subject;
  #explained = "";
  #cutShort = h("p.stop", { role: "status" });

  attach(map) {
    this.map = map;
    this.#sketch();
  }

  /** The rows of offers that a tap on a piece may open a form from. */
  offered(rows) {
    this.#offered = rows;
    if (!this.current?.node.isConnected) this.#follow(rows.find((row) => row.sender));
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
      row.sender.onchange = () => this.#sketch();
      this.form.render();
    }
    this.#sketch();
  }

  #hint() {
    const canTap = this.map.scene.pieces.some((each) => each.at && takes(this.form.fields, each));
    return canTap && "You can tap a piece on the map, and then a place or a target.";
  }

  #piece(id) {
    return this.map?.scene.pieces.find((piece) => piece.id === id);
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
   * Says whether the tap was used.
   * @param {Standing[]} pieces
   */
  tapped(at, pieces) {
    const fighters = pieces.filter((piece) => piece.group !== "terrain");
    const slot = this.#slot();
    /** @param {Piece} piece */
    const isOwn = (piece) => piece.id === slot?.field.piece;
    // A finger near a piece, while another is being moved, more likely means the ground there.
    const meant = fighters.filter(
      (piece) => !isOwn(piece) && (!slot?.field.piece || gap(piece, at) <= 3 * this.map.view.pixel),
    );
    const used =
      meant.some((piece) => this.#select(piece) || this.#target(piece)) ||
      (slot && this.#place(slot, at, meant[0]));
    return (
      used ||
      fighters.some((piece) => this.#open(piece)) ||
      pieces.some((piece) => this.#target(piece))
    );
  }

  /** @param {Piece} piece */
  #open(piece) {
    for (const row of this.#offered) {
      const form = row.forms.find((each) => !each.barred && takes(partsOf(each), piece));
      if (!form) continue;
      this.#subject = undefined;
      row.open(form);
      return this.#select(piece);
    }
    return false;
  }

  /** @param {Piece} piece */
  #select(piece) {
    const groups = this.#groups();
    const rowsFor = (group) => group.rows.find((field) => offers(partsOf(field)[0], piece));
    const holder = groups.find(rowsFor);
    if (holder) this.#pickRow(holder, rowsFor(holder), piece);
    else if (offers(groups[0]?.asked[0], piece)) this.#choose(groups[0], groups[0].asked[0], piece);
    else return false;
    [this.#subject, this.#aimed] = [piece.id, ""];
    this.form.update();
    const reach = this.#slot()?.field.reach?.at(-1);
    if (reach && piece.at) this.map.closeIn(piece.at, reach);
    return true;
  }

  /** @param {Group} group @param {Field} field @param {Piece} piece */
  #pickRow({ draft, path }, field, piece) {
    const first = partsOf(field)[0].name;
    // A piece that was tapped and then given no place is let go.
    const isIdle = (row) =>
      partsOf(field).some((f) => isPlace(f) && f.required && isEmpty(row[f.name]));
    const kept = (draft[field.name] ?? []).filter((row) => !isIdle(row) || row[first] === piece.id);
    if (!kept.some((row) => row[first] === piece.id)) kept.push(newRow(field, piece.id));
    draft[field.name] = kept;
    this.#row = [...path, field.name, kept.findIndex((row) => row[first] === piece.id)].join(" ");
  }

  /** @param {Group} group @param {Field} field @param {Piece} piece */
  #choose({ fields, draft }, field, piece) {
    const chosen = draft[field.name] ?? [];
    if (field.kind === "one") choose(fields, draft, field.name, piece.id);
    else if (chosen.includes(piece.id)) draft[field.name] = chosen.filter((id) => id !== piece.id);
    else draft[field.name] = [...chosen, piece.id];
  }

  /** @param {Piece} piece */
  #target(piece) {
    const group = this.#group();
    const field = group?.asked.slice(1).find((each) => offers(each, piece));
    if (!field) return false;
    this.#choose(group, field, piece);
    this.form.update();
    return true;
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

  #sketch() {
    if (JSON.stringify(this.form?.draft) !== this.#explained) this.#cutShort.remove();
    const piece = (id) => this.#piece(id);
    this.map?.sketch((pixel) => {
      const look = { pixel, piece, unit: this.form?.unit, aimed: this.#slot()?.key };
      return [
        this.#groups().map((group) => sketch(group, look)),
        outcome(this.current?.sender?.changes ?? [], look),
      ];
    });
  }
}
