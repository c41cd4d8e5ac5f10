// The control for each kind of single value. `slot` holds its field, its value, and how to set it.

import { button, fill, h, select } from "../core/dom.js";
import { capital, inTenths, inUnits } from "../core/words.js";
import { dicePad } from "./dice-pad.js";
import { idFrom } from "./entries.js";

/** @typedef {{ field: Partial<Field> & { note?: string } }} Titled */

const MOST_CHIPS = 6;
const MOST_SIDES_SHOWN = 12;
const MOST_FACES = 20;

/** Without the commas or spaces between its thousands. @param {string} text */
const ungrouped = (text) =>
  /^[-+]?[1-9]\d{0,2}([, ]\d{3})+$/.test(text.trim()) ? text.replace(/[, ]/g, "") : text.trim();
/** Text that is no whole number is sent as it is, so that the server says what is wrong. */
export const asWhole = (text) => (/^[-+]?\d+$/.test(ungrouped(text)) ? +ungrouped(text) : text);
const asDecimal = (text) =>
  /^\s*[-+]?\d+([.,]\d+)?\s*$/.test(text) ? +text.replace(",", ".") : text;
/** Where a sign may mean "by so much", the server has to see it. */
const keepingSign = (slot, read) => (text) =>
  slot.field.signed && /^[-+]\d+$/.test(ungrouped(text)) ? ungrouped(text) : read(text);
const blankOr = (read) => (text) => (text.trim() === "" ? undefined : read(text));

const WORDS = new Map([
  ["yes", true],
  ["no", false],
  ["none", null],
]);

function asAnything(text) {
  const word = text.trim().toLowerCase();
  if (WORDS.has(word)) return WORDS.get(word);
  return typeof asWhole(text) === "number" ? asWhole(text) : asDecimal(text);
}

/** @param {Pick<Slot, "key" | "type" | "value">} slot */
function input(slot, read, attributes = {}) {
  const oninput = (event) => slot.type(blankOr(read)(event.target.value));
  const common = { value: slot.value ?? "", autocomplete: "off", "data-key": slot.key, oninput };
  return h("input", { ...common, ...attributes });
}

/** @param {Partial<Field>} field */
const help = (field) => field.help && h("small", field.help.replaceAll("`", ""));
/** @param {Titled} slot */
const title = ({ field }) => [capital(field.label), field.note && [" ", h("small", field.note)]];

/** @param {Titled} slot */
export const labelled = (slot, ...control) =>
  h("label.field", { class: slot.field.kind }, h("span", title(slot)), control, help(slot.field));

/** @param {Titled} slot */
export const fieldset = (slot, ...controls) =>
  h("fieldset", { class: slot.field.kind }, h("legend", title(slot)), help(slot.field), controls);

/**
 * What an old input chose is kept on the list, even if the rules would not offer it.
 * @param {Slot} slot
 */
function choicesOf({ field, value, form }) {
  const choices = field.choices ?? [];
  const extra = [value ?? []].flat().filter((each) => !choices.some((c) => c.value === each));
  return [...choices, ...extra.map((each) => ({ value: each, label: form.nameOf(each) }))];
}

/** @param {Choice} choice */
export const noted = ({ label, note }) => capital(label) + (note ? ` (${note})` : "");

/** @param {Slot} slot @param {Omit<Partial<Choice>, "fields"> & { label: string }} choice */
function chip(slot, choice, type, checked, onchange) {
  const key = `${slot.key} ${choice.value}`;
  return h(
    "label.chip",
    h("input", { type, name: `${slot.form.id} ${slot.key}`, checked, onchange, "data-key": key }),
    h("span", capital(choice.label), choice.note && h("small", choice.note)),
  );
}

/** @param {Slot} slot @param {Choice[]} choices */
const isWholeClub = ({ form }, choices) =>
  choices.length > MOST_SIDES_SHOWN &&
  choices.every(({ value }) => form.view?.seats.some((seat) => seat.id === value));

/**
 * Among a whole club, a name is found by the alphabet.
 * @param {Slot} slot
 * @param {Choice[]} choices
 */
function inOrder(slot, choices) {
  /** @param {Choice} choice */
  const name = (choice) => choice.label.replace(/^the /i, "");
  /** @param {Choice} a @param {Choice} b */
  const byName = (a, b) => name(a).localeCompare(name(b), undefined, { numeric: true });
  return isWholeClub(slot, choices) ? choices.toSorted(byName) : choices;
}

