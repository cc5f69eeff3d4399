/** Play, pause, step, scrub and speed, with their keyboard shortcuts. */

import { fill, h, icon } from "./dom.js";

const ICONS = {
  Restart: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  "Step back": "M15.5 4.5l2 2L12 12l5.5 5.5-2 2L8 12z",
  Play: "M7 4.5v15L19.5 12z",
  Pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  "Step forward": "M8.5 4.5l-2 2L12 12l-5.5 5.5 2 2L16 12z",
};

export class Transport {
  /** @param {import("./playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    this.unit = "Step";
    this.chosenSpeed = null;
    const button = (name, key, onclick) =>
      h("button", { "aria-label": name, title: `${name} (${key})`, onclick }, icon(ICONS[name]));
    this.play = button("Play", "Space", () => playhead.play());
    this.pause = button("Pause", "Space", () => playhead.pause());
    this.play.classList.add("w-primary");
    this.scrubber = h("input", { type: "range", min: 0, max: 0, "aria-label": "Scrubber" });
    this.scrubber.oninput = () => this.stopAt(Number(this.scrubber.value));
    this.counter = h("span.w-counter");
    this.speed = h("select", { "aria-label": "Speed", title: "Speed (+ and −)" });
    this.speed.onchange = () => this.chooseSpeed(this.speed.selectedIndex);
    this.element = h(
      "div.w-transport",
      {},
      button("Restart", "Home", () => this.stopAt(0)),
      button("Step back", "←", () => playhead.step(-1)),
      this.play,
      this.pause,
      button("Step forward", "→", () => playhead.step(1)),
      ...[this.scrubber, this.counter, this.speed],
    );
    /** @type {Record<string, () => void>} */
    this.shortcuts = {
      " ": () => (playhead.playing ? playhead.pause() : playhead.play()),
      ArrowLeft: () => playhead.step(-1),
      ArrowRight: () => playhead.step(1),
      Home: () => this.stopAt(0),
      End: () => this.stopAt(playhead.last),
      "+": () => this.chooseSpeed(this.speed.selectedIndex + 1),
      "=": () => this.chooseSpeed(this.speed.selectedIndex + 1),
      "-": () => this.chooseSpeed(this.speed.selectedIndex - 1),
    };
  }

  /** @param {number} t */
  stopAt(t) {
    this.playhead.playing = false;
    this.playhead.seek(t);
  }

  /** @param {number} index */
  chooseSpeed(index) {
    if (!this.speeds?.[index]) return;
    this.speed.selectedIndex = index;
    this.chosenSpeed = this.speeds[index];
    this.playhead.setSpeed(this.chosenSpeed);
  }

  /** @param {import("./types.js").Scene} scene */
  set({ unit, speeds, speed }) {
    Object.assign(this, { unit, speeds });
    const label = (n) => `${n.toLocaleString("en")} ${unit.toLowerCase()}${n === 1 ? "" : "s"}/s`;
    fill(this.speed, [unit, speeds], () =>
      speeds.map((value) => h("option", { value }, label(value))),
    );
    this.playhead.speed = speeds.includes(this.chosenSpeed) ? this.chosenSpeed : speed;
    this.speed.value = this.playhead.speed;
  }

  show() {
    const { t, last, playing, target, finished, live } = this.playhead;
    const end = finished && !live ? ` of ${last.toLocaleString("en")}` : "";
    const text = `${this.unit} ${t.toLocaleString("en")}${end}`;
    this.scrubber.max = last;
    this.scrubber.value = target?.first ?? t;
    this.scrubber.setAttribute("aria-valuetext", text);
    fill(this.counter, text, () => [text]);
    this.play.setAttribute("aria-pressed", playing);
    this.element.classList.toggle("w-playing", playing);
  }
}
