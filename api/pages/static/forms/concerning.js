// The forms that can be about one thing, such as a warrior, a rival or a battle.

import { choiceOf, choose, complete } from "./drafts.js";

const COUNTERPARTS = ["to", "rival"];

/**
 * A draft that names the thing, if the form has a place for it.
 * @param {Offer} form
 */
function draftAbout({ fields }, id, aside, holder) {
  const isOffered = (field) =>
    !aside.includes(field.name) && field.choices?.some((choice) => choice.value === id);
  const draft = complete(fields, {});
  if (fields.some((field) => field.kind === "fixed" && field.default === id)) return draft;
  const field = fields.find((each) => ["one", "many"].includes(each.kind) && isOffered(each));
  if (!field) return undefined;
  const whom = fields.find((each) => COUNTERPARTS.includes(each.name) && choiceOf(each, holder));
  if (whom) choose(fields, draft, whom.name, holder);
  choose(fields, draft, field.name, field.kind === "many" ? [id] : id);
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
    return draft
      ? [{ ...form, options: { ...form.options, draft: { ...form.options?.draft, ...draft } } }]
      : [];
  });
