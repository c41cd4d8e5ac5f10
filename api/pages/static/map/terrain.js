// Terrain and markers in a mapmaker's signs, so that none depends on its colour.

import { svg } from "../core/dom.js";
import { capital } from "../core/words.js";
import { outline, placed, radius, room } from "./shapes.js";

// Each sign is a path in a tile 24 pixels square.
const SIGNS = {
  water: "M1 7q3-4 6 0t6 0M11 19q3-4 6 0t6 0",
  shallows: "M2 7q2-3 4 0t4 0M17 17h1M7 19h1M19 6h1",
  marsh: "M3 10h10M8 10V4M5 10L4 6M11 10l1-4M14 21h8M18 21v-5",
  woods: "M7 12V9a3.5 3.5 0 1 1 .1 0M19 23v-3a3 3 0 1 1 .1 0",
  jungle: "M7 12V5M7 5Q3 2 1 6M7 5q4-3 6 1M7 5Q6 1 4 1M19 23v-6m0 0q-3-3-5 1m5-1q2-3 4 1",
  grass: "M5 10L3 5m3 5V3m1 7l2-5M17 22l-2-5m3 5v-7m1 7l2-5",
  rocks: "M2 10l4-7 4 7zM14 21l3-5 2 2 1-2 3 5z",
  hill: "M1 10q6-9 12 0M12 22q5-7 11 0",
  sand: "M4 5h1M15 3h1M9 12h1M20 14h1M4 19h1M14 21h1",
  cacti: "M7 12V2M4 4v3h3M10 5v3H7M18 23v-8M15 17v2h3",
  building: "M0 24L24 0M-6 18L18-6M6 30L30 6",
  pit: "M0 0l24 24M24 0L0 24",
};
const LIKE = {
  oasis: "water",
  river: "water",
  sea: "water",
  ford: "shallows",
  swamp: "marsh",
  forest: "woods",
  scrub: "grass",
  "tall-grass": "grass",
  crops: "grass",
  dune: "hill",
  shore: "sand",
  ruins: "rocks",
  jetty: "building",
  hut: "building",
  tembe: "building",
  nest: "pit",
};
const FLAME = "M0-1C.2-.4.8-.2.7.35.6.8.3 1 0 1S-.7.8-.7.3C-.7 0-.4-.2-.4-.5-.2-.4-.1-.7 0-1z";

/** @param {Piece} piece */
const signOf = ({ kind = "" }) => (Object.hasOwn(LIKE, kind) ? LIKE[kind] : kind);

export function signs(pixel) {
  const tile = {
    width: 24,
    height: 24,
    patternUnits: "userSpaceOnUse",
    patternTransform: `scale(${pixel})`,
  };
  return Object.entries(SIGNS).map(([name, d]) =>
    svg("pattern", { id: `sign-${name}`, ...tile }, svg("path.sign", { d })),
  );
}

/** @param {Standing} piece */
export function terrain(piece, pixel) {
  const sign = signOf(piece);
  const isLine = piece.shape?.type === "line";
  return svg(
    "g.terrain",
    { "data-sign": sign, "data-piece": piece.id },
    svg("title", capital(piece.name)),
    svg(
      "g",
      { transform: placed(piece) },
      outline(piece, "ground", 3 * pixel),
      Object.hasOwn(SIGNS, sign) &&
        !isLine &&
        outline(piece, "signs", 0, { fill: `url(#sign-${sign})` }),
    ),
  );
}

/** @param {Standing} piece */
export function marker(piece, pixel) {
  const burning = piece.kind === "fire";
  const size = Math.max(room(piece), 5 * pixel);
  return svg(
    "g.marker",
    { transform: placed(piece), "data-sign": piece.kind, "data-piece": piece.id },
    svg("title", capital(piece.name)),
    outline(piece, "ground", 3 * pixel),
    burning &&
      svg("path.flame", { d: FLAME, transform: `rotate(${-(piece.facing ?? 0)}) scale(${size})` }),
    piece.marks?.label &&
      svg("text", { "font-size": Math.max(9 * pixel, radius(piece)) }, piece.marks.label),
  );
}
