// The records and rules behind a value.

import { button, dialog, h, showing } from "./dom.js";
import { namedRule } from "./lines.js";
import { linkTo } from "./place.js";
import { labelOf } from "./words.js";

/** @param {Game} game @param {Cause} cause */
function cause(game, { seq, turn, rule, text, heading, reason, lapsed }) {
  const record = h("a", { href: linkTo({ tab: "chronicle", record: seq }) }, heading);
  return h(
    "li",
    h("p", text, lapsed && [" ", h("span.stamp", "lapsed")]),
    reason && h("p.reason", reason),
    h(
      "p.quiet",
      turn ? `${labelOf(game.view, "turn")} ${turn}` : "At the start",
      " · ",
      record,
      " · ",
      namedRule(game, rule),
    ),
  );
}

/**
 * A button that opens the history of a value, or of a whole piece.
 * @param {Game} game
 * @param {string} value
 * @param {unknown} label
 * @param {{ turn?: string, name?: string }} about
 */
export function why(game, value, label, { turn, name } = {}) {
  const open = async () => {
    const body = h("div");
    const box = dialog(name ?? "Why?", body);
    box.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest('a[href^="#"]')) box.close();
    });
    await showing(body, async () => {
      const answer = await game.client.get("api", "/why", { value, turn });
      return [
        value.includes(".") && h("p", h("strong", `${answer.label} is ${answer.text}.`)),
        h(
          "ol.causes",
          answer.causes.map((each) => cause(game, each)),
        ),
      ];
    })();
  };
  return button(label, open, { class: "link", title: "Why?", "data-key": `why ${value}` });
}
