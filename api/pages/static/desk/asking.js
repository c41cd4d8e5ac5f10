// What the desk sends to the server, and the files that it is given.

import { Problem, request } from "../core/client.js";

/**
 * @param {string} path
 * @param {Row} body
 * @param {Record<string, string>} [headers]
 */
export async function ask(path, body, headers) {
  const answer = await request("POST", `/page/${path}`, body, headers);
  if (answer.problem) throw new Problem(answer.problem);
  return answer;
}

/** @param {File} file @returns {Promise<string>} */
export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Problem({ detail: `${file.name} cannot be read.` }));
    reader.readAsDataURL(file);
  });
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
