// The editor on a running game's own file. What is changed there is sent as one house rule.

import { unlessRefused } from "../core/client.js";
import { button, fill, h } from "../core/dom.js";
import { recall, remember } from "../core/memory.js";
import { loadStyle } from "../core/styles.js";
import { Sender } from "../forms/sender.js";
import { REASON } from "../umpire/going-back.js";
import { Editor } from "./editor.js";

const MOVED_ON =
  "The rules have changed since you began, and this text does not show it. Only your own changes will be sent.";

/** @param {NonNullable<Proof["proposal"]>["changes"]} changes */
const changeList = (changes) =>
  h(
    "ul.changes",
    { "aria-label": "What it changes" },
    changes.map(({ key, was, now }) =>
      h(
        "li",
        h("code", key),
        h(
          "dl",
          [
            ["Was", was],
            ["Now", now],
          ].map(([when, value]) => [
            h("dt", when),
            h("dd", value ? h("code", value) : h("i", "nothing")),
          ]),
        ),
      ),
    ),
  );

/** @param {Game} game @returns {Promise<Tab>} */
export async function houseRule(game) {
  await loadStyle("editor");
  const key = `${game.key} house rule`;
  const inForce = async () => (await game.client.get("page", "/rules-text")).text;
  let today = await inForce();
  let { text, begun } = recall(key) ?? { text: today, begun: today };
  /** @type {Proof["proposal"] | undefined} */
  let proposal;
  /** @type {Sender | undefined} */
  let sender;
  const [notice, changes, sending] = [h("div", { role: "status" }), h("div"), h("div")];

  async function afresh(said = "") {
    today = begun = await inForce();
    editor.restart(today);
    fill(notice, said && h("p.notice", said));
  }

  const newSender = () =>
    new Sender(
      game,
      { type: "house-rule", label: "Make the house rule", fields: [REASON] },
      {
        keep: `${key} reason`,
        lacking: () => !proposal?.changes.length && "a change that has been checked",
        wrap: ({ reason }) => ({ type: "house-rule", set: proposal?.set, reason }),
        sent: () => {
          sender = undefined;
          fill(sending);
          afresh("Done. It is in the chronicle.");
        },
      },
    );

  /** @param {Proof} [proof] */
  function heard(proof) {
    proposal = proof?.proposal;
    if (!proof) return;
    const some = proposal?.changes ?? [];
    const none = proposal ? "Nothing is changed yet." : "Mend the mistakes to see what it changes.";
    fill(changes, some.length ? changeList(some) : h("p.quiet", none));
    sending.hidden = !some.length;
    if (!some.length) return;
    if (begun === today) fill(notice);
    if (sender) return sender.changed();
    sender = newSender();
    fill(sending, sender.node);
  }

  const discard = button("Start afresh", () => {
    // It can be undone only while the draft and the game have the same rules to start from.
    if (begun !== today) return afresh();
    editor.replace(today);
    return editor.check();
  });
  const editor = new Editor({
    text,
    title: "A house rule",
    client: game.client,
    back: h("a.back", { href: "#tab=umpire" }, "← The umpire's desk"),
    ask: (path, body) =>
      game.client.post("page", `/${path}`, { ...body, begun }).then(unlessRefused),
    keep: (now) => {
      remember(key, now === begun ? undefined : { text: now, begun });
      discard.hidden = now === begun;
      return now === begun || recall(key)?.text === now;
    },
    heard,
    last: h("section.card", h("h2", "What it changes"), notice, changes, sending, discard),
  });

  async function follow() {
    const before = today;
    today = await inForce();
    if (today === begun) return;
    if ((await editor.settled()) === begun) return afresh();
    fill(notice, h("p.notice", MOVED_ON));
    if (today !== before) editor.check();
  }
  game.addEventListener("change", () => sender?.submit.disabled || follow().catch(() => {}));
  if (today !== begun) fill(notice, h("p.notice", MOVED_ON));
  return { node: editor.node, show: () => editor.show() };
}
