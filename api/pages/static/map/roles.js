// The parts that a piece can play in a form: the one that acts, or what another acts on.

import { choiceOf, isChosen, isPlace, narrowed, partsOf } from "../forms/drafts.js";

/**
 * One way to name a piece in a form. `field` is where it goes, and `choice` its entry there. `after`
 * has the choices that must be made first, and `steps` all that must be done to a draft, in order.
 * The piece `acts` if it begins the form or a row, or is one of several.
 * @typedef {import("../forms/drafts.js").Step} Step
 * @typedef {{ field: Field, choice?: Choice, acts: boolean, after: Choice[], steps: Step[] }} Role
 */

/**
 * An `Order` is a form that has a part for a piece. `who` names whoever would act, if that is another.
 * @typedef {{ row: import("../forms/offers.js").Offers, form: Offer }} Offered
 * @typedef {Offered & { role: Role, who?: string }} Order
 * @typedef {(id: string | undefined) => Piece | undefined} Find
 */

/**
 * @param {Field[]} fields
 * @param {string} id
 * @param {boolean} isRest Whether the fields follow a choice that has been made.
 * @returns {Role[]}
 */
function rolesOf(fields, id, isRest = false) {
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
 * The piece, and any body that it belongs to which has no place of its own, and so is tapped
 * through its members.
 * @param {Piece} piece
 * @param {Find} find
 */
export function withBody(piece, find) {
  const body = find(piece.holder);
  return body && !body.at ? [piece, body] : [piece];
}

/**
 * Whether a form is an order for pieces such as this one, though perhaps not for it.
 * @param {Offered} offered
 * @param {Piece} piece
 * @param {Find} find
 */
function isForItsLike({ row, form }, piece, find) {
  const [first] = form.fields;
  const doer = first?.kind === "rows" ? partsOf(first)[0] : first;
  if (!doer || piece.group === "terrain" || row.options.seat !== piece.side) return false;
  if (!doer.choices?.length) return Boolean(form.barred) && (doer.takes_id || isChosen(doer));
  /** @param {Piece | undefined} other */
  const isAlike = (other) =>
    other?.at && other.side === piece.side && !other.holder === !piece.holder;
  return doer.choices.some(({ value }) => isAlike(find(value)));
}

/**
 * What a piece can do, what can be done to it, and the orders that are barred to it.
 * @param {Offered[]} offered
 * @param {Piece} piece
 * @param {Find} find
 */
export function ordersOf(offered, piece, find) {
  const bodies = withBody(piece, find);
  /** @type {{ own: Order[], against: Order[] }} */
  const { own, against } = { own: [], against: [] };
  /** @param {Order[]} orders @param {Offer} form */
  const has = (orders, form) => orders.some((each) => each.form.label === form.label);
  for (const { row, form } of offered) {
    // The umpire may be offered the same form for several seats.
    if (form.barred || has([...own, ...against], form)) continue;
    for (const named of bodies)
      for (const role of rolesOf(form.fields, named.id)) {
        const doer = find(role.after[0]?.value);
        const other = doer && !bodies.includes(doer) ? doer : undefined;
        // A friend who may be named, as a leader may, is not what the order is about.
        const isHelper = other?.side === piece.side && !role.field.required;
        if (role.after.length > 1 || (other && isHelper)) continue;
        if (other || !role.acts) against.push({ row, form, role, who: other?.name });
        else own.push({ row, form, role, who: named === piece ? undefined : named.name });
      }
  }
  const barred = offered.filter((each) => !has(own, each.form) && isForItsLike(each, piece, find));
  return { own, against, barred };
}
