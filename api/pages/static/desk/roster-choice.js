// The roster file that is chosen for one seat of a new game.

import { button, fill, h, labelled, warning } from "../core/dom.js";
import { listed, plural } from "../core/words.js";
import { table } from "../views/sheets.js";

/** Shows what was understood of a roster. Nothing is taken until the umpire agrees. */
export class RosterChoice {
  /** @type {File | undefined} */
  file;
  /** The file as it is sent, once it has been read. */
  upload;
  isTaken = false;
  /** How its units were taken, as that was last shown. */
  notes;
  #chooser = h("input", { type: "file", onchange: () => this.#chosen() });
  #label = h("div");
  #place = h("div");
  node = h("div", this.#label, this.#place);

  /** `read` has a file read for this seat, and `changed` has the game's forces made again. */
  constructor(name, { read, changed }) {
    this.name = name;
    this.read = read;
    this.changed = changed;
    fill(this.#label, labelled(`A roster for ${listed([name])}`, this.#chooser));
  }

  /** @param {File} file */
  choose(file) {
    const chosen = new DataTransfer();
    chosen.items.add(file);
    this.#chooser.files = chosen.files;
    this.#chosen();
  }

  async #chosen() {
    const file = this.#chooser.files?.[0];
    const wasTaken = this.isTaken;
    [this.file, this.isTaken] = [file, false];
    fill(this.#place);
    if (wasTaken) this.changed();
    if (!file) return;
    try {
      const { upload, answer } = await this.read(file);
      if (this.file !== file) return;
      this.upload = upload;
      this.show(answer);
    } catch (error) {
      if (this.file === file) this.refuse(error);
    }
  }

  #leaveOut() {
    return button("Leave it out", () => {
      this.#chooser.value = "";
      this.#chosen();
    });
  }

  /** The game does not start until the file is chosen again, or left out. */
  refuse(error) {
    this.isTaken = false;
    // Or else the same file, once mended, could not be chosen again.
    this.#chooser.value = "";
    fill(this.#place, warning(error.message), this.#leaveOut());
  }

  show({ roster, notes }) {
    this.notes = notes;
    const counts = `${plural(roster.units.length, "unit")}, ${plural(roster.figures, "figure")}`;
    const total = `${roster.name}: ${counts}, cost ${roster.cost}.`;
    const take = () => {
      this.isTaken = true;
      this.show({ roster, notes });
      this.changed();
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
