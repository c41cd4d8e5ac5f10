// The editor's map: its tools, the place, link or army that is picked, and its grids below.
// Whatever is drawn goes to the server, which makes it in the text.

import { button, fill, h, labelled, refill, warning } from "../core/dom.js";
import { loadStyle } from "../core/styles.js";
import { GridView } from "./grid.js";
import { ground } from "./ground-tool.js";
import * as tools from "./map-tools.js";
import { SketchMap } from "./sketch-map.js";

const NOT_DRAWN = "The map cannot be drawn again until the mistakes in its keys are mended.";
// Of a picked row's columns, those that are not shown from the first are in its grid below.
const isOnCard = (/** @type {GridColumn} */ { shown, key }) =>
  shown || ["terrain", "stance"].includes(key[0]);

/** A game's page has these already, and the editor's own page needs them only for a map. */
export const styled = Promise.all(["map", "atlas", "map-editor"].map(loadStyle));

/**
 * Controls that were drawn again for nothing would lose a press, or what is being typed in them.
 * @param {HTMLElement} node @param {unknown} controls
 */
function renew(node, controls, isStale = false) {
  const fresh = [controls].flat(Infinity).filter((each) => each instanceof Element);
  const gist = fresh.map((each) => each.outerHTML).join();
  if (isStale || gist !== gists.get(node)) refill(node, fresh);
  gists.set(node, gist);
}
/** @type {WeakMap<Element, string>} */
const gists = new WeakMap();

/**
 * @typedef {object} Desk
 * @property {(edit: Row) => Promise<boolean>} edit
 * @property {(stroke: Row) => Promise<Proof | undefined>} draw
 * @property {() => unknown} undo
 * @property {() => boolean} canUndo
 * @property {Game["client"]} [client] That of a running game.
 */

export class MapTab {
  #toolbar = h("div.chips", { role: "group", "aria-label": "Tools" });
  #hint = h("p.quiet");
  #options = h("div.tool-options");
  #trouble = h("div");
  #card = h("div.picked");
  #folds = h("div.folds");
  /** @type {Map<string, { node: HTMLDetailsElement, view: GridView }>} */
  #grids = new Map();
  /** @type {Proof} */
  #proof = /** @type {any} */ (undefined);
  /** @type {{ key: string, view: GridView } | undefined} */
  #picked;
  /** @type {(() => unknown) | undefined} Adds the new place, if a name has been typed for it. */
  #finishNaming;
  /** @type {string | undefined} The first of two spots that are being tapped. */
  begun;
  /** @type {Record<string, tools.Tool[]>} */
  #kits;
  /** @type {tools.Tool} */
  #tool;
  #undo;

