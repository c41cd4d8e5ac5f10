// Taking a file from the reader, and handing them one that the page has made.

import { h } from "./dom.js";

const KEPT_MS = 60_000;

/** @param {Blob} blob @param {string} name */
export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * The chooser is emptied each time, since a browser says nothing if the same file is chosen again.
 * @param {HTMLElement} chooser
 * @param {(file: File) => void} action
 */
export function onChosen(chooser, action) {
  const box = /** @type {HTMLInputElement} */ (chooser);
  box.addEventListener("change", () => {
    const file = box.files?.[0];
    box.value = "";
    if (file) action(file);
  });
  return box;
}
