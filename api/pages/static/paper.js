// A printed page: its button, and the signs on its plans of the table.

import { byId, svg } from "./core/dom.js";
import { patternOf, signs } from "./map/signs.js";

// A plan is about so many pixels across, on paper and on a screen.
const PLAN_PIXELS = 480;

byId("print").addEventListener("click", () => window.print());

for (const plan of document.querySelectorAll("svg")) {
  plan.prepend(svg("defs", signs(plan.viewBox.baseVal.width / PLAN_PIXELS)));
  for (const ground of plan.querySelectorAll(".terrain:not(polyline)")) {
    const pattern = patternOf(ground.getAttribute("data-look") ?? "");
    if (!pattern) continue;
    const over = /** @type {SVGElement} */ (ground.cloneNode());
    over.style.fill = pattern;
    ground.after(over);
  }
}
