/** Where the run is, where it is going, and which frames to ask for next. It draws nothing. */

import { Shots } from "./shots.js";

/** @typedef {import("./types.js").Shot} Shot */
/** @typedef {import("./types.js").Want} Want */

export class Playhead {
  /**
   * @param {number} frameRate The most frames to show in a second.
   * @param {() => void} changed Called when there may be something new to draw or to ask for.
   */
  constructor(frameRate, changed) {
    this.frameRate = frameRate;
    this.changed = changed;
    this.playing = false;
    this.speed = 1;
    /** Counts jumps, so that frames asked for before one are not played after it. */
    this.jumps = 0;
    this.begin(false);
  }

  /** @param {boolean} live */
  begin(live) {
    this.live = live;
    this.shots = new Shots();
    /** @type {?Shot} */
    this.shot = null;
    this.recorded = 1;
    this.finished = false;
    this.furthest = 0;
    this.jump(null);
  }

  get t() {
    return this.shot?.t ?? 0;
  }

  /** The end of the scrubber. A live run is computed ahead of what anyone has seen. */
  get last() {
    return this.live ? this.furthest : this.recorded - 1;
  }

  get atEnd() {
    return this.finished && this.t >= this.recorded - 1;
  }

  get stride() {
    return Math.max(1, Math.floor(this.speed / this.frameRate));
  }

  get framesPerSecond() {
    return this.speed / this.stride;
  }

  /** @param {?Want} target A step to reach before anything else. */
  jump(target) {
    this.target = target;
    /** @type {Shot[]} */
    this.ahead = [];
    this.credit = 0;
    this.jumps++;
  }

  /**
   * @param {number} t
   * @param {number} [direction] Which way to go if step `t` was thinned away.
   */
  seek(t, direction = 0) {
    const first = Math.max(0, this.finished ? Math.min(t, this.recorded - 1) : t);
    const exact = this.shots.get(first);
    this.jump(exact ? null : { first, stride: direction, count: direction ? 4 : 1 });
    this.show(exact ?? (direction ? this.shot : this.shots.nearest(first)));
    this.changed();
  }

  /** @param {number} direction */
  step(direction) {
    this.playing = false;
    this.seek((this.target?.stride ? this.target.first : this.t) + direction, direction);
  }

  play() {
    if (this.playing) return;
    this.playing = true;
    if (this.atEnd && !this.target) this.seek(0);
    else this.credit = 0.5;
    this.changed();
  }

  pause() {
    this.playing = false;
    if (this.target && this.target.first >= this.recorded) this.jump(null);
    this.changed();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.jump(this.target);
    this.changed();
  }

  /** @param {?Shot} shot */
  show(shot) {
    this.shot = shot ?? this.shot;
    this.furthest = Math.max(this.furthest, this.t);
  }

  /** @param {number} seconds Since the last tick. */
  tick(seconds) {
    if (!this.playing || this.target) return;
    this.credit = Math.min(this.credit + seconds * this.framesPerSecond, 3);
    // Rounding up a little stops timer jitter from skipping one frame and doubling the next.
    const due = Math.min(Math.floor(this.credit + 0.25), this.ahead.length);
    this.credit = Math.min(this.credit - due, this.ahead.length ? 3 : 1);
    this.show(this.ahead.splice(0, due).at(-1));
    if (this.atEnd) this.playing = false;
  }

  /** @returns {?Want} */
  wanted() {
    if (this.target) return this.target;
    const inHand = Math.max(3, this.framesPerSecond);
    while (this.playing && this.ahead.length < inHand) {
      const tail = this.ahead.at(-1)?.t ?? this.t;
      const first = Math.min(tail + this.stride, this.finished ? this.recorded - 1 : Infinity);
      if (first <= tail) break;
      const seen = this.shots.get(first);
      if (!seen) return { first, stride: this.stride, count: Math.ceil(inHand / 2) };
      this.ahead.push(seen);
    }
    return this.finished || this.live ? null : { first: 0, stride: 0, count: 0 };
  }

  /**
   * @param {import("./types.js").Reply} reply
   * @param {number} bytes
   * @param {number} jumps The count of jumps when the frames were asked for.
   */
  receive({ shots, recorded, finished }, bytes, jumps) {
    Object.assign(this, { recorded, finished });
    // Parsed, a frame takes about three times the room that it did as bytes.
    for (const shot of shots) this.shots.add(shot, (3 * bytes) / shots.length);
    if (jumps !== this.jumps) return;
    if (this.target) {
      this.show(shots[0]);
      if (finished || recorded > this.target.first) this.target = null;
      return;
    }
    const tail = this.ahead.at(-1)?.t ?? this.t;
    this.ahead.push(...shots.filter((shot) => shot.t > tail));
  }
}
