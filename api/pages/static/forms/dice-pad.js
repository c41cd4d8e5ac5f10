// Real dice, given by tapping their faces.

import { die } from "../core/dice.js";
import { button, h, refill } from "../core/dom.js";

/**
 * `faces` is what has been tapped so far, and `count` how many are wanted.
 * @param {number[]} possible
 * @param {number[]} faces
 * @param {number} count
 * @param {(faces: number[]) => void} set
 * @param {string} key
 */
export function dicePad(possible, faces, count, set, key) {
  const hasPips = possible.every((face) => face >= 1 && face <= 6);
  const tray = h("div");
  /** @type {number | undefined} The die that the next face is for, if it is not a new one. */
  let picked;

  function tap(face) {
    if (count === 1) set([face]);
    else if (picked !== undefined) set(faces.with(picked, face));
    else if (faces.length < count) set([...faces, face]);
    else draw(`That is one too many: all ${count} are in. Tap a die to change it.`);
  }

  function pick(i) {
    picked = picked === i ? undefined : i;
    draw();
  }

  function draw(warning = "") {
    const rolled = (face, i) =>
      button(die(face, hasPips), () => pick(i), {
        "aria-label": `Die ${i + 1}: ${face}`,
        "aria-pressed": String(i === picked),
        "data-key": `${key} die ${i}`,
      });
    const empty = Array.from({ length: Math.max(0, count - faces.length) }, () => h("i"));
    const takeOut = () => set(faces.filter((_, i) => i !== picked));
    const tally =
      count > 1 && faces.length > 0 && `${faces.length} of ${count}. Tap a die to change it.`;
    refill(
      tray,
      h("div.tray", faces.map(rolled), empty),
      picked === undefined
        ? h("p.tray-note", { role: "status", class: !warning && "quiet" }, warning || tally)
        : h("p.tray-note", "Tap its right face, or ", button("Take it out", takeOut)),
    );
  }

  draw();
  const keys = possible.map((face) =>
    button(die(face, hasPips), () => tap(face), {
      "aria-label": `Face ${face}`,
      "data-key": `${key} ${face}`,
    }),
  );
  return [h("div.pad", keys), tray];
}
