// Whom the game is waiting for, and this seat's part in it.

import { button, dialog, fill, h, showing } from "./dom.js";
import { ruleLink } from "./lines.js";
import { Offers } from "./offers.js";
import { Sender } from "./sender.js";
import { capital, listed, nameOf, sentence } from "./words.js";

const TAKE_BACK = { type: "take-back", label: "Take it back", fields: [] };

/** The umpire can mend a player's result in the same form that they would fill in themselves. */
function mendings(view) {
  const reports = view.prompts.flatMap((p) => p.offers).filter((form) => form.type === "report");
  const isFor = (form, battle) =>
    form.fields.some(
      (field) => field.name === "battle" && field.choices?.some((c) => c.value === battle),
    );
  return view.pieces.flatMap((piece) => {
    const form = piece.group === "submission" && reports.find((each) => isFor(each, piece.holder));
    if (!form) return [];
    const { type, ...draft } = piece.marks._result;
    const wrap = (mended) => ({
      type: "approve",
      submission: piece.id,
      input: { type, ...mended },
    });
    return [
      {
        ...form,
        label: `Mend ${piece.name}`,
        options: { draft, wrap, label: "Approve as mended" },
      },
    ];
  });
}

/** The form to open at once. A result need not be typed while its battle is on the table. */
function obvious(view, forms) {
  const [first, ...rest] = forms.filter((form) => !form.barred);
  if (first?.type === "report" && view.battles.some((battle) => !battle.reported)) return undefined;
  return !rest.length || (rest.length === 1 && first.fields.length) ? first : undefined;
}

function rollForMe(game, prompt, form) {
  const failed = h("div");
  const own = { type: form.type };
  const input =
    prompt.seat === game.view.seat ? own : { type: "act-for", seat: prompt.seat, input: own };
  const send = async () => {
    await game.send({ input, after: game.view.last });
    await game.refresh();
  };
  return [button(form.label, showing(failed, send)), failed];
}

export class Prompts {
  #status = h("h2", { "aria-live": "polite" });
  #asked = h("div");
  #more = h("div.row");
  #blocks = new Map();
  node = h("section.card.now", this.#status, this.#asked, this.#more);

  constructor(game, drafting) {
    Object.assign(this, { game, drafting });
    game.watch(() => this.#render());
  }

  #render() {
    const { view } = this.game;
    const own = view.prompts.some((prompt) => prompt.seat === view.seat);
    const waiting = [...new Set(view.prompts.map((prompt) => nameOf(view, prompt.seat)))];
    const winners = listed(view.winners.map((side) => nameOf(view, side)));
    const result = winners ? `Victory to ${winners}` : "Nobody wins";
    fill(this.#status, view.over ? result : own ? "Over to you" : `Waiting for ${listed(waiting)}`);
    this.node.classList.toggle("yours", own && !view.over);
    const results = view.results.length ? [{ seat: view.seat, results: view.results }] : [];
    const wanted = view.archived ? [] : [...view.prompts, ...results];
    // A form that is being filled in stays as it is, unless what it answers has changed.
    const old = this.#blocks;
    this.#blocks = new Map();
    for (const prompt of wanted) {
      const key = JSON.stringify([view.turn, view.phase, prompt]);
      this.#blocks.set(key, old.get(key) ?? this.#block(prompt, key));
    }
    const blocks = [...this.#blocks.values()];
    const nodes = blocks.map((block) => block.node);
    if (nodes.length !== old.size || [...this.#blocks.keys()].some((key) => !old.has(key))) {
      const hadFocus = this.#asked.contains(document.activeElement);
      fill(this.#asked, nodes);
      if (hadFocus)
        this.#asked.querySelector("button, input, select")?.focus({ preventScroll: true });
    }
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

  #block(prompt, key) {
    const { game, drafting } = this;
    const { view } = game;
    const sent = () => {
      this.#blocks.delete(key);
      this.#render();
    };
    const keep = `${game.key} ${prompt.seat} ${prompt.rule}`;
    if (prompt.results) {
      const wrap = (draft) => ({ type: "submit", input: { type: "report", ...draft } });
      const about = JSON.stringify(prompt.results.map((form) => form.label));
      const offers = new Offers(game, prompt.results, {
        keep,
        about,
        wrap,
        sent,
        label: "Send it to the umpire",
      });
      return {
        node: h(
          "div.prompt",
          h("p", "If you have played it, you can send in the result."),
          offers.node,
        ),
      };
    }
    const forAnother = prompt.seat !== view.seat;
    const text = h(
      "p",
      forAnother && h("strong", `${nameOf(view, prompt.seat)}: `),
      capital(prompt.text),
      " ",
      ruleLink(game, prompt.rule),
    );
    if (!prompt.offers.length) return { node: h("div.prompt", text) };
    const seeded = prompt.offers.find((form) => form.type === "roll-for-me");
    const forms = prompt.offers.filter((form) => form !== seeded);
    if (forms.some((form) => form.type === "approve")) forms.push(...mendings(view));
    const offers = new Offers(game, forms, {
      seat: prompt.seat,
      keep,
      about: `${view.turn} ${view.phase} ${prompt.text}`,
      first: obvious(view, forms),
      beside: seeded && rollForMe(game, prompt, seeded),
      drafting,
      sent,
    });
    const note =
      forAnother && h("p.quiet", "What you send here is logged as the umpire's, for them.");
    return { node: h("div.prompt", text, note, offers.node), offers };
  }
}
