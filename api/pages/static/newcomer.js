// The page that a club's invitation opens: name a force, and get a seat.

import { newKey, request } from "./core/client.js";
import { byId, fill, h, showing, warning } from "./core/dom.js";
import { shownLink } from "./core/link.js";
import { recall, remember } from "./core/memory.js";

const welcome = JSON.parse(byId("given").textContent);
const invitation = location.pathname.split("/").filter(Boolean).pop();
const UNANSWERED = `joining ${welcome.game}`;

// The key outlasts a reload, so that one whose answer was lost gets the same seat again.
const unanswered = recall(UNANSWERED);
const key = unanswered?.key ?? newKey();

function seated(answer) {
  const { newcomer } = answer;
  const heading = h(
    "h2",
    { tabindex: -1 },
    newcomer.waiting
      ? `${newcomer.name}: waiting for the umpire to admit you`
      : `${newcomer.name}: you have a seat`,
  );
  const href = `/games/${newcomer.game}?seat=${newcomer.seat}`;
  fill(
    byId("joining"),
    heading,
    h(
      "p",
      "This browser is signed in. Keep this link of your own, for another device or in case this one forgets. Whoever has it has your seat.",
    ),
    h("p", h("a.button.primary", { href }, "Go to the campaign")),
    shownLink(answer),
  );
  heading.focus();
}

function form() {
  const name = h("input", { required: true, maxlength: 120, value: unanswered?.name });
  const send = h("button.primary", welcome.approve ? "Ask to join" : "Join");
  const failed = h("div");
  const join = showing(failed, async () => {
    remember(UNANSWERED, { key, name: name.value });
    const headers = { Authorization: `Bearer ${invitation}`, "Idempotency-Key": key };
    const answer = await request("POST", "/page/seats", { name: name.value }, headers);
    if (answer.problem) return warning(answer.problem.detail);
    // The next person to use this browser must get a seat of their own.
    remember(UNANSWERED, undefined);
    seated(answer);
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    await join();
    send.disabled = false;
  };
  return h(
    "form",
    { onsubmit },
    h("p", "You are invited to this campaign. You need no account."),
    h("label.field.text", h("span", "Your force's name"), name),
    failed,
    send,
  );
}

fill(
  byId("form"),
  welcome.full && !unanswered ? warning("This invitation is full. Ask the umpire.") : form(),
);
