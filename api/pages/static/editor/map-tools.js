// What a tap and a drag do on the editor's map, with each tool but the one for its ground.

import { cellName } from "../atlas/cells.js";
import { patch } from "../atlas/scenery.js";
import { button, h, select, svg } from "../core/dom.js";
import { apart, offLine } from "../map/shapes.js";

const FINGER_PIXELS = 14;
const BRUSHES = [
  [0, "One cell"],
  [1, "Three cells wide"],
  [3, "Seven cells wide"],
];

/**
 * `options` are drawn again after each change. `grab` may take a drag, as in `PanZoom`.
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} hint
 * @property {() => unknown} [options]
 * @property {() => number[][]} [handles]
 * @property {(at: number[]) => unknown} [tap]
 * @property {(at: number[]) => undefined | ((at: number[], isOver: boolean) => unknown)} [grab]
 */
/** @typedef {import("./map-tab.js").MapTab} MapTab */

/** @param {number[]} at */
export const whole = (at) => at.map((n) => Math.max(0, Math.round(n)));

/** @param {MapTab} tab @param {number[]} at */
function placeAt({ map }, at) {
  const spot = map.spotAt(at);
  return spot && map.isPlace(spot) ? spot : undefined;
}

/**
 * Carries something to where the finger lifts.
 * @param {MapTab} tab @param {number[]} from @param {(at: number[]) => Row | false} strokeFor
 */
const carrying = (tab, from, strokeFor) => (at, isOver) => {
  const drawing = () => [tab.map.line([from, at]), tab.map.circle(at)];
  const stroke = isOver && strokeFor(at);
  if (stroke) tab.draw(stroke, drawing);
  else tab.map.mark("drag", drawing);
};

/**
 * Two taps do what a drag from one to the other does.
 * @param {MapTab} tab @param {(ends: string[]) => Row} strokeFor
 */
function inTwoTaps(tab, strokeFor) {
  /** @param {string} [spot] */
  return (spot) => {
    const first = tab.begun;
    tab.begin(first ? undefined : spot);
    if (first && spot && first !== spot) tab.draw(strokeFor([first, spot]));
  };
}

/** @param {MapTab} tab @returns {Tool} */
export const places = (tab) => ({
  name: "Places",
  hint: "Tap to add a place. Tap one to change it, or drag it.",
  tap(at) {
    const [id, { map }] = [placeAt(tab, at), tab];
    const cell = map.cells?.at(at);
    if (id) return tab.pick(`map.places.${id}`);
    const isOn = map.cells ? cell : at.every((n, i) => n >= 0 && n <= map.plan.size[i]);
    const point = (cell && map.cells?.centre(cell)) || at;
    return (
      isOn &&
      tab.askName(point, { do: "add-place", at: whole(at), spots: cell && [cellName(cell)] })
    );
  },
  grab(from) {
    const text = placeAt(tab, from);
    if (!text) return undefined;
    return carrying(tab, tab.map.pointOf(text), (at) => {
      const cell = tab.map.cells?.at(at);
      const spots = cell ? [tab.map.spotIn(cell)] : [];
      return spots[0] !== text && { do: "move-place", text, at: whole(at), spots };
    });
  },
});

/** @param {MapTab} tab @returns {Tool} */
export function links(tab) {
  const tapPlace = inTwoTaps(tab, (spots) => ({ do: "link", spots }));
  return {
    name: "Links",
    hint: "Tap two places, or drag from one to the other. Tap a link for its cost.",
    tap(at) {
      const [id, { map }] = [placeAt(tab, at), tab];
      if (id || tab.begun) return tapPlace(id);
      /** @param {GroundPlan["links"][number]} link */
      const off = ([a, b]) => offLine(at, map.pointOf(a), map.pointOf(b)) / map.view.pixel;
      const [near] = map.plan.links.toSorted((a, b) => off(a) - off(b));
      // Linking two places again only picks the link that they have.
      return near && off(near) < FINGER_PIXELS && tab.draw({ do: "link", spots: near.slice(0, 2) });
    },
    grab(from) {
      const first = placeAt(tab, from);
      if (!first) return undefined;
      return carrying(tab, tab.map.pointOf(first), (at) => {
        const second = placeAt(tab, at) ?? first;
        return second !== first && { do: "link", spots: [first, second] };
      });
    },
  };
}

