// The parts that a piece can play in a form: the one that acts, or what another acts on.

import { choiceOf, choose, isPlace, narrowed, newRow, partsOf } from "../forms/drafts.js";

/**
 * One way to name a piece in a form. `field` is where it goes, and `choice` its entry there. `after`
 * has the choices that must be made first, and `steps` all that must be done to a draft, in order.
 * A step with no value goes into a row. The piece `acts` if it begins the form or a row, or is
 * one of several.
 * @typedef {{ name: string, value?: string }} Step
 * @typedef {{ field: Field, choice?: Choice, acts: boolean, after: Choice[], steps: Step[] }} Role
 */

/** @param {Field | undefined} field */
export const isChosen = (field) => field?.kind === "one" || field?.kind === "many";

/**
 * @param {Field[]} fields
 * @param {string} id
 * @param {boolean} isRest Whether the fields follow a choice that has been made.
 * @returns {Role[]}
 */
export function rolesOf(fields, id, isRest = false) {
  const [first] = fields;
  const narrowing = (first?.kind === "one" && first.choices?.filter((each) => each.fields)) || [];
  /** @param {Choice} choice @param {Field} field */
  const narrows = (choice, field) => Object.hasOwn(choice.fields ?? {}, field.name);
  /** @param {Field} field @returns {Role[]} */
  const inField = (field) => {
    const { name } = field;
    const choice = isChosen(field) && choiceOf(field, id);
    const acts = field.kind === "many" || (field === first && !isRest);
    if (choice) return [{ field, choice, acts, after: [], steps: [{ name, value: id }] }];
    if (isPlace(field) && field.piece === id) return [{ field, acts: true, after: [], steps: [] }];
    const inRows = field.kind === "rows" ? rolesOf(partsOf(field), id) : [];
    return inRows.map((role) => ({ ...role, steps: [{ name }, ...role.steps] }));
  };
  /** @param {Choice} choice */
  const following = (choice) => {
    const rest = narrowed(fields, { [first.name]: choice.value }).slice(1);
    return rolesOf(
      rest.filter((field) => narrows(choice, field)),
      id,
      true,
    ).map((role) => ({
      ...role,
      after: [choice, ...role.after],
      steps: [{ name: first.name, value: choice.value }, ...role.steps],
    }));
  };
  return [
    ...fields.filter((field) => !narrowing.some((each) => narrows(each, field))).flatMap(inField),
    ...narrowing.filter((choice) => choice.value !== id).flatMap(following),
  ];
}

/**
 * Names the piece in a draft, and keeps all else that still fits. It gives the path of the row.
 * @param {Field[]} fields
 * @param {Row} draft
 * @param {Step[]} steps
 * @returns {Path}
 */
export function cast(fields, draft, [step, ...rest]) {
  const field = step && narrowed(fields, draft).find((each) => each.name === step.name);
  if (!field) return [];
  const { name, value } = step;
  if (field.kind === "rows") {
    const subject = rest[0]?.value;
    const rows = draft[name] ?? [];
    const isIts = (row) => row[partsOf(field)[0].name] === subject;
    // A piece that was picked and then given no place is let go.
    const isIdle = (row) =>
      partsOf(field).some((f) => isPlace(f) && f.required && !row[f.name]?.length);
    draft[name] = rows.filter((row) => isIts(row) || !isIdle(row));
    if (!draft[name].some(isIts)) draft[name].push(newRow(field, subject));
    const i = draft[name].findIndex(isIts);
    return [name, i, ...cast(partsOf(field), draft[name][i], rest)];
  }
  if (field.kind === "many") draft[name] = [...new Set([...(draft[name] ?? []), value])];
  else if (draft[name] !== value) choose(fields, draft, name, value);
  return cast(fields, draft, rest);
}
