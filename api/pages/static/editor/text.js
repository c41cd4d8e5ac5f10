// A text box with line numbers. Behind it lies an unseen copy, which wraps just as it does, and
// whose lines carry the numbers and the marks.

import { h } from "../core/dom.js";

export class NumberedText {
  #behind = h("div.behind", { "aria-hidden": "true" });
  /** @type {string[]} */
  #lines = [];

  /** @param {string} text @param {() => void} typed */
  constructor(text, typed) {
    this.box = h("textarea", {
      "aria-label": "The file's text",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      oninput: () => {
        this.#copy();
        typed();
      },
      // It is as tall as its text, and scrolls only in the moment before the copy catches up.
      onscroll: () => this.box.scrollTo(0, 0),
    });
    this.node = h("div.numbered", this.#behind, this.box);
    this.value = text;
  }

  get value() {
    return this.box.value;
  }

  set value(text) {
    this.box.value = text;
    this.#copy();
  }

  /** Only the lines that differ are made again, so that a long file keeps up with the keys. */
  #copy() {
    const [old, lines] = [this.#lines, this.box.value.split("\n")];
    const shared = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === lines[head]) head += 1;
    while (head + tail < shared && old.at(-1 - tail) === lines.at(-1 - tail)) tail += 1;
    const nodes = [...this.#behind.children];
    for (const node of nodes.slice(head, old.length - tail)) node.remove();
    const made = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail))
      made.append(h(line.startsWith("[") ? "div.header" : "div", line));
    this.#behind.insertBefore(made, nodes[old.length - tail] ?? null);
    this.#lines = lines;
  }

  /** @param {Mistake[]} mistakes @param {Mistake[]} warnings */
  mark(mistakes, warnings) {
    for (const [kind, found] of Object.entries({ mistake: mistakes, warning: warnings })) {
      for (const node of this.#behind.querySelectorAll(`.${kind}`)) node.classList.remove(kind);
      for (const { line } of found) this.#behind.children[(line ?? 0) - 1]?.classList.add(kind);
    }
  }

  /** The keyboard goes to the line's end, or between the brackets that were just made there. */
  goTo(/** @type {number} */ line) {
    const upto = this.#lines.slice(0, line).join("\n");
    const at = upto.length - (/(?<=[[{])[\]}][ },]*$/.exec(upto)?.[0].length ?? 0);
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(at, at);
    this.#behind.children[line - 1]?.scrollIntoView({ block: "center" });
  }
}
