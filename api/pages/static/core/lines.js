// A sentence of the story, with its dice and a link to its rule.

import { withDice } from "./dice.js";
import { h } from "./dom.js";

/**
 * A saved replay holds its rules on the same page.
 * @param {Shown} game
 */
export function ruleLink(game, rule, label = "§") {
  const title = game.titles[rule];
  if (!title) return null;
  const href = game.saved ? `#${rule}` : `/rules/${rule}#${rule}`;
  const target = !game.saved && "hongo-rules";
  return h("a.cite", { href, target, title, "aria-label": `The rule: ${title}` }, label);
}

/** @param {Shown} game */
export const namedRule = (game, rule) => ruleLink(game, rule, `§ ${game.titles[rule]}`);

/**
 * @param {Shown} game
 * @param {{ text?: string, rule?: string }} sentence
 * @param {Happening | null} [event]
 */
export function line(game, { text = "", rule = "" }, event) {
  const said = text.replace(`(${rule})`, () => `(${game.titles[rule] ?? rule})`);
  return [event?.type === "rolled" ? withDice(said, event) : said, "\u00a0", ruleLink(game, rule)];
}

/**
 * An entry of the log, sentence by sentence.
 * @param {Shown} game
 * @param {Told} told
 */
export function storyOf(game, { story, record }) {
  const item = (each) => {
    const event = record.events[each.event];
    return h("li", { class: event?.type }, line(game, each, event));
  };
  return story.length > 0 && h("ul.story", story.map(item));
}
