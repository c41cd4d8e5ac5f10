// Who is on the table at a moment, side by side, and all about any one piece.

import { button, h } from "../core/dom.js";
import { capital, nameOf, plural, shown, spoken, words } from "../core/words.js";
import { swatch } from "./bases.js";

/** @param {Shown} game @param {Scene} scene */
export function forces({ view, badges }, scene, sides, pick) {
  /** @param {Piece} piece */
  const one = (piece) =>
    h(
      "li",
      button(
        [capital(piece.name), piece.marks?.figures > 1 && ` (${piece.marks?.figures})`],
        () => pick(piece),
        { class: "link", "data-key": piece.id },
      ),
    );
  /** @param {Piece} piece */
  const isFighter = (piece) => ["unit", "leader", "creature"].includes(piece.group);
  const force = (side) => {
    /** @param {Piece[]} pieces */
    const own = (pieces) => pieces.filter((piece) => piece.side === side && isFighter(piece));
    const counts = Object.entries(scene.counts[side] ?? {}).filter(([, n]) => n);
    const facts = [
      ...(side in scene.scores ? [plural(scene.scores[side], "point")] : []),
      ...counts.map(([name, n]) => `${spoken(name)} ${n}`),
      ...(own(scene.lost).length ? [`${own(scene.lost).length} gone`] : []),
    ];
    return h(
      "div",
      h("h3", swatch(sides, side), nameOf(view, side), " ", h("small", facts.join(" · "))),
      h("ul", own(scene.pieces).map(one)),
    );
  };
  const inUse = Object.entries(badges).filter(([mark]) =>
    scene.pieces.some((p) => p.marks?.[mark]),
  );
  const key = inUse.map(([mark, letters]) => `${letters}: ${spoken(mark)}`).join(" · ");
  return [sides.map(force), key && h("p.quiet", key)];
}

/** @param {View} view @param {Piece} piece */
export function particulars(view, piece, counts) {
  const marks = Object.entries({ ...piece.marks, ...counts });
  const told = marks.filter(
    ([name, value]) => name[0] !== "_" && name !== "label" && shown(view, value),
  );
  const about = [piece.kind && words(piece.kind), piece.side && nameOf(view, piece.side)].filter(
    Boolean,
  );
  const label = (name) => words(name).replace(".", " from ");
  return [
    h("h3", capital(piece.name), " ", h("small", about.join(" · "))),
    h(
      "dl.marks",
      told.map(([name, value]) => h("div", h("dt", label(name)), h("dd", shown(view, value)))),
    ),
  ];
}
