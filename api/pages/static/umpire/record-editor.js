// What to do with one old input: put missing steps before it, and keep, change or drop it.

import { button, debounced, fill, h, labelled, warning } from "../core/dom.js";
import { capital, listed, nameOf } from "../core/words.js";
import { closest, optionList, optionsAt, Remaking } from "./remaking.js";

const TYPING_MS = 250;
const WRAPPERS = ["act-for", "approve", "overrule", "submit"];
const STEP_REASON = "It was put in by an amendment.";
let editors = 0;

const meant = (input) =>
  WRAPPERS.includes(input.type) && input.input ? meant(input.input) : input;

function tickBox(checked, set) {
  const onchange = (event) => set(event.target.checked);
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label.chip", box, "Overrule: let it stand against the rules");
}

/** An input that was left out of the old history. */
class Step {
  overruled = false;
  why = h("div");
  tick = h("div", { hidden: true });

  /** @param {Remaking} remaking */
  constructor(remaking, changed, remove) {
    this.remaking = remaking;
    const { seat, form } = remaking.option;
    const title = `Put in for ${listed([nameOf(remaking.view, seat)])}: ${capital(form.label)}`;
    const overrule = (checked) => {
      this.overruled = checked;
      changed();
    };
    fill(this.tick, tickBox(false, overrule));
    this.node = h(
      "fieldset.step",
      h("legend", title),
      remaking.node,
      this.why,
      h("div.row", this.tick, button("Take this step out", remove)),
    );
  }

  get input() {
    const input = this.remaking.game.forSeat(this.remaking.option.seat, this.remaking.input);
    return this.overruled ? { type: "overrule", input, reason: STEP_REASON } : input;
  }
}

export class RecordEditor {
  #name = `editor-${++editors}`;
  /** @type {Step[]} */
  #steps = [];
  /** @type {Step | undefined} The first step that the rules would not take. */
  #refused;
  /** @type {Remaking | undefined} */
  #remaking;
  /** @type {Moment | undefined} The moment after the last step. */
  #moment;
  /** @type {Node | undefined} Why the record, or a step before it, does not fit. */
  #refusal;
  #canOverrule = false;
  #way = "keep";
  #overruled = false;
  #asWas = "";
  #turn = 0;
  #stepList = h("div");
  #loading = h("p.quiet", "Working out how the game stood…");
  #adder = h("div");
  #why = h("div");
  #ways = h("div.chips");
  #how = h("fieldset", h("legend", "What really happened"), this.#ways);
  #which = h("div");
  #changing = h("div");
  #rest = h("details", h("summary", "More than the result was wrong"));
  #tell = debounced(() => this.changed(), TYPING_MS);
  #lookAgain = debounced(() => this.refresh(), TYPING_MS);
  node = h(
    "div.editor",
    this.#why,
    this.#loading,
    this.#stepList,
    this.#adder,
    this.#how,
    this.#which,
    this.#changing,
  );

  /**
   * `momentAt` gives the amended game after some steps. `isFirst` marks the record that is amended.
   * @param {Game} game
   * @param {number} seq
   * @param {{ momentAt(steps: Row[]): Promise<Moment>, changed(): void, isFirst?: boolean }} how
   */
  constructor(game, seq, { momentAt, changed, isFirst = false }) {
    this.game = game;
    this.seq = seq;
    this.momentAt = momentAt;
    this.changed = changed;
    this.isFirst = isFirst;
    this.#showWays();
  }

