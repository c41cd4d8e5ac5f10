// The administrator's desk: its games and the gallery, or else the scenario that is being set up.

import { byId, fill, h, showing, warning } from "./core/dom.js";
import { onChosen } from "./core/files.js";
import { here, linkTo } from "./core/place.js";
import { ask, inBase64 } from "./desk/asking.js";
import { importFile } from "./desk/importing.js";
import { forgetIfStarted, keep, kept } from "./desk/kept.js";
import { SetUp } from "./desk/setting-up.js";

const OWN_FILE = "file";
const [front, place] = [byId("front"), byId("setting-up")];
const failure = byId("undelivered").appendChild(h("div"));

/** @type {SetUp | undefined} */
let current;
let asks = 0;

/** @param {string} source A scenario's id, or `OWN_FILE`. */
async function setUpOf(source) {
  const draft = kept(source);
  if (source === OWN_FILE && !draft) throw new Error("Choose the scenario's file on the desk.");
  const given = source === OWN_FILE ? draft.given : source;
  const form = await ask("scenario", { scenario: given });
  const afresh = () => {
    keep(source, source === OWN_FILE ? { given } : undefined);
    current = undefined;
    show();
  };
  return () => new SetUp(form, { source, given, draft, afresh, earlier: current });
}

async function show() {
  const [turn, { start }] = [++asks, here()];
  const back = h("a", { href: "#gallery" }, "← The desk");
  const make = start && (await setUpOf(start).catch((error) => error));
  if (turn !== asks) return;
  const wasSettingUp = front.hidden;
  [front.hidden, place.hidden] = [Boolean(start), !start];
  if (!start) {
    fill(place);
    const card = front.querySelector(`a[href="#start=${CSS.escape(current?.source ?? "")}"]`);
    if (wasSettingUp && card instanceof HTMLElement) card.focus();
  } else if (make instanceof Error) fill(place, back, warning(make.message));
  else {
    current = make();
    fill(place, back, current?.node);
    scrollTo(0, 0);
    place.querySelector("h1")?.focus({ preventScroll: true });
  }
}

onChosen(byId("scenario-file"), async (file) => {
  fill(byId("unread"));
  try {
    const { scenario } = await ask("scenario", { file: await inBase64(file) });
    keep(OWN_FILE, { given: scenario });
    location.assign(linkTo({ start: OWN_FILE }));
  } catch (error) {
    fill(byId("unread"), warning(`${file.name} cannot be used.\n${error.message}`));
  }
});
onChosen(byId("log-file"), (file) =>
  importFile(byId("imported"), file, Number(byId("log-file").dataset.most)),
);
for (const card of front.querySelectorAll(".poster a"))
  card.addEventListener("click", () => forgetIfStarted(card.getAttribute("href")?.split("=")[1]));
for (const opener of front.querySelectorAll("[data-notices]")) {
  const [id, name] = ["data-notices", "data-name"].map((key) => opener.getAttribute(key) ?? "");
  const open = async () => (await import("./desk/notices.js")).showNotices(id, name);
  opener.addEventListener("click", showing(failure, open));
}
addEventListener("hashchange", show);
// A page that the browser brings back as it was left would not list the game that was just started.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
show();
