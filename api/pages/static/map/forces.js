// Who is on the table at a moment, side by side, and all about any one piece.

import { button, h } from "../core/dom.js";
import { capital, labelOf, nameOf, plural, shown, spoken, words } from "../core/words.js";
import { swatch } from "./bases.js";

/** @param {Shown} game @param {Scene} scene */
export function forces({ view, badges, looks }, scene, sides, pick) {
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
      ...counts.map(([name, n]) => `${labelOf(view, name)} ${n}`),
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
  const key = [
    ...inUse.map(([mark, letters]) => `${letters}: ${spoken(mark)}`),
    scene.pieces.some((piece) => piece.at && looks[piece.kind] === "face-down") &&
      "A pale square: not yet revealed",
    scene.pieces.some((piece) => piece.at && scene.secret.includes(piece.id)) &&
      "A faint base: hidden from others",
  ].filter(Boolean);
  return [sides.map(force), key.length > 0 && h("p.quiet", key.join(" · "))];
}

/**
 * @param {Shown} game
 * @param {Partial<Scene>} scene
 * @param {string[]} sides
 * @param {Piece} piece
 * @param {Node} [more]
 */
export function particulars({ view }, scene, sides, piece, more) {
  const marks = Object.entries({ ...piece.marks, ...scene.counts?.[piece.id] });
  const told = marks.filter(
    ([name, value]) => name[0] !== "_" && name !== "label" && value !== false && shown(view, value),
  );
  const about = [
    piece.kind && words(piece.kind),
    piece.side && nameOf(view, piece.side),
    scene.secret?.includes(piece.id) && "Hidden from others",
  ].filter(Boolean);
  const label = (name) => labelOf(view, name).replace(".", " from ");
  // What is simply so, such as being pinned, needs no "yes".
  const fact = ([name, value]) =>
    h(
      "li",
      value === true
        ? h("span.stamp", label(name))
        : [h("i", label(name)), " ", shown(view, value)],
    );
  return [
    h(
      "h2",
      piece.side && swatch(sides, piece.side),
      capital(piece.name),
      " ",
      h("small", about.join(" · ")),
    ),
    h("ul.marks", told.map(fact), more && h("li", more)),
  ];
}
