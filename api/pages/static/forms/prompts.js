// Whom the game is waiting for, and this seat's part in it.

import { button, dialog, fill, h, refill, select, showing, warning } from "../core/dom.js";
import { ruleLink } from "../core/lines.js";
import {
  awaited,
  capital,
  isClub,
  labelOf,
  listed,
  nameOf,
  playersOf,
  plural,
  sentence,
  toFight,
} from "../core/words.js";
import { between } from "./between.js";
import { atHand, inTurns, umpiresMany } from "./club.js";
import { fixed } from "./drafts.js";
import { Offers, sendAsItIs } from "./offers.js";
import { Sender } from "./sender.js";
import { battleOf, isSentIn, mendings, sendings, submitted } from "./submissions.js";

const MOST_NAMED = 3;
const TAKE_BACK = { type: "take-back", label: "Take it back", fields: [] };

/** @param {Prompt} prompt */
const approves = (prompt) => prompt.offers?.some((form) => form.type === "approve");
/** @param {Prompt} prompt */
const laneOf = (prompt) => fixed(prompt.offers.flatMap((form) => form.fields)).lane ?? "";
/** @param {Prompt} prompt */
const ordersOf = (prompt) => [laneOf(prompt), ...prompt.offers.map((form) => form.type)].join();

/**
 * What a draft for a prompt stands for. The same words may be asked again of another roll, another
 * battle or a result that was sent again.
 * @param {View} view
 * @param {Prompt} prompt
 */
function subjectOf(view, prompt) {
  const sent = prompt.offers[0].fields.find(({ name }) => name === "submission")?.choices;
  const results = approves(prompt) ? (sent ?? []).map(({ value }) => value) : [];
  const proposal = prompt.offers[0].fields.find(({ name }) => name === "proposal")?.default;
  const roll = laneOf(prompt) || prompt.question ? [momentOf(view, prompt), prompt.question] : [];
  return [...roll, prompt.offers.map(battleOf).find(Boolean), proposal, ...results].join(" ");
}

/** @param {View} view @param {Prompt} prompt */
const momentOf = (view, prompt) => [view.turn, view.phase, prompt.text].join(" ");

/**
 * What is urgent comes first. Then a result that waits comes before the blank form for it, and a
 * seat's own part before others'.
 * @param {View} view
 */
function inOrder(view) {
  /** @param {Prompt} prompt */
  const rank = (prompt) => (approves(prompt) ? 0 : prompt.seat === view.seat ? 1 : 2);
  /** @param {Prompt} prompt */
  const isFree = (prompt) => Number(!prompt.urgent);
  return view.prompts.toSorted((a, b) => isFree(a) - isFree(b) || rank(a) - rank(b));
}

/**
 * The form to open at once. A result need not be typed while its battle is on the table, nor
 * once a player has sent it in.
 * @param {View} view
 * @param {Offer[]} forms
 */
function obvious(view, forms) {
  const [first, ...rest] = forms.filter((form) => !form.barred);
  if (first?.type === "report" && view.battles.some((battle) => !battle.reported)) return undefined;
  if (first && isSentIn(view, first)) return undefined;
  return !rest.length || (rest.length === 1 && first.fields.length) ? first : undefined;
}

/** @param {Game} game @param {Prompt} prompt @param {Offer} form */
function rollForMe(game, prompt, form) {
  const failed = h("div");
  const send = () => sendAsItIs(game, prompt.seat, form);
  return [button(form.label, showing(failed, send)), failed];
}

/** @param {Owed[]} late */
function forAnIdleUmpire(late) {
  if (!late.length) return "Nothing needs you";
  const what = late.every((each) => each.kind === "battle") ? "battle" : "thing";
  return `${plural(late.length, what)} ${late.length > 1 ? "are" : "is"} late`;
}

