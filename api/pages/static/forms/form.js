// A form, built from the server's description of its fields. It edits a draft in place.

import { button, h, labelled, refill, select } from "../core/dom.js";
import { capital, labelOf, nameOf, pieceOf, words } from "../core/words.js";
import { CONTROLS, fieldset, noted } from "./controls.js";
import {
  choiceOf,
  choose,
  complete,
  gaps,
  isAsked,
  isEmpty,
  narrowed,
  newRow,
  partsOf,
  valueField,
} from "./drafts.js";
import { begun, freeId, idFrom, idsIn, isOpen, linked, titleOf, wayOf } from "./entries.js";
import { grid, inGrid } from "./grid.js";
import { keysTo, Problems, pathOf, wanted } from "./problems.js";

const MOST_BUTTONS = 8;
const MOST_ALWAYS_SHOWN = 16;
let forms = 0;

/**
 * Where a form asks which sides played, only those that are ticked can win or score.
 * @param {Field[]} fields
 */
function forSides(fields, draft) {
  if (!fields.some((field) => field.name === "sides" && field.choices?.length)) return fields;
  const played = (side) => draft.sides?.includes(side);
  if (!played(draft.winner)) delete draft.winner;
  for (const side of Object.keys(draft.points ?? {})) if (!played(side)) delete draft.points[side];
  return fields.map((field) =>
    ["winner", "points"].includes(field.name)
      ? { ...field, choices: field.choices?.filter((choice) => played(choice.value)) }
      : field,
  );
}

export class Form {
  id = `form-${++forms}`;
  node = h("div.fields");
  problems = new Problems(this.node, this.id);
  hasMap = false;
  hint = "";
  // A map sets these, to follow which place its next tap fills in.
  isAimed = (_path) => false;
  aim = (_path) => {};
  added = (_path) => {};
  #open = new Set();

  /**
   * With `folds`, each part that has parts of its own starts closed.
   * @param {Field[]} fields
   * @param {Row} draft
   * @param {{ view?: View, unit?: string, changed(): void, folds?: boolean,
   *   overrules?: boolean }} how
   */
  constructor(
    fields,
    draft,
    { view, unit = view?.unit, changed, folds = false, overrules = false },
  ) {
    this.fields = fields;
    this.draft = draft;
    this.view = view;
    this.unit = unit;
    this.changed = changed;
    this.folds = folds;
    this.overrules = overrules;
  }

