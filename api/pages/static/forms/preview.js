// What an input would do, or why it is refused.

import { h, titled, warning } from "../core/dom.js";
import { line, namedRule } from "../core/lines.js";
import { plural } from "../core/words.js";

/**
 * A refusal without what only somebody at a terminal could use.
 * @param {string} text
 */
const forThePage = (text) =>
  text
    .replace(/cannot send '[\w-]+' now(.*?)( Send [a-z, -]*\.)?$/s, "cannot do that now$1")
    .replaceAll("`", "");

/** @param {Game} game @param {Partial<Refusal> & { message?: string }} problem */
export const refusal = (game, problem) =>
  warning(
    forThePage(problem.detail ?? problem.message ?? ""),
    " ",
    problem.rule && namedRule(game, problem.rule),
  );

const notice = (title, items) =>
  items.length > 0 && h("div.notice", { role: "group", "aria-label": title }, titled(title, items));

/**
 * With `byValue`, it lists each value that would change, where otherwise it tells the story.
 * @param {Game} game
 * @param {Preview} preview
 */
export function consequences(game, preview, byValue) {
  const { story, changes, stops_at: stop, odds, unused, ready, campaign } = preview;
  // Until then, the values are those of a history with holes in it.
  if (preview.misfits.length || preview.needs)
    return h("p.quiet", "What it changes is shown once nothing is left to settle.");
  const told = story.map((each) => line(game, each));
  const nothing = byValue && ready && !changes.length && !campaign;
  const battles = preview.battles.map((each) => each.text);
  const touched = new Set(preview.battles.map((each) => each.battle)).size;
  return [
    notice("Before you do", preview.cautions),
    notice(`It touches ${plural(touched, "battle")}`, battles),
    notice("Play goes on from another point", preview.waiting),
    byValue
      ? titled(
          "What changes today",
          changes.filter((change) => game.isUmpire || !change.passing).map(({ text }) => text),
        )
      : titled("What will happen", told),
    nothing && h("p", "No value changes today."),
    stop && h("p.stop", h("strong", "Then: "), stop, odds && [" ", h("strong.odds", odds)]),
    titled("No longer needed, and set aside", unused),
    campaign && [h("h3", "In the campaign"), consequences(game, campaign, !campaign.story.length)],
  ];
}
