// Names on the map. One that would lie over a base or another name is moved, or left out.

import { svg } from "../core/dom.js";
import { capital } from "../core/words.js";
import { radius, room } from "./shapes.js";

const FONT = 11;
const LETTER = 0.46 * FONT;

const box = ([x, y], width, height) => [
  x - width / 2,
  y - height / 2,
  x + width / 2,
  y + height / 2,
];
const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/**
 * Heights at which a piece's name may go, best first.
 * @param {Piece} piece
 */
function heights(piece, pixel) {
  const beside = room(piece) + 8 * pixel;
  if (piece.group !== "terrain") {
    // Markers with the same sign on them are chosen by name in forms.
    if (piece.group === "marker" && piece.marks?.label) return [beside, -beside];
    const isNamed = piece.kind === "ship" || (piece.marks?.figures > 1 && room(piece) > 12 * pixel);
    return isNamed ? [beside] : [];
  }
  if (piece.shape?.type === "line") return [-10 * pixel, 10 * pixel];
  const fits = room(piece) > 1.6 * piece.name.length * pixel || piece.marks?.label;
  return fits ? [0, -0.6 * room(piece), 0.6 * room(piece), -beside] : [];
}

/** @param {Standing[]} bases @param {Standing[]} land */
export function names(bases, land, pixel, table) {
  const [width] = table;
  const taken = bases.map((piece) => box(piece.at, 1.7 * radius(piece), 1.7 * room(piece)));
  return [...bases, ...land].map((piece) => {
    const text = (piece.group === "terrain" && piece.marks?.label) || capital(piece.name);
    const wide = text.length * LETTER * pixel;
    const [x, y] = [Math.max(wide / 2, Math.min(width - wide / 2, piece.at[0])), piece.at[1]];
    const boxAt = (dy) => box([x, y + dy], wide, FONT * pixel);
    const dy = heights(piece, pixel).find(
      (each) => !taken.some((other) => meet(other, boxAt(each))),
    );
    if (dy === undefined) return null;
    taken.push(boxAt(dy));
    return svg("text.place", { x, y: y + dy, "font-size": FONT * pixel }, text);
  });
}
