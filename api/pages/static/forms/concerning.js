// The forms that can be about one thing, such as a warrior, a rival or a battle.

import { cast, choiceOf, isChosen } from "./drafts.js";

const COUNTERPARTS = ["to", "rival"];

/**
 * The draft that the form starts from, with the thing named, if the form has a place for it.
 * @param {Offer} form
 */
function draftAbout({ fields, options }, id, aside, holder) {
  /** @param {Field} field */
  const isOffered = (field) =>
    isChosen(field) && !aside.includes(field.name) && choiceOf(field, id);
  const draft = structuredClone(options?.draft ?? {});
  if (fields.some((field) => field.kind === "fixed" && field.default === id)) return draft;
  const field = fields.find(isOffered);
  if (!field) return undefined;
  const whom = fields.find((each) => COUNTERPARTS.includes(each.name) && choiceOf(each, holder));
  if (whom) cast(fields, draft, [{ name: whom.name, value: holder }]);
  cast(fields, draft, [{ name: field.name, value: id }]);
  return draft;
}

/**
 * Those of the forms that can be about the thing, each starting from a draft that names it.
 * @param {Offer[]} forms
 * @param {string[]} aside The fields in which naming it does not count.
 * @param {string} holder The seat with which a trade or a challenge for the thing would be.
 * @returns {Offer[]}
 */
export const concerning = (forms, id, aside = [], holder = "") =>
  forms.flatMap((form) => {
    const draft = draftAbout(form, id, aside, holder);
    return draft ? [{ ...form, options: { ...form.options, draft } }] : [];
  });
