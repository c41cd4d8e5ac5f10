// A new game: its options, its forces, and who rolls real dice.

import { Problem, request } from "../core/client.js";
import { button, debounced, fill, h, labelled, warning } from "../core/dom.js";
import { listed, spoken } from "../core/words.js";
import { differences, isEmpty, partsOf } from "../forms/drafts.js";
import { Form } from "../forms/form.js";
import { merged, same } from "../forms/merging.js";
import { RosterChoice } from "./roster-choice.js";

const TYPING_MS = 400;
const FIRST = ["name", "options"];
const LEAGUE_OPTIONS = ["count", "scoring"];
const DICE = {
  name: "real_dice",
  label: "Who rolls real dice",
  kind: "many",
  help: "All others have theirs rolled from the seed.",
};

export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Problem({ detail: `${file.name} cannot be read.` }));
    reader.readAsDataURL(file);
  });
}

export async function ask(path, body) {
  const answer = await request("POST", `/page/${path}`, body);
  if (answer.problem) throw new Problem(answer.problem);
  return answer;
}

const stop = (detail) => new Problem({ detail });
const named = (keys) => listed(keys.map((key) => `“${key.split(".").map(spoken).join(", ")}”`));

/** A league starts with no seats, and its players join it later. */
const isLeague = (scenario) => scenario.options?.pace === "free" && !scenario.seats?.length;

/**
 * A league's options as two groups: the few that its umpire is asked for, and the rest.
 * @param {Field} options
 * @returns {Field[]}
 */
function forALeague(options) {
  /** @param {Field} field */
  const isAsked = (field) => LEAGUE_OPTIONS.includes(field.name);
  /** @param {Field} field @returns {Field} */
  const plainly = (field) =>
    field.name === "count"
      ? { ...field, kind: "many", label: "What to count", help: "Such as: Gold, Glory" }
      : { ...field, required: true };
  const parts = partsOf(options);
  return [
    { ...options, required: true, fields: parts.filter(isAsked).map(plainly) },
    { ...options, required: true, fields: parts.filter((field) => !isAsked(field)) },
  ];
}

/** The keys that a form has left blank, and to which the server gives a value. */
function filledIn(typed, checked) {
  const [given, taken] = [differences(checked, typed), differences(typed, checked)];
  const isBlank = (value) => isEmpty(value) || value === false;
  // The server makes a resource of each thing that is to be counted.
  const isCounted = (key) => /^resources\b/.test(key) && !isEmpty(typed.options?.count);
  return Object.keys(taken).filter(
    (key) => given[key] === null && !isBlank(taken[key]) && !isCounted(key),
  );
}

/**
 * How a roster is taken depends on the options. So the scenario is also kept without any, and they
 * are all taken again whenever one changes and before the game starts.
 */
export class SetUp {
  /** The scenario with no rosters, the same with them, and that as it has since been edited. */
  #bare;
  #enlisted;
  #scenario;
  #seats;
  #isLeague;
  /** @type {Map<string, RosterChoice>} */
  #rosters = new Map();
  /** @type {Promise<unknown>} */
  #work = Promise.resolve();
  #choosers = h("div");
  #failed = h("div");
  #seed = h("input", { autocomplete: "off" });
  #start = button("Start the game", () => this.#pressed(), { class: "primary" });

