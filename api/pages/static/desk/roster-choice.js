// The roster file that is chosen for one seat of a new game.

import { button, fill, h, labelled, warning } from "../core/dom.js";
import { listed, plural } from "../core/words.js";
import { table } from "../views/sheets.js";
import { inBase64, onChosen } from "./asking.js";

/** @typedef {{ name: string, file: string }} Upload A file's name, and its bytes in base 64. */

/** Shows what was understood of a roster. Nothing is taken until the umpire agrees. */
export class RosterChoice {
  /** @type {Upload | undefined} */
  upload;
  isTaken = false;
  /** How its units were taken, as that was last shown. */
  notes;
  #place = h("div");

  /**
   * `read` has a file read for this seat. `changed` is told whether the forces must be made again.
   * @param {string} name
   * @param {{ read(upload: Upload): Promise<Row>, changed(remake: boolean): void }} how
   */
  constructor(name, { read, changed }) {
    this.name = name;
    this.read = read;
    this.changed = changed;
    const chooser = onChosen(h("input", { type: "file" }), (file) =>
      inBase64(file).then(
        (bytes) => this.choose({ name: file.name, file: bytes }),
        (error) => this.#place.prepend(warning(error.message)),
      ),
    );
    this.node = h("div", labelled(`A roster for ${listed([name])}`, chooser), this.#place);
  }

  /** @param {Upload | undefined} upload */
  async choose(upload, isTaken = false) {
    const remake = this.isTaken;
    [this.upload, this.isTaken] = [upload, isTaken];
    fill(this.#place);
    this.changed(remake);
    if (!upload) return;
    try {
      const answer = await this.read(upload);
      if (this.upload === upload) this.show(answer);
    } catch (error) {
      if (this.upload === upload) this.refuse(error);
    }
  }

  #leaveOut() {
    return button("Leave it out", () => this.choose(undefined));
  }

  /** The game does not start until the file is chosen again, or left out. */
  refuse(error) {
    this.isTaken = false;
    fill(this.#place, warning(`${this.upload?.name}: ${error.message}`), this.#leaveOut());
  }

  /** @param {Row} answer */
  show({ roster, notes }) {
    this.notes = notes;
    const counts = `${plural(roster.units.length, "unit")}, ${plural(roster.figures, "figure")}`;
    const total = `${roster.name}: ${counts}, cost ${roster.cost}.`;
    const take = () => {
      this.isTaken = true;
      this.show({ roster, notes });
      this.changed(true);
    };
    fill(
      this.#place,
      this.isTaken
        ? h("p", { role: "status" }, `✓ ${this.name} has ${total}`)
        : [h("p", h("strong", total)), button("Use this roster", take), " "],
      this.#leaveOut(),
      table(
        roster.name,
        ["name", "figures", "cost"],
        roster.units.map((unit) => [unit.name, String(unit.figures), String(unit.cost)]),
      ),
      h(
        "ul",
        [...notes, ...roster.notes].map((note) => h("li", note)),
      ),
    );
  }
}
