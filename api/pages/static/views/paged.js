// A long list, a page at a time, with the latest first. The place says which page and which filters.

import { h, labelled, select } from "../core/dom.js";
import { here, linkTo } from "../core/place.js";
import { screen } from "../core/screen.js";

/**
 * This list at another page or with another filter. It starts from the latest unless told.
 * @param {Row} changes
 */
function elsewhere(changes) {
  const place = Object.entries({ ...here(), record: "", upto: "", ...changes });
  return linkTo(place.filter(([, value]) => value !== "" && value != null));
}

/** A number in the place, which anybody may have typed. @param {string} key */
export const numberHere = (key) =>
  /^\d{1,9}$/.test(here()[key]) ? Number(here()[key]) : undefined;

/** @param {string} label @param {string} key @param {string} all @param {string[][]} options */
export function filter(label, key, all, options) {
  const pick = (value) => location.assign(elsewhere({ [key]: value }));
  return labelled(label, select([["", all], ...options], here()[key], pick, { "data-key": key }));
}

/** @param {Paging} paging @param {string} things */
function links({ earlier, later, is_latest }, things) {
  const go = (label, upto) => h("a.button", { href: elsewhere({ upto }) }, label);
  return [
    !is_latest &&
      h("p.row", later != null && go(`Later ${things}`, later), go(`The latest ${things}`)),
    earlier != null && h("p.row", go(`Earlier ${things}`, earlier)),
  ];
}

/** New items come in at the top, and must not push away the one that is being read. */
function keepInPlace(node) {
  const top = (item) => item.getBoundingClientRect().top;
  const read = scrollY > 0 && [...node.querySelectorAll("[id]")].find((item) => top(item) > 0);
  if (!read) return;
  const was = top(read);
  requestAnimationFrame(() => {
    const now = document.getElementById(read.id);
    if (now) scrollBy(0, top(now) - was);
  });
}

/**
 * A tab that asks for its page while it is in sight.
 * @param {Game} game
 * @param {HTMLElement} node
 * @param {string} things
 * @param {() => Promise<{ top: unknown, list: unknown, end?: unknown, paging: Paging }>} load
 */
export function paged(game, node, things, load) {
  let isArriving = false;
  const tab = screen(game, node, async () => {
    const { top, list, end, paging } = await load();
    const [later, earlier] = links(paging, things);
    if (!isArriving) keepInPlace(node);
    return [top, later, list, earlier, end];
  });
  let shown = "";

  async function show() {
    isArriving = true;
    await tab.show?.();
    isArriving = false;
    const found = node.querySelector(".found");
    if (found) found.scrollIntoView({ block: "center" });
    else if (node.offsetParent && shown !== location.hash) scrollTo(0, 0);
    shown = location.hash;
  }
  return { node, show };
}
