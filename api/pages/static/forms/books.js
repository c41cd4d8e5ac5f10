// Bringing a roster file to a campaign: what it would change is shown before it is sent.

import { newKey, request } from "../core/client.js";
import { button, fill, h, labelled, titled } from "../core/dom.js";
import { consequences, refusal } from "./preview.js";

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
  const chooser = h("input", { type: "file", onchange: () => look() });
  const place = h("div.preview", { "aria-live": "polite" });
  const node = h(
    "details",
    h("summary", "Bring a roster"),
    h("p.quiet", "From BattleScribe, New Recruit or a spreadsheet. You see the changes first."),
    labelled("Roster file", chooser),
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

  // The chooser is emptied, or else the same file, once mended, could not be chosen again.
  function finish(...children) {
    looks += 1;
    chooser.value = "";
    fill(place, children);
  }

  async function look(warning = "") {
    const [file, mine] = [chooser.files?.[0], ++looks];
    fill(place);
    if (!file) return;
    try {
      const { preview, notes } = await post(file, { preview: true });
      if (mine === looks) show(file, preview, notes, warning);
    } catch (error) {
      if (mine === looks) finish(refusal(game, error));
    }
  }

  /** @param {File} file @param {Preview} preview */
  function show(file, preview, notes, warning) {
    const key = newKey();
    const trouble = h("div", warning && refusal(game, { detail: warning }));
    const send = async () => {
      submit.disabled = true;
      try {
        await post(file, { after: preview.after }, { "Idempotency-Key": key });
        finish(h("p", { role: "status" }, `✓ ${file.name} is sent.`));
        await game.refresh();
      } catch (error) {
        if (error.status === 409) await look(MOVED_ON);
        else fill(trouble, refusal(game, error));
        submit.disabled = false;
      }
    };
    const submit = button("Send this roster", send, { class: "primary" });
    fill(
      place,
      consequences(game, preview, false),
      titled("In reading the file", notes),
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
