// Dice, drawn.

import { h, svg } from "./dom.js";

const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

/** A six-sided die has pips, and any other its number. */
export function die(face, hasPips) {
  const pips = hasPips && PIPS[face - 1];
  const pip = (n) => svg("circle", { cx: 6 + (n % 3) * 6, cy: 6 + Math.floor(n / 3) * 6, r: 2.1 });
  return svg(
    "svg.die",
    { viewBox: "0 0 24 24", role: "img", "aria-label": String(face) },
    pips
      ? [svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 4 }), [...pips].map(pip)]
      : [
          svg("path", { d: "M12 .8l10.6 5.6v11.2L12 23.2 1.4 17.6V6.4z" }),
          svg("text", { x: 12, y: 16.3, "font-size": String(face).length > 2 ? 8 : 12 }, face),
        ],
  );
}

const isSixSided = (sides) => sides === 6 || sides.length === 6;

/**
 * A roll's sentence, with its faces as dice.
 * @param {Rolled} roll
 */
export function withDice(text, roll) {
  const faces = `: ${roll.faces.join(roll.each ? ", " : " + ")}`;
  const at = text.indexOf(faces);
  if (at < 0 || !roll.faces.length) return text;
  return [
    text.slice(0, at + 2),
    h(
      "span.dice",
      roll.faces.map((face) => die(face, isSixSided(roll.die))),
    ),
    text.slice(at + faces.length),
    roll.source !== "seed" && [" ", h("span.stamp", roll.source === "typed" ? "real" : "kept")],
  ];
}
