// What the desk sends to the server.

import { Problem, request, unlessRefused } from "../core/client.js";

/**
 * @param {string} path
 * @param {Row} body
 * @param {Record<string, string>} [headers]
 */
export const ask = (path, body, headers) =>
  request("POST", `/page/${path}`, body, headers).then(unlessRefused);

/** @param {File} file @returns {Promise<string>} */
export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Problem({ detail: `${file.name} cannot be read.` }));
    reader.readAsDataURL(file);
  });
}
