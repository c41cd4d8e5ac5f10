// A campaign's ground, to be panned, zoomed and tapped. Whoever uses it draws what stands on it.
// A spot is the id of a place or, on a grid, of any cell.

import { debounced, fill, h, svg } from "../core/dom.js";
import { pictureUrl } from "../core/pictures.js";
import { sideClass } from "../map/bases.js";
import { box, nameWriter } from "../map/names.js";
import { PanZoom } from "../map/panzoom.js";
import { apart, clamp } from "../map/shapes.js";
import { signs } from "../map/signs.js";
import { Cells, cellName, columnName } from "./cells.js";
import { gridScenery, linkScenery } from "./scenery.js";

const FINGER_PIXELS = 26;
const NAME_PIXELS = 13;
// With less room than this for a cell, its edges and its terrain's signs would be a grey blur.
const DETAIL_PIXELS = 9;
const RULER_PIXELS = 22;
const REST_MS = 90;
const UNDRAWN = { pixel: 0, centre: [0, 0], span: [0, 0] };
const TOWN = "M-1 .8V-.8h.45v.4h.33v-.4h.44v.4h.33v-.4H1V.8z";

/**
 * `under` draws below the places, and `over` above them. Each is called again as the view changes.
 * No name is written over a box that `over` adds to `taken`.
 * @typedef {{ sides?: string[], owners?: Record<string, string | null>,
 *   under?: (pixel: number) => unknown,
 *   over?: (pixel: number, taken: number[][]) => unknown }} Overlay
 */

/** @param {number[]} bounds @param {number[]} at */
export const isWithin = ([left, top, right, bottom], [x, y]) =>
  left <= x && x <= right && top <= y && y <= bottom;
let made = 0;

