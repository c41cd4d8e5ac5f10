// What the bots' games showed, in the server's own words.

import { h } from "../core/dom.js";
import { capital } from "../core/words.js";

/** @param {Trial} trial */
export function trialReport({ rates, findings }) {
  const heads = Object.keys(rates[0] ?? {}).map((name) => h("th", { scope: "col" }, capital(name)));
  const rows = rates.map((row) =>
    h(
      "tr",
      Object.values(row).map((cell) => h("td", String(cell))),
    ),
  );
  return [
    rows.length > 0 &&
      h("table.sheet", { "aria-label": "Wins" }, h("thead", h("tr", heads)), h("tbody", rows)),
    findings.map((sentence) => h("p", sentence)),
  ];
}
