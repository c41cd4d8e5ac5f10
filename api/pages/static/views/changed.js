// What amendments and rewinds have changed for this seat.

import { button, fill, h, showing } from "../core/dom.js";
import { linkTo } from "../core/place.js";
import { markRead, unread } from "../core/reading.js";
import { plural } from "../core/words.js";

const MOST_SHOWN = 12;

/** @param {Change[]} changes */
const listOf = (changes) =>
  h(
    "ul.story",
    changes.map(({ text }) => h("li", text)),
  );

const more = (title, changes) =>
  changes.length > 0 && h("details", h("summary", title), listOf(changes));

/** @param {Changed} changed */
export function whatChanged({ moves, changes, others }) {
  const rest = changes.slice(MOST_SHOWN);
  const nothing = others.length ? "None of your own values changed." : "No value changed.";
  return h(
    "div.changed",
    moves.map((text) => h("p", text)),
    changes.length ? listOf(changes.slice(0, MOST_SHOWN)) : h("p", nothing),
    more(plural(rest.length, "more change"), rest),
    more(`${plural(others.length, "change")} for other sides`, others),
  );
}

/**
 * It stays at the top of a battle's page until it is put away. A campaign has this in its news.
 * @param {Game} game
 */
export function changedNotice(game) {
  const node = h("div", { "aria-live": "polite" });
  let asked = null;

  /** @param {Changed} changed */
  const entry = (changed) => [
    h("h3", h("a", { href: linkTo({ tab: "chronicle", record: changed.seq }) }, changed.text)),
    h("p.reason", changed.reason),
    whatChanged(changed),
  ];

  async function render() {
    const latest = game.view.went_back;
    if (latest === asked) return;
    asked = latest;
    const { items, upto } = await unread(game);
    if (latest !== asked) return;
    const all = items.flatMap((item) => item.changed ?? []).sort((a, b) => a.seq - b.seq);
    const failed = h("div");
    const read = showing(failed, async () => {
      await markRead(game, upto);
      fill(node);
    });
    const title = game.view.seat === "spectator" ? "What has changed" : "What has changed for you";
    fill(
      node,
      all.length > 0 &&
        h(
          "section.card.notice",
          { "aria-label": title },
          h("h2", title),
          all.map(entry),
          button("I have seen this", read, { class: "primary" }),
          failed,
        ),
    );
  }

  const tryAgainLater = () => {
    asked = null;
  };
  if (game.view.table && !game.isUmpire) game.watch(() => render().catch(tryAgainLater));
  return node;
}
