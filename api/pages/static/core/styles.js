// Style sheets that only some screens need.

import { h } from "./dom.js";

/** It settles once the sheet is in force, or has failed to come. @param {string} name */
export function loadStyle(name) {
  const { href } = new URL(`../styles/${name}.css`, import.meta.url);
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return undefined;
  return new Promise((onload) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror: onload })),
  );
}
