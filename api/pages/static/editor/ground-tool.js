// The tool for a map's picture, and for laying a grid over it and lining that up.

import { button, h, labelled, select, showing } from "../core/dom.js";
import { onChosen } from "../core/files.js";
import { pictureBox, storeMapPicture } from "../core/pictures.js";

import { apart, clamp } from "../map/shapes.js";
import { whole } from "./map-tools.js";

const HANDLE_PIXELS = 30;
const LEAST_ACROSS = 20;
const MOST_CELLS = 200;
const SHAPES = [
  ["", "Places and links"],
  ["hex", "A grid of hexes"],
  ["square", "A grid of squares"],
];

/** Each is two away from its opposite. @param {number[]} over */
const cornersOf = ([x, y, width, height]) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

/** @param {number[]} over */
const liningUp = (over) => ({ do: "line-up", at: over.slice(0, 2), size: over.slice(2) });

/**
 * A box for each of some numbers, which are sent together.
 * @param {string[]} labels @param {number[]} values @param {(i: number) => Row} limits
 * @param {(values: number[]) => unknown} send
 */
function numbers(labels, values, limits, send) {
  const onchange = () =>
    boxes.every((box) => box.reportValidity()) && send(boxes.map((box) => box.valueAsNumber));
  const boxes = values.map((value, i) =>
    h("input", {
      type: "number",
      required: true,
      value,
      onchange,
      "data-key": labels[i],
      ...limits(i),
    }),
  );
  return boxes.map((box, i) => labelled(labels[i], box));
}

/** @param {import("./map-tab.js").MapTab} tab @returns {import("./map-tools.js").Tool} */
export function ground(tab) {
  const [file, said] = [pictureBox(), h("div", { role: "status" })];
  const upload = showing(said, async (chosen) => {
    said.textContent = "The picture is on its way…";
    const { hash, width, height } = await storeMapPicture(chosen, tab.map.client);
    await tab.draw({ do: "picture", text: hash, size: [width, height] });
  });
  onChosen(file, upload);
  const pictureField = labelled("A picture, if you have one", file);
  /** The grid, if it has a picture to be lined up with. */
  const loose = () => (tab.map.plan.picture && tab.map.plan.grid) || undefined;
  return {
    name: "Ground",
    get hint() {
      if (loose())
        return "Count the picture's columns and rows. Then drag the grid, or its corners.";
      return "Choose what armies march over, and then go on to the next tool.";
    },
    options() {
      const [{ plan, cells }, over] = [tab.map, loose()?.over];
      const shape = select(SHAPES, plan.grid?.shape, (text) => tab.draw({ do: "shape", text }), {
        "data-key": "shape",
      });
      return [
        pictureField,
        labelled("Armies march over", shape),
        cells &&
          numbers(
            ["Columns", "Rows"],
            [cells.columns, cells.rows],
            () => ({ min: 1, max: MOST_CELLS }),
            (both) => tab.draw({ do: "resize", cells: both }),
          ),
        over &&
          numbers(
            ["Left", "Top", "Width", "Height"],
            over,
            (i) => ({ min: i < 2 ? 0 : 1, max: plan.size[i % 2] }),
            (all) => tab.draw(liningUp(all)),
          ),
        plan.picture && button("Take the picture away", () => tab.draw({ do: "picture" })),
        said,
      ];
    },
    handles() {
      const grid = loose();
      return grid ? cornersOf(grid.over) : [];
    },
    grab(from) {
      const [grid, { plan, view }] = [loose(), tab.map];
      if (!grid) return undefined;
      const corners = cornersOf(grid.over);
      const held = corners.findIndex((each) => apart(each, from) < HANDLE_PIXELS * view.pixel);

      const overFor = (by) => {
        const across = grid.over.slice(2);
        if (held < 0)
          return [
            ...corners[0].map((n, i) => clamp(0, n + by[i], plan.size[i] - across[i])),
            ...across,
          ];
        const moved = corners[held].map((n, i) => clamp(0, n + by[i], plan.size[i]));
        const fixed = corners[(held + 2) % 4];
        return [
          ...moved.map((n, i) => Math.min(n, fixed[i])),
          ...moved.map((n, i) => Math.max(LEAST_ACROSS, Math.abs(n - fixed[i]))),
        ];
      };
      return (at, isOver) => {
        const [x, y, width, height] = whole(overFor(at.map((n, i) => n - from[i])));
        tab.map.lay({ ...plan, grid: { ...grid, over: [x, y, width, height] } });
        if (isOver) tab.draw(liningUp([x, y, width, height]));
      };
    },
  };
}
