// A battle in brief: who won and why, the moments that mattered, and its course turn by turn.

import { button, dialog, folded, h, showing, titled } from "../core/dom.js";
import { saveAs } from "../core/files.js";
import { copyable } from "../core/link.js";
import { capital, labelOf } from "../core/words.js";
import { chartByTurn } from "./chart.js";

// The lines' styles whose colours are nearest to those of the first sides' bases.
const STYLES = [0, 2, 1, 3];
const CHART_WIDTH = 340;

/**
 * How to reach a battle's moments: the address of each, and a way to go there at once.
 * @typedef {{ href: (at: string) => string, go: (at: string) => void }} Moments
 */

/** @param {Moments} moments @param {string} at @param {unknown} label */
export function momentLink({ href, go }, at, label) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(at);
  };
  return h("a", { href: href(at), onclick }, label);
}

/** @param {View} view @param {Summary} summary @param {() => string | Promise<string>} report */
function reportButton(view, { id }, report) {
  const open = () => {
    const body = h("div");
    dialog("The after-action report", body);
    showing(body, async () => {
      const text = await report();
      const save = () => saveAs(new Blob([text], { type: "text/markdown" }), `hongo-${id}.md`);
      const hasSecrets = !view.seed && view.seat !== "spectator";
      return [
        h(
          "p",
          "It is in Markdown, for a forum or a chat.",
          hasSecrets && " It has all that you can see, so read it before you post it.",
        ),
        copyable(text, "The report", button("Download", save)),
      ];
    })();
  };
  return button("After-action report", open);
}

/**
 * @param {View} view
 * @param {Summary} summary
 * @param {Moments} moments
 * @param {() => string | Promise<string>} report
 */
export function inBrief(view, summary, moments, report) {
  const turnName = (turn) => (turn ? `${labelOf(view, "turn")} ${turn}` : "Setting up");
  const links = summary.moments.map(({ at, turn, text }) =>
    momentLink(moments, at, [h("b", `${turnName(turn)}.`), " ", text]),
  );
  const rest = [
    titled("The forces", summary.forces),
    titled(
      "The dice",
      [...summary.luck.sides.map((side) => side.text), summary.luck.note].filter(Boolean),
    ),
  ].filter(Boolean);
  return h(
    "div.in-brief",
    h("p.result", summary.result),
    summary.why.map((text) => h("p", text)),
    summary.notes.map((text) => h("p.quiet", text)),
    titled("Moments that mattered", links),
    titled("The butcher's bill", summary.bill),
    rest.length > 0 && folded(summary.luck.sides.length ? "Forces and luck" : "Forces", () => rest),
    h("p", reportButton(view, summary, report)),
  );
}

/**
 * Strength and score by turn. A tap on a turn goes to its end.
 * @param {View} view
 * @param {Summary} summary
 * @param {Moments} moments
 */
export function byTurn(view, { sides, turns }, { go }) {
  /** @param {"strength" | "score"} measure @param {string} title */
  const figure = (measure, title) => {
    const series = sides
      .map(({ side, name }, i) => ({
        name: capital(name),
        style: STYLES[i % STYLES.length],
        values: turns.map((each) => each[measure][side]),
        isTold: measure === "score" && view.seats.some((seat) => seat.id === side),
      }))
      .filter(({ values, isTold }) => isTold || values.some(Boolean));
    const numbers = turns.map((each) => each.turn);
    const tapped = (i) => go(turns[i].ends);
    return (
      series.some(({ values }) => values.some(Boolean)) &&
      h(
        "figure",
        h("figcaption", title),
        chartByTurn(view, numbers, series, { tapped, width: CHART_WIDTH }),
      )
    );
  };
  const figures =
    turns.length > 1
      ? [figure("strength", "Figures not lost"), figure("score", "Points")].filter(Boolean)
      : [];
  return (
    figures.length > 0 && [h("div.figures", figures), h("p.quiet", "Tap a turn to see it end.")]
  );
}

/**
 * A battle's report as text, from its own game or from its campaign.
 * @param {Game} game
 */
export const reportOf = (game, query) => () => game.client.text("api", "/after-action", query);
