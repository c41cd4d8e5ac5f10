// A game's page: its tabs, and the seat that is looking.

import { byId, fill, h, select, warning } from "./core/dom.js";
import { LiveGame } from "./core/live.js";
import { here, linkTo } from "./core/place.js";
import { awaited, nameOf, words } from "./core/words.js";
import { battle } from "./map/battle.js";
import { joiningNotice } from "./umpire/club-invitation.js";
import { umpire } from "./umpire/umpire.js";
import { overview } from "./views/campaign.js";
import { changedNotice } from "./views/changed.js";
import { chronicle } from "./views/chronicle.js";
import { ledger } from "./views/ledger.js";
import { dice } from "./views/luck.js";
import { lastVisit } from "./views/news.js";

const game = new LiveGame(JSON.parse(byId("given").textContent));
game.since = lastVisit(game);

const TABS = {
  ...(game.view.table ? { table: battle } : { overview, ledger }),
  chronicle,
  dice,
  ...(game.isUmpire && { umpire }),
};
const made = new Map();
const [main, trouble] = [byId("main"), h("div.trouble")];
const onEveryTab = [trouble, changedNotice(game), joiningNotice(game)];
fill(main, onEveryTab);

const current = () => (Object.hasOwn(TABS, here().tab) ? here().tab : Object.keys(TABS)[0]);

async function show() {
  const name = current();
  const link = (each) =>
    h("a", { href: linkTo({ tab: each }), "aria-current": each === name && "page" }, words(each));
  const campaign =
    game.view.campaign &&
    game.reachesCampaign &&
    h("a", { href: `/games/${game.view.campaign}?seat=${game.view.seat}` }, "Campaign");
  fill(byId("tabs"), Object.keys(TABS).map(link), campaign);
  try {
    if (!made.has(name)) made.set(name, TABS[name](game));
    const tab = await made.get(name);
    if (name !== current()) return;
    for (const node of main.children)
      node.toggleAttribute(
        "hidden",
        node !== tab.node && !onEveryTab.some((each) => each === node),
      );
    if (!tab.node.isConnected) main.append(tab.node);
    await tab.show?.();
  } catch (error) {
    made.delete(name);
    fill(trouble, warning(error.message));
    if (!error.detail) throw error;
  }
}

game.watch(() => {
  const { view, held } = game;
  const mine = awaited(view).includes(view.seat) && !view.over;
  const seats = held.map((seat) => [seat, nameOf(view, seat)]);
  const sit = (seat) => location.assign(`?seat=${seat}${location.hash}`);
  document.title = `${mine ? "● " : ""}${view.name} · hongo`;
  fill(byId("name"), view.name);
  fill(
    byId("seat"),
    held.length > 1
      ? select(seats, view.seat, sit, { "aria-label": "Your seat" })
      : h("span.stamp", nameOf(view, view.seat)),
  );
});
game.addEventListener("trouble", () => fill(trouble, game.trouble && warning(game.trouble)));
window.addEventListener("hashchange", show);
show();
