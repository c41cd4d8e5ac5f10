// A part of the page that is drawn from the server's answers, and only while it is in sight.

import { debounced, refill, warning } from "./dom.js";

const PATIENCE_MS = 700;

/**
 * `draw` gives the node's children, now and after each change to the game. One that `movesForms`
 * puts them in new places, which would shut a phone's keyboard, so it waits for typing to end.
 * @param {Game} game
 * @param {HTMLElement} node
 * @param {() => unknown} draw
 * @returns {Tab}
 */
export function screen(game, node, draw, { movesForms = false } = {}) {
  let latest = 0;
  let drawing = Promise.resolve();

  async function redraw() {
    try {
      refill(node, await draw());
    } catch (error) {
      if (!error.detail) throw error;
      // A cut connection is told at the top of the page, and what is on show is still worth reading.
      if (error.status || !node.childElementCount) refill(node, warning(error.message));
    }
  }

  /** One at a time, since a slow drawing would take a form out of the one that overtook it. */
  function show() {
    const mine = ++latest;
    const next = () => (mine === latest ? redraw() : undefined);
    drawing = drawing.then(next, next);
    return drawing;
  }

  function follow() {
    if (!node.isConnected || node.closest("[hidden]")) return;
    if (movesForms && node.querySelector("form :is(input, select, textarea):focus")) later();
    else show();
  }
  const later = debounced(follow, PATIENCE_MS);
  game.addEventListener("change", follow);
  return { node, show };
}
