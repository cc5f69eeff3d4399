/** The component's entry. Streamlit calls it again after each rerun, so the player is kept. */

import { announce } from "./current.js";
import { loadStyle } from "./dom.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plot.js";

/** @type {WeakMap<HTMLElement, Player>} */
const players = new WeakMap();

const styled = loadStyle(new URL("player.css", import.meta.url));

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
  announce(player);
  return () => player.close();
}
