// What became of a force, on one grid: a row for each unit or leader, with its losses and earnings.

import { h, select } from "../core/dom.js";
import { capital, pieceOf } from "../core/words.js";
import { asNumber, fieldset } from "./controls.js";
import { choiceOf, isEmpty, partsOf, valueField } from "./drafts.js";

/**
 * The fields of a result that the grid takes the place of.
 * @param {Field[]} fields
 */
export const inGrid = (fields) =>
  fields.filter(
    (field) =>
      (["losses", "fates"].includes(field.name) && field.choices) ||
      (field.name === "earned" && partsOf(field)[0]?.choices),
  );

/**
 * @param {import("./form.js").Form} form
 * @param {Field[]} fields
 * @param {Row} draft
 */
export function grid(form, fields, draft) {
  const [losses, fates, earned] = ["losses", "fates", "earned"].map((name) =>
    fields.find((field) => field.name === name),
  );
  const [earners, columns = []] = earned ? partsOf(earned).map((part) => part.choices ?? []) : [];
  const offered = [fates?.choices, losses?.choices, earners].flatMap((each) => each ?? []);
  // An old input may tell of somebody who is no longer offered.
  const told = [
    ...Object.keys({ ...draft.fates, ...draft.losses }),
    ...(draft.earned ?? []).map((row) => row.piece),
  ];
  const ids = [...new Set([...offered.map((choice) => choice.value), ...told])];
  const sideOf = (id) => (form.view && pieceOf(form.view, id)?.side) || "";
  const sides = [...new Set(ids.map(sideOf))];

  function write(name, value) {
    if (isEmpty(value)) delete draft[name];
    else draft[name] = value;
    form.changed();
  }
  const enter = (name, id) => (value) => {
    const { [id]: _, ...others } = draft[name] ?? {};
    write(name, value === undefined ? others : { ...others, [id]: value });
  };
  const named = (label, id) => ({
    "aria-label": `${label}: ${form.nameOf(id)}`,
    "data-key": `grid ${label} ${id}`,
  });
  const box = (label, id, value, set) =>
    h("input", {
      ...named(label, id),
      value,
      inputmode: "numeric",
      autocomplete: "off",
      oninput: ({ target }) => set(target.value.trim() ? asNumber(target.value) : undefined),
    });

  function harm(id) {
    if (!fates || !(choiceOf(fates, id) || draft.fates?.[id]))
      return losses && box("Lost", id, draft.losses?.[id], enter("losses", id));
    const options = (valueField(fates, id).choices ?? []).map((each) => [each.value, each.label]);
    const set = (fate) => enter("fates", id)(fate || undefined);
    const blank = draft.fates?.[id] ? [] : [["", ""]];
    return select([...blank, ...options], draft.fates?.[id], set, named("Fate", id));
  }

  function earning(piece, { value: field, label }) {
    const isThis = (row) => row.piece === piece && row.field === field;
    const rows = (draft.earned ?? []).filter(isThis);
    const sum = rows.length ? rows.map((row) => row.amount ?? 1).reduce((a, b) => a + b) : "";
    return box(label, piece, sum, (amount) => {
      const others = (draft.earned ?? []).filter((row) => !isThis(row));
      write("earned", amount ? [...others, { piece, field, amount }] : others);
    });
  }

  const row = (id) => {
    const note = [sides.length > 1 && form.nameOf(sideOf(id)), choiceOf(losses, id)?.note];
    return h(
      "tr",
      h("th", { scope: "row" }, form.nameOf(id), h("small", note.filter(Boolean).join(", "))),
      h("td", harm(id)),
      columns.map((column) => h("td", earning(id, column))),
    );
  };
  const harms = capital([losses && "lost", fates && "fate"].filter(Boolean).join(", or "));
  const heads = ["Who", harms, ...columns.map((column) => `+ ${column.label}`)];
  const table = h(
    "table.sheet.force",
    h(
      "thead",
      h(
        "tr",
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", sides.flatMap((side) => ids.filter((id) => sideOf(id) === side)).map(row)),
  );
  const label = sides.length === 1 && sides[0] === form.view?.seat ? "Your side" : "The forces";
  return fieldset({ field: { label } }, h("div.sideways", table));
}
