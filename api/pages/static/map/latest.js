// What has just happened, in brief: this seat's last input, and what others have done since.

import { button, fill, h } from "../core/dom.js";
import { line } from "../core/lines.js";

const [MOST_OWN, MOST_SINCE, MOST_UNFOLDED] = [4, 3, 40];

/** @param {Frame} frame */
const isTold = (frame) => frame.text && frame.event?.type !== "began";

/**
 * Dice matter most, with the sentence that follows each, and a plain move least.
 * @param {Frame[]} frames
 */
function weight(frames, i) {
  const isRoll = (frame) => ["rolled", "drew"].includes(frame?.event?.type);
  if (frames[i].event?.type === "moved") return 0;
  return isRoll(frames[i]) || isRoll(frames[i - 1]) ? 2 : 1;
}

/**
 * The weightiest few, in their own order. Of equals, it keeps the first or the last.
 * @param {Frame[]} frames
 */
function briefly(frames, most, fromEnd) {
  const ranked = [...frames.keys()].sort(
    (a, b) => weight(frames, b) - weight(frames, a) || (fromEnd ? b - a : a - b),
  );
  const kept = new Set(ranked.slice(0, most));
  return frames.filter((_, i) => kept.has(i));
}

/** @param {Game} game @param {Frame[]} frames */
function part(game, title, frames, most, fromEnd = false) {
  const told = frames.filter(isTold);
  if (!told.length) return null;
  /** @param {Frame} frame */
  const item = (frame) => h("li", line(game, frame, frame.event));
  const near = fromEnd ? told.slice(-MOST_UNFOLDED) : told;
  // What was said some records ago is no longer the latest, however many dice it had.
  const lately = fromEnd ? near.slice(-4 * most) : near;
  // A button for one more sentence would save no room.
  const isCut = near.length > most + 1;
  const list = h("ul.story", (isCut ? briefly(lately, most, fromEnd) : near).map(item));
  const unfold = () => {
    fill(list, near.map(item));
    more.remove();
  };
  const more = button(`${near.length - most} more`, unfold, { class: "link" });
  return h(
    "div",
    { role: "group", "aria-label": title },
    h("header", h("h2", title), isCut && more),
    list,
  );
}

/**
 * Somebody who has sent nothing, such as a spectator, is told the last record that said anything.
 * @param {Game} game
 * @param {Frame[]} frames
 */
export function latest(game, frames) {
  const { seat } = game.view;
  const own = frames.findLast((frame) => frame.seq > 0 && frame.by?.includes(seat))?.seq;
  const last = frames.findLast((frame) => frame.text)?.seq ?? 0;
  const sent = frames.filter((frame) => frame.seq === own);
  const since = frames.filter((frame) => frame.seq > (own ?? Math.max(0, last - 1)));
  return [
    part(game, "After your last move", sent, since.some(isTold) ? MOST_OWN / 2 : MOST_OWN),
    part(game, own ? "Since then" : "Just now", since, MOST_SINCE, true),
  ];
}
