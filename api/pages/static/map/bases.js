// Bases and ships. Each side has its own outline as well as its own colour.

import { svg } from "../core/dom.js";
import { capital } from "../core/words.js";
import { outline, placed, radius, room } from "./shapes.js";

const STYLES = 6;

export const sideClass = (sides, side) =>
  side ? `side-${Math.max(0, sides.indexOf(side)) % STYLES}` : "side-none";

/** @param {Piece} piece */
function labelOf(piece) {
  const { label, figures } = piece.marks ?? {};
  const initials = piece.name
    .replace(/^(the|a|an) /i, "")
    .split(/\s+/)
    .slice(0, 2)
    .map((word) => word[0]);
  if (label) return String(label);
  return figures > 1 ? String(figures) : piece.side ? initials.join("").toUpperCase() : "";
}

/** @param {Piece} piece */
const badgesOf = (piece, badges) =>
  Object.entries(badges).flatMap(([mark, letters]) => {
    const value = piece.marks?.[mark];
    return value ? [typeof value === "number" && value > 1 ? letters + value : letters] : [];
  });

/**
 * A keel, yards and a bowsprit, which show the heading.
 * @param {Piece} piece
 */
function rigging(piece) {
  const [long, wide] = [radius(piece), room(piece)];
  const yard = (y) => `M${-1.25 * wide} ${y}q${1.25 * wide} ${-0.6 * wide} ${2.5 * wide} 0`;
  return svg("path.rigging", {
    d: `M0 ${0.8 * long}V${-1.3 * long}${yard(-0.3 * long)}${yard(0.35 * long)}`,
  });
}

/** @param {Standing} piece */
export function base(piece, { pixel, sides, badges, facings }) {
  const size = Math.max(room(piece), 3 * pixel);
  const label = piece.kind === "ship" ? "" : labelOf(piece);
  const font = Math.min(size * (label.length > 1 ? 1.1 : 1.4), 20 * pixel);
  const edge = Math.max(radius(piece), size);
  const nose = piece.shape?.type === "box" ? piece.shape.depth / 2 : edge;
  const flags = badgesOf(piece, badges).join(" ");
  return svg(
    "g.base",
    {
      class: `${sideClass(sides, piece.side)} ${piece.kind === "ship" ? "ship" : ""}`,
      "data-piece": piece.id,
    },
    svg("title", capital(piece.name)),
    svg(
      "g",
      { transform: placed(piece) },
      piece.group === "leader" && svg("circle.halo", { r: edge + 2.5 * pixel }),
      outline(piece, "body", 3 * pixel),
      piece.kind === "ship"
        ? rigging(piece)
        : facings &&
            piece.side &&
            svg("path.nose", {
              d: `M${-2.5 * pixel} ${-nose}L0 ${-nose - 4 * pixel}L${2.5 * pixel} ${-nose}z`,
            }),
    ),
    svg(
      "g",
      { transform: `translate(${piece.at.join(" ")})` },
      font >= 6.5 * pixel && svg("text.label", { "font-size": font }, label),
      flags &&
        size > 5 * pixel &&
        svg("text.badge", { y: -edge - 6 * pixel, "font-size": 9 * pixel }, flags),
    ),
  );
}

/** A side's base, for a legend. */
export const swatch = (sides, side) =>
  svg(
    "svg.swatch.base",
    { viewBox: "-10 -10 20 20", class: sideClass(sides, side), "aria-hidden": "true" },
    svg("circle.body", { r: 7.5 }),
  );
