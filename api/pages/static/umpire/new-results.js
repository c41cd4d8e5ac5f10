// The dice and cards that an amended history needs, and that the old one never had.

import { button, fill, h, showing } from "../core/dom.js";
import { missing } from "../forms/drafts.js";
import { Form } from "../forms/form.js";

const facesOf = (die) =>
  Array.isArray(die) ? [...new Set(die)] : Array.from({ length: die }, (_, i) => i + 1);

/**
 * The server hands results out in order. So each is kept with the history that led to its question,
 * and when that changes, it is given again only if the same question comes.
 */
export class NewResults {
  node = h("div");
  #given = [];
  #known = new Map();
  #shown = "";

  /**
   * `leadUp` describes all that comes before the nth result. `roll` has the next one rolled.
   * @param {Game} game
   * @param {{ leadUp(n: number): string, roll(): Promise<Row>, changed(): void }} how
   */
  constructor(game, { leadUp, roll, changed }) {
    this.game = game;
    this.leadUp = leadUp;
    this.roll = roll;
    this.changed = changed;
  }

  get list() {
    return this.#given.map(({ result }) => result);
  }

  dropOutdated() {
    const first = this.#given.findIndex(({ leadUp }, n) => leadUp !== this.leadUp(n));
    if (first >= 0) this.#given.length = first;
  }

  /**
   * Says whether it had the answer already.
   * @param {Question | null | undefined} question
   */
  giveAgain(question) {
    const key = JSON.stringify(question);
    if (!question || !this.#known.has(key) || this.#given.some((each) => each.key === key))
      return false;
    this.#give(question, this.#known.get(key));
    return true;
  }

  /**
   * `where` says at what point in the history it comes.
   * @param {Question | null | undefined} question
   */
  show(question, where = "") {
    // Faces that are half tapped in stay, while the question does.
    const shown = JSON.stringify([question, where, this.list]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const given = this.#given.map(({ text }) => h("li", text));
    const undo = () => {
      this.#known.delete(this.#given.pop()?.key);
      this.changed();
    };
    fill(
      this.node,
      given.length > 0 && [h("ul.story", given), button("Take back the last result", undo)],
      question && this.#ask(question, where),
    );
  }

  /** @param {Question} question */
  #give(question, result) {
    const key = JSON.stringify(question);
    const said = question.options?.find((each) => each.value === result)?.label ?? result.join(" ");
    const leadUp = this.leadUp(this.#given.length);
    this.#known.set(key, result);
    this.#given.push({ key, result, leadUp, text: `${question.text} ${said}` });
    this.changed();
  }

  /** @param {Question} question @param {string} where */
  #ask(question, where) {
    const { text, dice, options } = question;
    const faces = facesOf(dice.die).map((face) => ({ value: String(face), label: String(face) }));
    const { count = 1 } = dice;
    /** @type {Pick<Field, "kind" | "choices" | "least" | "most">} */
    const kind = options?.length
      ? { kind: "one", choices: options }
      : { kind: "faces", choices: faces, least: count, most: count };
    const fields = [{ name: "result", label: "The result", required: true, ...kind }];
    const form = new Form(fields, {}, { view: this.game.view, changed: () => {} });
    // The box goes at once, so that a second tap cannot answer the next question too.
    const give = (result) => {
      if (!node.isConnected) return;
      node.remove();
      this.#shown = "";
      this.#give(question, result);
    };
    const failed = h("div");
    const rolled = async () => {
      const { result } = await this.roll();
      await this.game.refresh();
      give(result);
    };
    const node = h(
      "fieldset.misfit",
      h("legend", `A new result is needed. ${text}`),
      h("p.quiet", where),
      form.render(),
      h(
        "div.row",
        button("Use this", () => missing(fields, form.draft) || give(form.draft.result)),
        button("Have it rolled, and logged", showing(failed, rolled)),
      ),
      failed,
    );
    return node;
  }
}
