// The umpire's hand on what happens between meetings: the deadline, and the bot's seats.

import { request } from "../core/client.js";
import { button, card, fill, folded, h, labelled, refill, select, showing } from "../core/dom.js";
import { labelOf, playersOf } from "../core/words.js";
import { whenDue } from "../forms/between.js";

const REPEATS = ["1 day", "2 days", "3 days", "1 week", "2 weeks", "4 weeks"];
const EXTENSIONS = ["1 hour", "1 day", "1 week"];

/** @param {string} span */
const every = (span) => `every ${span.replace(/^1 /, "")}`;

/**
 * @param {Deadlines} now
 * @param {(method: string, body: () => Row) => (event: Event) => unknown} sending
 */
function deadlineForm({ next, zone: given }, sending) {
  const at = h("input", { type: "datetime-local", required: true, value: next?.due.slice(0, 16) });
  const chosen = given || Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([chosen, ...Intl.supportedValuesOf("timeZone")])].toSorted();
  const named = zones.map((each) => [each, each.replaceAll("_", " ")]);
  const zone = select(named, chosen, () => {});
  const spans = [...new Set([...REPEATS, next?.every || "1 week"])];
  const repeats = [["", "once"], ...spans.map((span) => [span, every(span)])];
  const span = select(repeats, next ? next.every : "1 week", () => {});
  const onsubmit = sending("PUT", () => ({ at: at.value, zone: zone.value, every: span.value }));
  return h(
    "form",
    { onsubmit, "aria-label": "The deadline" },
    labelled("Day and time", at),
    labelled("The club's time zone", zone),
    labelled("It comes", span),
    h("div.offers", h("button.primary", "Set the deadline")),
  );
}

/** @param {Game} game */
export function deadlineCard(game) {
  if (game.view.kind !== "campaign") return null;
  const [body, failed] = [h("div"), h("div")];
  const url = game.client.url("api", "/deadline");
  const sending = (method, given) =>
    showing(failed, async (event) => {
      event.preventDefault();
      draw(await request(method, url, given()));
    });
  let drawn = "";

  /** A form that is being filled in is left alone, unless the deadline itself has changed. */
  function draw(/** @type {Deadlines} */ now) {
    const { view } = game;
    const { next, last } = now;
    const isShut = view.over || view.archived;
    if (drawn === JSON.stringify([now, isShut])) return;
    drawn = JSON.stringify([now, isShut]);
    const turn = labelOf(view, "turn").toLowerCase();
    const change = (label, method, body) => {
      const pressed = sending(method, () => body);
      return button(label, pressed);
    };
    const about = `When it passes, whoever has not answered gets the default, and the ${turn} moves on. No result is made up.`;
    const form = folded(next ? "Set another time" : "Set one", () => deadlineForm(now, sending));
    const standing = next && [
      h(
        "p",
        { role: "status" },
        next.paused ? "It is paused. It stood at " : `For ${turn} ${next.turn}, it is `,
        whenDue(next),
        next.every && `, and then ${every(next.every)}`,
        ".",
      ),
      h(
        "div.offers",
        EXTENSIONS.map((span) => change(`Extend by ${span}`, "PATCH", { extend: span })),
        change(next.paused ? "Resume" : "Pause", "PATCH", { paused: !next.paused }),
        change("Clear", "DELETE"),
      ),
    ];
    fill(body, h("p.quiet", about), !isShut && [standing, form], last && h("p.quiet", last.text));
  }

  game.watch(() => game.client.get("api", "/deadline").then(draw, () => {}));
  return card("Deadline", body, failed);
}

/** @param {Game} game */
export function botCard(game) {
  const [body, failed] = [h("div"), h("div")];
  let drawn = "";

  function draw() {
    const { view } = game;
    const { seats = [], solo } = view.bots;
    const players = playersOf(view);
    const disabled = view.over || view.archived;
    const now = JSON.stringify([players, seats, solo, disabled]);
    if (now === drawn) return;
    drawn = now;
    const box = (label, checked, input) => {
      const onchange = showing(failed, async () => {
        try {
          await game.act({ ...input, on: !checked });
        } finally {
          drawn = "";
          draw();
        }
      });
      const isOff = disabled || game.lacks.includes(input.type);
      const attributes = {
        type: "checkbox",
        checked,
        disabled: isOff,
        onchange,
        "data-key": label,
      };
      return h("label.chip", h("input", attributes), label);
    };
    const boxes = players.map(({ id, name }) =>
      box(name, seats.includes(id), { type: "set-bot", seat: id }),
    );
    refill(
      body,
      boxes.length > 0 && h("fieldset", h("legend", "The bot plays"), h("div.chips", boxes)),
      box("Solo play: it does the umpire's chores too", solo, { type: "set-solo" }),
    );
  }

  game.watch(draw);
  const about = "It sees only its seat's view, and never makes up a result.";
  return card("The bot", h("p.quiet", about), body, failed);
}
