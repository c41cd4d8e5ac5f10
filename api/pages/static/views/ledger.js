// Every gain and payment, each with its rule and its record.

import { card, fill, h, labelled, select, showing } from "../core/dom.js";
import { ruleLink } from "../core/lines.js";
import { linkTo } from "../core/place.js";
import { capital, nameOf, words } from "../core/words.js";
import { table } from "./sheets.js";

const COLUMNS = ["turn", "what", "change", "now", "why"];

/** @param {Game} game */
export function ledger(game) {
  const [body, rowsPlace] = [h("div"), h("div")];
  let only = "";

  function list(rows) {
    const several = new Set(rows.map((row) => row.holder)).size > 1;
    const cells = (row) => [
      String(row.turn || "start"),
      [words(row.resource), several && h("small", nameOf(game.view, row.holder))],
      h(
        "a",
        { href: linkTo({ tab: "chronicle", record: row.seq }) },
        `${row.change > 0 ? "+" : "−"}${Math.abs(row.change)}`,
      ),
      String(row.balance),
      [capital(row.why), "\u00a0", ruleLink(game, row.rule)],
    ];
    fill(
      rowsPlace,
      table("The ledger", COLUMNS, rows.filter((row) => !only || row.resource === only).map(cells)),
    );
  }

  game.watch(
    showing(body, async () => {
      const sheets = await game.client.get("page", "/sheets");
      const resources = [...new Set(sheets.ledger.map((row) => row.resource))].sort();
      const pick = (value) => {
        only = value;
        list(sheets.ledger);
      };
      const csv = (name) =>
        h(
          "a",
          {
            href: `/api/campaigns/${game.view.id}/${name}.csv?seat=${game.view.seat}`,
            download: `${name}.csv`,
          },
          words(name),
        );
      list(sheets.ledger);
      return [
        labelled(
          "Show",
          select([["", "Everything"], ...resources.map((name) => [name, words(name)])], only, pick),
        ),
        rowsPlace,
        h("p.row", "For a spreadsheet:", Object.keys(sheets).map(csv)),
      ];
    }),
  );
  return { node: h("div.chronicle", card("The ledger", body)) };
}
