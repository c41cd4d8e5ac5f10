// The forms that add a photograph or a report to the album, reword one, and remove one.

import { address, newKey, request } from "../core/client.js";
import { dialog, h, labelled, select, showing } from "../core/dom.js";
import { recall, remember } from "../core/memory.js";
import { pictureBox, sendPicture } from "../core/pictures.js";
import { capital, playersOf } from "../core/words.js";

const LONGEST_CAPTION = 500;
const SUBJECTS = ["battle", "leader", "unit"];
const MARKDOWN =
  "Markdown works: *emphasis*, **bold**, # headings, - lists and [links](https://…).";

/**
 * A dialog that stays open, with what was typed, until `send` succeeds.
 * @param {Game} game
 */
function ask(game, title, verb, parts, send, attributes = {}) {
  const place = h("div", { role: "status" });
  const onsubmit = showing(place, async (event) => {
    event.preventDefault();
    place.textContent = "Sending…";
    await send();
    node.close();
    await game.refresh(true);
  });
  const form = h(
    "form.posting",
    { "aria-label": title, onsubmit, ...attributes },
    parts,
    place,
    h("button.primary", verb),
  );
  const node = dialog(title, form);
}

/**
 * What a new post is on, and who sees it. A retry keeps its key, so it adds nothing twice.
 * @param {Game} game
 * @param {string} [on]
 */
function addressing({ view, isUmpire }, on) {
  const chosen = { on: on ?? "game", shown_to: "all" };
  const pieces = view.pieces.filter((piece) => !piece.marks?._bye);
  const named = [
    ...playersOf(view),
    ...SUBJECTS.flatMap((group) => pieces.filter((piece) => piece.group === group)),
  ];
  const subjects = [["game", view.name], ...named.map((each) => [each.id, capital(each.name)])];
  const team = view.marks[`_team.${view.seat}`];
  const audiences = [
    ["all", "Everybody who can see what it is on"],
    ...(team ? [["team", "My team and the umpire"]] : []),
    ["sender", isUmpire ? "Only me" : "Only me and the umpire"],
  ];
  const choice = (label, name, options) =>
    labelled(
      label,
      select(options, chosen[name], (value) => Object.assign(chosen, { [name]: value })),
    );
  const parts = [!on && choice("On", "on", subjects), choice("Shown to", "shown_to", audiences)];
  return { chosen, parts, headers: { "Idempotency-Key": newKey() } };
}

const captionBox = (value = "") => h("input", { type: "text", maxlength: LONGEST_CAPTION, value });

function reportBox(text = "") {
  const box = h("textarea", { rows: 10, required: true }, text);
  return { box, parts: [labelled("Report", box), h("p.quiet", MARKDOWN)] };
}

/** @param {Game} game @param {string} [on] */
export function addPhotograph(game, on) {
  const [file, caption] = [pictureBox({ required: true }), captionBox()];
  const { chosen, parts, headers } = addressing(game, on);
  const send = () => {
    const url = game.client.url("api", "/photographs", { ...chosen, caption: caption.value });
    return sendPicture(url, file.files?.[0], headers);
  };
  const note = h("p.quiet", "Where and when it was taken are not kept.");
  const fields = [labelled("Photograph", file), note, labelled("Caption", caption), parts];
  ask(game, "Add a photograph", "Add it", fields, send);
}

/** A long report must outlive a phone's reloading the page. @param {Game} game @param {string} [on] */
export function addReport(game, on) {
  const draft = `${game.key} report ${on ?? ""}`;
  const { box, parts: words } = reportBox(recall(draft));
  const { chosen, parts, headers } = addressing(game, on);
  const send = async () => {
    await game.client.post("api", "/reports", { ...chosen, text: box.value }, headers);
    remember(draft, undefined);
  };
  const kept = { "data-kept": true, oninput: () => remember(draft, box.value || undefined) };
  ask(game, "Write a report", "Add it", [words, parts], send, kept);
}

/** A campaign's page also shows posts that one of its battles holds. @param {Post} post */
const urlOf = (game, post) =>
  address(`/api/games/${post.game}/posts/${post.id}`, { seat: game.view.seat });

/** @param {Game} game @param {Post} post */
export function reword(game, post) {
  const caption = captionBox(post.text);
  const { box, parts } = post.size
    ? { box: caption, parts: labelled("Caption", caption) }
    : reportBox(post.text);
  const send = () => request("PUT", urlOf(game, post), { text: box.value });
  ask(game, post.size ? "Edit the caption" : "Edit the report", "Save it", parts, send);
}

/** @param {Game} game @param {Post} post */
export function remove(game, post) {
  const title = `Remove the ${post.size ? "photograph" : "report"}`;
  const send = () => request("DELETE", urlOf(game, post));
  ask(game, title, "Remove it for good", h("p", "This cannot be undone."), send);
}