/** @param {MapTab} tab @returns {Tool} */
export function armies(tab) {
  let chosen = "";
  const seat = () => (tab.map.seats.find(([id]) => id === chosen) ?? tab.map.seats[0])?.[0];
  const choose = (id) => {
    chosen = id;
  };
  return {
    name: "Armies",
    hint: "Choose a seat, and tap where its army stands. Tap an army to change it, or drag it.",
    options: () => [
      tab.choices(
        tab.map.seats.map(([id, name]) => [id, [tab.map.swatch(id), name]]),
        seat(),
        choose,
      ),
      button("Seats and teams…", () => tab.unfold("seats")),
    ],
    tap(at) {
      const [army, spot] = [tab.map.signAt(at)?.army, tab.map.spotAt(at)];
      if (army) return tab.pick(army.id);
      return spot && tab.draw({ do: "add-army", text: seat(), spots: [spot] });
    },
    grab(from) {
      const army = tab.map.signAt(from)?.army;
      if (!army) return undefined;
      return carrying(tab, from, (at) => {
        const spot = tab.map.spotAt(at);
        return Boolean(spot) && { do: "move-army", text: army.id, spots: [spot] };
      });
    },
  };
}

/**
 * A tool that takes every cell which the finger passes over, and those within `reach` of them.
 * @param {MapTab} tab @param {() => Row} stroke
 */
function brush(tab, stroke, reach = () => 0) {
  /** @param {number[]} from */
  const grab = (from) => {
    const { cells } = tab.map;
    if (!cells) return undefined;
    /** @type {Map<string, number[]>} */
    const taken = new Map();
    const around = Array.from({ length: 2 * reach() + 1 }, (_, i) => i - reach());
    const take = (cell) => {
      for (const across of around)
        for (const down of around) {
          const near = [cell[0] + across, cell[1] + down];
          const off = apart(cells.centre(near), cells.centre(cell)) / cells.width;
          if (cells.has(near) && off < reach() + 0.5) taken.set(cellName(near), near);
        }
    };
    let last = from;
    return (at, isOver) => {
      // A quick finger is heard of only every few cells.
      const steps = Math.ceil((3 * apart(last, at)) / cells.width) || 1;
      for (let step = 0; step <= steps; step++) {
        const cell = cells.at(last.map((n, i) => n + ((at[i] - n) * step) / steps));
        if (cell) take(cell);
      }
      last = at;
      const drawing = () => svg("path", { d: cells.outline([...taken.values()]) });
      if (!isOver) tab.map.mark("drag", drawing);
      else if (taken.size) tab.draw({ ...stroke(), spots: [...taken.keys()] }, drawing);
    };
  };
  return { grab, tap: (at) => grab(at)?.(at, true) };
}

/** @param {MapTab} tab @returns {Tool} */
export function terrain(tab) {
  // The first is open ground, which a new grid has everywhere.
  const chosen = { id: tab.map.plan.terrain[1].id, reach: 0 };
  /** @param {GroundPlan["terrain"][number]} land */
  const label = (land) => [
    svg(
      "svg.swatch.atlas",
      { viewBox: "0 0 28 28", "aria-hidden": "true" },
      patch(land, "M0 0h28v28H0z", tab.map.stem),
    ),
    land.name,
    h("small", land.cost ? ` ${land.cost}` : " ✕"),
  ];
  return {
    name: "Terrain",
    hint: "Drag to paint. Each terrain shows what it costs to enter, or ✕ if no army can.",
    options: () => [
      tab.choices(
        tab.map.plan.terrain.map((land) => [land.id, label(land)]),
        chosen.id,
        (id) => Object.assign(chosen, { id }),
      ),
      select(BRUSHES, chosen.reach, (reach) => Object.assign(chosen, { reach: Number(reach) }), {
        "aria-label": "Brush",
        "data-key": "brush",
      }),
    ],
    ...brush(
      tab,
      () => ({ do: "paint", text: chosen.id }),
      () => chosen.reach,
    ),
  };
}

/** @param {MapTab} tab @param {"Roads" | "Rivers"} name @returns {Tool} */
export function chains(tab, name) {
  const key = name.toLowerCase();
  const tapEnd = inTwoTaps(tab, (spots) => ({ do: key, spots }));
  return {
    name,
    hint: "Drag along it, or tap its two ends. Where a road meets a river, there is a bridge.",
    grab: brush(tab, () => ({ do: key })).grab,
    tap: (at) => tapEnd(tab.map.spotAt(at)),
  };
}

/** @param {MapTab} tab @returns {Tool} */
export const bridges = (tab) => ({
  name: "Bridges",
  hint: "Tap a river to bridge it. Tap a bridge to take it away, which cuts its road.",
  tap: (at) => tab.draw({ do: "bridge", spots: [tab.map.spotAt(at) ?? ""] }),
});

/** @param {MapTab} tab @returns {Tool} */
export const rubber = (tab) => ({
  name: "Rub out",
  hint: "Drag over roads, rivers and bridges to take them away.",
  ...brush(tab, () => ({ do: "rub-out" })),
});

/** @returns {Tool} */
export const hand = () => ({
  name: "Look",
  hint: "Zoom in, and drag to look about. Tap a red ring to read its mistake.",
});
