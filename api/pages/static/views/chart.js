// Stores by turn. Each line has its own dashes and its name beside it, so colour is not needed.

import { h, svg } from "../core/dom.js";
import { labelOf } from "../core/words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 200, 30, 96, 24, 34];
const LINE_HEIGHT = 14;

function tickFor(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 5)));
  return power * ([1, 2, 5].find((n) => most / (n * power) <= 5) ?? 10);
}

/** @param {View} view @param {Record<string, number[]>} balances At the end of each turn. */
export function chart(view, balances) {
  const [lastTurn, turnWord] = [view.turn, labelOf(view, "turn").toLowerCase()];
  const turns = Array.from({ length: lastTurn + 1 }, (_, turn) => turn);
  const series = Object.entries(balances).map(([id, values], style) => ({
    name: labelOf(view, id),
    style,
    values,
  }));
  const most = Math.max(1, ...series.flatMap((each) => each.values));
  const step = tickFor(most);
  const top = Math.ceil(most / step) * step;
  const x = (turn) => LEFT + (turn * (WIDTH - LEFT - RIGHT)) / Math.max(1, lastTurn);
  const y = (value) => HEIGHT - BOTTOM - (value * (HEIGHT - BOTTOM - TOP)) / top;
  const levels = Array.from({ length: top / step + 1 }, (_, i) => i * step);
  // Names are pushed apart from the lowest up, where their lines end close together.
  let floor = Infinity;
  const drawn = series
    .toSorted((a, b) => a.values[lastTurn] - b.values[lastTurn])
    .map(({ name, style, values }) => {
      floor = Math.min(y(values[lastTurn]), floor - LINE_HEIGHT);
      const dot = (value, turn) =>
        svg(
          "circle",
          { cx: x(turn), cy: y(value), r: 2.5 },
          svg("title", `${name} ${value}, ${turnWord} ${turn}`),
        );
      return svg(
        `g.series.series-${style % 4}`,
        svg("polyline", { points: values.map((value, turn) => [x(turn), y(value)]).join(" ") }),
        values.map(dot),
        svg("text", { x: x(lastTurn) + 8, y: floor + 4 }, `${name} ${values[lastTurn]}`),
      );
    });
  const said = series.map(({ name, values }) => `${name}: ${values.join(", ")}`).join(". ");
  const every = tickFor(lastTurn / 2);
  return h(
    "figure",
    svg(
      "svg.chart",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": `At the end of each ${turnWord}. ${said}`,
      },
      levels.map((level) => [
        svg("line.grid", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(level), y2: y(level) }),
        svg("text.tick", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, level),
      ]),
      turns
        .filter((turn) => turn % every === 0)
        .map((turn) =>
          svg(
            "text.tick",
            { x: x(turn), y: HEIGHT - 18, "text-anchor": "middle" },
            turn || "start",
          ),
        ),
      svg(
        "text.tick",
        { x: x(lastTurn / 2), y: HEIGHT - 2, "text-anchor": "middle" },
        `at the end of each ${turnWord}`,
      ),
      drawn,
    ),
  );
}
