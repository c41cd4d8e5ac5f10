// Dragging, pinching and scrolling an SVG's view of the table, and telling a tap from a drag.

import { button } from "../core/dom.js";
import { apart, clamp } from "./shapes.js";

const TAP_PIXELS = 6;
const MOST_ZOOM = 40;

export class PanZoom {
  zoom = 1;
  #pointers = new Map();
  #travelled = 0;
  /** @type {number[] | undefined} The centre from which the sheet is being slid. */
  #slidFrom;

  /** @type {((at: number[], isOver: boolean) => unknown) | undefined} */
  #dragged;

  /**
   * `grabbed` may take a drag for itself, by giving what is to hear of each point of it.
   * A `sheet` holds all that is drawn. A drag slides that, which spares drawing it afresh.
   * @param {SVGGraphicsElement} node
   * @param {number[]} size
   * @param {{ changed: Function, tapped: Function, grabbed?: Function, sheet?: SVGElement }} hooks
   */
  constructor(node, size, { changed, tapped, grabbed, sheet }) {
    this.node = node;
    this.size = size;
    this.changed = changed;
    this.tapped = tapped;
    this.grabbed = grabbed;
    this.sheet = sheet;
    this.centre = [size[0] / 2, size[1] / 2];
    node.addEventListener("pointerdown", (event) => this.#down(event));
    node.addEventListener("pointermove", (event) => this.#move(event));
    node.addEventListener("pointerup", (event) => this.#up(event));
    node.addEventListener("pointercancel", (event) => this.#lift(event));
    node.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.look()).observe(node);
  }

  /** How much of the table one pixel covers. */
  get pixel() {
    const { clientWidth: width, clientHeight: height } = this.node;
    return (1.03 * Math.max(this.size[0] / (width || 1), this.size[1] / (height || 1))) / this.zoom;
  }

  /** Whether a place on the table is in sight. */
  shows(at) {
    const across = [this.node.clientWidth, this.node.clientHeight];
    return across.every((n, i) => Math.abs(at[i] - this.centre[i]) <= (n * this.pixel) / 2);
  }

  look(centre = this.centre, zoom = this.zoom, slides = false) {
    const from = slides ? (this.#slidFrom ?? this.centre) : undefined;
    this.zoom = clamp(1, zoom, MOST_ZOOM);
    const seen = [this.node.clientWidth, this.node.clientHeight].map((n) => n * this.pixel);
    this.centre = centre.map((at, i) => {
      const half = Math.min(seen[i] * 0.47, this.size[i] / 2);
      return clamp(half, at, this.size[i] - half);
    });
    const corner = this.centre.map((at, i) => at - seen[i] / 2);
    const slide = from?.map((at, i) => `${at - this.centre[i]}px`);
    this.#slidFrom = from;
    if (this.sheet) this.sheet.style.transform = slide ? `translate(${slide})` : "";
    this.node.classList.toggle("sliding", slides);
    if (!slides && seen.every(Boolean))
      this.node.setAttribute("viewBox", [...corner, ...seen].join(" "));
    this.node.classList.toggle("zoomed", this.zoom > 1);
    this.changed();
  }

  zoomBy(factor, about = this.centre) {
    const by = clamp(1, this.zoom * factor, MOST_ZOOM) / this.zoom;
    this.look(
      this.centre.map((at, i) => about[i] + (at - about[i]) / by),
      this.zoom * by,
    );
  }

  /** @param {string} whole What the button that zooms right out is called. */
  buttons(whole) {
    const zoom = (label, name, action) =>
      button(label, action, { "aria-label": name, title: name });
    return [
      zoom("+", "Zoom in", () => this.zoomBy(1.6)),
      zoom("−", "Zoom out", () => this.zoomBy(1 / 1.6)),
      zoom("⤢", whole, () => this.look(undefined, 1)),
    ];
  }

  /** @param {number[]} onScreen */
  #onTable([x, y]) {
    const point = new DOMPoint(x, y).matrixTransform(this.node.getScreenCTM()?.inverse());
    return [point.x, point.y];
  }

  #down(event) {
    const now = [event.clientX, event.clientY];
    if (this.#slidFrom) this.look();
    if (!this.#pointers.size) this.#travelled = 0;
    this.#dragged = this.#pointers.size ? undefined : this.grabbed?.(this.#onTable(now));
    this.#pointers.set(event.pointerId, now);
    this.node.setPointerCapture(event.pointerId);
  }

  #move(event) {
    const was = this.#pointers.get(event.pointerId);
    if (!was) return;
    const now = [event.clientX, event.clientY];
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];

    this.#pointers.set(event.pointerId, now);
    this.#travelled += other ? Infinity : apart(now, was);
    if (other) this.zoomBy(apart(now, other) / (apart(was, other) || 1), this.#onTable(other));
    else if (this.#travelled <= TAP_PIXELS) return;
    else if (this.#dragged) this.#dragged(this.#onTable(now), false);
    else
      this.look(
        this.centre.map((at, i) => at - (now[i] - was[i]) * this.pixel),
        this.zoom,
        Boolean(this.sheet),
      );
  }

  /** Whether that pointer was down. */
  #lift(event) {
    if (this.#slidFrom) this.look();
    return this.#pointers.delete(event.pointerId);
  }

  #up(event) {
    if (!this.#lift(event)) return;
    const at = this.#onTable([event.clientX, event.clientY]);
    if (this.#travelled <= TAP_PIXELS) this.tapped(at);
    else this.#dragged?.(at, true);
  }

  #wheel(event) {
    // At full view, scrolling down is for the page.
    if (this.zoom === 1 && event.deltaY > 0) return;
    event.preventDefault();
    this.zoomBy(event.deltaY < 0 ? 1.2 : 1 / 1.2, this.#onTable([event.clientX, event.clientY]));
  }
}
