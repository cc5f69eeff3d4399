/** The frames already seen, within a byte budget, so that rewinding needs no round trip. */

/** @typedef {import("./types.js").Shot} Shot */

const BUDGET = 40_000_000;

export class Shots {
  constructor() {
    /** @type {Map<number, {shot: Shot, bytes: number}>} In order of arrival. */
    this.held = new Map();
    this.bytes = 0;
  }

  /**
   * @param {Shot} shot
   * @param {number} bytes
   */
  add(shot, bytes) {
    if (this.held.has(shot.t)) return;
    this.held.set(shot.t, { shot, bytes });
    this.bytes += bytes;
    if (this.bytes > BUDGET) this.thin();
  }

  /** Of all but the newest, drop the half that sit closest together, so that no stretch is bare. */
  thin() {
    const older = [...this.held.keys()].slice(0, -Math.ceil(this.held.size / 4));
    older.sort((a, b) => a - b);
    const crowded = older
      .map((t, i) => ({ t, room: older[i + 1] - older[i - 1] }))
      .filter(({ room }, i) => i % 2 && room)
      .sort((a, b) => a.room - b.room);
    for (const { t } of crowded.slice(0, Math.ceil(crowded.length / 2))) {
      this.bytes -= this.held.get(t).bytes;
      this.held.delete(t);
    }
  }

  /**
   * @param {number} t
   * @returns {Shot | undefined}
   */
  get(t) {
    return this.held.get(t)?.shot;
  }

  /**
   * @param {number} t
   * @returns {Shot | undefined}
   */
  nearest(t) {
    let best = Number.POSITIVE_INFINITY;
    for (const held of this.held.keys()) if (Math.abs(held - t) < Math.abs(best - t)) best = held;
    return this.get(best);
  }
}
