// Ids, values and lengths as people say them.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spoken = (id) => String(id).replace(/[-_]+/g, " ").trim();
export const words = (id) => (/^[a-z]{1,2}$/.test(id) ? id.toUpperCase() : capital(spoken(id)));
export const plural = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;

const PLACES = new Intl.PluralRules("en", { type: "ordinal" });
/** @param {number} n */
export const ordinalEnding = (n) => ({ one: "st", two: "nd", few: "rd" })[PLACES.select(n)] ?? "th";

export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

/**
 * What people call a resource, a mark or a sheet's column.
 * @param {View} view
 */
export const labelOf = (view, id) => (Object.hasOwn(view.labels, id) ? view.labels[id] : words(id));

/** Names, for the middle of a sentence. */
export const listed = (names) =>
  new Intl.ListFormat("en-GB").format(names.map((name) => name.replace(/^The /, "the ")));

/** @param {View} view */
export const pieceOf = (view, id) =>
  view.pieces.find((piece) => piece.id === id) ?? view.removed.find((piece) => piece.id === id);

/** @param {View} view */
export const playersOf = (view) => view.seats.filter(({ id }) => id !== "umpire");

/** @param {Piece} piece */
export const isWarrior = ({ group }) => group === "unit" || group === "leader";

/**
 * The seats that somebody waits for. What a seat merely may do holds nobody up.
 * @param {View} view
 */
export const awaited = (view) => [
  ...new Set(view.prompts.filter((prompt) => prompt.urgent).map((prompt) => prompt.seat)),
];

/**
 * A player's own battles on a map, for which nobody has a table or has sent in a result.
 * @param {View} view
 */
export const toFight = (view) =>
  view.prompts
    .flatMap(({ seat, offers }) => (seat === view.seat && seat !== "umpire" ? offers : []))
    .flatMap(({ type, fields }) => (type === "settle" ? (fields[0].choices ?? []) : []))
    .map(({ value }) => value)
    .filter((id) => !view.pieces.some((each) => each.group === "submission" && each.holder === id));

/**
 * Whether it is a campaign at a free pace, where a seat has much that it may do and little to owe.
 * @param {View} view
 */
export const isClub = (view) => view.usual.length > 0;

/** @param {View} view */
const known = (view, id) => (view.seats.find((seat) => seat.id === id) ?? pieceOf(view, id))?.name;

/** @param {View} view */
export const nameOf = (view, id) => capital(known(view, id) ?? spoken(id));

/** @param {View} view */
export function shown(view, value) {
  if (value == null) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map((item) => shown(view, item)).join(", ");
  if (typeof value === "object") {
    const parts = Object.entries(value).map(([id, n]) => `${nameOf(view, id)} ${shown(view, n)}`);
    return parts.join(", ");
  }
  if (typeof value === "string" && Object.hasOwn(view.labels, value))
    return known(view, value) ?? view.labels[value];
  const isId = /^[a-z][a-z0-9]*([-_][a-z0-9]+)+$/.test(value);
  return known(view, value) ?? (isId ? spoken(value) : String(value));
}

// The server measures in tenths of a millimetre, and people in the game's own unit.
const TENTHS = { mm: 10, cm: 100, in: 254, '"': 254 };

export const inUnits = (tenths, unit) => Math.round((tenths / TENTHS[unit]) * 100) / 100;
export const showLength = (tenths, unit) => inUnits(tenths, unit) + (unit === "in" ? '"' : " cm");

export function inTenths(length, unit) {
  const own = /(mm|cm|in|")\s*$/.exec(length)?.[1];
  return Math.round(parseFloat(String(length).replace(",", ".")) * TENTHS[own ?? unit]);
}
