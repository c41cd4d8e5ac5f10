// The administrator's desk: starting games, and importing them.

import { address, request } from "./core/client.js";
import { button, byId, fill, h, showing, warning } from "./core/dom.js";
import { ask, inBase64, SetUp } from "./desk/setting-up.js";

const [place, imported] = [byId("setting-up"), byId("imported")];

const [listed, own] = ["scenario", "scenario-file"].map(
  (id) => /** @type {HTMLInputElement} */ (byId(id)),
);
let current;
let asks = 0;

/** Only the last scenario that was chosen can be started, and only its chooser names one. */
async function setUp(chooser, source) {
  const turn = ++asks;
  (chooser === own ? listed : own).value = "";
  fill(place);
  try {
    const given = await source();
    const answer = given && (await ask("scenario", given));
    if (!answer || turn !== asks) return;
    current = new SetUp(answer, current);
    fill(place, current.node);
  } catch (error) {
    if (turn !== asks) return;
    // Or else the same file, once mended, could not be chosen again.
    chooser.value = "";
    fill(place, warning(error.message));
  }
}

const withFile = (action) => (event) => event.target.files[0] && action(event.target.files[0]);

function importing(file, asNew) {
  return showing(imported, async () => {
    const asACopy = button("Import it as a new game", importing(file, true));
    try {
      const url = address("/api/import", { as_new: asNew });
      const { id, outcome, message } = await request("POST", url, file);
      if (outcome === "imported") return location.assign(`/games/${id}`);
      return [
        h("p", message),
        h(
          "p.row",
          h("a.button", { href: `/games/${id}` }, "Open it"),
          outcome === "already-here" && asACopy,
        ),
      ];
    } catch (error) {
      if (error.status !== 409) throw error;
      return [warning(error.message), asACopy];
    }
  });
}

listed.addEventListener("change", () =>
  setUp(listed, () => listed.value && { scenario: listed.value }),
);
own.addEventListener("change", () =>
  setUp(own, async () => own.files?.[0] && { file: await inBase64(own.files[0]) }),
);
byId("log-file").addEventListener(
  "change",
  withFile((file) => importing(file, false)()),
);
