// The whole log in sentences. What is void stays, with who voided it and why.

import { button, h, showing } from "../core/dom.js";
import { storyOf } from "../core/lines.js";
import { here, linkTo } from "../core/place.js";
import { nameOf } from "../core/words.js";
import { amend, fork, rewind } from "../umpire/going-back.js";
import { whatChanged } from "./changed.js";

const PAGE = 200;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Game} game @param {Told} told */
function powers(game, told) {
  const { seq, record } = told;
  const canAmend = seq > 0 && !["rewind", "take-back"].includes(record.input.type);
  const action = (label, act) =>
    button(label, act, { class: "link", "aria-label": `${label}: record ${seq}` });
  return [
    canAmend && !told.voided && action("Amend", () => amend(game, told)),
    seq < game.view.last && action("Rewind to here", () => rewind(game, told)),
    action("Fork", () => fork(game, seq)),
  ];
}

/** @param {Game} game @param {Told} told */
function entry(game, told) {
  const { seq, at, heading, reason, voided, changed, record } = told;
  const link = (n) => h("a", { href: linkTo({ tab: "chronicle", record: n }) }, `record ${n}`);
  const story = storyOf(game, told);
  const stamp = voided ? "void" : record.redoes != null && "as amended";
  return h(
    "article.entry",
    { id: `record-${seq}`, class: voided && "void" },
    h("h3", h("span.number", seq), " ", heading, stamp && [" ", h("span.stamp.assumed", stamp)]),
    voided &&
      h(
        "p.reason",
        `Voided by ${nameOf(game.view, voided.seat)} in `,
        link(voided.by),
        `: ${voided.reason}`,
      ),
    reason && h("p.reason", reason),
    voided && story ? h("details", h("summary", "What it said"), story) : story,
    changed && whatChanged(changed),
    h(
      "p.quiet.row",
      h("time", { datetime: at }, WHEN.format(new Date(at))),
      record.inserted
        ? h("span", "Put in by an amendment")
        : record.redoes != null && h("span", "Redoes ", link(record.redoes)),
      game.view.table &&
        !voided &&
        h("a", { href: linkTo({ tab: "table", at: seq }) }, "On the table"),
      game.isUmpire && powers(game, told),
    ),
  );
}

/** @param {Game} game */
export function chronicle(game) {
  const node = h("section.card.chronicle");
  // The first record shown. With none, it is the latest page, and follows the game.
  let first;

  const render = showing(node, async () => {
    const { last } = game.view;
    const from = first ?? Math.max(0, last - PAGE + 1);
    const entries = await game.client.get("api", "/log", { after: from - 1, limit: PAGE });
    const turn = (each, i) =>
      (!i || entries[i - 1].turn !== each.turn) &&
      h("h2", each.turn ? `Turn ${each.turn}` : "The start");
    const go = (label, record) =>
      h("p", h("a.button", { href: linkTo({ tab: "chronicle", record }) }, label));
    return [
      from > 0 && go("Earlier records", Math.max(0, from - PAGE / 2)),
      entries.length > 8 &&
        h("p", h("a", { href: linkTo({ tab: "chronicle", record: last }) }, "Go to the latest")),
      entries.map((each, i) => [turn(each, i), entry(game, each)]),
      from + PAGE <= last && go("Later records", from + PAGE),
    ];
  });

  async function show() {
    const wanted = Number(here().record);
    const start = Math.max(0, wanted - PAGE / 2);
    first = start + PAGE <= game.view.last ? start : undefined;
    await render();
    const found = node.querySelector(`#record-${wanted}`);
    found?.classList.add("found");
    found?.scrollIntoView({ block: "center" });
  }

  game.addEventListener("change", () => node.offsetParent && render());
  return { node, show };
}
