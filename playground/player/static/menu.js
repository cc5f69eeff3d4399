/** A button that drops a list of buttons. */

import { h } from "./dom.js";

export class Menu {
  /**
   * @param {string} label
   * @param {AbortSignal} signal Ends its listening.
   */
  constructor(label, signal) {
    this.items = h("div.w-menu", { hidden: "", onclick: () => this.open(false) });
    const onclick = () => this.open(this.items.hidden);
    this.button = h("button", { "aria-expanded": false, onclick }, label);
    const onkeydown = (event) => event.key === "Escape" && this.open(false);
    this.element = h("div.w-anchor", { onkeydown }, this.button, this.items);
    const closeFromOutside = ({ target }) => this.element.contains(target) || this.open(false);
    addEventListener("pointerdown", closeFromOutside, { signal });
  }

  /** @param {boolean} open */
  open(open) {
    this.items.hidden = !open;
    this.button.setAttribute("aria-expanded", open);
  }
}