/** @param {View} view @param {Owed[]} [late] */
export function status(view, late = []) {
  const names = (seats) => listed(seats.map((seat) => nameOf(view, seat)));
  if (view.over) return view.winners.length ? `Victory to ${names(view.winners)}` : "Nobody wins";
  if (awaited(view).includes(view.seat)) return "Over to you";
  if (umpiresMany(view)) return forAnIdleUmpire(late);
  if (isClub(view)) return view.seat === "umpire" ? forAnIdleUmpire(late) : `Round ${view.turn}`;
  // The umpire is asked for a battle's result, but it is the players who are waited for.
  const isOnTheTable = view.battles.some((battle) => !battle.reported);
  if (awaited(view).join() === "umpire") {
    if (toFight(view).length) return "You have a battle to fight";
    if (isOnTheTable) return "A battle is on the table";
    if (view.seat !== "umpire" && view.pieces.some((piece) => piece.marks?._with_rivals))
      return "A result waits to be confirmed";
  }
  return `Waiting for ${someOf(view, awaited(view)) || "nobody"}`;
}

/**
 * A whole club is cut short.
 * @param {View} view
 * @param {string[]} seats
 */
function someOf(view, seats) {
  const names = seats.map((seat) => nameOf(view, seat));
  const more = names.length - MOST_NAMED;
  return listed(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names);
}

/**
 * Whom else a campaign waits for, where the heading does not say.
 * @param {View} view
 * @param {Prompt[]} shown
 */
function alsoAwaited(view, shown) {
  const seats = awaited(view);
  const isTold = view.table || view.seat === "umpire" || !seats.includes(view.seat);
  const others = seats.filter((seat) => !shown.some((prompt) => prompt.seat === seat));
  return (
    !(isTold || isClub(view)) && others.length > 0 && `Also waiting for ${someOf(view, others)}.`
  );
}

export class Prompts {
  #status = h("h2", { "aria-live": "polite" });
  #round = h("small.round");
  #submitted = h("div");
  #asked = h("div");
  #more = h("div.row");
  #fixtures = h("div");
  #awaited = h("p.quiet");
  /** @type {{ battle: string, text: unknown, when: HTMLElement }[]} */
  #toPlay = [];
  /** @type {Owed[]} */
  #late = [];
  /** A place for what else this seat has to settle. */
  beside = h("div");
  #blocks = new Map();
  // A club's rarer forms are many, so they are made only while their fold is open.
  #rest = this.#fold("More");
  #others = this.#fold("Act for a player");
  #actingFor = "";
  /** @type {{ seat?: string, seq?: number, prompts?: Prompt[] }} */
  #fetched = {};
  node = h(
    "section.card.now",
    this.#round,
    this.#status,
    this.#submitted,
    this.#fixtures,
    this.#asked,
    this.beside,
    this.#awaited,
    this.#rest.node,
    this.#others.node,
    this.#more,
  );

  /** @param {Game} game @param {Drafting} [drafting] */
  constructor(game, drafting) {
    this.game = game;
    this.drafting = drafting;
    const { above, below } = between(game);
    this.#status.after(above);
    this.#more.before(below);
    game.watch(() => this.#render());
  }

  /**
   * Says when each of this seat's battles is due: in its prompt, or else on a line of its own.
   * @param {{ battle: string, text: unknown, when: HTMLElement }[]} battles
   */
  showDue(battles) {
    this.#toPlay = battles;
    this.#placeDue();
  }

  /** @param {Owed[]} late */
  showLate(late) {
    this.#late = late;
    this.#showStatus();
  }

  /** It is read aloud when it is filled, so the same words are left alone. */
  #showStatus() {
    const words = status(this.game.view, this.#late);
    if (this.#status.textContent !== words) fill(this.#status, words);
  }

  #placeDue() {
    const blocks = [...this.#blocks.values()].filter((block) => this.#asked.contains(block.node));
    for (const block of blocks) block.when?.replaceChildren();
    const lines = this.#toPlay.map(({ battle, text, when }) => {
      const block = blocks.find((each) => each.battle === battle);
      block?.when.append(when);
      return !block && h("div.prompt", h("div.due", when), h("p", text));
    });
    fill(this.#fixtures, lines);
  }

  #fold(title) {
    const [above, place] = [h("div"), h("div")];
    const ontoggle = () => this.#render();
    return { node: h("details", { ontoggle }, h("summary", title), above, place), above, place };
  }

