// Each side's luck, its dice beside what fair dice give, and whether the log verifies.

import { card, h, svg } from "../core/dom.js";
import { linkTo } from "../core/place.js";
import { screen } from "../core/screen.js";
import { capital, plural } from "../core/words.js";

const [WIDTH, HEIGHT, BOTTOM, TOP] = [300, 140, 20, 16];
const CHECKS = {
  chain: "No record has been changed since it was written",
  dice: "Every seeded die is the one that the seed gives",
  rules: "The inputs, played again, give the same records",
  battles: "No amendment has mixed up its battles or its pieces",
};

/** @param {Luck} luck */
function bars({ faces }) {
  const most = Math.max(1, ...faces.map((face) => Math.max(face.count, face.high)));
  const y = (n) => HEIGHT - BOTTOM - (n * (HEIGHT - BOTTOM - TOP)) / most;
  const width = WIDTH / faces.length;
  const bar = ({ face, count, expected, low, high }, i) => {
    const x = i * width;
    return [
      svg("rect.spread", { x: x + 1, width: width - 2, y: y(high), height: y(low) - y(high) }),
      svg("rect.bar", {
        x: x + width * 0.28,
        width: width * 0.44,
        y: y(count),
        height: y(0) - y(count),
      }),
      svg("line.expected", { x1: x + 1, x2: x + width - 1, y1: y(expected), y2: y(expected) }),
      svg(
        "text.tick",
        { x: x + width / 2, y: y(Math.max(count, high)) - 4, "text-anchor": "middle" },
        count,
      ),
      svg("text", { x: x + width / 2, y: HEIGHT - 4, "text-anchor": "middle" }, face),
    ];
  };
  const said = faces.map(({ face, count }) => `${count} of face ${face}`).join(", ");
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": said },
    faces.map(bar),
  );
}

/** @param {Luck[]} sides */
export function luck(sides) {
  /** @param {Luck} each */
  const figure = (each) =>
    h(
      "figure",
      h(
        "figcaption",
        h("strong", `${each.side}, ${each.die}`),
        ` ${each.dice} rolled${each.real ? `, ${each.real} of them real` : ""}. Mean ${each.mean}, against ${each.expected_mean}.`,
      ),
      bars(each),
    );
  return card(
    "How the dice fell",
    sides.length
      ? h(
          "p.quiet",
          "The line is what a fair die gives on average. Its count falls in the shaded band about 19 times in 20.",
        )
      : h("p", "Nobody has rolled yet."),
    h("div.figures", sides.map(figure)),
  );
}

/**
 * Each side's rolls against what they needed.
 * @param {Fortunes} fortunes
 * @param {(roll: { seq: number, at: string, text: string }) => unknown} link
 */
export function fortunes({ sides, luckiest, unluckiest, note }, link) {
  /** @param {Fortunes["sides"][number]} side */
  const one = ({ side, name, tries, expected, got, verdict, text, best, worst }) => {
    const rank = (side === luckiest && "The luckiest") || (side === unluckiest && "The unluckiest");
    const share = (n) => `${(100 * n) / tries}%`;
    return h(
      "div.fortune",
      h("h3", `${capital(name)}: ${verdict} `, rank && h("span.stamp", rank)),
      svg(
        "svg.chart",
        { height: 18, "aria-hidden": "true" },
        svg("rect.spread", { y: 4, height: 10, width: "100%" }),
        svg("rect.bar", { y: 4, height: 10, width: share(got) }),
        svg("line.expected", { x1: share(expected), x2: share(expected), y2: 18 }),
      ),
      h("p", text),
      best && h("p.quiet", "Its best roll: ", link(best)),
      worst && h("p.quiet", "Its worst roll: ", link(worst)),
    );
  };
  return card(
    "Who had the luck",
    sides.length
      ? h("p.quiet", "The bar is the rolls that went well. The line is what fair dice would give.")
      : h("p", "No roll has needed a score, so there is no luck to judge."),
    h("div.figures", sides.map(one)),
    note && h("p", note),
  );
}

/** @param {Verdict} verdict */
const failed = (verdict) => Object.keys(CHECKS).some((check) => verdict[check] === "failed");

/** @param {Verdict} verdict */
export const verdictStamp = (verdict) =>
  failed(verdict)
    ? h("span.stamp.assumed", `✗ Fails at record ${verdict.seq}`)
    : h("span.stamp.checked", verdict.rules === "ok" ? "✓ The log verifies" : "Partly checked");

/** @param {View} view @param {Verdict} verdict */
export function proof(view, verdict) {
  const sign = { ok: "✓ ", failed: "✗ Failed: ", skipped: "Not checked: " };
  return card(
    "The proof",
    h("p", verdictStamp(verdict), ` ${plural(verdict.records, "record")} checked.`),
    h(
      "ul.story",
      Object.entries(CHECKS).map(([check, text]) => h("li", `${sign[verdict[check]]}${text}.`)),
    ),
    [...verdict.problems, ...verdict.notes].map((text) => h("p", text)),
    h("p.quiet", "Real dice are taken on trust, and whoever holds the database can read the seed."),
    h(
      "details",
      h("summary", view.seed ? "The seed, and its fingerprint" : "The seed's fingerprint"),
      view.seed && h("p", h("code", view.seed)),
      h("p", h("code", view.commitment)),
      h(
        "p.quiet",
        "The fingerprint is the seed's SHA-256, and is public from the start. The seed is public once the game is closed.",
      ),
    ),
  );
}

/**
 * The tab. A long log's first check takes a while, so the tallies do not wait for it.
 * @param {Game} game
 */
export function dice(game) {
  const checking = card("The proof", h("p", { role: "status" }, "Checking every record…"));
  const link = ({ seq, at, text }) => {
    const place = game.view.table ? { tab: "table", at } : { tab: "chronicle", record: seq };
    return h("a", { href: linkTo(place) }, text);
  };
  const parts = [
    screen(game, h("div"), async () => fortunes(await game.client.get("api", "/luck"), link)),
    screen(game, h("div", checking), async () =>
      proof(game.view, await game.client.get("api", "/verify")),
    ),
    screen(game, h("div"), async () => luck(await game.client.get("page", "/faces"))),
  ];
  const node = h(
    "div.stack",
    parts.map((part) => part.node),
  );
  return { node, show: () => Promise.all(parts.map((part) => part.show?.())) };
}
