// What the rules have left to be settled in words.

import { button, dialog, h } from "../core/dom.js";
import { thing } from "../core/things.js";
import { labelOf, plural } from "../core/words.js";
import { Sender } from "../forms/sender.js";
import { firstFew, keptFold } from "./folds.js";

const MOST_SHOWN = 4;

/** @param {Game} game @param {Offer} form @param {Task} task */
function tickOff(game, form, task) {
  /** @type {Field[]} */
  const fields = form.fields.map((field) =>
    field.name === "task" ? { ...field, kind: "fixed", default: task.id } : field,
  );
  const sender = new Sender(game, { ...form, fields }, { sent: () => box.close() });
  const box = dialog("Settle a task", h("p", task.text), sender.node);
}

/**
 * The umpire has them all. A player has his own, and those of the umpire's that befell him.
 * @param {Game} game
 */
export function tasks(game) {
  const { view } = game;
  const form = view.prompts
    .filter((prompt) => prompt.seat === view.seat)
    .flatMap((prompt) => prompt.offers)
    .find((each) => each.type === "tick-off");
  /** @param {Task} task */
  const isOwn = (task) => game.isUmpire || task.left_to === view.seat;
  /** @param {Task} task */
  const line = (task) => {
    const attributes = { "data-key": task.id, "aria-label": `Tick off: ${task.text}` };
    const when = `${labelOf(view, "turn")} ${task.turn}`;
    const whose = game.isUmpire ? thing(view, task.about || task.side) : "with the umpire";
    return h(
      "li",
      h("p", task.text, " ", h("small", when, (game.isUmpire || !isOwn(task)) && [" · ", whose])),
      form &&
        isOwn(task) &&
        !view.archived &&
        button("Tick off", () => tickOff(game, form, task), attributes),
    );
  };
  const open =
    view.over && !form ? [] : view.tasks.filter((task) => isOwn(task) || task.side === view.seat);
  if (!open.some(isOwn) && open.length)
    return keptFold("tasks", `${plural(open.length, "matter")} with the umpire`, () =>
      h("ul.lines.tasks", open.toReversed().map(line)),
    );
  return (
    open.length > 0 && [h("h3", "Tasks"), firstFew("tasks", open.toReversed(), MOST_SHOWN, line)]
  );
}
