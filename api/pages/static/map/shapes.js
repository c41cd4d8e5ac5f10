// Pieces' outlines: drawing them, and measuring to them as a tap needs. The server has the last word.

import { svg } from "../core/dom.js";

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const clamp = (least, n, most) => Math.min(most, Math.max(least, n));

/** How far a point is from the line between two others. */
export function offLine(at, a, b) {
  const along = (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]);
  const length = apart(a, b);
  return apart(at, toward(a, b, clamp(0, along / (length || 1), length)));
}

/** The point so far along the line from `a` toward `b`. */
export const toward = (a, b, length) =>
  a.map((at, i) => at + ((b[i] - at) * length) / (apart(a, b) || 1));

/** @param {Pick<Piece, "shape">} piece */
function offsets({ shape }) {
  if (!shape || shape.type === "circle") return [[0, 0]];
  if (shape.type !== "box") return shape.points;
  const [x, y] = [shape.width / 2, shape.depth / 2];
  return [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
}

/** @param {Pick<Piece, "shape">} piece */
export const radius = (piece) =>
  piece.shape?.type === "circle"
    ? piece.shape.across / 2
    : Math.max(...offsets(piece).map((point) => Math.hypot(...point)));

/**
 * Half of its narrowest width, which is the room that it has for a label.
 * @param {Piece} piece
 */
export function room(piece) {
  if (piece.shape?.type === "circle") return radius(piece);
  const span = (i) =>
    Math.max(...offsets(piece).map((p) => p[i])) - Math.min(...offsets(piece).map((p) => p[i]));
  return Math.min(span(0), span(1)) / 2;
}

/**
 * From a point to the nearest part of a piece. Inside it, that is 0.
 * @param {Standing} piece
 */
export function gap(piece, point) {
  const angle = (-(piece.facing ?? 0) * Math.PI) / 180;
  const [dx, dy] = [point[0] - piece.at[0], point[1] - piece.at[1]];
  const [x, y] = [
    dx * Math.cos(angle) - dy * Math.sin(angle),
    dx * Math.sin(angle) + dy * Math.cos(angle),
  ];
  const corners = offsets(piece);
  if (corners.length === 1) return Math.max(0, Math.hypot(x, y) - radius(piece));
  const solid = piece.shape?.type !== "line";
  let [inside, nearest] = [false, Infinity];
  for (let i = solid ? 0 : 1; i < corners.length; i++) {
    const [[ax, ay], [bx, by]] = [corners[(i || corners.length) - 1], corners[i]];
    nearest = Math.min(nearest, offLine([x, y], [ax, ay], [bx, by]));
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  }
  return solid && inside ? 0 : nearest;
}

/**
 * Its outline about the origin, never smaller than `least`.
 * @param {Piece} piece
 */
export function outline(piece, classes, least = 0, attributes = {}) {
  const { shape } = piece;
  if (!shape || shape.type === "circle") {
    return svg(`circle.${classes}`, { r: Math.max(least, radius(piece)), ...attributes });
  }
  const tag = shape.type === "line" ? "polyline" : "polygon";
  return svg(`${tag}.${classes}`, { points: offsets(piece).join(" "), ...attributes });
}

/** @param {Standing} piece */
export const placed = (piece, at = piece.at) =>
  `translate(${at.join(" ")}) rotate(${piece.facing ?? 0})`;

export const lengthOf = (legs) => legs.slice(1).reduce((sum, to, i) => sum + apart(legs[i], to), 0);
