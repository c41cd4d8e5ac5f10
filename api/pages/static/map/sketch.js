// A draft on the map: the pieces that it names, where they would go, and their reach and range.

import { svg } from "../core/dom.js";
import { inTenths, showLength } from "../core/words.js";
import { isChosen, isPlace } from "../forms/drafts.js";

import { lengthOf, outline, placed, radius } from "./shapes.js";

const circle = (name, [cx, cy], r) => svg(`circle.${name}`, { cx, cy, r });

/** @param {string} name @param {Standing} piece */
export const ring = (name, piece, pixel) =>
  circle(name, piece.at, Math.max(radius(piece), 6 * pixel) + 4 * pixel);

/**
 * A point's or a path's value, as the map measures.
 * @param {Field} field
 */
export function pointsOf(field, value, unit) {
  const points = field.kind === "path" || !value?.length ? (value ?? []) : [value];
  return points.map((point) => point.map((n) => inTenths(n, unit) || 0));
}

/** @param {Field} field @param {Piece} mover */
function limits({ area, reach = [], ranges = [] }, mover, end) {
  const box = ([[left, top], [right, bottom]]) =>
    svg("rect.area", { x: left, y: top, width: right - left, height: bottom - top });
  const from = mover?.at;
  return [
    area && !from && box(area),
    from && reach.map((each) => circle("reach", from, each)),
    mover && end && ranges.map((each) => circle("range", end, each + radius(mover))),
  ];
}

function route(mover, legs, { pixel, unit }) {
  const [x, y] = legs.at(-1);
  const above = { x, y: y - radius(mover) - 10 * pixel, "font-size": 12 * pixel };
  return [
    svg("polyline.route", { points: legs.join(" ") }),
    svg("g", { transform: placed(mover, [x, y]) }, outline(mover, "ghost", 5 * pixel)),
    legs.length > 1 && svg("text.place", above, showLength(lengthOf(legs), unit)),
  ];
}

/**
 * Where the preview leaves each piece, which the rules may not let be where the tap was.
 * @param {Change[]} changes
 */
export const outcome = (changes, { piece, pixel }) =>
  changes.map(({ value, now }) => {
    const mover = value.endsWith(".at") && now && piece(value.slice(0, -".at".length));
    const facing = changes.find((each) => each.value === `${mover?.id}.facing`)?.now;
    return (
      mover &&
      radius(mover) >= pixel &&
      svg(
        "g",
        { transform: placed({ ...mover, facing: facing ?? mover.facing }, now) },
        outline(mover, "foreseen", 3 * pixel),
      )
    );
  });

/** `look.aimed` is the field that the next tap fills in. */
export function sketch({ asked, draft, path }, look) {
  const named = asked
    .filter(isChosen)
    .flatMap((field) => draft[field.name] ?? [])
    .flatMap(look.standingFor);
  const [target] = look.standingFor(draft.target);
  /** @param {Field} field */
  const place = (field) => {
    const points = pointsOf(field, draft[field.name], look.unit);
    const mover = look.piece(field.piece);
    const legs = mover?.at ? [mover.at, ...points] : points;
    return [
      look.aimed === [...path, field.name].join(" ") && limits(field, mover, legs.at(-1)),
      points.length > 0 && route(mover ?? {}, legs, look),
    ];
  };
  return [
    named.map((piece) => ring("chosen", piece, look.pixel)),
    named.includes(target) &&
      svg("polyline.attack", { points: [named[0].at, target.at].join(" ") }),
    asked.filter(isPlace).map(place),
  ];
}
