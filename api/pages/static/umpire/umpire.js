// The umpire's desk for one game.

import { request } from "../core/client.js";
import { button, card, fill, h, showing } from "../core/dom.js";
import { linkTo } from "../core/place.js";
import { botCard, deadlineCard } from "./between.js";
import { invitationCard } from "./club-invitation.js";
import { fork } from "./going-back.js";
import { links } from "./links.js";
import { corrections, houseRules, powers } from "./powers.js";

/** @param {Game} game */
function keeping(game) {
  const { client, view } = game;
  const failed = h("div");
  const archive = async () => {
    await request("PUT", client.url("api", "/archived"), { archived: !view.archived });
    await game.refresh();
  };
  const whole = game.admin || view.seed;
  return [
    h(
      "p.quiet",
      whole
        ? "The log file holds the whole game, with its pictures, and can be imported anywhere."
        : "Until the game is closed, only the admin link's log file has the seed, which importing needs.",
    ),
    h(
      "div.offers",
      h("a.button", { href: client.url("api", "/export", { whole: true }) }, "Export the log"),
      h("a.button", { href: client.url("site", "/saved") }, "Save the replay"),
      button("Fork", () => fork(game, view.last)),
      button(view.archived ? "Bring it back" : "Archive", showing(failed, archive)),
    ),
    failed,
  ];
}

/** @param {Game} game */
export function umpire(game) {
  const kept = h("div");
  game.watch(() => fill(kept, keeping(game)));
  const tab = (name) => h("a", { href: linkTo({ tab: name }) }, `the ${name}`);
  const elsewhere = h(
    "p.quiet",
    "Amend, rewind or fork from any record in ",
    tab("chronicle"),
    ". Overruling is offered wherever a rule refuses.",
  );
  const node = h(
    "div.columns",
    h(
      "div.stack",
      invitationCard(game),
      deadlineCard(game),
      card("Links", links(game)),
      card("Powers", elsewhere, powers(game)),
    ),
    h(
      "div.stack",
      card("Corrections", corrections(game)),
      card("House rules", houseRules(game)),
      card("Keeping", kept),
      botCard(game),
    ),
  );
  return { node };
}