  /** `earlier` is the set-up of another scenario, whose files are offered again. */
  constructor(answer, earlier) {
    const { scenario } = answer;
    this.#bare = structuredClone(scenario);
    this.#enlisted = structuredClone(scenario);
    const form = (folds, changed = () => {}) =>
      new Form([], scenario, { unit: scenario.unit, folds, changed });
    const reseat = debounced(() => this.#reseat(), TYPING_MS);
    this.#isLeague = isLeague(scenario);
    const [first, underWay, rest] = [!this.#isLeague, true, true].map((folds) =>
      form(folds, reseat),
    );
    this.forms = { first, dice: form(false), underWay, rest };
    // These two share some keys, so one is open at a time, and is drawn afresh as it opens.
    const shared = (own) => ({
      name: "keys",
      ontoggle: ({ target }) => target.open && own.render(),
    });
    this.#show(answer, scenario);
    const files = earlier ? earlier.#chosen() : [];
    for (const [seat, { file, name }] of files) {
      if (seat in this.#seats) this.#rosters.get(seat)?.choose(file);
      else this.#failed.append(warning(`${file.name} is left out: ${name} has no seat here.`));
    }
    const more = [
      this.forms.dice.node,
      answer.under_way.length > 0 &&
        h(
          "details",
          shared(underWay),
          h("summary", "A campaign under way"),
          h("p.quiet", "Open each of these in turn, and say how things stand today."),
          underWay.node,
        ),
      h(
        "details",
        { open: files.length > 0, hidden: this.#isLeague && !files.length },
        h("summary", "Rosters from files"),
        h("p.quiet", "BattleScribe, New Recruit, CSV or Excel."),
        this.#choosers,
      ),
      h(
        "details",
        shared(rest),
        h("summary", "Forces, tables and all the rest"),
        this.forms.rest.node,
        labelled("A seed of your own", this.#seed),
      ),
    ];
    this.node = h(
      "div",
      h("p", scenario.about),
      this.forms.first.node,
      this.#isLeague ? h("details", h("summary", "Everything else"), more) : more,
      this.#failed,
      h("p", this.#start),
    );
    // The browser may bring the page back as it was left.
    addEventListener("pageshow", () => this.#start.removeAttribute("disabled"));
  }

  #chosen() {
    return [...this.#rosters].filter(([, choice]) => choice.file);
  }

  #show({ seats, fields, under_way }, scenario) {
    const { first, underWay, rest } = this.forms;
    this.#scenario = scenario;
    const inOrder = (names) => names.flatMap((name) => fields.filter((each) => each.name === name));
    first.fields = inOrder(FIRST);
    underWay.fields = inOrder(under_way);
    // A new campaign has no opening, so that is asked for in one place only.
    rest.fields = fields.filter((field) => ![...FIRST, "opening"].includes(field.name));
    if (this.#isLeague) {
      const [asked, others] = forALeague(inOrder(["options"])[0]);
      first.fields = [...inOrder(["name"]), asked];
      rest.fields.unshift(others);
    }
    for (const form of Object.values(this.forms)) form.draft = scenario;
    for (const form of [first, underWay, rest]) form.render();
    this.#showSeats(seats);
  }

  #showSeats(seats) {
    const choices = Object.entries(seats).map(([value, label]) => ({ value, label }));
    this.forms.dice.fields = [/** @type {Field} */ ({ ...DICE, choices })];
    this.forms.dice.render();
    if (same(seats, this.#seats)) return;
    this.#seats = seats;
    // A seat that has gone keeps its file on the screen, until that is left out.
    this.#rosters = new Map(this.#chosen());
    for (const { value: seat, label } of choices) {
      if (seat === "umpire" || this.#rosters.has(seat)) continue;
      const read = async (file) => {
        const upload = { seat, name: file.name, file: await inBase64(file) };
        return { upload, answer: await ask("roster", { ...upload, scenario: this.#typed() }) };
      };
      const changed = () => this.#inTurn(() => this.#enlist());
      this.#rosters.set(seat, new RosterChoice(label, { read, changed }));
    }
    const inOrder = new Set([...Object.keys(seats), ...this.#rosters.keys()]);
    fill(
      this.#choosers,
      [...inOrder].map((seat) => this.#rosters.get(seat)?.node),
    );
  }

  /** An option may change who plays. A mistake is left for when the game is started. */
  #reseat() {
    const showSeats = ({ seats }) => same(seats, this.#seats) || this.#showSeats(seats);
    const asking = () => ask("scenario", { scenario: this.#typed() }).then(showSeats, () => {});
    this.#work = this.#work.then(asking);
  }

  /** The scenario with no rosters, and with every edit that is not to a roster's own part. */
  #typed(clashed) {
    return merged(this.#enlisted, this.#scenario, this.#bare, clashed);
  }

  #inTurn(action) {
    fill(this.#failed);
    const failed = (error) => void fill(this.#failed, warning(error.message));
    this.#work = this.#work.then(action).catch(failed);
    return this.#work;
  }

  /** The server gives most keys a value when they have none, and the screen must then show it. */
  async #checked(scenario) {
    const answer = await ask("scenario", { scenario });
    const blank = filledIn(scenario, answer.scenario);
    if (!blank.length) return answer;
    this.#show(answer, merged(scenario, this.#scenario, answer.scenario));
    throw stop(`${named(blank)} cannot be blank, so the usual value is back in the form.`);
  }

  /** Takes every accepted roster afresh. Gives the seats whose units are now taken another way. */
  async #enlist() {
    const typed = structuredClone(this.#scenario);
    const toRosters = [];
    const lost = [];
    const bare = this.#typed((path) => toRosters.push(path.join(".")));
    let answer = await this.#checked(bare);
    const retaken = [];
    for (const choice of [...this.#rosters.values()].filter((each) => each.isTaken)) {
      const { upload } = choice;
      const isStill = () => choice.isTaken && choice.upload === upload;
      const taken = await ask("roster", { ...upload, scenario: answer.scenario }).catch((error) => {
        if (isStill()) choice.refuse(error);
        throw stop(`The roster for ${listed([choice.name])} cannot be taken. ${error.message}`);
      });
      if (!same(taken.notes, choice.notes)) retaken.push(choice.name);
      if (isStill()) choice.show(taken);
      answer = taken.enlisted;
    }
    const clashed = (path) => {
      const key = path.join(".");
      const overlaps = (each) => `${key}.`.startsWith(`${each}.`) || each.startsWith(`${key}.`);
      if (toRosters.some(overlaps)) lost.push(key);
    };
    const edited = merged(this.#enlisted, typed, answer.scenario, clashed);
    [this.#bare, this.#enlisted] = [bare, answer.scenario];
    // What was typed while the server worked is the latest word.
    this.#show(answer, merged(typed, edited, this.#scenario));
    if (lost.length) throw stop(`The rosters have replaced your changes to ${named(lost)}.`);
    return retaken;
  }

  async #pressed() {
    this.#start.disabled = true;
    await this.#inTurn(() => this.#begin());
    if (this.#failed.hasChildNodes()) this.#start.disabled = false;
  }

  async #begin() {
    if (this.#failed.hasChildNodes()) return;
    const unfinished = Object.values(this.forms).find((form) => form.unfinished)?.unfinished;
    if (unfinished) throw stop(`Still to fill in: ${unfinished}.`);
    const untaken = this.#chosen().flatMap(([, each]) => (each.isTaken ? [] : [each.name]));
    if (untaken.length)
      throw stop(`A roster is not yet taken, for ${listed(untaken)}. Use it, or leave it out.`);
    const retaken = await this.#enlist();
    if (retaken.length) {
      const whose = `the roster for ${listed(retaken)}`;
      throw stop(`Your changes alter how ${whose} is taken. Read it, then start the game.`);
    }
    await this.#checked(this.#scenario);
    const body = { scenario: this.#scenario, seed: this.#seed.value || null };
    const { id } = await request("POST", "/api/games", body);
    location.assign(`/games/${id}#tab=umpire`);
  }
}
