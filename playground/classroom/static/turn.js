/** Your turn, alone: the run waits while the student supplies its next step. */

import { button } from "../../player/static/dom.js";
import { request } from "../../player/static/wire.js";
import { Card } from "./card.js";

export class Turn {
  /** @param {import("../../player/static/player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.card = new Card(player);
    this.card.onAnswer = (typed) => this.attempt(() => this.check(typed));
    this.open = false;
    this.asks = 0;
    this.button = button("Your turn", () => (this.open ? this.close() : this.ask()));
    this.button.setAttribute("aria-pressed", false);
    player.element.addEventListener("scene", () => {
      if (this.open && player.scene.work !== this.work) this.ask(0);
    });
    player.element.addEventListener("slide", () => this.open && this.close());
  }

  /** @param {() => Promise<void>} work Its refusal is shown under the form. */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      this.card.say(error.message, false);
    }
  }

  /** @param {number} [step] */
  async ask(step = this.player.playhead.t) {
    const { player, card } = this;
    const number = ++this.asks;
    Object.assign(this, { open: true, work: player.scene?.work });
    this.button.setAttribute("aria-pressed", true);
    player.playhead.pause();
    const asked = await request(player.page, "question", { step }).catch((error) => error);
    if (number !== this.asks) return;
    this.asked = asked instanceof Error ? null : asked;
    card.show(this.asked, number);
    card.say(this.asked ? "" : asked.message);
    const showMe = () => {
      card.say("");
      this.attempt(() => this.solve());
    };
    this.offer(this.asked ? [["Check"], ["Show me", showMe]] : []);
    if (this.asked) player.transport.stopAt(asked.step);
    card.blanks.querySelector("input, select")?.focus({ preventScroll: true });
  }

  /** @param {[string, ?(() => void)][]} first */
  offer(first) {
    const another = async () => {
      await request(this.player.page, "another");
      this.player.conversation.refresh();
    };
    this.card.offer([
      ...first,
      ["Another one", () => this.attempt(another)],
      ["Close", () => this.close()],
    ]);
  }

  /** @param {string[]} typed */
  async check(typed) {
    const verdict = await request(this.player.page, "answer", { step: this.asked.step, typed });
    this.card.say(verdict.advice, verdict.right);
    if (verdict.right) await this.solve();
  }

  async solve() {
    const solved = await request(this.player.page, "solution", { step: this.asked.step });
    if (!this.open) return;
    this.card.show(this.asked, this.asks, solved);
    this.player.transport.stopAt(solved.step);
    this.next = Math.max(solved.step, this.asked.step + 1);
    this.offer([["Next step", () => this.ask(this.next)]]);
    this.card.buttons.firstElementChild.focus({ preventScroll: true });
  }

  close() {
    this.open = false;
    this.asks++;
    this.button.setAttribute("aria-pressed", false);
    this.card.hide();
  }
}
