// One input of an amended history, filled in with the forms and the table of its own moment.

import { fill, folded, h, showing } from "../core/dom.js";
import { capital, nameOf, playersOf } from "../core/words.js";
import { choiceOf, complete, fixed, isPlace, missing, partsOf } from "../forms/drafts.js";
import { Form } from "../forms/form.js";

/** @typedef {{ seat: string, group: string, form: Offer, sentIn?: boolean }} Option */

/**
 * All that anybody could send at a moment. What is owed comes first.
 * @param {Moment} moment
 * @returns {Option[]}
 */
export function optionsAt({ view, powers, results, old }) {
  const asked = view.prompts.flatMap(({ seat, text, offers }) => {
    const group = `${nameOf(view, seat)}: ${capital(text)}`;
    const forms = offers.filter((form) => form.type !== "roll-for-me");
    return forms.map((form) => ({ seat, group, form }));
  });
  const group = `${nameOf(view, old.seat)}: Send in a result.`;
  const sentIn = results.map((form) => ({ seat: old.seat, group, form, sentIn: true }));
  const wasSentIn = [old.input.type, old.input.input?.type].includes("submit");
  return [
    ...(wasSentIn ? sentIn : []),
    ...asked,
    ...powers.map((form) => ({ seat: "umpire", group: "The umpire's own powers", form })),
  ];
}

/**
 * The option that an input was most likely written on, since one type may have several forms.
 * @param {Option[]} options
 */
export function closest(options, seat, input, label = "") {
  /** @param {Field} field */
  const agrees = (field) =>
    field.kind === "fixed"
      ? field.default === input[field.name]
      : choiceOf(field, input[field.name]);
  /** @param {Option} option */
  const likeness = ({ seat: whose, form }) =>
    10 * Number(whose === seat) + Number(form.label === label) + form.fields.filter(agrees).length;
  const fit = options.filter(({ form }) => form.type === input.type);
  return fit.sort((a, b) => likeness(b) - likeness(a))[0];
}

/**
 * A list of options under whoever may send them. With none chosen, it starts with a blank.
 * @param {Option[]} options
 * @param {Option | undefined} chosen
 */
export function optionList(options, chosen, pick) {
  /** @param {Option} option */
  const item = (option) =>
    h(
      "option",
      { value: options.indexOf(option), selected: option === chosen },
      capital(option.form.label) + (option.form.barred ? " (against the rules)" : ""),
    );
  const group = (label) =>
    h("optgroup", { label }, options.filter((option) => option.group === label).map(item));
  const onchange = ({ target }) => target.value && pick(options[target.value]);
  return h(
    "select",
    { onchange },
    !(chosen && options.includes(chosen)) && h("option", { value: "" }),
    [...new Set(options.map((option) => option.group))].map(group),
  );
}

/** @param {Field[]} fields */
const hasPlace = (fields) => fields.some((field) => isPlace(field) || hasPlace(partsOf(field)));

/**
 * A form may ask for each entry of a table apart, as in `picks.hero`.
 * @param {Field[]} fields
 */
function byEntry(fields, draft) {
  const entries = fields.map(({ name }) => name.split(".")).filter((steps) => steps[1]);
  for (const [table, key] of entries) draft[`${table}.${key}`] ??= draft[table]?.[key];
  for (const [table] of entries) delete draft[table];
  return draft;
}

/**
 * A form that is for one battle does not ask which.
 * @param {Field} field
 * @returns {Field}
 */
function unasked(field, { battle }) {
  const isKnown = field.name === "battle" && field.choices?.length === 1 && choiceOf(field, battle);
  return isKnown ? { ...field, kind: "fixed", default: battle } : field;
}

export class Remaking {
  node = h("div");
  #form;
  #sketch = () => {};

  /**
   * @param {Game} game
   * @param {View} view
   * @param {Option} option
   */
  constructor(game, view, option, draft, changed) {
    this.game = game;
    this.changed = changed;
    this.view = view;
    this.option = option;
    this.#form = this.#build(complete(option.form.fields, byEntry(option.form.fields, draft)));
  }

  get lacking() {
    return missing(this.#form.fields, this.#form.draft);
  }

  /** As its own seat would send it. */
  get input() {
    const input = { type: this.option.form.type, ...this.#form.draft };
    return this.option.sentIn ? { type: "submit", input } : input;
  }

  /**
   * Keeps what was typed when an earlier change brings other forms. One that has gone stays.
   * @param {View} view
   * @param {Option[]} options
   */
  follow(view, options) {
    const { seat, form, sentIn } = this.option;
    const same = options.filter((each) => each.seat === seat && each.sentIn === sentIn);
    const input = { type: form.type, ...this.#form.draft };
    this.option = closest(same, seat, input, form.label) ?? this.option;
    if (view === this.view) return;
    this.view = view;
    this.#form = this.#build(this.#form.draft);
  }

  #build(draft) {
    const { view } = this;
    const fields = this.option.form.fields.map((field) => unasked(field, draft));
    const changed = () => {
      this.#sketch();
      this.changed();
    };
    Object.assign(draft, fixed(fields));
    const form = new Form(fields, draft, { view, changed, overrules: true });
    const table = () => {
      const place = h("div");
      showing(place, () => this.#map(form))();
      return place;
    };
    fill(
      this.node,
      view.table && folded("The table at that moment", table, hasPlace(fields)),
      form.render(),
    );
    return form;
  }

  /** @param {Form} form */
  async #map(form) {
    // Every form's page loads this file, and a campaign's should not pay for a map.
    const { Drafting } = await import("../map/drafting.js");
    const { TableMap } = await import("../map/map.js");
    const { view } = this;
    const drafting = new Drafting();
    const tapped = (at, pieces) => drafting.tapped(at, pieces);
    const map = new TableMap(view, this.game, tapped);
    const seats = playersOf(view).map(({ id }) => id);
    const sides = [...view.pieces, ...view.removed].flatMap((piece) => piece.side || []);
    map.sides = [...new Set([...seats, ...sides])];
    map.draw({ pieces: view.pieces, trails: [], fallen: [], wind: view.marks.wind });
    drafting.attach(map);
    // No tap is cut short by a refusal, since what really happened may be against the rules.
    const sender = { form, changes: [], refusal: async () => undefined, onchange: () => {} };
    drafting.opened({ node: this.node, sender });
    this.#sketch = () => sender.onchange();
    return map.node;
  }
}
