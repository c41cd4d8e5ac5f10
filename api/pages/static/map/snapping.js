// Where a finger most likely meant a piece to go.

import { apart, gap, lengthOf, radius, toward } from "./shapes.js";

// Places are sent to two decimals of the unit, so a snap leaves this much for the rounding.
const SLACK = 5;
const RING_PIXELS = 6;
const HALVINGS = 6;

/**
 * No move goes beyond the mover's reach. A tap on an `other` piece stops just within range of it,
 * and another tap, from where it `was`, within the next shorter range.
 * @param {Field} field
 * @param {Piece} mover
 */
export function snapped({ reach = [], ranges = [] }, mover, legs, { tapped, other, was, pixel }) {
  const from = legs.at(-1);
  const rings = reach.map((each) => each - lengthOf(legs) - SLACK);
  const most = Math.max(0, rings.at(-1) ?? Infinity);
  if (!other || !reach.length) {
    const length = apart(from, tapped);
    const ring = rings.find((each) => length > each && length - each < RING_PIXELS * pixel);
    return toward(from, tapped, Math.max(0, ring ?? Math.min(length, most)));
  }
  const away = gap(other, from) - radius(mover);
  const stops = [...ranges.filter((range) => range < away).reverse(), 3 * SLACK];
  const ends = stops.map((range) =>
    toward(from, other.at, Math.min(most, Math.max(0, away - range + SLACK))),
  );
  return ends[ends.findIndex((end) => was && apart(end, was) < SLACK) + 1] ?? ends[0];
}

/**
 * The nearest point of the field's area, with room there for a piece that is being set down.
 * @param {Field} field
 * @param {Piece} mover
 */
export function within(field, mover, table, at) {
  const [low, high] = field.area ?? [[0, 0], table];
  const room = mover && !mover.at ? radius(mover) : 0;
  const inset = room || (mover && field.area) ? room + SLACK : 0;
  return at.map((n, i) => Math.min(high[i] - inset, Math.max(low[i] + inset, n)));
}

/**
 * If a move is refused, as in rough going, the furthest part of it that the server allows, and why
 * it can go no further.
 */
export async function shortened(from, to, refusalOf) {
  let why = await refusalOf(to);
  if (!why) return undefined;
  let [allowed, refused] = [0, apart(from, to)];
  for (let i = 0; i < HALVINGS; i++) {
    const half = (allowed + refused) / 2;
    const problem = await refusalOf(toward(from, to, half));
    if (problem) [refused, why] = [half, problem];
    else allowed = half;
  }
  return allowed > 0 && { at: toward(from, to, allowed), why };
}