/** @param {Slot} slot */
function one(slot) {
  const choices = choicesOf(slot);
  const { required, default: usual } = slot.field;
  const value = slot.value ?? usual;
  // Where there is a default, choosing nothing would only mean that.
  const blank = required || usual != null ? [] : [{ label: slot.field.blank ?? "None" }];
  const outside = slot.form.outside(slot.field, choices);
  if (choices.length <= MOST_CHIPS && !slot.inTable && !outside.length) {
    const radio = (c) =>
      chip(slot, c, "radio", c.value === (value ?? undefined), () => slot.choose(c.value));
    return fieldset(slot, h("div.chips", [...choices, ...blank].map(radio)));
  }
  const nothing = slot.inTable ? (slot.field.blank ?? "") : (blank[0]?.label ?? "Choose…");
  const options = [
    ["", nothing],
    ...inOrder(slot, choices).map((each) => [each.value, noted(each)]),
  ];
  const list = select(options, value, (picked) => slot.choose(picked || undefined), {
    "data-key": slot.key,
  });
  const others = outside.map((piece) => h("option", { value: piece.id }, capital(piece.name)));
  if (others.length) list.append(h("optgroup", { label: "Only by overruling" }, others));
  return labelled(slot, list);
}

/** @param {Slot} slot */
function many(slot) {
  if (!slot.field.choices) {
    const split = (text) =>
      text
        .split(",")
        .map((word) => word.trim())
        .filter(Boolean);
    return labelled(slot, input(slot, split, { value: slot.value?.join(", ") }));
  }
  const chosen = slot.value ?? [];
  // The same thing may be offered twice, as two bolts of cloth are.
  /** @param {Choice} choice */
  const box = (choice, i, all) => {
    const alike = (values) => values.filter((value) => value === choice.value).length;
    const before = alike(all.slice(0, i).map((each) => each.value));
    const checked = alike(chosen) > before;
    const without = chosen.toSpliced(chosen.indexOf(choice.value), 1);
    const toggle = () => slot.set(checked ? without : [...chosen, choice.value]);
    return chip({ ...slot, key: `${slot.key} ${before}` }, choice, "checkbox", checked, toggle);
  };
  const choices = choicesOf(slot);
  if (!isWholeClub(slot, choices)) return fieldset(slot, h("div.chips", choices.map(box)));
  // A whole club would fill a phone's screen several times over.
  /** @param {Choice} choice */
  const isTicked = (choice) => chosen.includes(choice.value);
  const others = inOrder(slot, choices)
    .filter((choice) => !isTicked(choice))
    .map((c) => [c.value, noted(c)]);
  const adder = select([["", "Add…"], ...others], "", (side) => slot.set([...chosen, side]), {
    "aria-label": `Add to ${slot.field.label}`,
    "data-key": slot.key,
  });
  return fieldset(slot, h("div.chips", choices.filter(isTicked).map(box), adder));
}

/**
 * A number whose few values have names, as 1 and 0 do where they mean yes and no.
 * @param {Slot} slot
 */
function namedNumber(slot) {
  const radio = (c) => chip(slot, c, "radio", +c.value === slot.value, () => slot.set(+c.value));
  return fieldset(slot, h("div.chips", slot.field.choices?.map(radio)));
}

/** @param {Slot} slot */
function number(slot) {
  if (slot.field.choices) return namedNumber(slot);
  const { least, most, label, signed } = slot.field;
  const inputmode = !signed && (least ?? -1) >= 0 && "numeric";
  const box = input(slot, keepingSign(slot, asWhole), { inputmode });
  const step = (by) => () => {
    const now = typeof asWhole(box.value) === "number" ? asWhole(box.value) : 0;
    box.value = String(Math.min(most ?? Infinity, Math.max(least ?? -Infinity, now + by)));
    slot.type(Number(box.value));
  };
  // The box comes first, so that it is the control that the label names.
  const stepper = h(
    "span.stepper",
    box,
    button("−", step(-1), { "aria-label": `Less: ${label}`, tabindex: -1 }),
    button("+", step(1), { "aria-label": `More: ${label}`, tabindex: -1 }),
  );
  box.setAttribute("aria-label", capital(label));
  return labelled(slot, stepper);
}

/** @param {Slot} slot */
const inOwnUnit = (slot, value) =>
  typeof value === "string" && slot.form.unit && value.endsWith(slot.form.unit)
    ? parseFloat(value)
    : value;

/** @param {Slot} slot */
const length = (slot) =>
  labelled(
    { field: { ...slot.field, note: slot.form.unit === "in" ? "inches" : "cm" } },
    input(slot, asDecimal, { value: inOwnUnit(slot, slot.value), inputmode: "decimal" }),
  );

