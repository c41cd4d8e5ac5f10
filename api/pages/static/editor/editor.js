// One campaign's file, as text and as grids. The text is the truth, and the server reads it.

import { button, debounced, fill, h, showing, warning } from "../core/dom.js";
import { saveAs } from "../core/files.js";
import { pictureUrl } from "../core/pictures.js";
import { here, linkTo } from "../core/place.js";
import { capital, plural } from "../core/words.js";
import { GridView } from "./grid.js";
import { NumberedText } from "./text.js";
import { trialReport } from "./trial.js";

const TYPING_MS = 350;
const MOST_UNDONE = 50;
const NOT_KEPT = "This browser is not keeping the draft. Download the file before you leave.";
const NOT_READ = "The grids come back once the text can be read. Mend its mistakes first.";

/**
 * `keep` says whether the text will last. `last` is what ends the side, and `heard` is told of each
 * proof, or that there is none for the text as it now is.
 * @typedef {object} Setting
 * @property {string} text
 * @property {Element} back
 * @property {(path: string, body: Row) => Promise<any>} ask
 * @property {(text: string, name: string) => boolean} keep
 * @property {Element} last
 * @property {string} [title]
 * @property {Game["client"]} [client] That of the running game whose file it is.
 * @property {(proof?: Proof) => void} [heard]
 */

export class Editor {
  #title = h("h1");
  #tabs = h("nav.subtabs", { "aria-label": "Parts of the file" });
  #gridsNode = h("div.stack");
  #said = h("div", { role: "status" });
  #tried = h("div", { "aria-live": "polite" });
  #since = h("p.quiet", "The file has changed since these games.");
  #trouble = h("div");
  #findings = h("section.card.findings", { "aria-label": "Mistakes", "aria-live": "polite" });
  #undo = button("Undo", () => this.#goBack(), { hidden: true, class: "undo" });
  /** @type {Map<string, GridView>} */
  #grids = new Map();
  /** @type {string[]} The text before each change that was not typed in it. */
  #earlier = [];
  /** @type {Record<string, string>} */
  #names = {};
  #name = "";
  /** @type {string | null} The hash of the map's picture. */
  #picture = null;
  /** @type {import("./map-tab.js").MapTab | undefined} */
  #map;
  /** @type {Promise<unknown>} Requests go one at a time, each with the text that the last left. */
  #work = Promise.resolve();
  #checkSoon = debounced(() => this.check(), TYPING_MS);

