// A scenario's entries, as a form adds them and refers to them. People give names, and never ids.

import { capital, words } from "../core/words.js";
import { choiceOf, complete, partsOf } from "./drafts.js";

// A seat's id is the shortest, and a number may have to follow.
const LONGEST_STEM = 20;
const RESERVED = ["game", "umpire", "spectator", "nobody", "battle"];

/**
 * Some words as an id. A dot is kept within a word, where it parts a mark from its reason.
 * @param {string} text
 */
export const idFrom = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, "")
    .match(/[a-z0-9_]+(\.[a-z0-9_]+)*/g)
    ?.join("-") ?? "";

/**
 * The id for a new entry of this name. `stem` stands in for a name that has no Latin letters.
 * @param {string} name
 * @param {string} stem
 * @param {string[]} taken
 */
export function freeId(name, stem, taken) {
  const cut = idFrom(name.replace(/[._]/g, " ")).replace(/^the-/, "").slice(0, LONGEST_STEM);
  const base = cut.replace(/-$/, "") || stem;
  let id = base;
  for (let n = 2; taken.includes(id) || RESERVED.includes(id); n += 1) id = `${base}-${n}`;
  return id;
}

/** @type {(row: any) => string | undefined} */
const idOf = (row) => [row?.id, row?.seat].find((id) => typeof id === "string");

/**
 * Seats and pieces share their ids, wherever in a draft they are.
 * @param {unknown} value
 * @returns {string[]}
 */
export const idsIn = (value) =>
  value && typeof value === "object"
    ? [idOf(value) ?? [], Object.values(value).flatMap(idsIn)].flat()
    : [];

/**
 * The entries of the table or the list at a dotted key, in which `*` is any entry.
 * @param {Row} draft
 * @param {string} key
 * @returns {Choice[]}
 */
function entriesAt(draft, key) {
  /** @type {any[]} */
  let found = [draft];
  for (const step of key.split("."))
    found = found.flatMap((each) => (step === "*" ? Object.values(each) : [each[step] ?? []]));
  /** @type {(held: any) => [string | undefined, any][]} */
  const entries = (held) =>
    Array.isArray(held) || idOf(held)
      ? [held].flat().map((row) => [typeof row === "string" ? row : idOf(row), row])
      : Object.entries(held);
  return found
    .flatMap(entries)
    .flatMap(([value, entry]) => (value ? [{ value, label: entry?.name ?? words(value) }] : []));
}

/**
 * The fields, each with the entries that it can refer to as the draft now stands.
 * @param {Field[]} fields
 * @param {Row} draft
 * @returns {Field[]}
 */
export const linked = (fields, draft) =>
  fields.map((field) => {
    const now = { ...field };
    if (field.fields) now.fields = linked(field.fields, draft);
    if (field.ways) now.ways = linked(field.ways, draft);
    if (!field.among) return now;
    const all = [...(field.choices ?? []), ...field.among.flatMap((key) => entriesAt(draft, key))];
    return { ...now, choices: [...new Map(all.map((each) => [each.value, each])).values()] };
  });

/** @param {Field} way */
const needsOf = (way) => partsOf(way).filter((part) => part.required);

/**
 * The way that a row is in: of those whose keys it has, the one that needs the most.
 * @param {Field} field
 * @param {Row} row
 */
export const wayOf = (field, row) =>
  field.ways
    ?.filter((way) => needsOf(way).every((part) => part.name in row))
    .sort((a, b) => needsOf(b).length - needsOf(a).length)[0];

/** @param {Field} way */
export const isOpen = (way) => needsOf(way).every((part) => part.choices?.length !== 0);

/**
 * A row that is in this way. Each key that it needs must be there, and so has its first choice.
 * @param {Field} way
 */
export const begun = (way) =>
  complete(
    partsOf(way),
    Object.fromEntries(needsOf(way).map((part) => [part.name, part.choices?.[0].value ?? null])),
  );

/**
 * What a row is called, if it says.
 * @param {Field} field
 * @param {Row} row
 * @returns {string | undefined}
 */
export function titleOf(field, row) {
  const way = wayOf(field, row);
  /** @param {Field} part */
  const chosen = (part) => choiceOf(part, row[part.name])?.label;
  if (!way) return row.name ?? row.text ?? partsOf(field).map(chosen).find(Boolean);
  const [first] = needsOf(way);
  const what = chosen(first) ?? row[first.name];
  return what ? `${way.label}: ${capital(what)}` : way.label;
}