/** @param {Slot} slot */
function text(slot) {
  if (slot.field.takes_id)
    return labelled(slot, input(slot, idFrom, { value: slot.value?.replaceAll("-", " ") }));
  if ((slot.field.most ?? 0) <= 1000) return labelled(slot, input(slot, String));
  const oninput = (event) => slot.type(blankOr(String)(event.target.value));
  return labelled(slot, h("textarea", { rows: 2, oninput, "data-key": slot.key }, slot.value));
}

/** @param {Slot} slot */
function flag(slot) {
  const box = chip(slot, slot.field, "checkbox", slot.value === true, () => slot.set(!slot.value));
  return h("div.field.flag", box, help(slot.field));
}

/** @param {Slot} slot */
function faces(slot) {
  const possible = slot.field.choices?.map((choice) => Number(choice.value)) ?? [];
  const split = (typed) =>
    typed
      .split(/[\s,+]+/)
      .filter(Boolean)
      .map(asWhole);
  const tappable = possible.length > 0 && possible.length <= MOST_FACES;
  const label = tappable ? "Or type them" : slot.field.label;
  const most = slot.field.most ?? slot.field.least ?? 1;
  const pad = h("div");
  const show = (given) => fill(pad, dicePad(possible, given ?? [], most, slot.set, slot.key));
  // Dice may be typed and then tapped, so the pad has to know of both.
  const type = (given) => {
    slot.type(given);
    show(given);
  };
  const typed = labelled(
    { field: { label } },
    input({ ...slot, type }, split, { value: slot.value?.join(" ") }),
  );
  if (!tappable) return typed;
  show(slot.value);
  return fieldset({ field: { label: "Tap what you rolled", kind: "faces" } }, pad, typed);
}

/**
 * Two boxes, for the keyboard. A tap on the map fills in the same.
 * @param {Slot} slot
 */
function coordinates(slot, point, set, name) {
  const now = [...(point ?? [])];
  const box = (axis, i) => {
    const type = (value) => {
      now[i] = value;
      set(now.every((each) => each == null) ? undefined : [now[0] ?? 0, now[1] ?? 0]);
    };
    const value = now[i] == null ? "" : inUnits(inTenths(now[i], slot.form.unit), slot.form.unit);
    const part = { key: `${slot.key} ${name} ${axis}`, type, value };
    const attributes = {
      inputmode: "decimal",
      "aria-label": `${name}, ${axis}`,
      placeholder: axis,
    };
    return input(part, asDecimal, attributes);
  };
  return h("span.coordinates", ["east", "south"].map(box));
}

/** @param {Slot} slot */
function aim(slot) {
  if (!slot.form.hasMap) return null;
  const pressed = String(slot.form.isAimed(slot.path));
  return button("Tap the map", () => slot.form.aim(slot.path), {
    "aria-pressed": pressed,
    "data-key": `${slot.key} aim`,
  });
}

/** @param {Slot} slot */
const point = (slot) =>
  fieldset(
    slot,
    h("div.row", coordinates(slot, slot.value, slot.type, slot.field.label), aim(slot)),
  );

/** @param {Slot} slot */
function path(slot) {
  const points = slot.value?.length ? [...slot.value] : [undefined];
  const leg = (each, i) => {
    const set = (moved) => {
      points[i] = moved;
      slot.type(points.some(Boolean) ? points.filter(Boolean) : undefined);
    };
    return coordinates(slot, each, set, i === points.length - 1 ? "To" : `Bend ${i + 1}`);
  };
  const canBend = slot.value?.length > 0 && points.length < (slot.field.most ?? Infinity);
  return fieldset(
    slot,
    h(
      "div.row",
      points.map(leg),
      aim(slot),
      canBend && button("Go on from there", () => slot.set([...points, points.at(-1)])),
      points.length > 1 && button("Back a leg", () => slot.set(points.slice(0, -1))),
    ),
  );
}

/** @param {Slot} slot */
function any(slot) {
  const { value } = slot;
  if (value && typeof value === "object") return labelled(slot, h("small", "Set this in a file."));
  const said = typeof value === "boolean" ? (value ? "yes" : "no") : value;
  return labelled(slot, input(slot, keepingSign(slot, asAnything), { value: said }));
}

/** @param {Slot} slot */
const date = (slot) => labelled(slot, input(slot, String, { type: "date" }));

export const CONTROLS = { one, many, number, length, text, flag, faces, point, path, any, date };
