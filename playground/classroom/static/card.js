/** A question in place of the working under a player's picture: its form, feedback and answer. */

import { fill, h } from "../../player/static/dom.js";

/** @typedef {{step: number, prompt: string, given: string[], blanks: {label: string, options: string[]}[]}} Asked */
/** @typedef {{step: number, answers: string[], working: string[]}} Solved */

export class Card {
  /** @param {import("../../player/static/player.js").Player} player */
  constructor(player) {
    this.notes = player.notes.element;
    this.asking = h("div.w-asked", { tabindex: 0 });
    this.blanks = h("div.w-row");
    this.buttons = h("div.w-row");
    this.feedback = h("p.w-feedback", { role: "status" });
    this.extra = h("div");
    /** @type {(typed: string[]) => void} */
    this.onAnswer = () => {};
    const onsubmit = (event) => {
      event.preventDefault();
      this.onAnswer([...this.blanks.querySelectorAll("input, select")].map((box) => box.value));
    };
    this.form = h("form", { onsubmit }, this.blanks, this.buttons, this.feedback, this.extra);
    this.element = h("div.w-card", { "data-testid": "question" }, this.asking, this.form);
  }

  /**
   * @param {?Asked} asked
   * @param {any} id Changes when the blanks should be emptied.
   * @param {?Solved} [solved]
   */
  show(asked, id, solved = null) {
    if (!this.element.isConnected) this.notes.append(this.element);
    this.notes.classList.add("w-asking");
    const lines = (texts) => h("div.w-formula", {}, ...texts.map((text) => h("div", {}, text)));
    fill(this.asking, [asked, solved], () => [
      asked && h("p", {}, asked.prompt),
      ...(solved?.answers.map((text, i) => h("p", {}, h("b", {}, i ? `or ${text}` : text))) ?? []),
      asked && lines(solved ? solved.working : asked.given),
    ]);
    fill(this.blanks, [asked, id], () => asked?.blanks.map(blankField) ?? []);
  }

  /**
   * @param {string} sentence
   * @param {?boolean} [right]
   */
  say(sentence, right = null) {
    this.feedback.textContent = sentence;
    this.feedback.dataset.right = right;
  }

  /** @param {[string, ?(() => void)][]} buttons A button with no action sends the form. */
  offer(buttons) {
    const make = ([label, onclick]) =>
      onclick ? h("button", { type: "button", onclick }, label) : h("button.w-primary", {}, label);
    fill(
      this.buttons,
      buttons.map(([label]) => label),
      () => buttons.map(make),
    );
  }

  hide() {
    this.element.remove();
    this.notes.classList.remove("w-asking");
  }
}

/**
 * @param {{label: string, options: string[]}} blank
 * @returns {HTMLElement}
 */
function blankField({ label, options }) {
  const about = { "aria-label": label };
  const box = options.length
    ? h("select", about, ...["", ...options].map((value) => h("option", { value }, value)))
    : h("input", { ...about, size: 8, maxlength: 100, autocomplete: "off" });
  return h("label", {}, label, box);
}
