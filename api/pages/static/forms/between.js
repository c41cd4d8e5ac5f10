// Beside what a seat owes: when its deadline is, and whom the bot plays for.

import { button, fill, h, showing } from "../core/dom.js";
import { listed, nameOf } from "../core/words.js";

/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { weekday: "short", hour: "2-digit", minute: "2-digit" };

/**
 * The club's own time, and the reader's too if that differs.
 * @param {Deadline} deadline
 */
export function whenDue({ due, zone, text }) {
  const [theirs, ours] = [zone, undefined].map((timeZone) => {
    try {
      return new Date(due).toLocaleString("en-GB", { ...CLOCK, timeZone });
    } catch {
      return "";
    }
  });
  return [h("time", { datetime: due }, text), theirs !== ours && ` (${ours} where you are)`];
}

/**
 * A button for one input. Its failure is shown beside it.
 * @param {Game} game
 */
function sending(game, label, input) {
  const failed = h("div");
  const pressed = showing(failed, () => game.act(input));
  return [button(label, pressed), failed];
}

/** @param {View} view */
function deadlineLine({ deadline, campaign }) {
  if (!deadline) return null;
  if (deadline.paused) return h("p.deadline.quiet", "The deadline is paused.");
  const stamp = h("span.stamp", campaign ? "Campaign's deadline" : "Deadline");
  return h("p.deadline", stamp, " ", whenDue(deadline));
}

/**
 * Whether a lone player's battle is not on hongo's table, where the bot sends any that it can.
 * @param {View} view
 */
const isForARealTable = ({ bots, results, battles }) =>
  Boolean(bots.solo && !bots.held) && results.length > 0 && battles.every((each) => each.reported);

/** @param {Game} game */
function botLines(game) {
  const { view } = game;
  const { seats = [], solo, held, text } = view.bots;
  const others = seats.filter((seat) => seat !== view.seat);
  const names = listed(others.map((seat) => nameOf(view, seat)));
  const resume = seats.length
    ? { type: "set-bot", seat: seats[0], on: true }
    : { type: "set-solo", on: solo };
  const mayResume =
    held && (game.isUmpire || seats[0] === view.seat) && !game.lacks.includes(resume.type);
  return [
    !(view.over || text) && others.length > 0 && h("p.quiet", `The bot plays ${names}.`),
    isForARealTable(view) &&
      h(
        "p",
        "If hongo has no rules for this battle, fight it on a real table, and send in its result.",
      ),
    text && h("p.notice.held", { role: "status" }, text),
    mayResume && h("div.offers", sending(game, "Resume the bot", resume)),
  ];
}

/**
 * Drawn again only when it changes, since a bot may move many times while a button is pressed.
 * @param {Game} game
 */
export function between(game) {
  const [above, below] = [h("div"), h("div")];
  let drawn = "";
  game.watch(() => {
    const { view } = game;
    const { deadline, bots, over, closed, archived } = view;
    const now = JSON.stringify([deadline, bots, over, closed, archived, isForARealTable(view)]);
    if (now === drawn) return;
    drawn = now;
    const { seat } = view;
    const plays = !["umpire", "spectator"].includes(seat) && !(view.over || view.archived);
    const mayHand = plays && !game.lacks.includes("set-bot");
    const isBot = view.bots.seats?.includes(seat);
    const hand = (label, on) =>
      h("div.offers", sending(game, label, { type: "set-bot", seat, on }));
    const back = { href: `/games/${view.campaign}?seat=${seat}` };
    fill(
      above,
      deadlineLine(view),
      botLines(game),
      mayHand && isBot && [h("p", "The bot plays your seat."), hand("Take my seat back", false)],
      view.closed &&
        game.reachesCampaign &&
        h("p.offers", h("a.button.primary", back, "Go on with the campaign")),
    );
    const where = view.campaign ? "in this battle" : "from now on";
    const about = `It makes your moves ${where}, until you take your seat back.`;
    const offer = [h("p.quiet", about), hand("Hand my seat to the bot", true)];
    fill(below, mayHand && !isBot && h("details", h("summary", "Cannot play?"), offer));
  });
  return { above, below };
}
