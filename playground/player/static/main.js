/** The component's entry. Streamlit calls it again after each rerun, so the player is kept. */

import { h } from "./dom.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plot.js";

/** @type {WeakMap<HTMLElement, Player>} */
const players = new WeakMap();

const styled = new Promise((resolve) => {
  const href = new URL("player.css", import.meta.url);
  document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
});

/**
 * @param {{data: import("./types.js").Page, parentElement: HTMLElement, setStateValue: Function}} component
 * @returns {Promise<() => void>} What Streamlit calls when the page goes.
 */
export async function mount({ data, parentElement, setStateValue }) {
  loadPlotly(data.assets);
  await styled;
  if (!parentElement.isConnected) return () => {};
  if (players.get(parentElement)?.closed ?? true) {
    players.set(parentElement, new Player(parentElement, data));
  }
  const player = players.get(parentElement);
  player.update(data, () => setStateValue("sync", Date.now()));
  return () => player.close();
}
