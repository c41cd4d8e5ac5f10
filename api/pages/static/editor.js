// The editor's own page: what to start from, or else the draft that is being written.

import { newKey } from "./core/client.js";
import { button, byId, fill, h, showing, warning } from "./core/dom.js";
import { onChosen } from "./core/files.js";
import { recall, remember } from "./core/memory.js";
import { here, linkTo } from "./core/place.js";
import { ask, inBase64 } from "./desk/asking.js";
import { Editor } from "./editor/editor.js";

const [sources, place] = [byId("sources"), byId("editing")];
// A character takes at most this many bytes in a file.
const BYTES = 3;

/** @typedef {{ text: string, name: string }} Kept */

/** @type {Record<string, Kept>} Where the browser keeps nothing, drafts last until it leaves. */
let inPage = {};
/** @type {{ id: string, editor: Editor } | undefined} */
let current;
let asks = 0;

/** @returns {Record<string, Kept>} Read afresh each time, since another tab may have its own. */
const drafts = () => ({ ...recall("drafts"), ...inPage });

/** @param {string} id @param {Kept | undefined} draft @returns {boolean} Whether it will last. */
function keep(id, draft) {
  const all = { ...drafts(), [id]: draft };
  remember("drafts", all);
  const lasts = recall("drafts")?.[id]?.text === draft?.text;
  inPage = lasts ? {} : JSON.parse(JSON.stringify(all));
  return lasts;
}

/** Each start is a draft of its own, so that none is ever written over. @param {Row} source */
async function begin(source, part = "") {
  const [{ text }, id] = [await ask("editor/source", source), newKey()];
  // One that was opened and never changed is opened again.
  const [same] = Object.entries(drafts()).find(([, each]) => each.text === text) ?? [];
  if (!same) keep(id, { text, name: "" });
  return linkTo({ draft: same ?? id, ...(part && { part }) });
}

/** @param {string} id */
function editorOf(id) {
  const failed = h("div");
  let attempt = { text: "", key: "" };
  const start = showing(failed, async () => {
    const text = await editor.settled();
    // If the answer to the last try was lost, the same request starts only one game.
    if (attempt.text !== text) attempt = { text, key: newKey() };
    const game = await ask("editor/start", { text }, { "Idempotency-Key": attempt.key });
    attempt = { text: "", key: "" };
    location.assign(`/games/${game.id}#tab=umpire${game.is_empty ? "&invite=now" : ""}`);
  });
  const editor = new Editor({
    text: drafts()[id].text,
    back: h("a.back", { href: "#" }, "← Drafts and starts"),
    ask: (path, body) => ask(`editor/${path}`, body),
    keep: (text, name) => keep(id, { text, name }),
    last: h(
      "section.card",
      h("h2", "Play it"),
      h("p.quiet", "A game keeps its own copy. The draft stays here."),
      button("Start a game", start, { class: "primary" }),
      failed,
    ),
  });
  return editor;
}

function listDrafts() {
  const rows = Object.entries(drafts()).map(([id, draft]) => {
    const name = draft.name || "A campaign with no name";
    const back = () => {
      keep(id, draft);
      listDrafts();
    };
    const forget = () => {
      keep(id, undefined);
      current = undefined;
      fill(row, h("span", `${name} is thrown away.`), button("Bring it back", back));
    };
    const row = h(
      "li.row",
      h("a", { href: linkTo({ draft: id }) }, name),
      button("Throw away", forget, { "aria-label": `Throw away ${name}` }),
    );
    return row;
  });
  fill(byId("drafts"), rows.length > 0 && [h("h2", "Your drafts"), h("ul.index", rows.reverse())]);
}

async function show() {
  const [turn, { from, draft, part }] = [++asks, here()];
  let failure;
  try {
    const link = from && (await begin({ id: from }, part));
    if (turn !== asks) return;
    if (link) return location.replace(link);
  } catch (error) {
    failure = error.message;
  }
  const isOpen = Object.hasOwn(drafts(), draft ?? "");
  if (draft && !isOpen) failure = "That draft is not in this browser. Choose its file instead.";
  sources.hidden = isOpen;
  if (!isOpen) {
    fill(place);
    fill(byId("unread"), failure && warning(failure));
    return listDrafts();
  }
  if (current?.id !== draft) current = { id: draft, editor: editorOf(draft) };
  if (!current.editor.node.isConnected) {
    fill(place, current.editor.node);
    scrollTo(0, 0);
  }
  current.editor.show();
}

onChosen(byId("file"), async (file) => {
  const most = Number(byId("file").dataset.most);
  try {
    if (file.size > BYTES * most)
      throw new Error(
        `The editor takes a file of at most ${most.toLocaleString("en")} characters.`,
      );
    location.assign(await begin({ file: await inBase64(file) }));
  } catch (error) {
    fill(byId("unread"), warning(`${file.name} cannot be used. ${error.message}`));
  }
});
addEventListener("hashchange", show);
show();
