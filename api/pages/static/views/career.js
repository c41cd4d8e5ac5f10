// One thing's own part of the story, turn by turn.

import { h } from "../core/dom.js";
import { line } from "../core/lines.js";
import { linkTo } from "../core/place.js";
import { fixture } from "./fixtures.js";
import { turnName } from "./past.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/**
 * @param {Game} game
 * @param {Chapter[]} chapters
 * @param {{ battles?: Row[], side?: string }} about
 */
export function timeline(game, chapters, { battles = [], side } = {}) {
  const { view } = game;
  /** @param {Chapter} chapter */
  const told = ({ seq, at, lines, reason, ...chapter }) => {
    const fought = battles.filter((row) => chapter.battles.includes(row.id));
    const record = linkTo({ tab: "chronicle", record: seq });
    return h(
      "li",
      fought.map((row) => fixture(view, row, side)),
      lines.length > 0 &&
        h(
          "ul.story",
          lines.map((each) => h("li", line(game, each, each.roll))),
        ),
      reason && h("p.reason", reason),
      h("a.quiet", { href: record, title: "In the chronicle" }, DAY.format(new Date(at))),
    );
  };
  const turns = [...new Set(chapters.map((each) => each.turn))];
  return turns.map((turn) => [
    h("h3", turnName(view, turn)),
    h("ol.timeline", chapters.filter((each) => each.turn === turn).map(told)),
  ]);
}
