// What a piece can do now and what can be done to it, as buttons, and why it cannot do the rest.

import { button, fill, h, refill } from "../core/dom.js";
import { capital, inUnits, sentence } from "../core/words.js";
import { complete, isPlace, missing, partsOf } from "../forms/drafts.js";
import { refusal } from "../forms/preview.js";

/** @typedef {import("./roles.js").Order} Order */
/** @typedef {import("./roles.js").Offered} Offered */

const MOST_BARRED_SHOWN = 3;

/**
 * The simplest input that would have a piece do something: where it stands, to whatever is offered.
 * @param {View} view
 * @param {Field[]} fields
 * @param {Piece} piece
 * @returns {Row | undefined}
 */
function attempt(view, fields, piece) {
  const [first, ...rest] = fields;
  const own = first.kind === "rows" ? attempt(view, partsOf(first), piece) : piece.id;
  if (!own) return undefined;
  const draft = { [first.name]: ["rows", "many"].includes(first.kind) ? [own] : own };
  const here = piece.at?.map((n) => inUnits(n, view.unit));
  /** @param {Field} field */
  const simplest = (field) => {
    if (isPlace(field)) return field.kind === "path" ? here && [here] : here;
    const forOthers = first.choices?.flatMap((each) => each.fields?.[field.name]?.choices ?? []);
    return [...(field.choices ?? []), ...(forOthers ?? [])][0]?.value;
  };
  for (const field of rest)
    if (field.required) Object.assign(draft, { [field.name]: simplest(field) });
  return missing(fields, complete(fields, draft)) ? undefined : draft;
}

/**
 * The rules are asked, since only they know the reason.
 * @param {Game} game
 * @param {Offered} offered
 * @param {Piece} piece
 */
async function whyNot(game, { row, form }, piece) {
  const draft = attempt(game.view, form.fields, piece);
  const input = game.forSeat(row.options.seat, { type: form.type, ...draft });
  const asked = draft && game.client.post("page", "/try", { input });
  const { problem } = (await asked?.catch(() => undefined)) ?? {};
  if (!problem?.rule)
    return refusal(game, { detail: form.barred || `${capital(piece.name)} cannot do this now.` });
  // Nothing was typed, so nothing was misspelt.
  const detail = sentence(problem.detail.replace(/ Did you mean .*/, ""));
  return refusal(game, { ...problem, detail });
}

/**
 * @param {Game} game
 * @param {Drafting} drafting
 * @param {Piece} piece
 */
export function orders(game, drafting, piece) {
  const { barred, ...found } = drafting.ordersFor(piece);
  // Where a seat may handle any piece, it still only does things to another side's.
  const isOwn = game.isUmpire || piece.side === game.view.seat;
  const own = isOwn ? found.own : [];
  const against = isOwn ? found.against : [...found.own, ...found.against];
  const [refused, reason] = [h("div.orders"), h("div")];

  // The buttons stay as they are while a draft changes, since one may be under a finger.
  const marks = [];
  drafting.ondraft = () => {
    for (const mark of marks) mark();
  };

  /** @param {Order} order */
  function open(order) {
    const { form, role, who } = order;
    const note = [who && capital(who), role.choice?.note].filter(Boolean).join(" · ");
    const press = () => {
      drafting.give(order);
      order.row.sender?.node.scrollIntoView({ block: "nearest" });
    };
    const node = button([form.label, " ", note && h("small", note)], press, {
      "data-key": JSON.stringify([form.label, role.steps]),
    });
    const mark = () => node.setAttribute("aria-pressed", String(drafting.isDrafted(order)));
    mark();
    marks.push(mark);
    return node;
  }

  /** @param {Offered} offered */
  const explain = (offered) =>
    button(offered.form.label, async () => fill(reason, await whyNot(game, offered, piece)), {
      class: "barred",
      "data-key": offered.form.label,
    });
  const unfold = () => refill(refused, barred.map(explain));
  if (barred.length <= MOST_BARRED_SHOWN) unfold();
  else
    fill(
      refused,
      button("What it cannot do…", unfold, { class: "barred", "data-key": barred[0].form.label }),
    );

  /** @param {string} title @param {unknown[]} buttons */
  const group = (title, buttons) =>
    h("div", { role: "group", "aria-label": title }, h("h3", title), buttons);
  return [
    own.length + barred.length > 0 &&
      group(own.length ? "What it can do" : "It can do nothing now", [
        h("div.orders", own.map(open), refused),
        reason,
      ]),
    against.length > 0 && group("What can be done to it", [h("div.orders", against.map(open))]),
  ];
}
