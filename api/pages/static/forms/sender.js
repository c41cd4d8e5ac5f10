// One input: its form, its preview as it is filled in, and the button that sends it.

import { newKey } from "../core/client.js";
import { button, debounced, fill, h, labelled, placeIn, returnTo, titled } from "../core/dom.js";
import { answered } from "../core/guards.js";
import { recall, remember } from "../core/memory.js";
import { listed, words } from "../core/words.js";
import { Settling } from "../umpire/settling.js";
import { complete, gaps, missing } from "./drafts.js";
import { Form } from "./form.js";
import { changedValues, merged, same, YOU_HAD } from "./merging.js";
import { consequences, refusal } from "./preview.js";
import { placed } from "./problems.js";

const TYPING_MS = 250;
const BY_VALUE = ["amend", "rewind", "correct", "take-back"];
const GOING_BACK = ["rewind", "take-back"];
const NO_REASON_YET = "[your reason]";
const BEGUN_EARLIER = "You began this earlier, and the game has moved on since. Check it.";
const DOES_OTHERWISE = "The game has moved on, and this would now do something else. Check it.";
const NOT_YET_READ = "It is not sent yet. Read this, and then press again.";
const MARKED = "It cannot be sent until what is marked above is put right.";

export class Sender {
  #said = h("div.preview", { "aria-live": "polite" });
  #notice = h("div.moved-on", { role: "status" });
  #overruling = h("div.overruling", { hidden: true });
  #reason = h("input", { autocomplete: "off" });
  #checkSoon = debounced(() => this.#check(), TYPING_MS);
  #checks = 0;
  #attempt;
  /** What the draft began from. */
  #from;
  /** @type {string[]} Each way in which that has changed since. */
  #news = [];
  /** The preview that is on show, and what was asked for it. */
  #shown;
  /** @type {string[]} The warnings that have been on show. */
  #warned = [];
  /** @type {Change[]} Each value that the last preview would change. */
  changes = [];
  onchange = () => {};