  /** Folds all but the input's own form away below it. */
  putFieldsFirst() {
    this.#rest.append(this.#how, this.#which, this.#stepList, this.#adder);
    this.node.append(this.#rest);
  }

  get isUntouched() {
    return this.#way === "keep" && !this.#steps.length;
  }

  /** The first thing that is still to be filled in. */
  get lacking() {
    const own = this.#way === "input" && (this.#remaking?.lacking ?? "What was sent");
    return this.#steps.map((step) => step.remaking.lacking).find(Boolean) || own || "";
  }

  /** As much as is filled in, or nothing if that leaves the record as it was. */
  get settlement() {
    const whole = this.#steps.findIndex((step) => step.remaking.lacking);
    const before = this.#steps.slice(0, whole < 0 ? undefined : whole).map((step) => step.input);
    const own = this.#way === "input" ? this.#replacement() : { [this.#way]: true };
    // An input that is left alone stays its own seat's.
    const isKept = this.#way === "keep" || (before.length && JSON.stringify(own) === this.#asWas);
    if (before.length) return { seq: this.seq, before, ...(!isKept && own) };
    return isKept || !own ? undefined : { seq: this.seq, ...own };
  }

  #replacement() {
    if (!this.#remaking || this.#remaking.lacking) return undefined;
    const { option, input } = this.#remaking;
    const isSameSeat = option.seat === this.#moment?.old.seat;
    return {
      input: isSameSeat ? input : this.game.forSeat(option.seat, input),
      overrule: this.#overruled,
    };
  }

  /** Shows why it does not fit, or with nothing, that it does. */
  objection(refusal, canOverrule = false) {
    [this.#refusal, this.#canOverrule] = [refusal, canOverrule];
    this.#showWhy();
  }

  /** Gives each form the choices that it has after the steps before it. */
  async refresh() {
    this.#lookAgain.cancel();
    const [turn, was] = [++this.#turn, JSON.stringify(this.settlement)];
    const sent = [];
    try {
      let moment = await this.momentAt(sent);
      let stuck;
      for (const step of this.#steps) {
        if (turn !== this.#turn) return;
        step.remaking.follow(moment.view, optionsAt(moment));
        const last = moment.view.seq;
        if (!step.remaking.lacking) {
          sent.push(step.input);
          moment = await this.momentAt([...sent]);
        }
        // A step that is refused adds no record.
        if (moment.view.seq === last) stuck = step;
        if (stuck) break;
      }
      if (turn !== this.#turn) return;
      this.#refused = stuck?.remaking.lacking ? undefined : stuck;
      this.#arrive(moment, !stuck);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#refused = undefined;
      this.#rest.open = true;
      fill(
        this.#adder,
        error.status === 422 ? h("p.quiet", error.message) : warning(error.message),
      );
    }
    this.#loading.remove();
    if (this.#way !== "input" || this.#refused) this.#rest.open = true;
    this.#showWhy();
    if (JSON.stringify(this.settlement) !== was) this.changed();
  }

  /** @param {Moment} moment */
  #arrive(moment, canAdd) {
    const [options, known] = [optionsAt(moment), this.#moment];
    const adds = canAdd && !moment.old.only_dice;
    this.#moment = moment;
    if (moment !== known || adds !== Boolean(this.#adder.querySelector("select"))) {
      const list = optionList(options, undefined, (option) => this.#addStep(moment, option));
      fill(this.#adder, adds && labelled("Put in a missing step before it", list));
    }
    if (moment === known) return;
    this.#remaking?.follow(moment.view, options);
    const { seat, input } = moment.old;
    const whole = this.isFirst && moment.agreed && closest(options, "umpire", moment.agreed);
    const option = !this.#remaking && (whole || closest(options, seat, meant(input)));
    if (option) {
      this.#overruled = input.type === "overrule";
      this.#remake(moment, option);
      this.#asWas = JSON.stringify(this.#replacement());
      if (this.isFirst && !known && this.#way === "keep") this.#way = "input";
    }
    this.#showWays();
    this.#showChanging(options);
  }

  /** @param {Moment} moment */
  #remake(moment, option) {
    const whole = option.seat === "umpire" && moment.agreed;
    const { type, ...given } = whole || meant(moment.old.input);
    const draft = type === option.form.type ? structuredClone(given) : {};
    this.#remaking = new Remaking(this.game, moment.view, option, draft, this.#tell);
  }

  /** @param {Moment} moment */
  #addStep(moment, option) {
    const changed = () => {
      this.#tell();
      this.#lookAgain();
    };
    const remove = () => {
      this.#steps = this.#steps.filter((each) => each !== step);
      step.node.remove();
      changed();
    };
    const step = new Step(
      new Remaking(this.game, moment.view, option, {}, changed),
      changed,
      remove,
    );
    this.#steps.push(step);
    this.#stepList.append(step.node);
    fill(this.#adder);
    changed();
  }

  #showWhy() {
    for (const step of this.#steps) {
      const isRefused = step === this.#refused;
      fill(step.why, isRefused && this.#refusal);
      step.tick.hidden = !(step.overruled || isRefused);
    }
    fill(this.#why, !this.#refused && this.#refusal);
    // A changed input has its own box to overrule it, and its refusal stands beside that.
    const isChanged = this.#way === "input";
    this.#which.hidden = this.#changing.hidden = !isChanged;
    if (isChanged) this.#changing.after(this.#why);
    else this.node.prepend(this.#why);
    const mayOverrule =
      this.#way === "overrule" || (this.#canOverrule && !this.#refused && !isChanged);
    this.#ways.lastElementChild?.toggleAttribute("hidden", !mayOverrule);
  }

  #showWays() {
    const isAmendment = this.#moment && this.#moment.old.seq !== this.seq;
    const ways = {
      keep: "Keep it",
      input: "Change it",
      drop: isAmendment ? "Undo the amendment" : "Drop it",
      overrule: "Overrule",
    };
    const chip = ([way, label]) => {
      const onchange = () => {
        this.#way = way;
        this.#showWhy();
        this.changed();
      };
      const checked = way === this.#way;
      return h(
        "label.chip",
        h("input", { type: "radio", name: this.#name, checked, onchange }),
        label,
      );
    };
    fill(this.#ways, Object.entries(ways).map(chip));
    this.#showWhy();
  }

  #showChanging(options) {
    const pick = (option) => {
      this.#remake(/** @type {Moment} */ (this.#moment), option);
      fill(place, this.#remaking?.node);
      this.changed();
    };
    const overrule = (checked) => {
      this.#overruled = checked;
      this.changed();
    };
    const place = h("div", this.#remaking?.node);
    fill(this.#which, labelled("What was sent", optionList(options, this.#remaking?.option, pick)));
    fill(this.#changing, place, tickBox(this.#overruled, overrule));
  }

  /** The input before this one, where a missing step may belong instead. */
  get earlier() {
    return this.#moment?.earlier;
  }
}
