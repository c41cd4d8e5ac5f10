// A draft is the plain value that a form is filling in. Nothing here touches the page.

const CHOOSING = { text: "one", any: "one" };

/** @param {Field} field */
function limited(field, limit) {
  const { fields: inner = {}, ...own } = limit;
  const kind = (own.choices && CHOOSING[field.kind]) || field.kind;
  const parts = field.fields?.map((each) =>
    inner[each.name] ? limited(each, inner[each.name]) : each,
  );
  const mustBeChosen = kind === "one" && own.least && { required: true, default: undefined };
  return { ...field, ...mustBeChosen, ...own, kind, fields: parts };
}

/** @param {Field} field @returns {Field[]} */
export const partsOf = (field) => field.fields ?? [];

/** @param {Field | undefined} field */
export const choiceOf = (field, value) => field?.choices?.find((choice) => choice.value === value);

/**
 * A field that gets its choices from another has none until that one is chosen.
 * @param {Field} field
 * @param {Row[]} limits What each of the other's choices would make of it.
 * @returns {Field}
 */
function pending(field, limits) {
  if (!limits.length) return field;
  const waits = !field.choices && field.kind !== "number" && limits.some((limit) => limit.choices);
  /** @param {Field} part */
  const inner = (part) => limits.flatMap((limit) => limit.fields?.[part.name] ?? []);
  const fields = field.fields?.map((part) => pending(part, inner(part)));
  return { ...field, fields, ...(waits && { choices: [] }) };
}

/**
 * The fields as they stand, now that some are chosen: a choice narrows those beside it.
 * @param {Field[]} fields
 */
export function narrowed(fields, draft) {
  let now = fields;
  for (const { name } of fields) {
    const field = now.find((each) => each.name === name);
    if (field?.kind !== "one") continue;
    const limits = choiceOf(field, draft[name])?.fields ?? {};
    const open = (draft[name] === undefined && field.choices) || [];
    /** @param {Field} each */
    const possible = (each) => open.flatMap((choice) => choice.fields?.[each.name] ?? []);
    now = now.map((each) =>
      limits[each.name] ? limited(each, limits[each.name]) : pending(each, possible(each)),
    );
  }
  return now;
}

/**
 * What goes with one key of a table, or is one item of a list.
 * @param {Field} field
 */
export function valueField(field, key = "") {
  const limit = choiceOf(field, key)?.fields?.value;
  return limit ? limited(partsOf(field)[0], limit) : partsOf(field)[0];
}

/** @param {Field | undefined} field */
export const isChosen = (field) => field?.kind === "one" || field?.kind === "many";

/** @param {Field} field */
export const isPlace = (field) => field.kind === "point" || field.kind === "path";

/**
 * A barred form has no choices, so the umpire who overrules it may name any piece.
 * @param {View} view
 * @param {Field[]} fields
 * @returns {Field[]}
 */
export function withAnyPiece(view, fields) {
  const pieces = view.pieces.filter((piece) => piece.side || piece.at);
  const choices = pieces.map(({ id, name }) => ({ value: id, label: name }));
  /** @param {Field} field @returns {Field} */
  const opened = (field) =>
    field.kind === "text" && field.takes_id
      ? { ...field, kind: "one", choices: field.required ? choices : [] }
      : { ...field, fields: field.fields?.map(opened) };
  return fields.map(opened);
}

export const isEmpty = (value) =>
  value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);

/**
 * What a form sends without asking, such as the lane of the pause that it answers.
 * @param {Field[]} fields
 */
export const fixed = (fields) =>
  Object.fromEntries(
    fields.filter((field) => field.kind === "fixed").map((field) => [field.name, field.default]),
  );

/**
 * A field with nothing to choose from is not asked.
 * @param {Field} field
 */
export const isAsked = (field, value) =>
  !["input", "fixed"].includes(field.kind) &&
  !field.made &&
  !(field.kind === "number" && value === field.least && value === field.most) &&
  (!isEmpty(value) ||
    !(field.choices?.length === 0 || (field.kind === "rows" && field.most === 0)));

/**
 * Fills in the defaults, and whatever leaves no choice.
 * @param {Field[]} fields
 */
export function complete(fields, draft) {
  for (const [i, { name }] of fields.entries()) {
    const field = narrowed(fields, draft)[i];
    const only = field.required && field.kind === "one" && field.choices?.length === 1;
    const value = only ? field.choices?.[0].value : field.default;
    const isGiven = field.kind === "fixed" || !isEmpty(value);
    if (draft[name] === undefined && isGiven) draft[name] = structuredClone(value);
  }
  return draft;
}

