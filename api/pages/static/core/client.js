// Requests to the server. A cookie says who is asking.

export class Problem extends Error {
  /** @param {Refusal} problem */
  constructor(problem) {
    super(problem.detail);
    Object.assign(this, problem);
  }
}

/** A request that is sent again with the same key counts only once. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** @typedef {{ path: string, name: string, text: string }} Held An answer, as it was sent. */

const MOST_HELD = 40;
// The server cuts an answer into parts at this, and a patch names runs of them.
const SEPARATOR = "{";

/** @param {string} old @param {(string | number[])[]} patch */
function patched(old, patch) {
  const parts = old.split(SEPARATOR);
  return patch.flatMap((run) => (Array.isArray(run) ? parts.slice(...run) : run)).join(SEPARATOR);
}

/** @returns {never} */
function unreachable() {
  throw new Problem({ detail: "The server cannot be reached. Nothing is lost: try again." });
}

/** @param {Held} [held] What the answer may be a patch to. */
async function exchange(method, url, body, headers, held) {
  const response = await fetch(url, {
    method,
    headers: { "X-Hongo-Page": "1", ...headers },
    body: body instanceof Blob || body === undefined ? body : JSON.stringify(body),
  }).catch(unreachable);
  let answer;
  try {
    let text = await response.text();
    if (held && response.headers.has("X-Hongo-Patches"))
      text = patched(held.text, JSON.parse(text));
    answer = JSON.parse(text);
    if (response.ok) return { answer, text, name: response.headers.get("X-Hongo-Answer") ?? "" };
  } catch {
    // It was cut short, or is a proxy's own page.
  }
  throw new Problem(
    answer ?? { detail: `The server's answer (${response.status}) made no sense.` },
  );
}

export const request = async (method, url, body, headers = {}) =>
  (await exchange(method, url, body, headers)).answer;

/** A form's own routes give a refusal as an answer, which this throws. @param {any} answer */
export function unlessRefused(answer) {
  if (answer.problem) throw new Problem(answer.problem);
  return answer;
}

/** One seat's requests about one game. */
export class Client {
  /** @type {Map<string, Held>} The latest answers by address, oldest first. */
  #held = new Map();

  constructor(id, seat) {
    this.id = id;
    this.seat = seat;
  }

  /** @param {"api" | "page" | "site"} area */
  url(area, path = "", query = {}) {
    const start = { api: "/api/games", page: "/page", site: "/games" }[area];
    return address(`${start}/${this.id}${path}`, { ...query, seat: this.seat });
  }

  /** Keeps an answer, so that the server need send only what the next one changes. */
  hold(url, name, text) {
    this.#held.delete(url);
    this.#held.set(url, { path: url.split("?")[0], name, text });
    for (const old of [...this.#held.keys()].slice(0, -MOST_HELD)) this.#held.delete(old);
  }

  /**
   * It gives the whole answer, though only what is new crosses the wire.
   * @template {keyof Answers} Route
   * @param {Route} path
   * @returns {Promise<Answers[Route]>}
   */
  async get(area, path, query = {}) {
    const url = this.url(area, path, query);
    const alike = [...this.#held.values()].filter((each) => url.startsWith(`${each.path}?`));
    const held = this.#held.get(url) ?? alike.at(-1);
    const holds = { "X-Hongo-Holds": held?.name || "nothing" };
    const { answer, name, text } = await exchange("GET", url, undefined, holds, held);
    this.hold(url, name, text);
    return answer;
  }

  /** An answer that is no JSON. */
  async text(area, path, query) {
    const response = await fetch(this.url(area, path, query)).catch(unreachable);
    if (!response.ok) throw new Problem(await response.json());
    return response.text();
  }

  post(area, path, body, headers) {
    return request("POST", this.url(area, path), body, headers);
  }
}
