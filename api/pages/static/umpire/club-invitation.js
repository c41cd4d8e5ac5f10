// The one link with which a whole club joins, as the umpire handles it.

import { request } from "../core/client.js";
import { button, card, dialog, fill, h, labelled, showing, warning } from "../core/dom.js";
import { shownLink } from "../core/link.js";
import { here, mark } from "../core/place.js";

const TITLE = "Invite the club";
const ABOUT = "One link for everybody. Whoever opens it names a force, and gets a seat.";

/**
 * Gives nothing for a game that nobody can join.
 * @param {Game} game
 */
async function invitationOf(game) {
  if (game.view.kind !== "campaign") return undefined;
  return (await request("GET", game.client.url("page", "/invitation"))).invitation;
}

const inWords = ({ open, approve, cap, taken }) =>
  open
    ? `It is open, and has given ${taken} of ${cap} seats. Newcomers play ${approve ? "once you admit them" : "at once"}.`
    : "It is not open.";

/** @param {Game} game */
function showInvitation(game) {
  const [body, failed] = [h("div"), h("div")];
  const shown = dialog(TITLE, body, failed);
  const attempt = (action) =>
    showing(failed, async (event) => {
      event?.preventDefault();
      await action();
      await game.refresh(true);
    });

  async function render(terms, said = "") {
    const link = await game.client.post("page", "/invitation/link", terms);
    const now = await invitationOf(game);
    const approve = h("input", { type: "checkbox", checked: now.approve });
    const cap = h("input", { type: "number", required: true, min: 1, max: 100, value: now.cap });
    const chosen = () => ({ approve: approve.checked, cap: Number(cap.value) });
    const save = () => render(chosen(), "Saved. The earlier links work on these terms too.");
    const replace = () => render({ ...chosen(), replace: true }, "The earlier links have stopped.");
    const close = async () => {
      await request("DELETE", game.client.url("api", "/invitation"));
      shown.close();
    };
    fill(
      body,
      h("p", ABOUT),
      shownLink(link),
      h("p", { role: "status" }, `${said} ${inWords(now)}`),
      h(
        "form",
        { onsubmit: attempt(save) },
        h("label.chip", approve, "Newcomers wait until I admit them"),
        labelled("The most seats that it gives", cap),
        h(
          "div.offers",
          h("button", "Save the terms"),
          button("Replace the link", attempt(replace)),
          button("Stop inviting", attempt(close)),
        ),
      ),
    );
  }

  attempt(() => render({}))();
}

/**
 * A card that is there only while somebody could join, and `isWanted`.
 * @param {Game} game
 */
export function invitationCard(game, isWanted = () => true) {
  const node = h("div");
  let asked = 0;
  game.watch(async () => {
    const mine = ++asked;
    try {
      const now = isWanted() && (await invitationOf(game));
      if (mine !== asked) return;
      const show = () => showInvitation(game);
      const label = now?.open ? "Show the club's link" : TITLE;
      const opener = button(label, show, { class: "primary" });
      fill(node, now && card("The invitation", h("p", `${ABOUT} ${inWords(now)}`), opener));
    } catch (error) {
      fill(node, warning(error.message));
    }
  });
  return node;
}

/**
 * What comes before all else: an empty league's invitation, or a newcomer's wait.
 * @param {Game} game
 */
export function joiningNotice(game) {
  const node = h("div.overview.joining");
  if (game.isUmpire) {
    // The desk asks for this as it starts a league.
    const { invite, ...rest } = here();
    if (invite) {
      mark(rest);
      showInvitation(game);
    }
    const isWanted = () => game.view.seats.length === 1;
    const place = () => fill(node, here().tab !== "umpire" && invitation);
    const invitation = invitationCard(game, isWanted);
    window.addEventListener("hashchange", place);
    return place();
  }
  game.watch(() => {
    const isWaiting = game.view.marks[`_seat.${game.view.seat}`] === "waiting";
    const words = "You are waiting for the umpire to admit you. Until then you can only watch.";
    fill(node, isWaiting && h("p.problem", { role: "status" }, words));
  });
  return node;
}