/**
 * Sets a choice, and starts afresh on whatever it narrows.
 * @param {Field[]} fields
 */
export function choose(fields, draft, name, value) {
  const dependants = (of) => {
    const field = narrowed(fields, draft).find((each) => each.name === of);
    const direct = Object.keys(choiceOf(field, draft[of])?.fields ?? {});
    return direct.flatMap((each) => (each === of ? [] : [each, ...dependants(each)]));
  };
  for (const each of dependants(name)) delete draft[each];
  if (value === undefined) delete draft[name];
  else draft[name] = value;
  // What was only a default does not answer a choice that now has to be made.
  const now = narrowed(fields, draft);
  for (const [i, field] of fields.entries()) {
    const isUsual = field.default != null && draft[field.name] === field.default;
    const isAskedNow = now[i].default == null && dependants(name).includes(field.name);
    if (isUsual && isAskedNow) delete draft[field.name];
  }
  const defaults = complete(fields, structuredClone(draft));
  for (const each of dependants(name)) if (each in defaults) draft[each] ??= defaults[each];
}

/**
 * A new row of a list. If rows start with a choice, `subject` is that choice.
 * @param {Field} field
 */
export function newRow(field, subject) {
  return complete(
    partsOf(field),
    subject === undefined ? {} : { [partsOf(field)[0].name]: subject },
  );
}

/** @typedef {{ name: string, value?: string }} Step One with no value goes into a row. */

/**
 * Names a thing in a draft, and keeps all else that still fits. It gives the path of the row.
 * @param {Field[]} fields
 * @param {Row} draft
 * @param {Step[]} steps
 * @returns {Path}
 */
export function cast(fields, draft, [step, ...rest]) {
  const field = step && narrowed(fields, draft).find((each) => each.name === step.name);
  if (!field) return [];
  const { name, value } = step;
  if (field.kind === "rows") {
    const subject = rest[0]?.value;
    const rows = draft[name] ?? [];
    const isIts = (row) => row[partsOf(field)[0].name] === subject;
    // A piece that was picked and then given no place is let go.
    const isIdle = (row) =>
      partsOf(field).some((f) => isPlace(f) && f.required && !row[f.name]?.length);
    draft[name] = rows.filter((row) => isIts(row) || !isIdle(row));
    if (!draft[name].some(isIts)) draft[name].push(newRow(field, subject));
    const i = draft[name].findIndex(isIts);
    return [name, i, ...cast(partsOf(field), draft[name][i], rest)];
  }
  if (field.kind === "many") draft[name] = [...new Set([...(draft[name] ?? []), value])];
  else if (draft[name] !== value) choose(fields, draft, name, value);
  return cast(fields, draft, rest);
}

/**
 * Each field that must still be filled in, and where it is.
 * @param {Field[]} fields
 * @param {Path} above
 * @returns {{ field: Field, path: Path }[]}
 */
export function gaps(fields, draft, above = []) {
  return narrowed(fields, draft).flatMap((field) => {
    const [value, path] = [draft[field.name], [...above, field.name]];
    if (!isAsked(field, value)) return [];
    const tooFew = field.kind === "faces" && (value?.length ?? 0) < (field.least ?? 0);
    const canBeEmpty = ["each", "many", "list", "flag"].includes(field.kind) && value !== undefined;
    if (field.required && (tooFew || (isEmpty(value) && !canBeEmpty))) return [{ field, path }];
    if (field.kind === "group" && value) return gaps(partsOf(field), value, path);
    const rows = (field.kind === "rows" && value) || [];
    return rows.flatMap((row, i) => gaps(partsOf(field), row, [...path, i]));
  });
}

/**
 * The label of the first of those.
 * @param {Field[]} fields
 */
export const missing = (fields, draft) => gaps(fields, draft)[0]?.field.label ?? "";

/** What differs, by dotted key. A list is set whole, and what has gone is null. */
export function differences(was, now, key = []) {
  if (JSON.stringify(was) === JSON.stringify(now)) return {};
  if (was?.constructor !== Object || now?.constructor !== Object) {
    return { [key.join(".")]: now ?? null };
  }
  const names = Object.keys({ ...was, ...now });
  return Object.assign(
    {},
    ...names.map((name) => differences(was[name], now[name], [...key, name])),
  );
}
