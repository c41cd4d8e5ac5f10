// What has happened since this seat last looked.

import { button, fill, h } from "../core/dom.js";
import { storyOf } from "../core/lines.js";
import { recall, remember } from "../core/memory.js";
import { linkTo } from "../core/place.js";
import { plural } from "../core/words.js";

/**
 * The last record that was seen on an earlier visit, if there have been more since.
 * @param {Game} game
 */
export function lastVisit(game) {
  const seen = recall(`${game.key} seen`);
  game.watch(() => remember(`${game.key} seen`, game.view.last));
  return seen < game.view.last ? seen : undefined;
}

/** @param {Game} game */
export function news(game) {
  const node = h("section.card.news");
  let since = game.since;
  async function render() {
    const { last } = game.view;
    const found = await game.client.get("page", "/news", { after: since }).catch(() => undefined);
    if (!found || last !== game.view.last) return;
    /** @param {Told} each */
    const entry = (each) =>
      h(
        "div",
        h("h3", each.heading),
        each.reason && h("p.reason", each.reason),
        storyOf(game, each),
      );
    const untold = found.earlier.length;
    const earlier = linkTo({ tab: "chronicle", record: found.earlier[0] });
    const told = h(
      "div.scroll",
      { tabindex: 0, role: "group", "aria-label": "What happened" },
      found.entries.map(entry),
    );
    const read = () => {
      since = undefined;
      render();
    };
    fill(
      node,
      h("h2", since === undefined ? "Lately" : "Since your last visit"),
      untold > 0 && h("p", h("a", { href: earlier }, `${plural(untold, "earlier record")} too`)),
      told,
      since !== undefined && button("I have read it", read),
    );
    if (since === undefined) told.scrollTop = 1e6;
  }
  game.watch(render);
  return node;
}
