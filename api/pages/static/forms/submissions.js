// Results that players have sent in, and that wait for the umpire.

import { h, titled } from "../core/dom.js";
import { capital, isClub, nameOf, pieceOf, sentence } from "../core/words.js";
import { choiceOf, isEmpty, narrowed, partsOf } from "./drafts.js";
import { changedValues, said } from "./merging.js";

const OUTCOME = ["winner", "winners", "holds", "points"];

/**
 * The id of the battle that a form is about, if it is about one.
 * @param {Offer} form
 */
export const battleOf = (form) => form.fields.find((field) => field.name === "battle")?.default;

/** @param {View} view @param {Offer} form */
export const isSentIn = (view, form) =>
  form.type === "report" && view.submissions.some(({ input }) => input.battle === battleOf(form));

/**
 * Each that this seat can read, with the form that it was written on.
 * @param {View} view
 */
function waiting(view) {
  const forms = [...view.prompts.flatMap((prompt) => prompt.offers), ...view.results];
  /** @param {Offer} form */
  const isFor = (form, battle) =>
    form.type === "report" &&
    form.fields.some((field) => field.name === "battle" && choiceOf(field, battle));
  return view.pieces.flatMap((piece) => {
    const result = piece.group === "submission" && piece.marks?._result;
    const form = result && forms.find((each) => isFor(each, piece.holder));
    const approval = view.submissions.find((each) => each.id === piece.id);
    return form ? [{ piece, form, result, approval }] : [];
  });
}

/**
 * Every result that a seat has sent in for a battle, the oldest first.
 * @param {View} view
 */
const sentBy = (view, seat, battle) =>
  [...view.removed, ...view.pieces]
    .filter(
      ({ group, side, holder }) => group === "submission" && side === seat && holder === battle,
    )
    .map((piece) => piece.marks?._result);

/** @param {Offer} form */
const givenIn = (form, result) =>
  narrowed(form.fields, result).filter(
    ({ name }) => name !== "battle" && !isEmpty(result[name]) && result[name] !== false,
  );

/** @param {View} view @param {Field} field */
function inWords(view, field, value) {
  if (field.kind !== "rows" || isEmpty(value)) return capital(said(view, field, value));
  const row = (each) =>
    partsOf(field)
      .filter((part) => part.name in each)
      .map((part) => said(view, part, each[part.name]));
  return capital(value.map((each) => row(each).join(" ")).join(" · "));
}

/** @param {View} view @param {Offer} form */
function told(view, form, result) {
  const lines = givenIn(form, result).map((field) => [
    h("dt", capital(field.label)),
    h("dd", inWords(view, field, result[field.name])),
  ]);
  return lines.length ? h("dl", lines) : h("p", "Nothing is filled in.");
}

/**
 * The results of one battle that need the umpire, with a column for each side's word.
 * @param {View} view
 * @param {ReturnType<typeof waiting>} sent
 */
function sideBySide(view, sent) {
  const [{ form, piece }] = sent;
  const given = sent.flatMap(({ result }) => givenIn(form, result).map((field) => field.name));
  /** @param {Field} field */
  const row = (field) => {
    const words = sent.map(({ result }) => inWords(view, field, result[field.name]));
    const differs = OUTCOME.includes(field.name) && new Set(words).size > 1;
    return h(
      "tr",
      h("th", { scope: "row" }, capital(field.label)),
      words.map((each) => h("td", differs ? h("strong", each) : each)),
    );
  };
  const heads = sent.map((each) => h("th", { scope: "col" }, nameOf(view, each.piece.side)));
  const objections = sent.map((each) => each.piece.marks?._objection).filter(Boolean);
  const name = nameOf(view, piece.holder);
  return h(
    "div.submission",
    { role: "group", "aria-label": name },
    h("h3", name),
    objections.map((why) => h("p", h("strong", "Disputed: "), sentence(why))),
    h(
      "table.sheet",
      h("thead", h("tr", h("th", { scope: "col" }, "The word of"), heads)),
      h("tbody", form.fields.filter((field) => given.includes(field.name)).map(row)),
    ),
  );
}

