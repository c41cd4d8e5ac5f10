// Each scenario's set-up is kept in the browser, so that leaving the page loses nothing.

import { recall, remember } from "../core/memory.js";

/** Where the browser keeps nothing, drafts still last until the page is left. */
const inPage = new Map();

/** @param {string | undefined} source */
export const kept = (source) => inPage.get(source) ?? recall(`set-up ${source}`);

/**
 * @param {string | undefined} source
 * @param {Row | undefined} draft
 */
export function keep(source, draft) {
  inPage.set(source, draft);
  // If a roster is too large to keep, an older draft must not come back in this one's place.
  remember(`set-up ${source}`, undefined);
  remember(`set-up ${source}`, draft);
}

/**
 * Back comes to a started game's answers, but the gallery gives a fresh form.
 * @param {string | undefined} source
 */
export function forgetIfStarted(source) {
  if (kept(source)?.started) keep(source, undefined);
}