  render() {
    const hint = this.hint && h("p.quiet", this.hint);
    refill(this.node, hint, this.#fields(linked(this.fields, this.draft), this.draft, []));
    this.problems.draw();
    return this.node;
  }

  /**
   * Shows a problem beside a field until it is edited, and says whether the form has that field.
   * @param {Path | string} place A path, or the server's name for one, such as `seats[0].name`.
   * @param {string} text
   */
  problemAt(place, text) {
    const path = typeof place === "string" ? pathOf(place) : place;
    const closed = this.folds ? keysTo(path).filter((key) => !this.#open.has(key)) : [];
    for (const key of closed) this.#open.add(key);
    if (closed.length) this.render();
    return this.problems.add(path, text);
  }

  /** After a change that may have changed the form's shape. */
  update() {
    this.render();
    this.changed();
  }

  /** A box that holds what the draft does not: half a date, or an entry not added. */
  get #unfinishedBox() {
    /** @param {HTMLInputElement} box */
    const isLeft = (box) => box.validity.badInput || (box.matches(".unadded") && box.value.trim());
    return [...this.node.querySelectorAll("input")].find(isLeft);
  }

  /** The name of that box. */
  get unfinished() {
    const box = this.#unfinishedBox;
    return box && (box.ariaLabel ?? box.labels?.[0].firstChild?.textContent);
  }

  /** Says beside each field what it still needs. */
  markGaps() {
    for (const { field, path } of gaps(this.fields, this.draft))
      this.problemAt(path, wanted(field));
    const box = this.#unfinishedBox;
    const key = box?.closest("[data-path]")?.getAttribute("data-path");
    const text = box?.type === "date" ? "Finish this date, or clear it." : "Add this, or clear it.";
    if (key) this.problems.add([key], text);
  }

  nameOf(id) {
    if (!this.view) return words(id);
    return Object.hasOwn(this.view.labels, id) ? labelOf(this.view, id) : nameOf(this.view, id);
  }

  /**
   * What really happened may be against the rules, so the umpire can name any other piece.
   * @param {Field} field
   * @param {Choice[]} choices
   */
  outside(field, choices) {
    const standing = (this.overrules && this.view?.pieces.filter((p) => p.at && p.side)) || [];
    /** @param {Piece} piece */
    const isOffered = (piece) => choices.some((choice) => choice.value === piece.id);
    const listsPieces = standing.filter(isOffered).length === choices.length;
    return field.name === "target" && listsPieces ? standing.filter((p) => !isOffered(p)) : [];
  }

  /** @param {Field[]} fields */
  #fields(fields, draft, path) {
    const asked = forSides(narrowed(fields, draft), draft).filter((field) =>
      isAsked(field, draft[field.name]),
    );
    const gridded = this.view ? inGrid(this.view, asked) : [];
    return asked.map((field) => {
      if (gridded.includes(field)) return field === gridded[0] && grid(this, gridded, draft, path);
      return this.#control(field, draft, field.name, path, {
        choose: (value) => {
          choose(fields, draft, field.name, value);
          this.problems.clear([...path, field.name]);
          this.update();
        },
      });
    });
  }

  /** @param {Field} field */
  #control(field, parent, name, above, more = {}) {
    const path = [...above, name];
    const type = (value) => {
      const was = parent[name];
      if (value === undefined) delete parent[name];
      else parent[name] = value;
      // A table is written again whenever one of its entries is, and the others' problems stay.
      if (field.kind !== "each" || value !== was) this.problems.clear(path);
      more.written?.();
      this.changed();
    };
    const set = (value) => {
      type(value);
      this.render();
    };
    const key = path.join(" ");
    const slot = {
      field,
      path,
      key,
      value: parent[name],
      form: this,
      type,
      set,
      choose: set,
      ...more,
    };
    const parts = {
      group: () => (field.ways ? this.#way(slot) : this.#group(slot)),
      either: () => this.#either(slot),
      rows: () => this.#rows(slot),
      list: () => this.#list(slot),
      each: () => this.#each(slot),
    }[field.kind];
    const whole = () => (this.folds ? this.#folded(slot, parts) : fieldset(slot, parts()));
    const node = parts ? whole() : CONTROLS[field.kind](slot);
    node.dataset.path = key;
    return node;
  }

  /** @param {Slot} slot */
  #folded(slot, parts) {
    const open = this.#open.has(slot.key);
    const onclick = (event) => {
      event.preventDefault();
      if (!this.#open.delete(slot.key)) this.#open.add(slot.key);
      this.render();
    };
    const summary = h(
      "summary",
      { onclick, "data-key": `${slot.key} fold` },
      capital(slot.field.label),
    );
    return h("details", { open }, summary, open && h("div.fields", parts()));
  }

  /** @param {Slot} slot */
  #group({ field, value, path, set }) {
    if (!value)
      return button(`Add ${field.label.toLowerCase()}`, () => set(complete(partsOf(field), {})));
    const canGo = !field.required && field.default == null;
    return [
      this.#fields(partsOf(field), value, path),
      canGo && button(`Remove ${field.label.toLowerCase()}`, () => set(undefined)),
    ];
  }

  /**
   * First what it does, and then only what that needs.
   * @param {Slot} slot
   */
  #way({ field, value, path, key, set }) {
    const way = wayOf(field, value);
    const ways = field.ways?.filter((each) => each === way || isOpen(each)) ?? [];
    const options = [...(way ? [] : [["", ""]]), ...ways.map((each) => [each.name, each.label])];
    /** @param {string} name */
    const pick = (name) => set(begun(ways.filter((each) => each.name === name)[0]));
    return [
      labelled("What it does", select(options, way?.name, pick, { "data-key": key })),
      way
        ? this.#fields(partsOf(way), value, path)
        : h("small", "A table, a deck or a battle can be chosen as soon as it has been added."),
    ];
  }

  /** @param {Slot} slot */
  #either({ field, value, path, key, set }) {
    const fieldsOf = (type) => partsOf(field).find((each) => each.name === type)?.fields ?? [];
    const options = [["", ""], ...partsOf(field).map((each) => [each.name, each.label])];
    const pick = (type) => set(type ? complete(fieldsOf(type), { type }) : undefined);
    return [
      select(options, value?.type, pick, { "aria-label": field.label, "data-key": key }),
      value && this.#fields(fieldsOf(value.type), value, path),
    ];
  }

  /** @param {Slot} slot */
  #item(slot, i, label, contents) {
    const drop = () => slot.set(slot.value.filter((_, j) => j !== i));
    const remove = button("×", drop, { class: "remove", "aria-label": `Remove ${label}` });
    const path = !this.folds && slot.field.kind === "rows" && `${slot.key} ${i}`;
    return h(
      "div.item",
      { role: "group", "aria-label": label, "data-path": path },
      contents,
      remove,
    );
  }

  /** @param {Slot} slot */
  #rows(slot) {
    const { field, path } = slot;
    const rows = slot.value ?? [];
    const [first] = partsOf(field);
    const nameOfRow = (row, i) =>
      (this.folds ? titleOf(field, row) : (choiceOf(first, row[first.name])?.label ?? row.name)) ??
      `${field.label} ${i + 1}`;
    const item = (row, i) => {
      const label = capital(nameOfRow(row, i));
      if (this.folds) {
        /** @type {Field} */
        const group = { ...field, kind: "group", label, required: true };
        return this.#item(slot, i, label, this.#control(group, rows, i, path));
      }
      const controls = this.#fields(partsOf(field), row, [...path, i]);
      const chosen = choiceOf(first, row[first.name]);
      const named = chosen && [h("strong", label), " ", h("small", chosen.note)];
      return this.#item(slot, i, label, named ? [named, controls.slice(1)] : controls);
    };
    const add = (subject, given = {}) => {
      this.#open.add([...path, rows.length].join(" "));
      slot.set([...rows, { ...(!field.ways && newRow(field, subject)), ...given }]);
      this.added([...path, rows.length]);
    };
    if (rows.length >= (field.most ?? Infinity)) return rows.map(item);
    const id = partsOf(field).find((each) => each.made && each.required)?.name;
    if (id) {
      /** @param {string} name */
      const named = (name) => ({ name, [id]: freeId(name, idFrom(field.name), idsIn(this.draft)) });
      return [rows.map(item), this.#namer(slot, (name) => add(undefined, named(name)))];
    }
    const byChoice = first.kind === "one" && !this.folds;
    // A piece has one row, but a kind of warrior may have several.
    const isTaken = (c) =>
      this.view && pieceOf(this.view, c.value) && rows.some((row) => row[first.name] === c.value);
    const unused = first.choices?.filter((c) => !isTaken(c)) ?? [];
    return [
      rows.map(item),
      byChoice ? this.#adder(slot, unused, add) : button("Add one", () => add()),
    ];
  }

  /** @param {Slot} slot @param {Choice[]} choices */
  #adder({ field, key }, choices, add) {
    if (choices.length > (field.rare ? 0 : MOST_BUTTONS)) {
      const options = [["", "Add…"], ...choices.map((c) => [c.value, noted(c)])];
      return select(options, "", add, { "aria-label": `Add to ${field.label}`, "data-key": key });
    }
    const each = (c) =>
      button([`+ ${capital(c.label)} `, h("small", c.note)], () => add(c.value), {
        "data-key": key,
      });
    return h("div.chips", choices.map(each));
  }

  /** @param {Slot} slot */
  #list(slot) {
    const items = slot.value ?? [];
    const item = (_, i) => {
      const label = `${slot.field.label} ${i + 1}`;
      const field = { ...valueField(slot.field), label };
      return this.#item(
        slot,
        i,
        label,
        this.#control(field, items, i, slot.path, { inTable: true }),
      );
    };
    return [items.map(item), button("Add one", () => slot.set([...items, null]))];
  }

  /** @param {Slot} slot */
  #each(slot) {
    const { field, path } = slot;
    const table = slot.value ?? {};
    const listed = field.choices?.map((choice) => choice.value) ?? [];
    const keys = [
      ...(field.rare || listed.length > MOST_ALWAYS_SHOWN ? [] : listed),
      ...Object.keys(table),
    ];
    const written = () => slot.type(isEmpty(table) && !field.required ? undefined : table);
    const entry = (key) => {
      const { label = table[key]?.name ?? this.nameOf(key), note } = choiceOf(field, key) ?? {};
      const part = { ...valueField(field, key), label, note, help: "", required: false };
      return this.#control(part, table, key, path, { written, inTable: true });
    };
    const add = (key, group = {}) => {
      const value = valueField(field, key);
      const start = { number: 0, group, each: {}, rows: [], list: [] }[value.kind] ?? "";
      this.#open.add([...path, key].join(" "));
      slot.set({
        ...table,
        [key]: value.kind === "group" ? complete(partsOf(value), start) : start,
      });
    };
    /** @param {string} name */
    const addNamed = (name) => {
      if (partsOf(valueField(field)).some((part) => part.name === "name"))
        return add(freeId(name, idFrom(field.name), keys), { name });
      const key = idFrom(name);
      if (!key) this.problemAt(path, "Use some letters from a to z, or digits.");
      else if (keys.includes(key)) this.problemAt(path, `${capital(name)} is here already.`);
      else add(key);
    };
    const unlisted = field.choices?.filter((choice) => !keys.includes(choice.value));
    return [
      h("div.entries", [...new Set(keys)].map(entry)),
      unlisted ? this.#adder(slot, unlisted, add) : this.#namer(slot, addNamed),
    ];
  }

  /**
   * @param {Slot} slot
   * @param {(name: string) => void} add
   */
  #namer({ field, key }, add) {
    const take = () => box.value.trim() && add(box.value.trim());
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      take();
    };
    const box = h("input.unadded", {
      "aria-label": `A new entry in ${field.label}`,
      "data-key": `${key} new`,
      placeholder: "A new one's name",
      onkeydown,
    });
    return h("div.row", box, button("Add", take));
  }
}
