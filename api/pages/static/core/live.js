// A game as this seat sees it now, kept up to date.

import { Client, newKey } from "./client.js";
import { byId, debounced } from "./dom.js";
import { StreamShare } from "./stream-share.js";

const RETRY_MS = 3000;
const RECONNECT_MS = 1000;
const OUT_OF_TOUCH = "Out of touch. Trying again…";

/** A form that keeps its draft through a reload counts only while it has the keyboard. */
const isInUse = (form) => form.isConnected && form.matches(":not([data-kept]), :focus-within");

export class LiveGame extends EventTarget {
  #stream;
  #share = new StreamShare(() => this.#listen());
  #isInTouch = false;
  #loading = Promise.resolve();
  #retry = debounced(() => document.hidden || this.refresh(true), RETRY_MS);
  /** The prefix of this page's own scripts. */
  #static;
  /** The last record that the stream told of. If the server has lost it, it has been restored. */
  #heard;
  #album;
  /** Why the page must be loaded again, if it must. */
  #outdated = "";
  /** @type {Element[]} The forms that may hold a draft. */
  #touched = [];
  /** When the page was opened, or last clicked or typed in. */
  usedAt = Date.now();

  /** @param {Given} given */
  constructor(given) {
    super();
    const text = byId("view").textContent;
    /** @type {View} */
    this.view = JSON.parse(text);
    this.#static = given.static;
    this.#heard = { last: this.view.last, head: this.view.head };
    this.site = given.site;
    this.held = given.held;
    this.admin = given.admin;
    this.reachesCampaign = given.reachesCampaign;
    this.inCampaign = given.inCampaign;
    this.hasEditor = given.hasEditor;
    /** The powers whose names this game's rules have for inputs of their own. */
    this.lacks = given.lacks;
    this.hasMap = given.hasMap;
    this.titles = given.titles;
    this.badges = given.badges;
    this.looks = given.looks;
    this.headline = given.headline;
    this.sheets = given.sheets;
    this.client = new Client(this.view.id, this.view.seat);
    this.client.hold(this.client.url("api"), given.answer, text);
    this.isUmpire = this.view.seat === "umpire";
    this.key = `${this.view.id} ${this.view.seat}`;
    this.trouble = "";
    for (const kind of ["input", "click"])
      document.addEventListener(kind, (event) => this.#touch(event), { capture: true });
    this.#listen();
  }

  /** Calls `action` now, and whenever the game changes. */
  watch(action) {
    this.addEventListener("change", () => action());
    action();
  }

  /**
   * The game for one tab. While that is hidden it hears of no change, and so asks for nothing.
   * It catches up when the reader comes back.
   * @param {() => boolean} isShown
   * @returns {LiveGame}
   */
  forTab(isShown) {
    const own = new EventTarget();
    let isBehind = false;
    const tell = () => {
      isBehind = !isShown();
      if (!isBehind) own.dispatchEvent(new Event("change"));
    };
    this.addEventListener("change", tell);
    this.addEventListener("tab", () => isBehind && tell());
    const listen = (kind, action, options) =>
      (kind === "change" ? own : this).addEventListener(kind, action, options);
    return new Proxy(this, {
      get(game, key) {
        if (key === "addEventListener") return listen;
        // A private field is out of a proxy's reach, but `watch` must listen through it.
        return typeof game[key] === "function" && key !== "watch"
          ? game[key].bind(game)
          : game[key];
      },
    });
  }

  /** One at a time, so that an old answer never lands on a newer one. */
  refresh(anyway = false) {
    this.#loading = this.#loading.then(async () => {
      try {
        const view = await this.client.get("api", "");
        const changed = anyway || JSON.stringify(view) !== JSON.stringify(this.view);
        this.view = view;
        this.#say("");
        if (changed) this.dispatchEvent(new Event("change"));
      } catch (error) {
        this.#say(error.status === 401 ? error.message : OUT_OF_TOUCH);
        this.#retry();
      }
    });
    return this.#loading;
  }

  /**
   * No news is shown until the answer is in, so a form knows that it was sent before it goes.
   * @param {Row} body
   */
  send(body, key = newKey()) {
    const headers = { "Idempotency-Key": key };
    const sending = this.#loading.then(() => this.client.post("api", "/inputs", body, headers));
    this.#loading = sending.catch(() => {});
    return sending;
  }

  /** Sends an input that needs no preview, and shows what came of it. @param {Row} input */
  async act(input) {
    await this.send({ input, after: this.view.last });
    await this.refresh();
  }

  /** The umpire sends another seat's input for it. @param {string} seat @param {Row} input */
  forSeat(seat, input) {
    return seat === this.view.seat ? input : { type: "act-for", seat, input };
  }

  #say(trouble) {
    this.trouble = trouble || this.#outdated;
    this.dispatchEvent(new Event("trouble"));
  }

  /** @param {Event} event */
  #touch({ target }) {
    this.usedAt = Date.now();
    const form = target instanceof Element && target.closest("form");
    if (form) this.#touched = [form, ...this.#touched.filter((f) => f.isConnected && f !== form)];
  }

  /** Loads the page again as soon as that would lose nothing. @param {string} why */
  #outdate(why) {
    if (this.#outdated) return;
    this.#outdated = `${why} This page will reload when you have finished with what is open.`;
    const timer = setInterval(() => {
      if (this.#touched.some(isInUse) || document.querySelector("dialog[open]")) {
        if (!this.trouble) this.#say("");
      } else if (!document.hidden && this.#isInTouch) {
        clearInterval(timer);
        this.#loading.then(() => location.reload());
      }
    }, RECONNECT_MS);
  }

  #listen() {
    this.#stream?.close();
    this.#isInTouch = false;
    if (document.hidden) return;
    const stream = new EventSource(this.client.url("page", "/stream", this.#heard));
    this.#stream = stream;
    const refresh = debounced(() => this.refresh(Boolean(this.trouble)), 40);
    const again = () => this.#stream === stream && this.#listen();
    stream.onmessage = ({ data }) => {
      this.#isInTouch = true;
      const isPolling = !this.#share.mayHold;
      if (isPolling) {
        stream.close();
        setTimeout(again, RETRY_MS);
      }
      /** @type {Pulse} */
      const { last, head, is_new, is_restored, ...server } = JSON.parse(data);
      this.#heard = { last, head };
      if (is_restored) this.#outdate("The game has been restored from a backup.");
      if (server.static !== this.#static) this.#outdate("hongo has been upgraded.");
      if (server.is_notified) this.dispatchEvent(new Event("notified"));
      // A photograph or a report changes no view, so the screens are told anyway.
      const isPosted = server.album !== (this.#album ?? server.album);
      this.#album = server.album;
      if (isPosted) this.refresh(true);
      else if (is_new || isPolling || this.trouble || head !== this.view.head) refresh();
    };
    stream.onerror = () => {
      // The browser's own retry would not say how far this page has got.
      const isRefused = stream.readyState === EventSource.CLOSED;
      stream.close();
      this.#isInTouch = false;
      this.#say(OUT_OF_TOUCH);
      if (isRefused) this.refresh();
      setTimeout(again, isRefused ? RETRY_MS : RECONNECT_MS);
    };
  }
}
