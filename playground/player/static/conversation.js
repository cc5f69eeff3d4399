/** Talks to the server, one request at a time, and repeats each until it has been answered. */

import { call, Forgotten, PATIENCE, Refusal, unpack } from "./wire.js";

/** @typedef {import("./types.js").Edit} Edit */

/** @type {Map<string, Edit[]>} Each lesson's unanswered gestures. They outlive its player. */
const outboxes = new Map();

const NOTHING = { first: 0, stride: 0, count: 0 };

export class Conversation {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    const key = `${player.page.api} ${player.page.lesson}`;
    if (!outboxes.has(key)) outboxes.set(key, []);
    /** @type {Edit[]} */
    this.outbox = outboxes.get(key);
    this.hasNews = true;
    this.busy = false;
    this.refused = false;
    /** @type {?{link: string, insist: boolean}} */
    this.opening = null;
  }

  /** Ask again even if no frames are wanted, as something has changed. */
  refresh() {
    this.hasNews = true;
    this.refused = false;
    this.ahead?.abort();
    this.pump();
  }

  /** A setting can take effect from the step on screen, so the server is told where we stopped. */
  rest() {
    const { playhead } = this.player;
    clearTimeout(this.resting);
    if (playhead.live && playhead.t !== this.told)
      this.resting = setTimeout(() => this.refresh(), 100);
  }

  /** @param {Edit} edit New, or grown since it was last posted. */
  post(edit) {
    if (!this.outbox.includes(edit)) this.outbox.push(edit);
    this.refresh();
  }

  /**
   * @param {string} link
   * @param {boolean} insist Whether to open it over work that the server already has.
   */
  open(link, insist) {
    this.opening = { link, insist };
    this.refresh();
  }

  async pump() {
    if (this.busy) return;
    this.busy = true;
    const { player } = this;
    for (let failures = 0; !player.closed && !this.refused; ) {
      const want = player.playhead.wanted();
      if (!want && !this.hasNews) break;
      try {
        await this.exchange(want ?? NOTHING);
        failures = 0;
      } catch (error) {
        if (error.name === "AbortError") continue;
        if (error instanceof Refusal) {
          this.refused = true;
          player.refuse(error.message);
          continue;
        }
        if (error instanceof Forgotten) player.rerun();
        this.hasNews = true;
        if (++failures > 1) player.wait("Reconnecting. Your work is kept.");
        await new Promise((resume) => setTimeout(resume, Math.min(100 * 2 ** failures, 1500)));
      }
    }
    this.busy = false;
  }

  /** @param {import("./types.js").Want} want */
  async exchange(want) {
    const { player, opening } = this;
    const { playhead, page } = player;
    const { jumps } = playhead;
    const complete = this.outbox.filter((edit) => edit.done);
    const settle = () => {
      for (const edit of complete) this.outbox.splice(this.outbox.indexOf(edit), 1);
      if (this.opening === opening) this.opening = null;
    };
    // Frames to keep in hand wait their turn on a busy server, and give way to any news.
    const ahead = this.hasNews || playhead.target ? undefined : new AbortController();
    Object.assign(this, { ahead, hasNews: false, told: playhead.t });
    const slow = ahead
      ? setTimeout(() => ahead.abort(), PATIENCE)
      : setTimeout(() => player.wait("Working. The first run of a page takes longest."), 900);
    const message = {
      scene: player.scene?.id ?? "",
      work: player.scene?.work ?? "",
      step: playhead.t,
      hasResults: Boolean(player.results),
      want,
      edits: this.outbox,
      link: opening?.link ?? "",
      insist: opening?.insist ?? false,
    };
    const buffer = await call(page, "play", message, ahead?.signal)
      .catch((error) => {
        if (error instanceof Refusal) settle();
        throw error;
      })
      .finally(() => clearTimeout(slow));
    settle();
    try {
      if (!player.closed) await player.receive(unpack(buffer), buffer.byteLength, jumps, complete);
    } catch (error) {
      reportError(error);
      throw new Refusal("The picture could not be drawn. Reload the page: your work is kept.");
    }
  }
}
