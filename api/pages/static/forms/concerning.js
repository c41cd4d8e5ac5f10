// The forms that can be about one thing, such as a warrior, a rival or a battle.

import { choose, complete } from "./drafts.js";

/**
 * A draft that names the thing, if the form has a place for it.
 * @param {Offer} form
 */
function draftAbout({ fields }, id, aside) {
  const isOffered = (field) =>
    !aside.includes(field.name) && field.choices?.some((choice) => choice.value === id);
  const draft = complete(fields, {});
  if (fields.some((field) => field.kind === "fixed" && field.default === id)) return draft;
  const field = fields.find((each) => ["one", "many"].includes(each.kind) && isOffered(each));
  if (!field) return undefined;
  choose(fields, draft, field.name, field.kind === "many" ? [id] : id);
  return draft;
}

/**
 * Those of the forms that can be about the thing, each starting from a draft that names it.
 * @param {Offer[]} forms
 * @param {string[]} aside The fields in which naming it does not count.
 * @returns {Offer[]}
 */
export const concerning = (forms, id, aside = []) =>
  forms.flatMap((form) => {
    const draft = draftAbout(form, id, aside);
    return draft
      ? [{ ...form, options: { ...form.options, draft: { ...form.options?.draft, ...draft } } }]
      : [];
  });
