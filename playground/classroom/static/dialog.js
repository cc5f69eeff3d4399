/** A box in the middle of the screen. */

import { button, h } from "../../player/static/dom.js";

/**
 * @param {string} title
 * @param {(Node | false | null)[]} contents
 * @param {string} [accept] The label of the button that says yes. Without one, it only closes.
 * @returns {Promise<boolean>}
 */
export function dialog(title, contents, accept = "") {
  const buttons = h(
    "div.w-row",
    {},
    accept && h("button.w-primary", { value: "yes" }, accept),
    button(accept ? "Cancel" : "Close", () => box.close()),
  );
  const form = h("form", { method: "dialog" }, h("h2", {}, title), ...contents, buttons);
  const box = document.body.appendChild(h("dialog.w-ui.w-dialog", { "aria-label": title }, form));
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    });
  });
}

/**
 * @param {string} label
 * @param {Record<string, any>} [attributes]
 * @returns {HTMLLabelElement} Its `control` is the box.
 */
export function tick(label, attributes = {}) {
  return h("label.w-tick", {}, h("input", { type: "checkbox", ...attributes }), label);
}