  /** @param {Desk} desk @param {NonNullable<Proof["sketch"]>} sketch */
  constructor(desk, sketch) {
    this.desk = desk;
    this.map = new SketchMap(sketch, {
      client: desk.client,
      tapped: (at) => {
        this.map.describe(this.map.spotAt(at));
        this.#tool.tap?.(at);
      },
      grabbed: (at) => this.#tool.grab?.(at),
    });
    for (const end of ["pointerup", "pointercancel"])
      this.map.canvas.addEventListener(end, () => this.map.mark("drag"));
    const [first, places, look] = [ground(this), tools.places(this), tools.hand()];
    // A running game's armies are no longer where its file put them.
    const armies = desk.client ? [] : [tools.armies(this)];
    const painting = [
      tools.terrain(this),
      tools.chains(this, "Rivers"),
      tools.chains(this, "Roads"),
      tools.bridges(this),
      tools.rubber(this),
    ];
    this.#kits = {
      links: [first, places, tools.links(this), ...armies, look],
      grid: [first, ...painting, places, ...armies, look],
    };
    this.#tool = sketch.ground.grid || sketch.ground.places.length ? look : first;
    this.#undo = button("Undo", desk.undo, { "data-key": "undo" });
    this.map.node.querySelector(".note")?.after(this.#undo);
    const above = [this.#toolbar, this.#hint, this.#options, this.#trouble];
    this.node = h(
      "div.stack.map-maker",
      h("section.card", above, this.map.node),
      this.#card,
      this.#folds,
    );
  }

  /** @param {Proof} proof */
  show(proof) {
    this.#proof = proof;
    if (proof.sketch) this.map.take(proof.sketch);
    fill(this.#trouble, !proof.sketch && warning(NOT_DRAWN));
    this.#undo.disabled = !this.desk.canUndo();
    this.#drawTools();
    this.#drawFolds();
    // A place that is being named keeps the card.
    if (!this.#finishNaming) this.#drawPicked(proof.made || this.#picked?.key);
  }

  /** The `drawing` stays until the change is made. @param {Row} stroke @param {() => unknown} [drawing] */
  async draw(stroke, drawing) {
    this.map.mark(stroke, drawing);
    const isMade = await this.desk.draw(stroke);
    this.map.mark(stroke);
    if (isMade) return;
    // What was turned down may be on show, in a box or on the map.
    if (this.#proof.sketch) this.map.take(this.#proof.sketch);
    this.#drawTools(true);
  }

  /** @param {string} [spot] */
  begin(spot) {
    this.begun = spot;
    this.map.mark("begun", spot ? () => this.map.circle(this.map.pointOf(spot)) : undefined);
  }

  /**
   * Buttons of which one is pressed.
   * @template T @param {[T, unknown][]} options @param {T} chosen @param {(value: T) => unknown} choose
   */
  choices(options, chosen, choose) {
    const press = (value) => {
      choose(value);
      this.#drawTools();
    };
    return options.map(([value, label]) =>
      button(label, () => press(value), {
        "aria-pressed": String(value === chosen),
        "data-key": `choice ${typeof label === "string" ? label : value}`,
      }),
    );
  }

  #drawTools(isStale = false) {
    const kit = this.#kits[this.map.cells ? "grid" : "links"];
    if (!kit.includes(this.#tool)) this.#tool = kit[0];
    const take = (tool) => {
      this.#tool = tool;
      this.begin();
      this.pick();
    };
    const [tool, { map }] = [this.#tool, this];
    const names = kit.map((each) => /** @type {[tools.Tool, string]} */ ([each, each.name]));
    renew(this.#toolbar, this.choices(names, tool, take));
    renew(this.#options, tool.options?.(), isStale);
    this.#hint.textContent = tool.hint;
    map.canvas.classList.toggle("drawn-on", Boolean(tool.grab));
    map.canvas.classList.toggle("lining-up", Boolean(tool.handles));
    map.mark("handles", () => tool.handles?.().map((at) => map.circle(at, 11)));
  }

  /** @param {string} [key] That of a row of one of the grids. */
  pick(key) {
    this.#finishNaming?.();
    this.#drawPicked(key);
    this.#card.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} [key] */
  #drawPicked(key) {
    const found = () => {
      const grid = this.#proof.grids.find(({ rows }) => rows.some((row) => row.key === key));
      return { grid, row: grid?.rows.findIndex((row) => row.key === key) ?? -1 };
    };
    const [{ grid, row }, { map }] = [found(), this];
    map.ring(key);
    const place = key?.startsWith("map.places.") && grid && key.slice("map.places.".length);
    map.mark("picked", place ? () => map.circle(map.pointOf(place)) : undefined);
    if (!(key && grid)) {
      this.#picked = undefined;
      return void fill(this.#card);
    }
    const edit = (change) => this.desk.edit({ ...change, grid: grid.path, row: found().row });
    // The next row takes the key of one that is removed.
    const remove = () => {
      this.pick();
      edit({ do: "remove" });
    };
    if (this.#picked?.key !== key) {
      this.#picked = { key, view: new GridView(edit) };
      const buttons = [button("Remove", remove), button("Close", () => this.pick())];
      const [table, seat] = grid.path;
      const units = button("Its seat's units…", () => this.unfold(`seats.${seat}.units`));
      fill(this.#card, this.#picked.view.node, h("div.row", buttons), table === "seats" && units);
    }
    const cells = grid.rows[row].cells.filter((_, i) => isOnCard(grid.columns[i]));
    const title = grid.shape === "list" ? `${cells[0]} to ${cells[1]}` : cells[0];
    const columns = grid.columns.filter(isOnCard);
    const own = { ...grid, title, columns, rows: [{ key, cells }] };
    this.#picked.view.draw({ ...own, shape: "settings" }, this.#proof.mistakes);
  }

  /** A place's id is made from its name, so that comes first. @param {number[]} at @param {Row} stroke */
  askName(at, stroke) {
    this.pick();
    const box = h("input", { autocomplete: "off" });
    const drawing = () => this.map.circle(at);
    const finish = (isWanted = Boolean(box.value.trim())) => {
      this.#finishNaming = undefined;
      this.#drawPicked();
      if (isWanted) this.draw({ ...stroke, text: box.value }, drawing);
    };
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      finish(true);
      this.map.canvas.focus({ preventScroll: true });
    };
    const buttons = [h("button.primary", "Add it"), button("Cancel", () => finish(false))];
    this.#finishNaming = finish;
    this.map.mark("picked", drawing);
    const field = labelled("The new place's name", box);
    fill(this.#card, h("form.card.naming", { onsubmit }, field, buttons));
    box.focus({ preventScroll: true });
  }

  /** A grid may have hundreds of rows, so it is drawn only while it is open. */
  #drawFolds() {
    const old = this.#grids;
    this.#grids = new Map();
    for (const grid of this.#proof.grids) {
      if (this.desk.client && grid.path[0] === "seats") continue;
      const key = grid.path.join(".");
      const fold = old.get(key) ?? this.#newFold();
      this.#grids.set(key, fold);
      const rows = grid.shape === "settings" ? "" : ` ${grid.rows.length}`;
      fill(fold.node.firstChild, grid.title, h("span.quiet", rows));
      if (fold.node.open) fold.view.draw(grid, this.#proof.mistakes);
    }
    const nodes = [...this.#grids.values()].map(({ node }) => node);
    if (nodes.length !== old.size || nodes.some((node) => !node.parentNode))
      refill(this.#folds, nodes);
  }

  #newFold() {
    const view = new GridView(this.desk.edit);
    return {
      view,
      node: h("details", { ontoggle: () => this.#drawFolds() }, h("summary"), view.node),
    };
  }

  /** @param {string} key */
  unfold(key) {
    const node = this.#grids.get(key)?.node;
    node?.setAttribute("open", "");
    node?.scrollIntoView();
  }
}