  /**
   * `seat` is whose input it is, and `wrap` makes what is sent of the draft. A draft is kept
   * under `keep` until it is sent, for as long as `about` stays the same. If it then has another
   * `draft` to begin from, its edits are carried over to that. `fieldOf` gives the form's path for
   * a place in what was sent, where they differ. One that `resumes` was open all
   * along, and is kept whatever it is now about.
   * @param {Game} game
   * @param {Offer} form
   * @param {Row} options
   */
  constructor(game, form, options = {}) {
    const { seat = game.view.seat, keep, about, draft = {}, above, folds } = options;
    this.game = game;
    this.seat = seat;
    this.type = form.type;
    this.options = options;
    const recalled = keep && recall(keep);
    const kept =
      recalled?.from && (recalled.about === about || options.resumes) ? recalled : undefined;
    const fresh = complete(form.fields, keep ? structuredClone(draft) : draft);
    const start = kept?.draft ?? fresh;
    [this.#from, this.#news] = [kept?.from ?? structuredClone(fresh), kept?.news ?? []];
    const changed = () => this.changed();
    const overrules = game.isUmpire;
    this.form = new Form(form.fields, start, { view: game.view, changed, folds, overrules });
    if (kept) {
      const isOld = kept.last !== game.view.last && !same(kept.draft, kept.from);
      this.#carryOver(form.fields, fresh);
      this.#tell(isOld && !this.#news.length && BEGUN_EARLIER);
    }
    // What was opened on another's words is kept at once, so that a change to them is noticed.
    if (kept || Object.keys(draft).length) this.#keep();
    if (kept?.place) requestAnimationFrame(() => returnTo(this.node, kept.place));
    const body = () => this.#body(false, this.#tried());
    const settled = () => this.#check();
    this.settling = new Settling(game, { body, changed: settled });
    this.mending = new Settling(game, { body, changed: settled, inCampaign: true });
    this.submit = h("button.primary", options.label ?? form.label);
    fill(
      this.#overruling,
      labelled("Why overrule it?", this.#reason),
      button("Overrule", () => this.#send(true)),
    );
    const onsubmit = (event) => {
      event.preventDefault();
      this.#send(false);
    };
    this.node = h(
      "form.sender",
      { onsubmit, novalidate: true, "aria-label": form.label, "data-kept": Boolean(keep) },
      form.help && h("p.quiet", form.help.replaceAll("`", "")),
      above,
      this.form.render(),
      this.#notice,
      this.#said,
      this.settling.node,
      this.mending.node,
      this.#overruling,
      h("div.row", this.submit, options.beside),
    );
    const listening = new AbortController();
    const lookAgain = debounced(() => {
      if (!this.node.isConnected) listening.abort();
      else if (this.#shown && !this.#attempt && !this.submit.disabled) this.#check({ again: true });
    }, TYPING_MS);
    const keepPlace = () => placeIn(this.node) && this.#keep(placeIn(this.node));
    game.addEventListener("change", lookAgain, { signal: listening.signal });
    // A draft that is not kept would go with the page, so the browser asks first.
    const askFirst = (event) =>
      !keep &&
      this.node.isConnected &&
      !same(this.form.draft, this.#from) &&
      event.preventDefault();
    window.addEventListener("beforeunload", askFirst, { signal: listening.signal });
    window.addEventListener("pagehide", keepPlace, { signal: listening.signal });
    this.#check();
  }

  /**
   * For an open form that shows the game's own values, so that only a lost edit is news.
   * @param {Field[]} fields
   */
  follow(fields, draft) {
    if (same([fields, complete(fields, draft)], [this.form.fields, this.#from])) return;
    this.#carryOver(fields, draft);
    this.#news = this.#news.filter((line) => line.includes(YOU_HAD));
    this.#tell();
    this.form.update();
  }

  /** @param {Field[]} fields */
  #carryOver(fields, fresh) {
    const { form } = this;
    const news = changedValues(this.game.view, form.fields, this.#from, fresh, form.draft);
    this.#news = [...this.#news, ...news];
    form.fields = fields;
    form.draft = merged(this.#from, form.draft, fresh);
    this.#from = structuredClone(fresh);
  }

  #tell(warning) {
    fill(
      this.#notice,
      titled("Changed since you opened this form", this.#news),
      warning && h("p", warning),
      warning === BEGUN_EARLIER && button("Start afresh", () => this.#startAfresh()),
    );
  }

  #startAfresh() {
    this.form.draft = structuredClone(this.#from);
    this.form.problems.clear();
    this.#tell();
    this.form.update();
  }

  /** @param {ReturnType<typeof placeIn>} [place] Where the keyboard was as the page was left. */
  #keep(place) {
    const { keep, about } = this.options;
    const [from, news, last] = [this.#from, this.#news, this.game.view.last];
    if (keep) remember(keep, { about, from, news, last, place, draft: this.form.draft });
  }

  changed() {
    this.#keep();
    this.options.edited?.();
    this.#checks += 1;
    this.#checkSoon();
    this.changes = [];
    this.onchange();
  }

  #body(overruled = false, draft = this.form.draft) {
    const { wrap = (plain) => ({ type: this.type, ...plain }) } = this.options;
    let input = wrap(structuredClone(draft));
    const seat = this.seat === this.game.view.seat ? undefined : this.seat;
    if (input.type === "amend") input = { ...input, ...this.settling.plan(input) };
    const mending = this.game.view.campaign ? this.mending.plan(input) : undefined;
    if (overruled) input = { type: "overrule", seat, input, reason: this.#reason.value };
    else input = this.game.forSeat(this.seat, input);
    return { input, mending };
  }

  /** The draft as it is previewed, which need not wait for its reason. */
  #tried() {
    const { fields, draft } = this.form;
    const asksWhy = fields.some((field) => field.name === "reason" && field.required);
    return asksWhy ? { ...draft, reason: draft.reason ?? NO_REASON_YET } : draft;
  }

  /** Why the rules would refuse the draft as it is, if they would. Nothing is shown. */
  async refusal() {
    if (missing(this.form.fields, this.form.draft)) return undefined;
    const answer = await this.game.client.post("page", "/try", this.#body()).catch(() => ({}));
    return answer.problem;
  }

  /** Shows what would happen, and says whether it can be sent. */
  async #check({ strict = false, overruled = false, again = false } = {}) {
    this.#checkSoon.cancel();
    const turn = ++this.#checks;
    const { fields, draft } = this.form;
    const tried = strict ? draft : this.#tried();
    const unfinished =
      strict && (this.form.unfinished || this.settling.lacking || this.mending.lacking);
    const labels = new Set(gaps(fields, tried).map((gap) => gap.field.label));
    const lacking = listed([...labels]) || unfinished || this.options.lacking?.(tried);
    const isBegun = turn > 1 && fields.filter((field) => field.kind !== "fixed").length > 1;
    if (lacking) {
      const detail = `Still to fill in: ${lacking}.`;
      fill(this.#said, strict ? refusal(this.game, { detail }) : isBegun && h("p.quiet", detail));
      if (strict) this.form.markGaps();
      this.#shown = undefined;
      this.#foresee(undefined);
      return false;
    }
    const body = this.#body(overruled, tried);
    const asked = this.#body(false, { ...draft, reason: NO_REASON_YET });
    const { preview, problem } = await this.game.client
      .post("page", "/try", body)
      .catch((error) => ({ problem: error }));
    const isSurprise = same(this.#shown?.asked, asked) && this.#doesOtherwise(preview);
    const isUnread = preview?.cautions.some((each) => !this.#warned.includes(each));
    if (turn === this.#checks) {
      if (isSurprise) this.#tell(DOES_OTHERWISE);
      // Drawing the same again would wipe a roll that is being typed for an amendment.
      const gist = [asked, { ...preview, after: 0 }, problem?.detail];
      if (!(again && same(gist, this.#shown?.gist))) this.#show(preview, problem, overruled);
      this.#shown = { asked, preview, gist };
      this.#warned = preview?.cautions ?? this.#warned;
      if (strict && isUnread) this.#said.append(h("p.problem.unread", NOT_YET_READ));
    }
    return Boolean(preview?.ready) && !isSurprise && !isUnread;
  }

  /**
   * Whether a power is no longer what was on show, since somebody else has acted.
   * @param {Preview | undefined} preview
   */
  #doesOtherwise(preview) {
    /** @type {Preview | undefined} */
    const seen = this.#shown.preview;
    if (!(seen && preview) || seen.after === preview.after) return false;
    const differs = !same(seen.changes, preview.changes);
    return GOING_BACK.includes(this.type) || (BY_VALUE.includes(this.type) && differs);
  }

  /** @param {Preview} preview @param {Refusal} problem */
  #show(preview, problem, overruled) {
    const byValue = BY_VALUE.includes(this.type);
    this.form.problems.clear();
    fill(this.#said, preview ? consequences(this.game, preview, byValue) : this.#refused(problem));
    if (!overruled) this.#overruling.hidden = !(this.game.isUmpire && problem?.can_overrule);
    this.settling.show(preview);
    this.mending.show(preview?.campaign);
    this.#foresee(preview);
  }

  /**
   * A refusal that names a field stands beside it.
   * @param {Refusal} problem
   */
  #refused(problem) {
    const found = placed(problem.detail ?? "");
    if (!found) return refusal(this.game, problem);
    const { path, text } = found;
    const name = words(String(path.findLast((step) => typeof step === "string")));
    const detail = this.form.problemAt(this.options.fieldOf?.(path) ?? path, text)
      ? MARKED
      : `${name}: ${text}`;
    return refusal(this.game, { detail, rule: problem.rule });
  }

  /** @param {Preview | undefined} preview */
  #foresee(preview) {
    this.changes = preview?.changes ?? [];
    this.onchange();
  }

  async #send(overruled) {
    if (this.submit.disabled) return;
    if (overruled && !this.#reason.value.trim()) return this.#reason.focus();
    const { game, options } = this;
    this.submit.disabled = true;
    try {
      // If the answer to the last try was lost, the same request is sent, and counts only once.
      const body = structuredClone(this.#body(overruled));
      if (!same(this.#attempt?.body, body)) {
        // News that comes in during the check has not been read.
        const after = game.view.last;
        if (!(await this.#check({ strict: true, overruled }))) return this.#showWhyNot();
        this.#attempt = { body, after, key: newKey() };
      }
      const { after, key } = this.#attempt;
      await game.send({ ...body, after }, key);
      this.#attempt = undefined;
      if (options.keep) remember(options.keep, undefined);
      options.taken?.();
      await game.refresh();
      options.sent?.();
    } catch (error) {
      // Only a refusal is sure to have written nothing. A database can fail just after it commits.
      if (error.status < 500) this.#attempt = undefined;
      const moved = error.status === 409 && {
        detail: "The game has moved on. Look, then send it again.",
      };
      fill(this.#said, this.#refused(moved || error));
      this.#showWhyNot();
      this.#shown = undefined;
      if (moved) game.refresh();
    } finally {
      this.submit.disabled = false;
      answered();
    }
  }

  #showWhyNot() {
    if (!this.form.problems.focus()) this.#said.scrollIntoView({ block: "nearest" });
  }
}
