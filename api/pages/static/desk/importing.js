// Importing a game's log file.

import { address, request } from "../core/client.js";
import { button, fill, h, showing, warning } from "../core/dom.js";

const MB = 2 ** 20;

/**
 * A log is text that repeats itself, so this is about a tenth as much to send.
 * @param {File} file
 */
const gzipped = (file) =>
  file.name.endsWith(".gz")
    ? Promise.resolve(file)
    : new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob().catch(() => {
        throw new Error(`${file.name} cannot be read. Choose it again.`);
      });

/**
 * @param {HTMLElement} place Where its outcome is shown.
 * @param {File} file
 * @param {number} most The size of the largest log file.
 */
export function importFile(place, file, most, asNew = false) {
  const asACopy = button("Import it as a new game", () => importFile(place, file, most, true));
  const work = async () => {
    if (file.size > most)
      return warning(`${file.name} is over the ${most / MB} MB that a log file may be.`);
    fill(place, h("p", `Checking every record of ${file.name}. A long campaign takes minutes.`));
    try {
      const url = address("/api/import", { as_new: asNew });
      const { id, outcome, message } = await request("POST", url, await gzipped(file));
      if (outcome === "imported") return location.assign(`/games/${id}`);
      const open = h("a.button", { href: `/games/${id}` }, "Open it");
      return [h("p", message), h("p.row", open, outcome === "already-here" && asACopy)];
    } catch (error) {
      if (error.status !== 409) throw error;
      return [warning(error.message), asACopy];
    }
  };
  return showing(place, work)(undefined);
}
