// A round's issue of the gazette, to read, to print, or to copy into a chat.

import { button, dialog, fill, h, labelled, select, showing } from "../core/dom.js";
import { here, linkTo } from "../core/place.js";
import { screen } from "../core/screen.js";
import { loadStyle } from "../core/styles.js";
import { thing } from "../core/things.js";
import { capital } from "../core/words.js";
import { turnName } from "./past.js";

/** @param {Gazette["paragraphs"][0]} paragraph */
const article = ({ section, title, text }) =>
  h("section.in-print", { class: `in-${section}` }, h("h3", title), h("p", text));

/** @param {View} view @param {Gazette} issue */
function table(view, { table: places, ranked }) {
  const heads = ["Rank", "Force", ...Object.keys(places[0].figures).map(capital)];
  /** @param {number} rose */
  const move = (rose) =>
    rose !== 0 &&
    h(
      `small.${rose > 0 ? "rose" : "fell"}`,
      { role: "img", "aria-label": `${rose > 0 ? "up" : "down"} ${Math.abs(rose)}` },
      `${rose > 0 ? "▲" : "▼"}${Math.abs(rose)}`,
    );
  const rows = places.map(({ side, name, rank, rose, figures }) =>
    h(
      "tr",
      { class: side === view.seat && "own" },
      h("td", rank, move(rose)),
      h("th", { scope: "row" }, thing(view, side, name)),
      Object.values(figures).map((figure) => h("td", figure)),
    ),
  );
  const head = h(
    "tr",
    heads.map((label) => h("th", { scope: "col" }, label)),
  );
  return [
    h(
      "div.places",
      { tabindex: 0, role: "group", "aria-label": "The table" },
      h("table", h("thead", head), h("tbody", rows)),
    ),
    ranked > places.length && h("p.quiet", `And ${ranked - places.length} more.`),
  ];
}

/** @param {View} view @param {Gazette} issue */
function printed(view, issue) {
  /** @param {string[]} sections */
  const only = (...sections) => issue.paragraphs.filter((p) => sections.includes(p.section));
  const apart = only("own", "report", "table");
  return h(
    "article.card.gazette",
    h("header", h("p.paper-name", "The Gazette"), h("p", issue.name, " · ", issue.title)),
    only("own", "report").map(article),
    h("h2", issue.headline),
    h("div.newsprint", issue.paragraphs.filter((p) => !apart.includes(p)).map(article)),
    only("table").map(article),
    issue.table.length > 0 && table(view, issue),
  );
}

/** @param {string} text */
function copier(text) {
  const copy = button("Copy for the club's chat", () => {
    const box = h("textarea", { readonly: true, rows: 12, "aria-label": "The gazette" }, text);
    const shown = dialog("Copy this", box);
    box.select();
    // The clipboard's own API is missing on a club's plain HTTP.
    if (!document.execCommand("copy")) return;
    shown.close();
    fill(copy, "Copied");
  });
  return copy;
}

/** @param {Game} game @param {number} turn @param {string} written */
function edit(game, turn, written) {
  const box = h("textarea", { rows: 10, maxlength: 4000, required: true }, written);
  const failed = h("div");
  /** @param {() => string} text */
  const send = (text) =>
    showing(failed, async (event) => {
      event.preventDefault();
      const input = { type: "editorial", turn, text: text() };
      // Play may have gone on while it was being written, which does not make it stale.
      await game.refresh();
      await game.act(input);
      shown.close();
    });
  const withdraw = send(() => "");
  const shown = dialog(
    `The editorial for ${turnName(game.view, turn).toLowerCase()}`,
    h(
      "form",
      { onsubmit: send(() => box.value) },
      labelled("Everybody will read this", box),
      failed,
      h("div.row", h("button.primary", "Publish"), written && button("Withdraw it", withdraw)),
    ),
  );
}

/** @param {Game} game @param {Gazette} issue @param {string} copy */
function choosers({ view, isUmpire }, issue, copy) {
  /** @param {string} key */
  const go = (key) => (value) => location.assign(linkTo({ ...here(), [key]: value }));
  const issues = issue.turns.toReversed().map((turn) => [turn, turnName(view, turn)]);
  const copies = [
    ["own", isUmpire ? "With secrets" : "Your own"],
    ["club", "The club's"],
  ];
  return [
    issues.length > 1 &&
      labelled("Issue", select(issues, issue.turn, go("issue"), { "data-key": "issue" })),
    view.seat !== "spectator" &&
      labelled("Copy", select(copies, copy, go("copy"), { "data-key": "copy" })),
  ];
}

/** @param {Game} game */
export async function gazette(game) {
  await loadStyle("gazette");
  return screen(game, h("div.stack.gazette-page"), async () => {
    // What the umpire prints or passes round should have no secrets, unless they ask for them.
    const { issue: turn, copy = game.isUmpire ? "club" : "own" } = here();
    /** @param {unknown} turn */
    const clubs = (turn) => game.client.get("api", "/gazette", { turn, side: "spectator" });
    const isClubs = copy === "club" || game.view.seat === "spectator";
    const issue = await (isClubs ? clubs(turn) : game.client.get("api", "/gazette", { turn }));
    const { text } = isClubs ? issue : await clubs(issue.turn);
    const written = issue.paragraphs.find((p) => p.section === "editorial")?.text ?? "";
    const mayWrite = game.isUmpire && !game.lacks.includes("editorial");
    const write = () => edit(game, issue.turn ?? 0, written);
    return [
      h("div.dateline", choosers(game, issue, copy)),
      printed(game.view, issue),
      h(
        "div.row",
        copier(text),
        button("Print", () => print()),
        mayWrite && button(written ? "Change the editorial" : "Write an editorial", write),
      ),
    ];
  });
}
