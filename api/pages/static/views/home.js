// A campaign's first screen.

import { card, h } from "../core/dom.js";
import { screen } from "../core/screen.js";
import { Prompts } from "../forms/prompts.js";
import { news } from "./news.js";
import { sheet } from "./sheets.js";
import { stores } from "./stores.js";

/**
 * Those that are being played, or once the campaign is over, all that can be watched.
 * @param {View} view
 */
function battleLinks(view) {
  const link = ({ id, name }) =>
    h(
      view.over ? "a.button" : "a.button.primary",
      { href: `/games/${id}?seat=${view.seat}` },
      view.over ? `▶ ${name}` : `Go to the table: ${name}`,
    );
  const battles = view.battles.filter((battle) => view.over || !battle.reported);
  return battles.length > 0 && h("p.offers", battles.map(link));
}

/** @param {Game} game */
export function home(game) {
  const [acting, lately] = [new Prompts(game).node, news(game)];
  return screen(game, h("div.overview.stack"), async () => {
    const { view } = game;
    const { hands = [] } = await game.client.get("page", "/sheets", { names: "hands" });
    const alerts = view.alerts.map((text) => h("li", text));
    return [
      alerts.length > 0 && h("ul.alerts", { "aria-label": "Warnings" }, alerts),
      stores(game, view, view.seat),
      battleLinks(view),
      acting,
      hands.length > 0 && card("Hands", sheet(game, view, "hands", hands)),
      lately,
    ];
  });
}
