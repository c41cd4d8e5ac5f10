// Requests to the server. A cookie says who is asking.

export class Problem extends Error {
  /** @param {Refusal} problem */
  constructor(problem) {
    super(problem.detail);
    Object.assign(this, problem);
  }
}

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export async function request(method, url, body, headers = {}) {
  let response;
  try {
    response = await fetch(url, {
      method,
      headers: { "X-Hongo-Page": "1", ...headers },
      body: body instanceof Blob || body === undefined ? body : JSON.stringify(body),
    });
  } catch {
    throw new Problem({ detail: "The server cannot be reached. Nothing is lost: try again." });
  }
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return answer;
  throw new Problem(
    answer ?? { detail: `The server's answer (${response.status}) made no sense.` },
  );
}

/** One seat's requests about one game. */
export class Client {
  constructor(id, seat) {
    this.id = id;
    this.seat = seat;
  }

  /** @param {"api" | "page" | "site"} area */
  url(area, path = "", query = {}) {
    const start = { api: "/api/games", page: "/page", site: "/games" }[area];
    return address(`${start}/${this.id}${path}`, { ...query, seat: this.seat });
  }

  /**
   * @template {keyof Answers} Route
   * @param {Route} path
   * @returns {Promise<Answers[Route]>}
   */
  get(area, path, query = {}) {
    return request("GET", this.url(area, path, query));
  }

  post(area, path, body, headers) {
    return request("POST", this.url(area, path), body, headers);
  }
}
