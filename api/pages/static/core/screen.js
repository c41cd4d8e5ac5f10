// A part of the page that is drawn from the server's answers, and only while it is in sight.

import { refill, warning } from "./dom.js";

/**
 * `draw` gives the node's children, now and after each change to the game. An answer that a later
 * one has overtaken is dropped.
 * @param {Game} game
 * @param {HTMLElement} node
 * @param {() => unknown} draw
 * @returns {Tab}
 */
export function screen(game, node, draw) {
  let latest = 0;
  async function show() {
    const mine = ++latest;
    try {
      const children = await draw();
      if (mine === latest) refill(node, children);
    } catch (error) {
      if (!error.detail) throw error;
      // A cut connection is told at the top of the page, and what is on show is still worth reading.
      const keeps = !error.status && node.childElementCount > 0;
      if (mine === latest && !keeps) refill(node, warning(error.message));
    }
  }
  game.addEventListener("change", () => node.isConnected && !node.closest("[hidden]") && show());
  return { node, show };
}
