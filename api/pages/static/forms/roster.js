// Taking a roster from a paste box or a file, and correcting what was understood of it.

import { button, fill, h, labelled, titled } from "../core/dom.js";
import { onChosen } from "../core/files.js";
import { plural } from "../core/words.js";

/** The pause after a key, before the server is asked. */
export const typingPause = () => new Promise((resolve) => setTimeout(resolve, 300));

/**
 * `chosen` gets a file whichever way the roster comes, or nothing when the box is emptied.
 * @param {{ paste: string, file: string }} labels
 * @param {(file: File | undefined) => void} chosen
 */
export function rosterSource(labels, chosen) {
  const box = h("textarea", {
    rows: 4,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "Captain (80 points)\n10 Spearmen (120 points)",
    oninput: () => chosen(box.value.trim() ? new File([box.value], "Pasted list") : undefined),
  });
  const chooser = onChosen(h("input", { type: "file" }), (file) => {
    box.value = "";
    chosen(file);
  });
  return {
    node: h("div", labelled(labels.paste, box), labelled(labels.file, chooser)),
    empty() {
      box.value = "";
    },
  };
}

const sum = (numbers) => Math.round(1e4 * numbers.reduce((a, b) => a + b, 0)) / 1e4;

/** @param {Row} unit */
function particulars({ name, kind, models }) {
  const counts = models.map((each) => `${each.figures} × ${each.name}`).join(" and ");
  const gear = new Set(models.flatMap((model) => model.gear));
  return [kind !== name && kind, models.length > 1 && `Listed as ${counts}`, ...gear]
    .filter(Boolean)
    .join(", ");
}

/**
 * One unit's boxes. They write to `unit`, and then call `changed`.
 * @param {Row} unit
 * @param {() => void} changed
 */
function line(unit, changed) {
  const called = unit.name;
  const box = (key, label, attributes) => {
    const oninput = () => {
      unit[key] = key === "name" ? input.value : Number(input.value);
      changed();
    };
    const named = { "aria-label": `${label} of ${called}`, value: unit[key], oninput };
    const input = h("input", { ...named, ...attributes });
    return input;
  };
  const boxes = [
    box("name", "Name", { maxlength: 120 }),
    box("figures", "Figures", { type: "number", inputmode: "numeric", min: 1, max: 999 }),
    box("cost", "Cost", { type: "number", inputmode: "decimal", step: "any" }),
  ];
  const toggle = () => {
    unit.struck = !unit.struck;
    for (const each of boxes) each.disabled = unit.struck;
    strike.setAttribute("aria-pressed", String(unit.struck));
    strike.textContent = unit.struck ? "↺" : "✕";
    changed();
  };
  const label = `Strike out ${called}`;
  const strike = button("✕", toggle, {
    "aria-label": label,
    title: label,
    "aria-pressed": "false",
  });
  const more = particulars(unit);
  return h("li", boxes, strike, more && h("small.quiet", more));
}

/**
 * What was understood, to be corrected. `corrected` gets the roster as a file that the server reads.
 * @param {Row} roster
 * @param {string} filename
 * @param {(file: File) => void} corrected
 */
export function understood(roster, filename, corrected) {
  const units = structuredClone(roster.units);
  const kept = () => units.filter((unit) => !unit.struck);
  // Such things as re-rolls are paid for, and have no line.
  const besides = roster.cost - sum(units.map((unit) => unit.cost));
  const totals = h("p", { "aria-live": "polite" });
  const count = () => {
    const figures = plural(sum(kept().map((unit) => unit.figures)), "figure");
    const cost = sum([besides, ...kept().map((unit) => unit.cost)]);
    const counts = `${roster.name}: ${plural(kept().length, "unit")}, ${figures}, cost ${cost}.`;
    const own =
      roster.stated === cost
        ? " That is the list’s own total too."
        : h("span.differs", ` The list’s own total is ${roster.stated}.`);
    fill(totals, h("strong", counts), roster.stated != null && own);
    return cost;
  };
  const changed = () =>
    corrected(new File([JSON.stringify({ ...roster, units: kept(), cost: count() })], filename));
  count();
  const headings = ["Name", "Figures", "Cost"].map((heading) => h("span", heading));
  return h(
    "div.understood",
    totals,
    h(
      "ul",
      h("li", { "aria-hidden": "true" }, headings),
      units.map((unit) => line(unit, changed)),
    ),
    titled("In reading it", roster.notes),
  );
}
