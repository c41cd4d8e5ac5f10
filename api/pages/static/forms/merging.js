// Carrying somebody's edits over when what they began from has changed, and saying what did.

import { capital, nameOf, shown } from "../core/words.js";
import { choiceOf, isEmpty, partsOf, valueField } from "./drafts.js";

export const YOU_HAD = "You had put";

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

const isTable = (value) => value === undefined || value?.constructor === Object;
const keysOf = (...tables) => Object.keys(Object.assign({}, ...tables));
const idsOf = (list) => (Array.isArray(list) ? list.map((row) => row?.id ?? row?.seat) : [null]);

/**
 * `theirs`, with each edit that `mine` made to `base`. Where both made one, theirs stands, and
 * `clashed` is given its path.
 * @param {(path: Path) => void} clashed
 * @param {Path} path
 */
export function merged(base, mine, theirs, clashed = () => {}, path = []) {
  if (same(mine, base) || same(mine, theirs)) return structuredClone(theirs);
  if (same(theirs, base)) return structuredClone(mine);
  const all = [base, mine, theirs];
  const part = (key) => merged(base?.[key], mine?.[key], theirs?.[key], clashed, [...path, key]);
  if (all.every(isTable)) {
    const entries = keysOf(theirs, mine).map((key) => [key, part(key)]);
    const left = entries.filter(([, value]) => value !== undefined);
    return left.length || (mine && theirs) ? Object.fromEntries(left) : undefined;
  }
  // Lists go row by row only while they hold the same things in the same order.
  if (idsOf(base).every(Boolean) && all.every((list) => same(idsOf(list), idsOf(base))))
    return base.map((_, i) => part(i));
  clashed(path);
  return structuredClone(theirs);
}

/** @param {View} view @param {Field} field */
const entryName = (view, field, key) => choiceOf(field, key)?.label ?? nameOf(view, key);

/**
 * A value in its form's own words.
 * @param {View} view
 * @param {Field} field
 */
export function said(view, field, value) {
  if (isEmpty(value)) return "nothing";
  if (field.kind === "text") return value;
  if (field.kind !== "each") return choiceOf(field, value)?.label ?? shown(view, value);
  const entry = ([key, each]) =>
    `${entryName(view, field, key)}: ${said(view, valueField(field, key), each)}`;
  return Object.entries(value).map(entry).join(" · ");
}

/**
 * A line for each value that differs between `was` and `now`, with what `mine` had made of it.
 * @param {View} view
 * @param {Field[]} fields
 * @returns {string[]}
 */
export function changedValues(view, fields, was, now, mine = was, above = "") {
  return fields.flatMap((field) => {
    const [old, fresh, own] = [was, now, mine].map((draft) => draft?.[field.name]);
    if (field.kind === "fixed" || same(old, fresh)) return [];
    const label = capital(above ? `${above}, ${field.label}` : field.label);
    const entry = (name) => ({
      ...valueField(field, name),
      name,
      label: entryName(view, field, name),
    });
    if (["each", "group"].includes(field.kind)) {
      const parts = field.kind === "each" ? keysOf(old, fresh).map(entry) : partsOf(field);
      return changedValues(view, parts, old, fresh, own ?? {}, label);
    }
    const lost = same(own, old) || same(own, fresh) ? "" : ` ${YOU_HAD} ${said(view, field, own)}.`;
    return [`${label}: ${said(view, field, old)} → ${said(view, field, fresh)}.${lost}`];
  });
}
