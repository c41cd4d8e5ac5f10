// A campaign's prompts in three lots: those at hand, the seat's rarer ones, and other seats'.

import { awaited, isClub, listed, nameOf, pieceOf, playersOf, toFight } from "../core/words.js";
import { battleOf, mendings, sendings } from "./submissions.js";

const MOST_PLAYERS_IN_FULL = 2;
const MOST_ROLLS_AT_HAND = 4;

/**
 * Tasks have a list of their own.
 * @param {Prompt} prompt
 */
const isNoTask = (prompt) => prompt.offers[0]?.type !== "tick-off";

/** @param {Row} prompt */
const confirms = (prompt) => prompt.offers.some((form) => form.type === "confirm");

/**
 * A name such as "Otters v Crows" has said it already.
 * @param {View} view
 * @param {Offer} form
 */
function against(view, form) {
  const sides = form.fields.find(({ name }) => name === "winner")?.choices ?? [];
  const rivals = view.seats.filter(
    ({ id }) => id !== view.seat && sides.some((side) => side.value === id),
  );
  const battle = nameOf(view, battleOf(form));
  if (rivals.every((rival) => battle.includes(rival.name))) return "";
  return ` against ${listed(rivals.map((rival) => rival.name))}`;
}

/**
 * A trade that was turned down is often sent again with one thing changed.
 * @param {View} view
 * @param {Offer} form
 * @returns {Offer[]}
 */
function withLastTrade(view, form) {
  if (form.type !== "trade" || form.barred) return [form];
  const last = view.removed.findLast(
    ({ group, kind, side }) => group === "proposal" && kind === "trade" && side === view.seat,
  );
  if (!last?.marks?._order) return [form];
  const { type, ...draft } = last.marks._order;
  const options = { draft, about: last.id, label: form.label };
  return [form, { ...form, label: "Start from your last trade", options }];
}

/**
 * A seat's prompts, with the form for each battle's result beside what else can be done about it.
 * @param {View} view
 * @returns {(Prompt & { toPlay?: boolean })[]}
 */
function withResults(view) {
  /** @type {Row[]} */
  const prompts = view.prompts
    .filter((prompt) => prompt.seat === view.seat && isNoTask(prompt))
    .map((prompt) => ({ ...prompt, offers: prompt.offers.flatMap((f) => withLastTrade(view, f)) }));
  for (const form of sendings(view)) {
    const battle = battleOf(form);
    const about = prompts.filter((prompt) => prompt.offers.map(battleOf)[0] === battle);
    const asking = about.find(confirms);
    if (asking) {
      const [confirm, ...others] = asking.offers;
      const label = "Confirm, and add my side";
      const own = { ...form, label, options: { ...form.options, label: "Send it in" } };
      asking.offers = [confirm, own, ...others];
      continue;
    }
    const isSent = view.pieces.some(
      (each) => each.group === "submission" && each.holder === battle,
    );
    const text = `${nameOf(view, battle)} is ${isSent ? "not settled" : `to be played${against(view, form)}`}.`;
    const prompt = about[0] ?? { seat: view.seat, text, rule: "club.results", offers: [] };
    if (!about.length) prompts.push(prompt);
    const label = isSent ? "Send the result again" : "Enter the result";
    const offers = [{ ...form, label }, ...prompt.offers];
    Object.assign(prompt, { offers, toPlay: !isSent }, isSent && { text });
  }
  return /** @type {Prompt[]} */ (prompts);
}

/**
 * The umpire's one prompt for every result that waits, as a prompt for each battle.
 * @param {View} view
 * @param {Prompt & { toPlay?: boolean }} prompt
 * @returns {(Prompt & { toPlay?: boolean })[]}
 */
