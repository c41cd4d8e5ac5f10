// Terrain and markers.

import { svg } from "../core/dom.js";
import { capital } from "../core/words.js";
import { outline, placed, radius, room } from "./shapes.js";
import { patternOf } from "./signs.js";

const FLAME = "M0-1C.2-.4.8-.2.7.35.6.8.3 1 0 1S-.7.8-.7.3C-.7 0-.4-.2-.4-.5-.2-.4-.1-.7 0-1z";

/** @param {Standing} piece @param {string} look */
export function terrain(piece, look, pixel) {
  const fill = piece.shape?.type !== "line" && patternOf(look);
  return svg(
    "g.terrain",
    { "data-look": look, "data-piece": piece.id },
    svg("title", capital(piece.name)),
    svg(
      "g",
      { transform: placed(piece) },
      outline(piece, "ground", 3 * pixel),
      fill && outline(piece, "signs", 0, { fill }),
    ),
  );
}

/** @param {Standing} piece @param {string} look */
export function marker(piece, look, pixel) {
  const size = Math.max(room(piece), 5 * pixel);
  const fill = patternOf(look);
  return svg(
    "g.marker",
    { transform: placed(piece), "data-look": look, "data-piece": piece.id },
    svg("title", capital(piece.name)),
    outline(piece, "ground", (piece.marks?.label ? 6 : 3) * pixel),
    fill && outline(piece, "signs", 0, { fill }),
    look === "fire" &&
      svg("path.flame", { d: FLAME, transform: `rotate(${-(piece.facing ?? 0)}) scale(${size})` }),
    piece.marks?.label &&
      svg("text", { "font-size": Math.max(9 * pixel, radius(piece)) }, piece.marks.label),
  );
}
