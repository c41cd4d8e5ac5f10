// The replay: the table, the controls that move through time, and the story beside them.

import { button, fill, h, refill, showing } from "../core/dom.js";
import { saveAs } from "../core/files.js";
import { line } from "../core/lines.js";
import { copyable } from "../core/link.js";
import { playersOf } from "../core/words.js";
import { byTurn, inBrief } from "../views/summary.js";
import { forces, particulars } from "./forces.js";
import { TableMap } from "./map.js";
import { picture } from "./picture.js";
import { Reel } from "./reel.js";
import { Story } from "./story.js";
import { Timeline } from "./timeline.js";

// So much of a piece's particulars shows that they have opened.
const CARD_PIXELS = 100;

const turnName = (turn) => (turn ? `Turn ${turn}` : "Setting up");

export class Replay extends Timeline {
  reel = new Reel([], []);
  #picked;
  /** @type {Frame | undefined} */
  #drawn;
  /** @type {Summary["moments"]} The moments that mattered. */
  #moments = [];
  #shared = h("div");
  summary = h("section.card.summary", { "aria-label": "The battle in brief" });
  charts = h("section.card", { "aria-label": "Turn by turn" });
  #caption = h("p.caption");
  #forces = h("div.forces");
  #piece = h("section.card.particulars", { "aria-label": "The piece" });

  /**
   * `tapped` may take a tap for itself, and say which piece it meant. `moved` hears of each moment
   * that the reader goes to. `about` and `orders` add to a piece's particulars. `abridge` gives a
   * short story, and `href` the whole link to a moment.
   * @param {Shown} game
   * @param {Frame[]} frames
   * @param {{ tapped?: Function, moved?: () => void, about?: (piece: Piece) => Node,
   *   orders?: (piece: Piece) => unknown, abridge: import("./story.js").Abridge,
   *   href: (at: string) => string }} hooks
   */
  constructor(game, frames, { tapped, moved, about, orders, abridge, href }) {
    super({ moved, turn: (by) => this.#turn(by) });
    this.game = game;
    this.about = about;
    this.orders = orders;
    this.href = href;
    this.story = new Story(this, abridge);
    this.map = new TableMap(game.view, game, (at, pieces) => {
      const meant = tapped?.(at, pieces);
      if (meant) return this.pick(meant.id);
      this.pick(pieces[0]?.id);
      // In play, a tap is for giving orders.
      if (game.view.over || !this.isLatest) this.story.follow(pieces[0]?.id);
      if (!pieces.length) return;
      this.map.bringOut(this.map.aboard(pieces[0]));
      const { top } = this.#piece.getBoundingClientRect();
      if (top < 0 || top > innerHeight - CARD_PIXELS)
        this.#piece.scrollIntoView({ block: "nearest" });
    });
    this.table = this.map.node;
    this.particulars = this.#piece;
    this.timeline = h("div", this.controls, this.#caption);
    this.sharing = h(
      "div.sharing",
      button("Copy link", (event) => this.#copyLink(event.currentTarget)),
      button(
        "Save a picture",
        showing(this.#shared, () => this.#savePicture()),
      ),
      this.#shared,
    );
    this.forces = h("section.card", h("h2", "The forces"), this.#forces);
    this.load(frames);
  }

  /**
   * Whoever is at the latest moment stays there, and anyone else stays where they are.
   * @param {Frame[]} frames
   */
  load(frames, whole = true) {
    const at = this.index < this.reel.end && this.at;
    const seats = playersOf(this.game.view).map(({ id }) => id);
    if (whole) this.reel = new Reel(frames, seats);
    else this.reel.add(frames);
    this.map.sides = this.reel.sides;
    this.end = this.reel.end;
    this.show(at ? (whole ? this.reel.find(at) : this.index) : this.end);
    this.#markSlider();
    this.story.load(whole);
  }

  /** The address of the moment on show. */
  get at() {
    return this.reel.frames[this.index].at;
  }

  /** Goes to an address, and brings the table into sight. @param {string} at */
  go = (at) => {
    this.seek(this.reel.find(at));
    this.reveal();
  };

  reveal() {
    const { top, bottom } = this.table.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.table.scrollIntoView();
  }

  /**
   * Shows the battle in brief, or with no summary puts it away.
   * @param {Summary | undefined} summary
   * @param {() => string | Promise<string>} report
   */
  sumUp(summary, report) {
    const { view } = this.game;
    const charts = summary && byTurn(view, summary, this);
    const title = h("h2", view.over ? "The battle in brief" : "The battle so far");
    fill(this.summary, summary && [title, inBrief(view, summary, this, report)]);
    fill(this.charts, charts && [h("h2", "Turn by turn"), charts]);
    this.#moments = summary?.moments ?? [];
    this.#markSlider();
  }

  #markSlider() {
    const { reel } = this;
    this.markSlider({
      turn: reel.turnStarts.slice(1),
      moment: this.#moments.map(({ at }) => reel.find(at)),
    });
  }

  /** The link stays on show, for a browser that will not copy it. @param {HTMLElement} pressed */
  #copyLink(pressed) {
    fill(this.#shared, copyable(this.href(this.at), "The link to this moment"));
    this.#shared.querySelector("button")?.click();
    pressed.focus();
  }

  async #savePicture() {
    const { id, name } = this.game.view;
    const { turn, text = "", at } = this.reel.frames[this.index];
    // A moment's sentence says who did it, which the log's last line does not.
    const moment = this.#moments.find((each) => this.reel.find(each.at) === this.index);
    const image = await picture(
      this.map.canvas,
      `${name} · ${turnName(turn)}`,
      moment?.text ?? text,
    );
    saveAs(image, `hongo-${id}-${at}.png`);
  }

  draw() {
    const frame = this.reel.frames[this.index];
    const scene = this.reel.scene(this.index, this.story.followed);
    this.map.node.classList.toggle("past", !this.isLatest);
    if (frame === this.#drawn) this.map.draw(scene);
    else {
      this.map.moveOn(scene);
      fill(this.#shared);
    }
    this.#drawn = frame;
    this.label(turnName(frame.turn), frame.text);
    fill(this.#caption, frame.text && line(this.game, frame, frame.event));
    refill(
      this.#forces,
      forces(this.game, scene, this.reel.sides, (piece) => this.#find(piece)),
    );
    this.pickAgain();
    this.story.mark();
  }

  #turn(by) {
    const starts = this.reel.turnStarts;
    if (by < 0) return starts.findLast((i) => i < this.index) ?? 0;
    return starts.find((i) => i > this.index) ?? this.end;
  }

  /**
   * Shows a piece's particulars, or with no id puts them away.
   * @param {string} [id]
   */
  pick(id) {
    this.#picked = id;
    const { scene } = this.map;
    const piece = scene.pieces.find((each) => each.id === id);
    const close = button("×", () => this.pick(), {
      class: "remove",
      "aria-label": "Put this away",
    });
    refill(
      this.#piece,
      piece && [
        particulars(this.game, scene, this.reel.sides, piece, this.about?.(piece)),
        this.isLatest && this.orders?.(piece),
        close,
      ],
    );
  }

  pickAgain() {
    this.pick(this.#picked);
  }

  /** @param {Piece} piece */
  #find(piece) {
    const { map } = this;
    this.pick(piece.id);
    if (piece.at) map.view.look(piece.at, Math.max(2, map.view.zoom));
    if (piece.at) map.bringOut([{ ...piece, at: piece.at }]);
    this.#piece.scrollIntoView({ block: "nearest" });
  }
}
