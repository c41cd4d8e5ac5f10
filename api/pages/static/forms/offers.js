// A row of things that can be done, and the form for whichever is picked.

import { button, fill, h, refill, showing } from "../core/dom.js";
import { recall, remember } from "../core/memory.js";
import { isClub, sentence } from "../core/words.js";
import { complete, withAnyPiece } from "./drafts.js";
import { refusal } from "./preview.js";
import { Sender } from "./sender.js";
import { battleOf } from "./submissions.js";

const MOST_BARRED_SHOWN = 4;
// The prompt has said all that there is to know about these.
const ONE_TAP = ["accept", "confirm", "admit-seat"];

/** @param {Offer} form */
const isOneTap = ({ type, barred, fields }) =>
  ONE_TAP.includes(type) && !barred && fields.every((field) => field.choices?.length === 1);

/**
 * A lone choice that is the form's own name is not asked. Its note introduces the form.
 * @param {Offer} form
 * @returns {Offer}
 */
function withoutItsOwnName(form) {
  const own = form.fields.find(
    ({ choices, default: usual }) =>
      usual && choices?.length === 1 && choices[0].label === form.label,
  );
  if (!own) return form;
  const note = own.choices?.[0].note;
  /** @type {Field[]} */
  const fields = form.fields.map((field) => (field === own ? { ...field, kind: "fixed" } : field));
  return { ...form, fields, help: note ? sentence(note) : "" };
}

/**
 * Sends a form that has nothing to fill in.
 * @param {Game} game
 * @param {string} seat
 * @param {Offer} form
 */
export function sendAsItIs(game, seat, form) {
  const asked = form.fields.filter((field) => field.kind === "fixed" || field.choices);
  return game.act(game.forSeat(seat, { type: form.type, ...complete(asked, {}) }));
}

export class Offers {
  #showsAll = false;
  #buttons = h("div.offers");
  #place = h("div");
  node = h("div", this.#buttons, this.#place);

  /**
   * Each form may bring `options` of its own for its Sender. What was open, and its draft, is
   * kept under `keep`, while it is `about` the same. Given a `subject`, the open form stays open for
   * as long as that is the same. `drafting` is the map's part, in a battle. One that `waits`
   * shows its buttons even when there is one form, and that is open.
   * @param {Game} game
   * @param {Offer[]} forms
   * @param {Row} how
   */
  constructor(game, forms, { keep, about, subject, drafting, first, waits, ...options }) {
    this.game = game;
    this.forms = forms;
    this.keep = keep;
    this.about = about;
    this.subject = subject;
    this.drafting = drafting;
    this.options = /** @type {Row} */ ({ seat: game.view.seat, ...options });
    this.opensAtOnce = !waits && (Boolean(first) || !isClub(game.view));
    const kept = recall(keep);
    /** @param {Offer} form */
    const goesOn = (form) =>
      this.#about(form) === kept.about ||
      (subject !== undefined && subject === kept.subject && !form.options?.about);
    const wasOpen = forms.find((form) => form.label === kept?.label && goesOn(form));
    if (wasOpen) this.#keepOpen(wasOpen);
    this.open(wasOpen || first, wasOpen && this.#about(wasOpen) !== kept.about);
  }

  /** @param {Offer} form */
  #about(form) {
    return form.options?.about ?? this.about;
  }

  /** @param {Offer | undefined} form */
  #keepOpen(form) {
    remember(
      this.keep,
      form && { about: this.#about(form), subject: this.subject, label: form.label },
    );
  }

  /**
   * The server is asked too, since its refusal names the rule.
   * @param {Offer} offer
   */
  #whyNot({ type, barred = "" }) {
    const node = h("div", refusal(this.game, { detail: barred }));
    const cite = ({ problem }) =>
      fill(node, refusal(this.game, { detail: barred, rule: problem?.rule }));
    this.game.client.post("page", "/try", { input: { type } }).then(cite, () => {});
    return node;
  }

  /** @param {Offer | undefined} form */
  open(form, resumes = false) {
    const { game, keep, about } = this;
    this.sender = undefined;
    if (form && (!form.barred || game.isUmpire)) {
      const sent = () => {
        this.open(undefined);
        this.options.sent?.();
      };
      const options = {
        ...this.options,
        keep: [keep, form.label, battleOf(form)].filter(Boolean).join(" "),
        about,
        resumes,
        ...form.options,
        edited: () => this.#keepOpen(form),
        taken: () => remember(keep, undefined),
        sent,
      };
      const fields = form.barred ? withAnyPiece(game.view, form.fields) : form.fields;
      this.sender = new Sender(game, withoutItsOwnName({ ...form, fields }), options);
    }
    const pick = (each) => () => {
      const next = each === form ? undefined : each;
      this.#keepOpen(next);
      this.open(next);
      // On a phone, the form opens below the foot of the screen.
      if (next) this.#place.scrollIntoView({ block: "nearest" });
    };
    const tap = (one) => showing(this.#place, () => sendAsItIs(game, this.options.seat, one));
    const each = (one) =>
      isOneTap(one)
        ? button(one.label, tap(one), { class: "primary", "data-key": one.label })
        : button(one.label, pick(one), {
            class: one.barred && "barred",
            "aria-expanded": String(one === form),
            "data-key": one.label,
          });
    const barred = this.forms.filter((one) => one.barred && one !== form);
    const folds = barred.length > MOST_BARRED_SHOWN && !this.#showsAll;
    const unfold = () => {
      this.#showsAll = true;
      this.open(form);
    };
    refill(
      this.#buttons,
      (this.forms.length > 1 || !this.sender || !this.opensAtOnce) &&
        this.forms
          .filter((one) => !(folds && barred.includes(one)))
          .toSorted((a, b) => Number(Boolean(a.barred)) - Number(Boolean(b.barred)))
          .map(each),
      folds && button("Not allowed now…", unfold, { class: "barred" }),
    );
    fill(this.#place, this.sender?.node ?? (form && this.#whyNot(form)));
    this.drafting?.opened(this);
  }
}
