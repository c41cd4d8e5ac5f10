// The umpire's powers over one old record: amend it, rewind to it, or fork from it.

import { button, dialog, h, labelled, showing } from "../core/dom.js";
import { Sender } from "../forms/sender.js";

/** @type {Field} */
export const REASON = {
  name: "reason",
  label: "Reason",
  kind: "text",
  required: true,
  help: "Everybody will see it.",
};

/**
 * A battle's result is mended far more often than dropped, so its own fields come first.
 * @param {Game} game
 * @param {{ seq: number, heading: string, is_result?: boolean }} told
 */
export function amend(game, { seq, heading, is_result: isResult = false }) {
  const form = {
    type: "amend",
    label: "Commit the amendment",
    help: isResult
      ? "What followed from it is worked out again. Dice that were rolled stay as they fell."
      : "Later inputs are applied again. Every die and card that was seen stays as it fell.",
    fields: [{ ...REASON, label: "Reason for the amendment" }],
  };
  const above = h("div");
  let editor;
  const sender = new Sender(game, form, {
    above,
    lacking: () => editor?.lacking || (!editor?.settlement && "What really happened"),
    wrap: ({ reason }) => ({ type: "amend", reason, seq, ...editor.settlement }),
    sent: () => box.close(),
  });
  editor = sender.settling.amending(seq, () => sender.changed());
  if (isResult) editor.putFieldsFirst();
  above.append(editor.node, sender.settling.node, sender.mending.node);
  const title = isResult ? "Mend the result" : `Amend record ${seq}`;
  const box = dialog(title, h("p", heading), sender.node);
}

/** @param {Game} game @param {Told} told */
export function rewind(game, { seq, heading }) {
  const form = {
    type: "rewind",
    label: "Rewind",
    help: "All that came after it becomes void, and stays in the log.",
    fields: [REASON],
  };
  const sender = new Sender(game, form, { draft: { to: seq }, sent: () => box.close() });
  const box = dialog(`Rewind to record ${seq}`, h("p", heading), sender.node);
}

/** @param {Game} game */
export function fork(game, at) {
  const [name, failed] = [h("input", { maxlength: 120 }), h("div")];
  const start = async () => {
    const { tokens } = await game.client.post("api", "/forks", {
      at,
      name: name.value.trim() || null,
    });
    location.assign(`/join/${tokens.umpire}`);
  };
  dialog(
    `Fork from record ${at}`,
    h(
      "p",
      "A fork is a new game from that position, under a fresh seed. This game is not changed.",
    ),
    labelled("Its name", name),
    button("Start the fork", showing(failed, start), { class: "primary" }),
    failed,
  );
}