/**
 * The umpire is not shown a result that its rivals have yet to confirm.
 * @param {View} view
 */
export function submitted(view, only = "") {
  const all = waiting(view)
    .filter(({ approval }) => approval || view.seat !== "umpire")
    .filter(({ piece }) => !only || piece.holder === only);
  if (!isClub(view)) return oneByOne(view, all);
  if (view.seat !== "umpire") return all.map((each) => inBrief(view, each));
  const battles = new Set(all.map(({ piece }) => piece.holder));
  const of = (battle) => all.filter(({ piece }) => piece.holder === battle);
  return [...battles].map((battle) => sideBySide(view, of(battle)));
}

/**
 * For a club's player, whose prompt gives the outcome of a result that is to be confirmed.
 * @param {View} view
 * @param {ReturnType<typeof waiting>[0]} sent
 */
function inBrief(view, { piece, form, result }) {
  const withRivals = piece.marks?._with_rivals;
  if (withRivals && piece.side !== view.seat) {
    // Confirming it agrees to whatever it says of this seat's own side too.
    const isOwn = (id) => pieceOf(view, id)?.side === view.seat || id.startsWith(`${view.seat}-`);
    const ids = (value) =>
      Array.isArray(value) ? value.map((e) => e.piece ?? e) : Object.keys(value);
    const tells = ([name, value]) =>
      typeof value === "object" && !OUTCOME.includes(name) && ids(value ?? {}).some(isOwn);
    if (!Object.entries(result).some(tells)) return null;
  }
  const whom = !withRivals ? "the umpire" : piece.side === view.seat ? "your rival" : "you";
  return h(
    "details.submission",
    { open: whom === "you" },
    h("summary", `The result of ${nameOf(view, piece.holder)} waits for ${whom}.`),
    told(view, form, result),
  );
}

/**
 * What each says, in its form's own words. The umpire also reads what approving it would do.
 * @param {View} view
 * @param {ReturnType<typeof waiting>} all
 */
const oneByOne = (view, all) =>
  all.map(({ piece, form, result, approval }) => {
    const objection = piece.marks?._objection;
    const earlier = sentBy(view, piece.side, piece.holder).at(-2);
    const corrections = earlier ? changedValues(view, form.fields, earlier, result) : [];
    return h(
      "div.submission",
      { role: "group", "aria-label": piece.name },
      h("h3", capital(piece.name)),
      objection && h("p", h("strong", "Disputed: "), sentence(objection)),
      told(view, form, result),
      titled("It was sent again, with these changes", corrections, "h4"),
      titled("Approving it adds what others sent of their own", approval?.adds ?? [], "h4"),
      titled("Approving it leaves out", approval?.leaves_out ?? [], "h4"),
    );
  });

/**
 * A result takes the place of the seat's last one, so its form starts with what that one said.
 * @param {View} view
 * @returns {Offer[]}
 */
export const sendings = (view) =>
  view.results.map((form) => {
    const battle = battleOf(form);
    const { type, ...draft } = sentBy(view, view.seat, battle).at(-1) ?? {};
    const wrap = (plain) => ({ type: "submit", input: { type: form.type, ...plain } });
    const about = battle;
    const needsUmpire = (view.options.results ?? "umpire") === "umpire";
    const label = needsUmpire ? "Send it to the umpire" : "Send it in";
    return { ...form, options: { draft, wrap, about, label } };
  });

/**
 * The umpire can mend a player's result in the same form that they would fill in themselves. It
 * starts with every seat's part, and is entered just as it stands.
 * @param {View} view
 */
export const mendings = (view) =>
  waiting(view).flatMap(({ piece, form, approval }) => {
    if (!approval) return [];
    const { type, ...draft } = approval.input;
    const wrap = (mended) => ({
      type: "approve",
      submission: piece.id,
      covers: approval.covers,
      input: { type, ...mended },
    });
    const about = piece.holder;
    const options = { draft, wrap, about, label: "Approve as mended" };
    return [{ ...form, label: `Mend ${piece.name}`, options }];
  });
