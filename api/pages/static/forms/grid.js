// What became of a force, on one grid: a row for each unit or leader, with its losses and earnings.

import { h, select } from "../core/dom.js";
import { capital, isClub, pieceOf } from "../core/words.js";
import { asWhole, fieldset } from "./controls.js";
import { choiceOf, isEmpty, partsOf, valueField } from "./drafts.js";

const MOST_COLUMNS = 3;

/**
 * The fields of a result that the grid takes the place of.
 * @param {View} view
 * @param {Field[]} fields
 */
export function inGrid(view, fields) {
  /** @param {Field} field */
  const isUsual = (field) =>
    (["losses", "fates"].includes(field.name) && field.choices) ||
    (field.name === "earned" && partsOf(field)[0]?.choices);
  return fields.filter(
    (field) => !field.rare && ((field.column && field.choices) || (isClub(view) && isUsual(field))),
  );
}

/**
 * @param {import("./form.js").Form} form
 * @param {Field[]} fields
 * @param {Row} draft
 * @param {Path} above
 */
export function grid(form, fields, draft, above) {
  const [losses, fates, earned] = ["losses", "fates", "earned"].map((name) =>
    fields.find((field) => field.name === name),
  );
  const tables = fields.filter((field) => field !== earned);
  const counts = tables.filter((field) => field !== losses && field !== fates);
  const [earners, earnings = []] = earned ? partsOf(earned).map((part) => part.choices ?? []) : [];
  const offered = [fates, ...tables].flatMap((field) => field?.choices ?? []).concat(earners ?? []);
  // An old input may tell of somebody who is no longer offered.
  const told = [
    ...tables.flatMap((field) => Object.keys(draft[field.name] ?? {})),
    ...(draft.earned ?? []).map((row) => row.piece),
  ];
  const ids = [...new Set([...offered.map((choice) => choice.value), ...told])];
  const sideOf = (id) => (form.view && pieceOf(form.view, id)?.side) || "";
  const sides = [...new Set(ids.map(sideOf))];
  /** @param {Field | undefined} field */
  const has = (field, id) => field && (choiceOf(field, id) || id in (draft[field.name] ?? {}));

  function write(name, id, value) {
    if (isEmpty(value)) delete draft[name];
    else draft[name] = value;
    form.problems.clear([...above, name, id]);
    form.changed();
  }
  const enter = (name, id) => (value) => {
    const { [id]: _, ...others } = draft[name] ?? {};
    write(name, id, value === undefined ? others : { ...others, [id]: value });
  };
  const named = (label, name, id) => ({
    "aria-label": `${label}: ${form.nameOf(id)}`,
    "data-key": `grid ${label} ${id}`,
    "data-path": [...above, name, id].join(" "),
  });
  const box = (attributes, value, set) =>
    h("input", {
      ...attributes,
      value,
      inputmode: "numeric",
      autocomplete: "off",
      oninput: ({ target }) => set(target.value.trim() ? asWhole(target.value) : undefined),
    });
  // Losses that are only noted say who went down, and a single warrior did or did not.
  const areNoted = form.view?.options.losses === "noted";
  const lost = areNoted ? "Went down" : "Lost";
  const isTicked = (id) => areNoted && choiceOf(losses, id)?.fields?.value?.most === 1;
  const tick = (id) =>
    h("input", {
      ...named(lost, "losses", id),
      type: "checkbox",
      checked: Boolean(draft.losses?.[id]),
      onchange: ({ target }) => enter("losses", id)(target.checked ? 1 : undefined),
    });
  /** @param {Field} field */
  const count = ({ name, label, column }, id) =>
    name === "losses" && isTicked(id)
      ? tick(id)
      : box(named(column ? label : lost, name, id), draft[name]?.[id], enter(name, id));

  function harm(id) {
    if (!(fates && has(fates, id))) return losses && count(losses, id);
    const choices = valueField(fates, id).choices ?? [];
    const options = choices.map((each) => [each.value, capital(each.label)]);
    const set = (fate) => enter("fates", id)(fate || undefined);
    const blank = draft.fates?.[id] && fates.default?.[id] ? [] : [["", ""]];
    const fate = select([...blank, ...options], draft.fates?.[id], set, named("Fate", "fates", id));
    return [losses && has(losses, id) && count(losses, id), fate];
  }

  function earning(piece, { value: field, label }) {
    const isThis = (row) => row.piece === piece && row.field === field;
    const rows = (draft.earned ?? []).filter(isThis);
    const sum = rows.length ? rows.map((row) => row.amount ?? 1).reduce((a, b) => a + b) : "";
    // The server names an earning by its place in the list, so its problem is the whole grid's.
    return box({ ...named(label, "earned", piece), "data-path": false }, sum, (amount) => {
      const others = (draft.earned ?? []).filter((row) => !isThis(row));
      write("earned", piece, amount ? [...others, { piece, field, amount }] : others);
    });
  }

  const cell = (content, n) => h("td", { "data-column": heads[n] }, content);
  const row = (id) => {
    const note = isTicked(id) ? "" : (choiceOf(losses, id)?.note ?? "");
    const isSide = capital(note) === form.nameOf(sideOf(id));
    const contents = [
      ...(harms ? [harm(id)] : []),
      ...counts.map((field) => has(field, id) && count(field, id)),
      ...earnings.map((column) => earning(id, column)),
    ];
    const name = h("th", { scope: "row" }, form.nameOf(id), !isSide && h("small", note));
    return h("tr", name, contents.map(cell));
  };
  const harms = capital([losses && lost, fates && "fate"].filter(Boolean).join(", or "));
  const heads = [
    ...(harms ? [losses?.column ?? harms] : []),
    ...counts.map((field) => field.column),
    ...earnings.map((column) => `+\u00a0${column.label}`),
  ];
  // Each side has the headings again, since the first's are off the screen by then.
  const part = (side) =>
    h(
      "tbody",
      h(
        "tr.heads",
        h("th", { scope: "col" }, sides.length > 1 && side ? h("b", form.nameOf(side)) : "Who"),
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
      ids.filter((id) => sideOf(id) === side).map(row),
    );
  const label = sides.length === 1 && sides[0] === form.view?.seat ? "Your side" : "The forces";
  // A phone has no room for many columns, so each row then wraps, with a heading over each box.
  const table = heads.length > MOST_COLUMNS ? "table.sheet.force.wraps" : "table.sheet.force";
  const whole = fieldset({ field: { label } }, h("div.sideways", h(table, sides.map(part))));
  if (earned) whole.dataset.path = [...above, "earned"].join(" ");
  return whole;
}
