// What stands between an amendment and its commit: inputs that no longer fit, and new rolls.

import { request, unlessRefused } from "../core/client.js";
import { button, fill, h } from "../core/dom.js";
import { plural } from "../core/words.js";
import { refusal } from "../forms/preview.js";
import { NewResults } from "./new-results.js";
import { RecordEditor } from "./record-editor.js";

/**
 * One later record. `after` is how many new results had been given when it turned up.
 * @typedef {{ editor: RecordEditor, node: HTMLElement, foot: HTMLElement, after: number,
 *   isAskedFor: boolean }} Box
 */

export class Settling {
  /** @type {Box[]} In the order of their records. */
  #boxes = [];
  /** @type {RecordEditor | undefined} */
  #first;
  #input = "";
  #moments = new Map();
  #list = h("div");
  #results;

  /**
   * With `inCampaign`, the records are those of this closed battle's campaign. `body` gives the
   * whole request as it stands.
   * @param {Game} game
   * @param {{ inCampaign?: boolean, body(): Row, changed(): void }} how
   */
  constructor(game, { inCampaign = false, body, changed }) {
    this.game = game;
    this.inCampaign = inCampaign;
    this.body = body;
    this.changed = changed;
    const leadUp = (n) => JSON.stringify([this.#input, this.#settlements((box) => box.after <= n)]);
    const roll = () => game.client.post("api", "/amendment-roll", body());
    this.#results = new NewResults(game, { leadUp, roll, changed });
    this.node = h("div.settling", this.#list, this.#results.node);
  }

  /** What to send with an input. */
  plan({ reason, ...input }) {
    this.#input = JSON.stringify(input);
    this.#results.dropOutdated();
    const dice = this.#results.list;
    for (const box of this.#boxes) box.after = Math.min(box.after, dice.length);
    return { settle: this.#settlements(() => true), dice };
  }

  get lacking() {
    const open = this.#boxes.filter((box) => !box.node.hidden);
    return open.map((box) => box.editor.lacking).find(Boolean);
  }

  /** The editor of the record that is being amended. */
  amending(seq, changed) {
    const momentAt = (before) =>
      this.#moment(seq, (dice) => ({ input: { type: "amend", seq, reason: "?", before, dice } }));
    this.#first = new RecordEditor(this.game, seq, { momentAt, changed, isFirst: true });
    this.#first.refresh();
    return this.#first;
  }

  /**
   * Only the first misfit is raised, since what it becomes decides whether later ones fit.
   * @param {Preview | null | undefined} preview Nothing, if the request was refused.
   */
  show(preview) {
    if (this.#results.giveAgain(preview?.needs)) return;
    this.#results.show(preview?.needs, preview?.needs_for);
    if (preview === undefined) return;
    const [misfit, ...later] = preview?.misfits ?? [];
    const why = misfit && refusal(this.game, { rule: misfit.rule, detail: misfit.why });
    const isFirst = misfit && this.#first && misfit.seq <= this.#first.seq;
    this.#first?.objection(isFirst && why, isFirst && misfit.can_overrule);
    this.#first?.refresh();
    if (misfit && !isFirst) this.#open(misfit, "no longer fits");
    for (const box of this.#boxes) {
      const { editor, node } = box;
      const isMisfit = editor.seq === misfit?.seq;
      if (!isMisfit && editor.isUntouched && !box.isAskedFor) this.#close(box);
      node.hidden = !preview || editor.seq > misfit?.seq;
      node.classList.toggle("settled", !isMisfit);
      const settled = editor.settlement && !preview?.needs && h("p", "Settled.");
      editor.objection(isMisfit ? why : settled, isMisfit && misfit.can_overrule);
    }
    this.#refresh(misfit?.seq, later.length);
  }

  async #refresh(unsettled, later) {
    const open = this.#boxes.filter((box) => !box.node.hidden);
    await Promise.all(open.map((box) => box.editor.refresh()));
    const more =
      later > 0 && h("p.quiet", `${plural(later, "later record")} may fit once this does.`);
    for (const { editor, foot } of open)
      fill(foot, editor.seq === unsettled && [this.#goBack(editor), more]);
  }

  /** @param {(box: Box) => boolean} wanted */
  #settlements(wanted) {
    return this.#boxes.filter(wanted).flatMap((box) => box.editor.settlement ?? []);
  }

  /**
   * What is missing may belong before a record that still fits.
   * @param {RecordEditor} editor
   */
  #goBack(editor) {
    const opened = (seq) => this.#boxes.find((box) => box.editor.seq === seq)?.editor;
    let { earlier } = editor;
    while (earlier && opened(earlier.seq)) earlier = opened(earlier.seq)?.earlier;
    if (!earlier || earlier.seq <= (this.#first?.seq ?? 0)) return undefined;
    const old = earlier;
    const open = () => {
      Object.assign(this.#open(old, "came before"), { isAskedFor: true, after: 0 });
      this.changed();
    };
    return button(`Change an earlier record too: ${old.seq}, ${old.heading}`, open, {
      class: "link",
    });
  }

  /** @param {Misfit | Old} record */
  #open({ seq, heading }, how) {
    const known = this.#boxes.find((box) => box.editor.seq === seq);
    if (known) return known;
    const momentAt = (before) =>
      this.#moment(seq, (dice) => {
        const { input } = this.body();
        const earlier = this.#settlements((box) => box.editor.seq < seq);
        const plan = { settle: [...earlier, { seq, before }], dice };
        return this.inCampaign ? { input, mending: plan } : { input: { ...input, ...plan } };
      });
    const editor = new RecordEditor(this.game, seq, { momentAt, changed: this.changed });
    const foot = h("div");
    const record = this.inCampaign ? "The campaign's record" : "Record";
    const legend = h("legend", `${record} ${seq} ${how}. ${heading}`);
    const node = h("fieldset.misfit", legend, editor.node, foot);
    const box = { editor, node, foot, after: this.#results.list.length, isAskedFor: false };
    const next = this.#boxes.find((each) => each.editor.seq > seq);
    this.#list.insertBefore(node, next?.node ?? null);
    this.#boxes = [...this.#boxes, box].sort((a, b) => a.editor.seq - b.editor.seq);
    return box;
  }

  /** @param {Box} box */
  #close(box) {
    box.node.remove();
    this.#boxes = this.#boxes.filter((each) => each !== box);
  }

  /**
   * Each is asked for once, since the server goes through the whole amendment for it.
   * Results that are given later change no moment that was reached without them.
   * @returns {Promise<Moment>}
   */
  #moment(record, bodyWith) {
    const { input, mending } = bodyWith([]);
    const key = JSON.stringify([record, { ...input, reason: "" }, mending]);
    const dice = this.#results.list;
    const known = this.#moments.get(key);
    const used = JSON.stringify(known?.isReached ? dice.slice(0, known.dice.length) : dice);
    if (known && JSON.stringify(known.dice) === used) return known.answer;
    const url = this.game.client.url("page", "/moment", { record, campaign: this.inCampaign });
    const asked = { dice, isReached: false, answer: request("POST", url, bodyWith(dice)) };
    asked.answer = asked.answer.then(unlessRefused).then(({ moment }) => {
      asked.isReached = true;
      return moment;
    });
    asked.answer.catch(() => this.#moments.get(key) === asked && this.#moments.delete(key));
    this.#moments.set(key, asked);
    return asked.answer;
  }
}