  /**
   * A form that is being filled in stays as it is, unless what it answers has changed.
   * @param {HTMLElement} place
   */
  #draw(place, wanted, old) {
    const { view } = this.game;
    const blocks = wanted.map((prompt) => {
      const sentIn =
        "offers" in prompt &&
        (approves(prompt) && !prompt.settles
          ? mendings(view)
          : prompt.offers.some((form) => isSentIn(view, form)));
      const key = JSON.stringify([view.turn, view.phase, prompt, sentIn]);
      this.#blocks.set(key, old.get(key) ?? this.#block(prompt, key));
      return this.#blocks.get(key);
    });
    const nodes = [...new Set(blocks.map((block) => block.node))];
    const shown = [...place.children];
    if (nodes.length !== shown.length || nodes.some((node) => !shown.includes(node))) {
      const hadFocus = place.contains(document.activeElement);
      refill(place, nodes);
      const first = place.querySelector("button, input, select");
      const lostFocus = hadFocus && !place.contains(document.activeElement);
      if (lostFocus && first instanceof HTMLElement) first.focus({ preventScroll: true });
    }
  }

  /** A large club's view leaves out the forms of seats that owe nothing, so those are asked for. */
  #formsOf(seat) {
    const { view, client } = this.game;
    const { seat: had, seq, prompts = [] } = this.#fetched;
    if (had === seat && seq === view.seq) return prompts;
    const asked = { seat, seq: view.seq, prompts: had === seat ? prompts : [] };
    this.#fetched = asked;
    client.get("api", "", { side: seat }).then(
      (/** @type {View} */ theirs) => {
        asked.prompts = theirs.prompts.filter((prompt) => prompt.seat === seat);
        this.#render();
      },
      (error) => this.#others.above.append(warning(error.message)),
    );
    return asked.prompts;
  }

  /** @param {string[]} seats */
  #chooseSeat(seats) {
    const options = [["", "Choose one"], ...seats.map((id) => [id, nameOf(this.game.view, id)])];
    const choose = (seat) => {
      this.#actingFor = seat;
      this.#render();
    };
    const attributes = { "aria-label": "The player", "data-key": "acting for" };
    refill(this.#others.above, select(options, this.#actingFor, choose, attributes));
  }

  #render() {
    const { view } = this.game;
    this.#showStatus();
    this.node.classList.toggle("yours", awaited(view).includes(view.seat) && !view.over);
    const round = `${labelOf(view, "turn")} ${view.turn}`;
    const when = [status(view) !== round && round, view.stage].filter(Boolean).join(" · ");
    fill(this.#round, !(view.table || view.over) && view.turn > 0 && when);
    // A club's umpire has each result beside its own buttons.
    fill(this.#submitted, !(isClub(view) && view.seat === "umpire") && submitted(view));
    const results = view.results.length ? [{ seat: view.seat, results: sendings(view) }] : [];
    const own = view.table ? { first: inOrder(view) } : inTurns(view, inOrder(view));
    const all = isClub(view) ? atHand(view) : { ...own, first: [...own.first, ...results] };
    const { first = [], rest = [], others = [] } = view.archived ? {} : /** @type {Row} */ (all);
    const old = this.#blocks;
    this.#blocks = new Map();
    this.#draw(this.#asked, first, old);
    this.#placeDue();
    fill(this.#awaited, alsoAwaited(view, first));
    this.#rest.node.hidden = !rest.length;
    this.#draw(this.#rest.place, this.#rest.node.open ? rest : [], old);
    const mayAct =
      (isClub(view) || others.length > 0) &&
      view.seat === "umpire" &&
      !(view.over || view.archived);
    const players = mayAct ? playersOf(view).map(({ id }) => id) : [];
    this.#others.node.hidden = !players.length;
    if (players.length) this.#chooseSeat(players);
    const chosen = this.#others.node.open && players.includes(this.#actingFor);
    const given = others.filter((prompt) => prompt.seat === this.#actingFor);
    const isGiven = given.length || first.some((prompt) => prompt.seat === this.#actingFor);
    const theirs = !chosen ? [] : isGiven ? given : this.#formsOf(this.#actingFor);
    this.#draw(this.#others.place, theirs, old);
    const blocks = [...this.#blocks.values()];
    this.drafting?.offered(blocks.flatMap((block) => block.offers ?? []));
    fill(
      this.#more,
      view.ending && h("p", sentence(view.ending)),
      view.archived && h("p", "This game is archived."),
      view.can_take_back && button("Take back my last move", () => this.#takeBack()),
    );
  }

  #takeBack() {
    const sender = new Sender(this.game, TAKE_BACK, { sent: () => box.close() });
    const box = dialog("Take back your last move?", sender.node);
  }

  /** @param {Prompt | { seat: string, rule?: string, results: Offer[] }} prompt */
  #block(prompt, key) {
    const { game, drafting } = this;
    const { view } = game;
    const sent = () => {
      this.#blocks.delete(key);
      this.#render();
      // A long form has gone, and would leave the reader far down the page.
      if (drafting) scrollTo(0, 0);
      else this.#status.scrollIntoView({ block: "nearest" });
    };
    const keep = `${game.key} ${prompt.seat} ${prompt.rule}`;
    if ("results" in prompt) {
      const offers = new Offers(game, prompt.results, { keep, sent });
      return {
        node: h(
          "div.prompt",
          h("p", "If you have played it, you can send in the result."),
          offers.node,
        ),
      };
    }
    const forAnother = prompt.seat !== view.seat;
    const text =
      prompt.text &&
      h(
        "p",
        forAnother && h("strong", `${nameOf(view, prompt.seat)}: `),
        capital(prompt.text),
        " ",
        ruleLink(game, prompt.rule),
      );
    if (!prompt.offers.length) return { node: h("div.prompt", text) };
    const seeded = prompt.offers.find((form) => form.type === "roll-for-me");
    /** @type {Offer[]} */
    const forms = prompt.offers.filter((form) => form !== seeded);
    const { settles } = /** @type {Row} */ (prompt);
    if (approves(prompt) && !settles) forms.push(...mendings(view));
    const offers = new Offers(game, forms, {
      seat: prompt.seat,
      // One seat may owe dice under the same rule in two lanes.
      keep: `${keep} ${settles ?? laneOf(prompt)}`.trim(),
      about: `${momentOf(view, prompt)} ${subjectOf(view, prompt)}`,
      subject: subjectOf(view, prompt),
      first:
        prompt.owed &&
        prompt.urgent &&
        (prompt.question || !umpiresMany(view)) &&
        obvious(view, forms),
      beside: seeded && rollForMe(game, prompt, seeded),
      drafting,
      sent,
    });
    const note =
      forAnother && h("p.quiet", "What you send here is logged as the umpire's, for them.");
    // Where the umpire has the same orders, one row of them is enough to show.
    const isRepeat =
      forAnother &&
      !isClub(view) &&
      view.prompts.some((each) => each.seat === view.seat && ordersOf(each) === ordersOf(prompt));
    const body = isRepeat
      ? h("details", h("summary", "Act for them"), note, offers.node)
      : [note, offers.node];
    const when = h("div.due");
    const battle = prompt.offers.map(battleOf)[0];
    return {
      node: h("div.prompt", when, settles && submitted(view, settles), text, body),
      offers,
      when,
      battle,
    };
  }
}