export class GroundMap {
  /** The start of the ids of its patterns. */
  stem = `ground${++made}`;
  #layers = {
    defs: svg("defs"),
    paper: svg("g"),
    scenery: svg("g.scenery"),
    under: svg("g"),
    standing: svg("g"),
    columns: svg("g.ruler"),
    rows: svg("g.ruler"),
  };
  /** @type {Map<string, GroundPlan["places"][number]>} */
  #places = new Map();
  /** @type {Map<string, string>} The id of the place in each cell that has one. */
  #inCell = new Map();
  /** @type {Map<string, number[]>} The box of each place's name that is written. */
  #written = new Map();
  #drawn = UNDRAWN;
  #redrawSoon = debounced(() => this.#redraw(), REST_MS);
  /** @type {Overlay} */
  #overlay = {};
  /** @type {Cells | undefined} */
  cells;
  /** Words for the strip below the map. */
  note = h("div.note", { "aria-live": "polite" });

  /**
   * @param {GroundPlan} plan
   * @param {{ tapped?: (at: number[], spot?: string) => unknown, grabbed?: Function,
   *   client?: Game["client"] }} hooks
   */
  constructor(plan, { tapped, grabbed, client } = {}) {
    this.plan = plan;
    this.client = client;
    this.sheet = svg("g.slid", Object.values(this.#layers));
    this.canvas = svg("svg.table.atlas", { role: "img", "aria-label": "The map" }, this.sheet);
    this.view = new PanZoom(this.canvas, plan.size, {
      changed: () => this.#follow(),
      tapped: (at) => tapped?.(at, this.namedAt(at) ?? this.spotAt(at)),
      grabbed,
      sheet: this.sheet,
    });
    const margin = h("div.margin", this.note, this.view.buttons("The whole map"));
    this.node = h("div.map", this.canvas, margin);
    this.setGround(plan);
  }

  /** The view stays where it is, unless the size changes. @param {GroundPlan} plan */
  setGround(plan) {
    const [width, height] = plan.size;
    const isResized = String(plan.size) !== String(this.view.size);
    const cells = plan.grid ? new Cells(plan.grid) : undefined;
    [this.plan, this.cells, this.view.size] = [plan, cells, plan.size];
    this.#places = new Map(plan.places.map((place) => [place.id, place]));
    this.#inCell = new Map(plan.places.map(({ id, cell }) => [String(cell), id]));
    const href = plan.picture && pictureUrl(plan.picture, this.client);
    this.canvas.classList.toggle("pictured", Boolean(href));
    this.canvas.style.aspectRatio = `${width} / ${Math.max(height, width * 0.6)}`;
    fill(
      this.#layers.paper,
      svg("rect.felt", { width, height }),
      href && svg("image", { href, width, height, preserveAspectRatio: "none" }),
    );
    fill(
      this.#layers.scenery,
      plan.grid && cells
        ? gridScenery(plan, plan.grid, cells, this.stem)
        : linkScenery(plan, this.pointOf, this.stem),
    );
    this.#drawn = UNDRAWN;
    if (isResized) this.view.look([width / 2, height / 2], 1);
    else this.view.look();
  }

  /** @param {string} spot */
  cellOf = (spot) => this.#places.get(spot)?.cell ?? this.cells?.named(spot);

  /** @param {string} spot @returns {number[]} */
  pointOf = (spot) => {
    const cell = this.cellOf(spot);
    return (cell && this.cells?.centre(cell)) ?? this.#places.get(spot)?.at ?? [0, 0];
  };

  /** @param {string} spot */
  nameOf = (spot) => this.#places.get(spot)?.name ?? spot.toUpperCase();

  /** @param {string} spot */
  isPlace = (spot) => this.#places.has(spot);

  /** @param {number[]} cell */
  spotIn = (cell) => this.#inCell.get(String(cell)) ?? cellName(cell);

  /** @param {string} spot */
  terrainOf(spot) {
    const [cell, own] = [this.cellOf(spot), this.#places.get(spot)?.terrain];
    const letter = cell && [...(this.plan.grid?.rows[cell[1]] ?? "")][cell[0]];
    return this.plan.terrain.find((each) => (own ? each.id === own : each.letter === letter));
  }

  /** What a tap means. A place takes taps near it, where a cell is smaller than its sign. */
  spotAt(at) {
    const { cells } = this;
    const reach = (cells ? this.placePixels + 2 : FINGER_PIXELS) * this.view.pixel;
    const off = (id) => apart(this.pointOf(id), at);
    const near = [...this.#places.keys()].filter((id) => off(id) <= reach);
    const cell = cells?.at(at);
    return near.sort((a, b) => off(a) - off(b))[0] ?? (cell && this.spotIn(cell));
  }

  /** A name lies over other cells than its place's, and a tap on it means the place. */
  namedAt = (at) => [...this.#written].find(([, bounds]) => isWithin(bounds, at))?.[0];

  /** About how far apart neighbouring spots are. */
  get between() {
    const { size, places } = this.plan;
    return this.cells?.width ?? Math.sqrt((size[0] * size[1]) / (places.length + 1)) / 2;
  }

  /** The same in pixels. */
  get spacing() {
    return this.between / this.view.pixel;
  }

  /** The radius of a place's sign. */
  get placePixels() {
    return clamp(3.5, this.spacing * (this.cells ? 0.27 : 0.2), 10);
  }

  /** @param {Overlay} overlay */
  draw(overlay = this.#overlay) {
    this.#overlay = overlay;
    if (!(this.#drawn.pixel && this.canvas.clientWidth)) return;
    const { pixel } = this.view;
    const { sides = [], owners = {} } = overlay;
    const r = this.placePixels * pixel;
    const places = this.plan.places
      .map((place) => ({ ...place, at: this.pointOf(place.id) }))
      .filter(({ at }) => this.isNear(at));
    const taken = places.map(({ at }) => box(at, 2 * r, 2 * r));
    const over = overlay.over?.(pixel, taken);
    const font = this.spacing < 24 ? NAME_PIXELS - 2 : NAME_PIXELS;
    const write = nameWriter(taken, pixel, this.plan.size, font);
    const name = (place) => {
      const [down, out] = [
        r + 0.7 * font * pixel,
        r + (3 + 0.25 * font * place.name.length) * pixel,
      ];
      const beside = [out, -out].map((dx) => [dx, 0]);
      const text = write(place, place.name, [[0, down], ...beside, [0, -down], [0, 2 * down]]);
      if (text) this.#written.set(place.id, taken[taken.length - 1]);
      return text;
    };
    this.#written.clear();
    const owner = ({ id }) => (Object.hasOwn(owners, id) ? owners[id] : null);
    fill(this.#layers.under, overlay.under?.(pixel));
    fill(
      this.#layers.standing,
      this.spacing > 24 && this.#costs(pixel),
      places.map((place) => this.#place(place, r, owner(place) && sideClass(sides, owner(place)))),
      places.map(name),
      over,
    );
  }

  #place({ id, name, at }, r, side) {
    return svg(
      "g.base.spot",
      { class: side || "unheld", "data-place": id, transform: `translate(${at}) scale(${r})` },
      svg("title", name),
      side && svg("circle.sway", { r: 1.9 }),
      this.terrainOf(id)?.look === "building"
        ? svg("path.body", { d: TOWN, transform: "scale(1.1)" })
        : svg("circle.body", { r: 0.9 }),
    );
  }

  #costs(pixel) {
    const dear = this.plan.links.filter(([, , cost]) => cost !== 1);
    return dear.map(([a, b, cost]) => {
      const [x, y] = this.pointOf(a).map((n, i) => (n + this.pointOf(b)[i]) / 2);
      return svg("text.tag", { x, y, "font-size": 10 * pixel }, String(cost));
    });
  }

  /** Only what is within a screen of the view is drawn. @param {number[]} at */
  isNear = (at, axes = [0, 1]) =>
    axes.every((i) => Math.abs(at[i] - this.#drawn.centre[i]) <= 1.5 * this.#drawn.span[i]);

  #redraw() {
    const { canvas, cells } = this;
    const { pixel, centre } = this.view;
    if (!canvas.clientWidth) return;
    const span = [canvas.clientWidth * pixel, canvas.clientHeight * pixel];
    this.#drawn = { pixel, centre, span };
    const scale = cells ? Math.min(cells.width / 22, 1.25 * pixel) : 0.8 * pixel;
    fill(this.#layers.defs, signs(scale, this.stem), cells?.pattern(`${this.stem}-cells`, pixel));
    canvas.classList.toggle("far", this.spacing < DETAIL_PIXELS);
    canvas.style.setProperty("--way", `${clamp(1, this.spacing / 11, cells ? 6 : 3)}px`);
    this.#drawRulers(pixel);
    this.draw();
  }

  /** A short pan moves only the rulers, and a zoom is drawn afresh once the fingers rest. */
  #follow() {
    const { canvas, view, cells } = this;
    const { pixel, centre } = view;
    const was = this.#drawn;
    const across = [canvas.clientWidth, canvas.clientHeight];
    if (!across[0]) return;
    if (was.pixel && was.pixel !== pixel) this.#redrawSoon();
    else if (centre.some((n, i) => Math.abs(n - was.centre[i]) >= was.span[i])) this.#redraw();
    if (!cells) return;
    const [left, top] = across.map((n, i) =>
      Math.max(centre[i] + (8 - n / 2) * pixel, cells.over[i] - 8 * pixel),
    );
    this.#layers.columns.setAttribute("transform", `translate(0 ${top})`);
    this.#layers.rows.setAttribute("transform", `translate(${left} 0)`);
  }

  #drawRulers(pixel) {
    const { cells } = this;
    const every = Math.ceil(RULER_PIXELS / this.spacing);
    const ruler = (axis, count, name) =>
      Array.from({ length: Math.ceil(count / every) }, (_, i) => {
        const at = cells?.centre(axis ? [0, i * every] : [i * every, 0]) ?? [];
        const where = { [axis ? "y" : "x"]: at[axis], "font-size": 9 * pixel };
        return this.isNear(at, [axis]) && svg("text", where, name(i * every));
      });
    fill(this.#layers.columns, ruler(0, cells?.columns ?? 0, columnName));
    fill(
      this.#layers.rows,
      ruler(1, cells?.rows ?? 0, (n) => String(n + 1)),
    );
  }
}
