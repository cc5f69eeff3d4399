/** Tells other parts of the page which player is on it. */

/** @typedef {import("./player.js").Player} Player */

/** @type {?Player} */
let latest = null;
/** @type {((player: Player) => void)[]} */
const listeners = [];

/** @returns {?Player} */
export function currentPlayer() {
  return latest?.closed ? null : latest;
}

/** @param {(player: Player) => void} listener Called once for each player, this one included. */
export function onPlayer(listener) {
  listeners.push(listener);
  if (currentPlayer()) listener(latest);
}

/** @param {Player} player */
export function announce(player) {
  if (player === latest) return;
  latest = player;
  for (const listener of listeners) listener(player);
}
