// A game as this seat sees it now, kept up to date.

import { Client } from "./client.js";
import { debounced } from "./dom.js";

const RETRY_MS = 3000;

export class LiveGame extends EventTarget {
  #stream;
  #loading = Promise.resolve();
  #retry = debounced(() => this.refresh(true), RETRY_MS);
  /**
   * The last record that was seen on an earlier visit, if there have been more since.
   * @type {number | undefined}
   */
  since;

  /** @param {Given} given */
  constructor(given) {
    super();
    this.view = given.view;
    this.held = given.held;
    this.admin = given.admin;
    this.reachesCampaign = given.reachesCampaign;
    this.titles = given.titles;
    this.badges = given.badges;
    this.headline = given.headline;
    this.client = new Client(this.view.id, this.view.seat);
    this.isUmpire = this.view.seat === "umpire";
    this.key = `${this.view.id} ${this.view.seat}`;
    this.trouble = "";
    // A browser allows six connections to a server, so a tab out of sight gives its own up.
    document.addEventListener("visibilitychange", () => this.#listen());
    this.#listen();
  }

  /** Calls `action` now, and whenever the game changes. */
  watch(action) {
    this.addEventListener("change", () => action());
    action();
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
        this.#say(error.status === 401 ? error.message : "Out of touch. Trying again…");
        this.#retry();
      }
    });
    return this.#loading;
  }

  /** No news is shown until the answer is in, so a form knows that it was sent before it goes. */
  send(body, headers) {
    const sending = this.#loading.then(() => this.client.post("api", "/inputs", body, headers));
    this.#loading = sending.catch(() => {});
    return sending;
  }

  #say(trouble) {
    this.trouble = trouble;
    this.dispatchEvent(new Event("trouble"));
  }

  #listen() {
    this.#stream?.close();
    if (document.hidden) return;
    const stream = new EventSource(this.client.url("api", "/stream", { after: this.view.last }));
    this.#stream = stream;
    stream.onmessage = debounced(() => this.refresh(), 40);
    stream.onopen = () => this.trouble && this.refresh(true);
    stream.onerror = () => {
      this.#say("Out of touch. Trying again…");
      // The browser itself retries only a dropped connection, and not a refusal.
      if (stream.readyState !== EventSource.CLOSED) return;
      this.refresh();
      setTimeout(() => this.#stream === stream && this.#listen(), RETRY_MS);
    };
  }
}
