/** Shows the values under the pointer. Python says what they are. */

import { fill, h } from "./dom.js";
import { call, unpack } from "./wire.js";

/** @typedef {import("./panel.js").Panel} Panel */

const INTERVAL = 60;

/**
 * Put a fixed element beside a place, on whichever side has room.
 * @param {HTMLElement} element
 * @param {{clientX: number, clientY: number}} place
 */
export function placeBeside(element, { clientX, clientY }) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const left = clientX + 16 + width < innerWidth ? clientX + 16 : clientX - 16 - width;
  const top = Math.min(clientY + 14, innerHeight - height - 4);
  Object.assign(element.style, { left: `${Math.max(4, left)}px`, top: `${top}px` });
}

export class Hover {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.element = h("div.w-tip", { role: "status", hidden: "" });
    /** @type {?{panel: Panel, clientX: number, clientY: number}} */
    this.over = null;
    this.busy = false;
    this.again = false;
  }

  /**
   * @param {Panel} panel
   * @param {{clientX: number, clientY: number}} place
   */
  move(panel, { clientX, clientY }) {
    this.over = { panel, clientX, clientY };
    this.refresh();
  }

  leave() {
    this.over = null;
    this.show(null);
  }

  async refresh() {
    this.again = this.busy;
    if (this.busy || !this.over) return;
    const { panel } = this.over;
    const spot = panel.element.isConnected && panel.locate(this.over);
    if (!spot?.inside) return this.leave();
    this.busy = true;
    const message = { panel: panel.key, point: spot.point, pixel: spot.pixel, step: panel.t };
    // A tip that fails to arrive is not worth a message: the next movement asks again.
    const tip = await call(this.player.page, "hover", message).then(unpack, () => null);
    if (this.over) this.show(tip);
    setTimeout(() => {
      this.busy = false;
      if (this.again) this.refresh();
    }, INTERVAL);
  }

  /** @param {?import("./types.js").Tip} tip */
  show(tip) {
    this.element.hidden = !tip?.lines.length;
    if (tip) {
      fill(this.element, tip.lines, () => tip.lines.map((line) => h("div", {}, line)));
      placeBeside(this.element, this.over);
    }
    for (const panel of this.player.board.charts) {
      const [layers, had] = [tip?.layers[panel.key] ?? [], panel.tip.length];
      panel.tip = layers;
      if (layers.length || had) panel.paintUpper();
    }
  }
}
