// The replay: the table, the controls that move through time, and the story beside them.

import { button, fill, h, refill } from "../core/dom.js";
import { line } from "../core/lines.js";
import { forces, particulars } from "./forces.js";
import { TableMap } from "./map.js";
import { Reel } from "./reel.js";

const STEP_MS = 700;
const SPEEDS = [1, 2, 5];
const [BEFORE, AFTER] = [80, 30];

export class Replay {
  index = 0;
  reel = new Reel([], []);
  #timer;
  #speed = 1;
  #picked;
  #where = h("output");
  #lines = h("ol.story.reel", { tabindex: 0, "aria-label": "The story" });
  #caption = h("p.caption");
  #forces = h("div.forces");
  #piece = h("div.particulars");
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "The moment",
    oninput: (e) => this.seek(+e.target.value),
  });
  #play = button("Play", () => this.#toggle(), { class: "primary play" });

  /**
   * `tapped` may take a tap for itself. `moved` hears of each moment that the reader goes to.
   * @param {Shown} game
   * @param {Frame[]} frames
   * @param {{ tapped?: Function, moved?: () => void, about?: (piece: Piece) => Node }} hooks
   */
  constructor(game, frames, { tapped, moved, about } = {}) {
    this.game = game;
    this.moved = moved;
    this.about = about;
    this.map = new TableMap(
      game.view,
      game,
      (at, pieces) => tapped?.(at, pieces) || this.#pick(pieces[0]),
    );
    const step = (label, name, to) =>
      button(label, () => this.seek(to()), { "aria-label": name, title: name });
    const faster = button(
      "1×",
      () => {
        this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
        fill(faster, `${this.#speed}×`);
      },
      { title: "Speed" },
    );
    this.controls = h(
      "div.controls",
      this.#slider,
      step("«", "Back a turn", () => this.#turn(-1)),
      step("‹", "Step back", () => this.index - 1),
      this.#play,
      step("›", "Step on", () => this.index + 1),
      step("»", "On a turn", () => this.#turn(1)),
      faster,
      this.#where,
    );
    this.table = h("div.board", this.map.node, this.#piece);
    this.timeline = h("div.timeline", this.controls, this.#caption);
    this.story = h("section.card.telling", h("h2", "The story"), this.#lines);
    this.forces = h("section.card", h("h2", "The forces"), this.#forces);
    document.addEventListener("keydown", (event) => this.#key(event));
    this.load(frames);
  }

  get isLatest() {
    return this.index === this.reel.end;
  }

  /**
   * Whoever is at the latest moment stays there, and anyone else stays where they are.
   * @param {Frame[]} frames
   */
  load(frames, whole = true) {
    const moment = this.index < this.reel.end && this.reel.moment(this.index);
    const seats = this.game.view.seats.map((seat) => seat.id).filter((id) => id !== "umpire");
    if (whole) this.reel = new Reel(frames, seats);
    else this.reel.add(frames);
    this.map.sides = this.reel.sides;
    this.#slider.max = String(this.reel.end);
    this.show(moment ? this.reel.find(moment) : this.reel.end);
  }

  seek(index) {
    this.#pause();
    this.show(index);
    this.moved?.();
  }

  show(index) {
    this.index = Math.min(this.reel.end, Math.max(0, index));
    const frame = this.reel.frames[this.index];
    const scene = this.reel.scene(this.index);
    this.map.draw(scene);
    const when = frame.turn ? `Turn ${frame.turn}` : "Setting up";
    this.#slider.value = String(this.index);
    this.#slider.setAttribute("aria-valuetext", `${when}. ${frame.text ?? ""}`);
    fill(this.#where, when);
    fill(this.#caption, frame.text && line(this.game, frame, frame.event));
    refill(
      this.#forces,
      forces(this.game, scene, this.reel.sides, (piece) => this.#pick(piece, true)),
    );
    this.#pick(scene.pieces.find((piece) => piece.id === this.#picked));
    this.#tell();
  }

  play() {
    if (this.isLatest) this.show(0);
    fill(this.#play, "Pause");
    const tick = () => {
      if (this.isLatest || !this.table.isConnected) return this.seek(this.index);
      this.show(this.index + 1);
      this.#timer = setTimeout(tick, STEP_MS / this.#speed);
    };
    this.#timer = setTimeout(tick, STEP_MS / this.#speed);
    this.moved?.();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    fill(this.#play, "Play");
  }

  #toggle() {
    if (this.#timer) this.seek(this.index);
    else this.play();
  }

  #turn(by) {
    const { frames, end } = this.reel;
    /** @param {Frame} frame */
    const starts = (frame, i) => i === 0 || frames[i - 1].turn !== frame.turn;
    if (by < 0) return frames.findLastIndex((frame, i) => i < this.index && starts(frame, i));
    const next = frames.findIndex((frame, i) => i > this.index && starts(frame, i));
    return next < 0 ? end : next;
  }

  #key(event) {
    const busy = event.target.closest?.("input, select, textarea, dialog, form");
    if (busy || !this.table.offsetParent || event.altKey || event.ctrlKey || event.metaKey) return;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    this.seek(event.shiftKey ? this.#turn(by) : this.index + by);
  }

  /** @param {Piece | undefined} piece */
  #pick(piece, centre = false) {
    this.#picked = piece?.id;
    const told = piece && particulars(this.game.view, piece, this.map.scene.counts?.[piece.id]);
    const close = button("×", () => this.#pick(undefined), {
      class: "remove",
      "aria-label": "Put this away",
    });
    fill(this.#piece, told && [told, this.about?.(piece), close]);
    if (!piece || !centre) return;
    if (piece.at) this.map.view.look(piece.at, Math.max(2, this.map.view.zoom));
    this.#piece.scrollIntoView({ block: "nearest" });
  }

  /** Only the sentences near the moment are on the page, however long the battle. */
  #tell() {
    const first = Math.max(0, this.index - BEFORE);
    /** @param {Frame} frame */
    const item = (frame, offset) => {
      const i = first + offset;
      const classes = `${frame.event?.type ?? ""} ${i > this.index ? "ahead" : ""}`;
      const onclick = (event) => event.target.closest("a") || this.seek(i);
      return (
        frame.text &&
        h(
          "li",
          { class: classes, "aria-current": i === this.index && "step", onclick },
          line(this.game, frame, frame.event),
        )
      );
    };
    fill(this.#lines, this.reel.frames.slice(first, this.index + AFTER).map(item));
    this.scroll();
  }

  scroll() {
    const items = [...this.#lines.querySelectorAll("li")];
    const current = items.find((item) => item.hasAttribute("aria-current")) ?? items.at(-1);
    this.#lines.scrollTop = (current?.offsetTop ?? 0) - this.#lines.clientHeight * 0.6;
  }
}
