/** Steps through a lesson: its note and buttons in the bar, and each slide's page beneath. */

import { currentPlayer, onPlayer } from "../../player/static/current.js";
import { button, fill, h } from "../../player/static/dom.js";
import { request } from "../../player/static/wire.js";
import { events, show, showing } from "./plan.js";

export class Slides {
  /** @param {(page: string) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.element = h("div.w-row.w-slides", { role: "group", "aria-label": "Lesson" });
    /** Whether a slide is waiting for its page. */
    this.due = false;
    events.addEventListener("change", () => this.draw());
    events.addEventListener("open", () => {
      this.due = true;
      this.open(currentPlayer());
    });
    onPlayer((player) => this.due && this.open(player));
    // These are the keys that a presenter's clicker sends.
    addEventListener("keydown", (event) => {
      const by = { PageUp: -1, PageDown: 1 }[event.key];
      if (by && this.move(by)) event.preventDefault();
    });
    this.draw();
  }

  /**
   * @param {number} by
   * @returns {boolean} Whether there was a slide there.
   */
  move(by) {
    const now = showing();
    if (!now?.plan.slides[now.at + by]) return false;
    show(now.plan, now.at + by);
    return true;
  }

  draw() {
    const now = showing();
    const slide = now?.plan.slides[now.at];
    const place = slide && `${now.at + 1} of ${now.plan.slides.length}`;
    if (!slide) return fill(this.element, null, () => []);
    fill(this.element, "shown", () => [
      button("Previous", () => this.move(-1)),
      button("Next", () => this.move(1), ".w-primary"),
      h("p.w-note", { "aria-live": "polite" }),
      button("End lesson", () => show(null)),
    ]);
    this.element.querySelector("p").replaceChildren(h("b", {}, `${place}. `), slide.note);
  }

  /** @param {?import("../../player/static/player.js").Player} player */
  async open(player) {
    const { plan, at } = showing();
    const { page, link, table } = plan.slides[at];
    if (player?.page.lesson !== page) return this.goTo(page);
    this.due = false;
    try {
      if (table !== null) await request(player.page, "use_table", { table: plan.tables[table] });
    } catch (error) {
      return player.alert([error.message]);
    }
    player.playhead.pause();
    player.element.dispatchEvent(new Event("slide"));
    player.conversation.open(link || "?v=1", true);
    if (table !== null) player.rerun();
  }
}
