// What amendments and rewinds have changed for this seat.

import { button, fill, h } from "../core/dom.js";
import { recall, remember } from "../core/memory.js";
import { linkTo } from "../core/place.js";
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
 * It stays at the top of a player's page, through reloads, until it is put away.
 * @param {Game} game
 */
export function changedNotice(game) {
  const node = h("div", { "aria-live": "polite" });
  const key = `${game.key} told`;
  // In a new browser there is none, and the server starts from this seat's last input.
  let told = recall(key);
  let asked;

  function note(seq) {
    told = seq;
    remember(key, seq);
  }

  /** @param {Changed} changed */
  const entry = (changed) => [
    h("h3", h("a", { href: linkTo({ tab: "chronicle", record: changed.seq }) }, changed.text)),
    h("p.reason", changed.reason),
    whatChanged(changed),
  ];

  async function render() {
    const { went_back: latest, last } = game.view;
    if (latest === asked) return;
    asked = latest;
    const isNew = latest != null && !(latest <= told);
    const all = isNew ? await game.client.get("api", "/changed", { after: told }) : [];
    if (latest !== asked) return;
    note(all.length ? all[0].seq - 1 : last);
    const read = () => {
      note(all.at(-1)?.last);
      fill(node);
    };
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
        ),
    );
  }

  const tryAgainLater = () => {
    asked = undefined;
  };
  if (!game.isUmpire) game.watch(() => render().catch(tryAgainLater));
  return node;
}
