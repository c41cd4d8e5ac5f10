// Each seat's link.

import { request } from "../core/client.js";
import { button, dialog, fill, h, labelled, showing } from "../core/dom.js";
import { shownLink } from "../core/link.js";
import { paper } from "../views/printing.js";

const MOST_WITHOUT_SEARCH = 8;

/** @param {Game} game */
function stopped({ view, reachesCampaign }, seat) {
  if (!view.campaign && !view.battles.length) return "Their earlier links no longer work.";
  if (view.campaign && !reachesCampaign && seat === "umpire")
    return "The earlier links to this battle alone no longer work.";
  return "Their earlier links no longer work, to the campaign or to any of its battles.";
}

/** @param {Game} game */
function showLink(game, { id, name }) {
  const body = h("div");
  const get = (replace) =>
    showing(body, async () => {
      const url = game.client.url("page", `/links/${id}`, { replace });
      const given = await request("POST", url);
      const path = new URL(given.link).pathname;
      // The umpire's own old link has just stopped working.
      if (replace && id === "umpire") await fetch(path);
      return [
        replace && h("p", stopped(game, id)),
        shownLink(given),
        h(
          "p.row",
          h("a", { href: path, target: "_blank" }, "Open it here"),
          !replace && button("Replace a lost link", get(true), { class: "link" }),
        ),
      ];
    });
  dialog(`The link for ${name}`, body);
  get(false)();
}

/**
 * A long list is put in order by name, and can be searched.
 * @param {Game} game
 */
export function links(game) {
  const list = h("div.offers");
  const search = h("input", { type: "search", oninput: () => render() });
  const finder = labelled("Find a seat", search);

  function render() {
    const [umpire, ...players] = game.view.seats;
    finder.hidden = players.length <= MOST_WITHOUT_SEARCH;
    if (!finder.hidden) players.sort((a, b) => a.name.localeCompare(b.name));
    const wanted = finder.hidden ? "" : search.value.trim().toLowerCase();
    const others = [{ id: "spectator", name: "Spectators" }, umpire];
    const found = (finder.hidden ? [...players, ...others] : [...others, ...players]).filter(
      (seat) => seat.name.toLowerCase().includes(wanted),
    );
    const label = ({ id, name }) => {
      const status = game.view.marks[`_seat.${id}`];
      return status ? `${name} (${status})` : name;
    };
    list.classList.toggle("many", !finder.hidden);
    fill(
      list,
      found.map((seat) => button(label(seat), () => showLink(game, seat))),
      !found.length && h("p.quiet", "No seat has that name."),
    );
  }

  game.watch(render);
  return [
    h(
      "p.quiet",
      "Whoever has a link has that seat. An umpire who also plays can open their own seat's link here, and see no secrets.",
    ),
    finder,
    list,
    !game.view.campaign &&
      h("p.offers", paper(game, "/link-sheet", {}, "Print a QR code for every seat")),
  ];
}
