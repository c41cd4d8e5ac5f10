// What is wrong with a draft, shown beside the field where it is wrong.

import { h } from "../core/dom.js";
import { sentence, spoken, words } from "../core/words.js";

const CONTROLS = "input, select, textarea";

/**
 * The steps of a place as the server names it, such as `seats[0].name`.
 * @param {string} key
 * @returns {Path}
 */
export const pathOf = (key) =>
  [...key.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([name, index]) => (index ? Number(index) : name));

/** @type {[RegExp, string | ((...parts: string[]) => string)][]} */
const PLAINER = [
  [/^(missing|this key is missing|expected .*, got nothing)/, "Fill this in."],
  [/^expected (some words|text of length >= 1$)/, "Fill this in."],
  [/^expected a whole number >= (-?\d+)/, (least) => `This cannot be less than ${least}.`],
  [/^expected a whole number <= (-?\d+)/, (most) => `This cannot be more than ${most}.`],
  [/^expected a whole number/, "Give a whole number."],
  [/^expected text of length <= (\d+)/, (most) => `Keep this to ${most} letters.`],
  [/^expected a list of length >= (\d+)/, (least) => `Give at least ${least}.`],
  [/^expected a list of length <= (\d+)/, (most) => `Give no more than ${most}.`],
  [/^expected (an id|text matching regex)/, "Use some letters from a to z, or digits."],
  [/^give exactly one of gain/, "Choose what it does, and fill that in."],
  [/^there is no (?:[\w ]+ )?'([^']+)'\./, (id) => `There is no “${words(id)}”. Choose another.`],
  [/^'[^']+' is taken/, "The rules keep this name for something else. Add it under another."],
  [/^expected true or false/, "Say yes or no."],
  [/RFC3339/, "Give a day, a month and a year."],
];

/**
 * What the server says of one value, for somebody who filled in a form and never saw a file.
 * @param {string} text
 */
export function plainly(text) {
  for (const [pattern, plain] of PLAINER) {
    const found = pattern.exec(text);
    if (found) return typeof plain === "string" ? plain : plain(...found.slice(1));
  }
  const key = /`([\w.-]+)`|\B'([\w-]+)'\B|\b(options\.\w+)/g;
  return sentence(
    text
      .replace(key, (_, ...names) => `“${spoken(names.find(Boolean).replace("options.", ""))}”`)
      .replaceAll("`", ""),
  );
}

/**
 * A refusal that names a place, as "In report, losses.sikhs: expected…" does, in its two parts.
 * @param {string} detail
 */
export function placed(detail) {
  const whole = detail.replace(/: (\[\d+\]): /, "$1: ");
  const [, key, text] = /^(?:In [\w-]+, )*([a-z_][\w.[\]-]*): (.+)$/s.exec(whole) ?? [];
  if (!key) return undefined;
  const lacking = /^missing `(\w+)`/.exec(text)?.[1];
  return { path: pathOf(lacking ? `${key}.${lacking}` : key), text: plainly(text) };
}

/**
 * What to say beside a field that must be filled in.
 * @param {Field} field
 */
export function wanted({ kind, choices, least }) {
  if (kind === "faces") return least === 1 ? "Give the die." : `Give all ${least} dice.`;
  if (kind === "point" || kind === "path") return "Say where.";
  if (kind === "one") return "Choose one.";
  if (kind === "rows") return "Add at least one.";
  return kind === "many" && choices ? "Choose from these." : "Fill this in.";
}

/** The problems of one form. Each control's outermost element has its path as `data-path`. */
export class Problems {
  /** @type {Map<string, string>} */
  #texts = new Map();

  /** @param {HTMLElement} root @param {string} id */
  constructor(root, id) {
    this.root = root;
    this.id = id;
  }

  /** @param {string} key */
  #nodeAt(key) {
    return this.root.querySelector(`[data-path="${CSS.escape(key)}"]`);
  }

  /**
   * A part that has no control of its own is shown at the nearest that holds it.
   * @param {Path} path
   * @param {string} text
   */
  add(path, text) {
    const key = keysTo(path).findLast((each) => this.#nodeAt(each));
    if (key === undefined) return false;
    const said = this.#texts.get(key);
    if (!said?.includes(text)) this.#texts.set(key, said ? `${said} ${text}` : text);
    this.draw();
    return true;
  }

  /**
   * An edit answers what was said of that value, of its parts, and of whatever holds it.
   * @param {Path} [path]
   */
  clear(path) {
    const above = path && keysTo(path);
    for (const key of this.#texts.keys())
      if (!above || above.includes(key) || key.startsWith(`${above.at(-1)} `))
        this.#texts.delete(key);
    this.draw();
  }

  draw() {
    for (const node of this.root.querySelectorAll(".field-problem, .problem-row")) node.remove();
    for (const node of this.root.querySelectorAll("[aria-describedby]")) {
      node.removeAttribute("aria-describedby");
      node.removeAttribute("aria-invalid");
    }
    for (const [i, [key, text]] of [...this.#texts].entries()) {
      const node = this.#nodeAt(key);
      if (!node) continue;
      const note = h("p.field-problem", { id: `${this.id}-problem-${i}` }, text);
      // A long group's problem would be out of sight at its foot.
      const heading = node.querySelector(":scope > legend, :scope > summary");
      // A grid's cell is too narrow for words.
      const row = node.matches("td > *") && node.closest("tr");
      if (row) row.after(h("tr.problem-row", h("td", { colspan: row.cells.length }, note)));
      else (heading ?? node).after(note);
      const boxes = [node, ...node.querySelectorAll(CONTROLS)].filter(
        (each) => each.matches(CONTROLS) && each.closest("[data-path]") === node,
      );
      for (const box of boxes) box.setAttribute("aria-invalid", "true");
      // Dice are tapped, and their box would bring up a phone's keyboard.
      const face = node.querySelector(":scope > div > .pad > button");
      const first = face ?? boxes[0] ?? node.querySelector(`summary, ${CONTROLS}, button`);
      for (const each of [first, ...boxes]) each?.setAttribute("aria-describedby", note.id);
    }
  }

  /** Takes the reader to the first, and says whether there is one. */
  focus() {
    const first = this.root.querySelector("[aria-describedby]");
    if (!(first instanceof HTMLElement)) return false;
    first.focus({ preventScroll: true });
    first.scrollIntoView({ block: "center" });
    return true;
  }
}

/**
 * The key of each place on the way to this one, and then its own.
 * @param {Path} path
 */
export const keysTo = (path) => path.map((_, i) => path.slice(0, i + 1).join(" "));