  /** @param {Setting} setting */
  constructor(setting) {
    this.setting = setting;
    this.text = new NumberedText(setting.text, () => {
      // Undoing a grid's change would now take back this typing too.
      this.#earlier = [];
      this.#changed();
      this.#checkSoon();
    });
    const trial = showing(this.#tried, async () => {
      fill(this.#tried, h("p.quiet", "The bots are playing…"));
      const text = await this.settled();
      const report = trialReport(await setting.ask("trial", { text }));
      this.#since.hidden = text === this.text.value;
      return [this.#since, report];
    });
    const outcome = h(
      "div.stack.outcome",
      setting.last,
      h("section.card", h("h2", "Try it"), button("Have bots play it", trial), this.#tried),
    );
    // On a phone, these are a long way down.
    const goOn = () => outcome.scrollIntoView();
    const onward = button(`${outcome.querySelector("h2")?.textContent} ↓`, goOn, {
      class: "to-outcome",
    });
    const download = button("Download", () => this.#download());
    this.node = h(
      "div.writing",
      h("header", setting.back, h("div.row", this.#title, this.#undo, download)),
      h("div.file", this.#tabs, this.#trouble, this.text.node, this.#gridsNode),
      h("div.side", h("div.verdict", this.#said, this.#findings, onward), outcome),
    );
  }

  get #tab() {
    return here().part ?? "";
  }

  /** Draws the part that the address names. */
  show() {
    this.#drawTabs();
    if (this.#gridsNode.dataset.tab !== this.#tab) {
      this.#gridsNode.dataset.tab = this.#tab;
      this.#grids.clear();
      fill(this.#gridsNode);
      fill(this.#said);
    }
    this.check();
  }

  #drawTabs() {
    const { part, ...place } = here();
    const link = ([tab, name]) =>
      h(
        "a",
        {
          href: linkTo(tab ? { ...place, part: tab } : place),
          "aria-current": tab === this.#tab && "page",
        },
        name,
      );
    const links = Object.entries({ "": "Text", ...this.#names }).map(link);
    // Links that are drawn again between a press and its release would lose the click.
    const gist = (all) => [...all].map((each) => each.outerHTML).join();
    if (gist(links) !== gist(this.#tabs.children)) fill(this.#tabs, links);
    [this.text.node.hidden, this.#gridsNode.hidden] = [Boolean(part), !part];
  }

  /** The text, once every change that is on its way is in it. */
  async settled() {
    await this.#work;
    return this.text.value;
  }

  /** Puts another text in its place, which can be undone. @param {string} text */
  replace(text) {
    if (text === this.text.value) return;
    this.#earlier = [...this.#earlier.slice(-MOST_UNDONE), this.text.value];
    this.text.value = text;
    this.#changed();
  }

  /** Takes a text as the first of a new draft. @param {string} text */
  restart(text) {
    [this.text.value, this.#earlier] = [text, []];
    this.#changed();
    this.check();
  }

  async #goBack() {
    this.text.value = await this.settled().then((text) => this.#earlier.pop() ?? text);
    this.#changed();
    fill(this.#said);
    this.check();
  }

  #changed() {
    this.#undo.hidden = !this.#earlier.length;
    this.#since.hidden = false;
    this.setting.heard?.();
    this.#keep();
  }

  #keep() {
    fill(this.#trouble, !this.setting.keep(this.text.value, this.#name) && warning(NOT_KEPT));
  }

  /**
   * Has the text read, after making any change to it.
   * @param {{ edit?: Row, stroke?: Row }} [change]
   * @returns {Promise<Proof | undefined>}
   */
  check(change) {
    this.#checkSoon.cancel();
    const done = this.#work.then(async () => {
      const [text, tab] = [this.text.value, this.#tab];
      try {
        /** @type {Proof} */
        const proof = await this.setting.ask("proof", { text, tab, ...change });
        if (proof.sketch) this.#map ??= await this.#newMap(proof.sketch);
        if (text !== this.text.value) {
          if (change) throw new Error("The text was changed meanwhile. Make that change again.");
          return undefined;
        }
        this.replace(proof.text ?? text);
        if (change || this.#said.querySelector(".problem"))
          fill(this.#said, proof.said && h("p.notice", proof.said));
        this.#draw(proof, tab);
        return proof;
      } catch (error) {
        fill(
          this.#said,
          warning(error.message, " ", !change && button("Try again", () => this.check())),
        );
        if (!change) fill(this.#findings, h("p.quiet", "The file has not been checked."));
        return undefined;
      }
    });
    this.#work = done;
    return done;
  }

  /** @param {Proof} proof @param {string} tab */
  #draw(proof, tab) {
    [this.#name, this.#names] = [proof.name || this.#name, proof.tabs ?? this.#names];
    fill(this.#title, this.setting.title ?? (this.#name || "A campaign with no name"));
    this.#picture = proof.picture;
    this.#keep();
    this.#drawTabs();
    this.text.mark(proof.mistakes, proof.warnings);
    this.#drawFindings(proof);
    if (tab === this.#tab) this.#drawGrids(proof);
    this.setting.heard?.(proof);
  }

  /** @param {Row} edit */
  #edit = async (edit) => {
    const proof = await this.check({ edit });
    if (proof?.line) this.goTo(proof.line);
    return Boolean(proof);
  };

  /** @param {NonNullable<Proof["sketch"]>} sketch */
  async #newMap(sketch) {
    const { MapTab, styled } = await import("./map-tab.js");
    await styled;
    return new MapTab(
      {
        edit: this.#edit,
        draw: (stroke) => this.check({ stroke }),
        undo: () => this.#goBack(),
        canUndo: () => this.#earlier.length > 0,
        client: this.setting.client,
      },
      sketch,
    );
  }

  /** @param {Proof} proof */
  #drawGrids(proof) {
    const { grids, mistakes } = proof;
    if (this.#map && this.#tab === "map" && grids.length) {
      if (!this.#map.node.parentNode) fill(this.#gridsNode, this.#map.node);
      this.#grids.clear();
      return this.#map.show(proof);
    }
    const old = this.#grids;
    this.#grids = new Map();
    for (const grid of grids) {
      const view = old.get(grid.path.join(".")) ?? new GridView(this.#edit);
      this.#grids.set(grid.path.join("."), view);
      view.draw(grid, mistakes);
    }
    // Those that stay are left in place, so that the keyboard stays in its cell.
    const nodes = [...this.#grids.values()].map((view) => view.node);
    for (const node of [...this.#gridsNode.children])
      if (!nodes.some((n) => n === node)) node.remove();
    this.#gridsNode.append(...nodes.filter((node) => !node.parentNode));
    if (!grids.length) fill(this.#gridsNode, h("p.card", NOT_READ));
  }

  /** @param {Proof} proof */
  #drawFindings({ mistakes, warnings }) {
    /** @param {Mistake} found */
    const item = (found) => {
      const { line, key, problem } = found;
      const place = [line && h("b", `Line ${line} `), key && h("code", key)];
      const words = [place, h("span", capital(problem.replaceAll("`", "")))];
      const kind = mistakes.includes(found) ? "mistake" : "warning";
      return h(`li.${kind}`, line ? button(words, () => this.goTo(line)) : h("div", words));
    };
    const counts = [
      mistakes.length ? plural(mistakes.length, "mistake") : "No mistakes",
      warnings.length > 0 && `, ${plural(warnings.length, "warning")}`,
    ];
    const all = [...mistakes, ...warnings];
    const drawn = h("div", h("h2", counts), all.length > 0 && h("ul", all.map(item)));
    this.#findings.classList.toggle("sound", !mistakes.length);
    if (!drawn.isEqualNode(this.#findings.firstChild)) fill(this.#findings, drawn);
  }

  /** @param {number} line */
  goTo(line) {
    const { part, ...place } = here();
    if (part) {
      history.pushState(null, "", linkTo(place));
      this.show();
    }
    this.text.goTo(line);
  }

  /** A map's picture comes too, and the file then names it, as the command line needs. */
  async #download() {
    await this.check();
    let text = this.text.value;
    const words = this.#name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["campaign"];
    const [stem, hash] = [words.join("-").slice(0, 60), this.#picture];
    if (hash) {
      const name = `${stem}-${hash.slice(0, 6)}.jpg`;
      const answer = await fetch(pictureUrl(hash, this.setting.client)).catch(() => undefined);
      if (answer?.ok) {
        saveAs(await answer.blob(), name);
        text = text.replace(hash, name);
        fill(this.#said, h("p.notice", `Keep the picture, ${name}, beside the file.`));
      } else fill(this.#said, warning("The map's picture could not be downloaded with the file."));
    }
    saveAs(new Blob([text], { type: "application/toml" }), `${stem}.toml`);
  }
}