function byBattle(view, prompt) {
  if (prompt.offers[0]?.type !== "approve") return [prompt];
  const battles = new Set(view.submissions.map(({ id }) => pieceOf(view, id)?.holder));
  return [...battles].map((battle) => {
    const sent = view.submissions
      .flatMap(({ id }) => pieceOf(view, id) ?? [])
      .filter((each) => each.holder === battle);
    const choices = sent.map(({ id, side }) => ({ value: id, label: nameOf(view, side) }));
    /** @param {Field} field */
    const narrowed = (field) => {
      if (field.name !== "submission") return field;
      const only = sent.length === 1 && { kind: "fixed", default: sent[0].id };
      return { ...field, label: "Whose word", choices, ...only };
    };
    const mends = mendings(view)
      .filter((form) => form.options?.about === battle)
      .map((form, i) => ({
        ...form,
        label: sent[1] ? `Mend the word of ${choices[i].label}` : "Mend",
      }));
    const forms = prompt.offers.map((form) => ({ ...form, fields: form.fields.map(narrowed) }));
    return {
      ...prompt,
      text: "",
      settles: battle,
      sent,
      offers: /** @type {Prompt["offers"]} */ ([...forms, ...mends]),
    };
  });
}

/** @param {View} view */
export function atHand(view) {
  const own = withResults(view).flatMap((prompt) => byBattle(view, prompt));
  const urgent = own.filter((prompt) => prompt.urgent);
  const toPlay = own.filter((prompt) => prompt.toPlay && !prompt.urgent);
  const spare = own.filter((prompt) => !prompt.urgent && !prompt.toPlay);
  const forms = spare.flatMap((prompt) => prompt.offers);
  const usual = view.usual.flatMap((type) => forms.filter((form) => form.type === type));
  const rest = spare
    .map((prompt) => ({ ...prompt, offers: prompt.offers.filter((form) => !usual.includes(form)) }))
    .filter((prompt) => prompt.offers.length);
  // The umpire has a prompt for each unplayed battle, and those would bury the others.
  /** @param {Prompt} prompt */
  const isBattle = (prompt) => Number(prompt.offers[0].type === "report");
  // A player who has forgotten being away would wonder why there is so little to do.
  const isAway = view.seat !== "umpire" && usual.some((form) => form.type === "back");
  const text = isAway ? "You are away, so nobody is paired with you or can challenge you." : "";
  const row = { seat: view.seat, text, rule: isAway ? "club.seats" : "usual", offers: usual };
  return {
    first: [...urgent, ...toPlay, ...(usual.length ? [row] : [])],
    rest: rest.toSorted((a, b) => isBattle(a) - isBattle(b)),
    others: view.prompts.filter((prompt) => prompt.seat !== view.seat && prompt.offers.length),
  };
}

/** @param {View} view */
const hasFewPlayers = (view) => playersOf(view).length <= MOST_PLAYERS_IN_FULL;

/**
 * The umpire of a large campaign has many prompts, so none of their forms opens by itself.
 * @param {View} view
 */
export const umpiresMany = (view) =>
  view.seat === "umpire" && !view.table && !isClub(view) && !hasFewPlayers(view);

/**
 * A campaign in turns. With several players, another's prompt is only the umpire's to ask for.
 * @param {View} view
 * @param {Prompt[]} prompts
 */
export function inTurns(view, prompts) {
  const [asked, players] = [prompts.filter(isNoTask), awaited(view).filter((s) => s !== "umpire")];
  const isOneStory = hasFewPlayers(view) && (view.seat === "umpire" || players.length < 2);
  // At the club, it is often the umpire who types in everybody's dice.
  const rolls = view.seat === "umpire" ? asked.filter((prompt) => prompt.question) : [];
  const atHand = rolls.length <= MOST_ROLLS_AT_HAND ? rolls : [];
  // Players who can see to their own battle need not read that the umpire is asked for it too.
  const showsOthers = isOneStory && !toFight(view).length;
  /** @param {Prompt} prompt */
  const isShown = (prompt) =>
    prompt.seat === view.seat || (showsOthers && prompt.urgent) || atHand.includes(prompt);
  const others = asked.filter((prompt) => !isShown(prompt) && prompt.offers.length);
  return { first: asked.filter(isShown), others };
}
