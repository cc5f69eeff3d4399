/** A small box that asks for one value, beside the place that was pressed. */

import { h } from "./dom.js";
import { placeBeside } from "./hover.js";

/**
 * @param {HTMLElement} parent
 * @param {{label: string, initial: string}} question
 * @param {{clientX: number, clientY: number}} place
 * @returns {Promise<?string>} Null if the user thought better of it.
 */
export function ask(parent, { label, initial }, place) {
  const input = h("input", { value: initial, autocomplete: "off" });
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = h("form", { method: "dialog" }, h("label", {}, label, input));
  form.append(h("button.w-primary", { value: "ok" }, "OK"), cancel);
  const dialog = parent.appendChild(h("dialog.w-prompt", { "aria-label": label }, form));
  dialog.showModal();
  placeBeside(dialog, place);
  input.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "ok" ? input.value : null);
    });
  });
}
