// Bringing a roster to a campaign: what it would change is shown before it is sent.

import { newKey, request, unlessRefused } from "../core/client.js";
import { button, fill, h } from "../core/dom.js";
import { consequences, refusal } from "./preview.js";
import { rosterSource, typingPause, understood } from "./roster.js";

const MOVED_ON = "The game has moved on. Check the changes, then send them again.";

/** @param {View} view @param {string} whose */
const keepsBooks = (view, whose) =>
  !(view.over || view.archived) &&
  (view.seat === "umpire"
    ? ["open", "approved"].includes(view.options.books)
    : view.seat === whose &&
      view.prompts.some((each) => each.offers.some((form) => form.type === "add-warrior")));

/**
 * It gives the part for one force's page, if this seat may bring that force's roster.
 * @param {Game} game
 */
export function rosterFile(game) {
  const source = rosterSource({ paste: "Paste your list", file: "Or choose its file" }, (file) => {
    fill(lines);
    look(file);
  });
  const lines = h("div");
  const place = h("div.preview", { "aria-live": "polite" });
  const node = h(
    "details",
    h("summary", "Bring a roster"),
    h("p.quiet", "From an army builder or a spreadsheet. You see the changes first."),
    source.node,
    lines,
    place,
  );
  let whose = "";
  let looks = 0;

  /** @param {File} file */
  const post = (file, query, headers = {}) => {
    const url = game.client.url("api", "/roster", {
      name: file.name,
      whose: game.isUmpire ? whose : undefined,
      ...query,
    });
    return request("POST", url, file, headers);
  };

  function finish(...children) {
    looks += 1;
    source.empty();
    fill(lines);
    fill(place, children);
  }

  /** @param {File} file */
  async function read(file) {
    const url = game.client.url("page", "/roster", { name: file.name });
    return unlessRefused(await request("POST", url, file)).roster;
  }

  /** @param {File | undefined} file */
  async function look(file, warning = "") {
    const mine = ++looks;
    fill(place);
    await typingPause();
    if (!file || mine !== looks) return;
    try {
      if (!lines.hasChildNodes()) {
        const roster = await read(file);
        if (mine !== looks) return;
        lines.append(understood(roster, file.name, look));
      }
      const { preview } = await post(file, { preview: true });
      if (mine === looks) show(file, preview, warning);
    } catch (error) {
      if (mine === looks) fill(place, refusal(game, error));
    }
  }

  /** @param {File} file @param {Preview} preview */
  function show(file, preview, warning) {
    const key = newKey();
    const trouble = h("div", warning && refusal(game, { detail: warning }));
    const send = async () => {
      submit.disabled = true;
      try {
        await post(file, { after: preview.after }, { "Idempotency-Key": key });
        finish(h("p", { role: "status" }, `✓ ${file.name} is sent.`));
        await game.refresh();
      } catch (error) {
        if (error.status === 409) await look(file, MOVED_ON);
        else fill(trouble, refusal(game, error));
        submit.disabled = false;
      }
    };
    const submit = button("Send this roster", send, { class: "primary" });
    fill(
      place,
      consequences(game, preview, false),
      trouble,
      h(
        "div.row",
        submit,
        button("Leave it", () => finish()),
      ),
    );
  }

  /** @param {string} seat */
  return (seat) => {
    if (seat !== whose) {
      finish();
      node.open = !game.view.pieces.some((piece) => piece.side === seat);
    }
    whose = seat;
    return keepsBooks(game.view, seat) && node;
  };
}
