/** One chart: a Plotly figure, and two canvases locked to its axes. */

import { h } from "./dom.js";
import { each, paint, place, scaleOf } from "./paint.js";
import { Plot } from "./plot.js";

/** @typedef {import("./types.js").Layer} Layer */
/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./paint.js").View} View */

const RESTYLE_INTERVAL = 100;

export class Panel {
  /** @param {string} key */
  constructor(key) {
    this.key = key;
    /** Repainted for every frame. */
    this.lower = h("canvas");
    /** Repainted only for a new scene, a gesture or a hover. */
    this.upper = h("canvas");
    const figure = h("div.w-figure");
    this.element = h(
      "div.w-panel",
      { "data-panel": key, role: "img" },
      figure,
      this.lower,
      this.upper,
    );
    this.plot = new Plot(figure, () => this.repaint());
    /** @type {Layer[]} */
    this.layers = [];
    /** @type {Layer[]} */
    this.tip = [];
    /** @type {Layer[]} Strokes that the server has yet to answer. */
    this.wet = [];
    /** @type {View["dragged"]} */
    this.dragged = null;
    this.t = 0;
    this.shown = { figure: "", ranges: "", restyle: "" };
    this.observer = new ResizeObserver(() => this.plot.resize(...this.size));
    this.observer.observe(this.element);
  }

  /** @returns {Pair} */
  get size() {
    return [Math.max(this.element.clientWidth, 60), Math.max(this.element.clientHeight, 60)];
  }

  /**
   * Plotly is called only if the figure differs, so a stroke costs nothing here and keeps the zoom.
   * @param {import("./types.js").PanelSpec} spec
   * @param {import("./colours.js").Colours} colours
   * @param {[Pair, Pair] | undefined} ranges
   */
  async set(spec, colours, ranges) {
    const same = this.shown.figure === spec.figure && this.colours === colours;
    Object.assign(this, { spec, colours, stale: true, tip: [], layers: [] });
    this.element.setAttribute("aria-label", spec.description || spec.key);
    if (same) return;
    this.shown = { figure: spec.figure, ranges: String(ranges), restyle: "" };
    const figure = colours.parse(spec.figure);
    if (ranges) [figure.layout.xaxis.range, figure.layout.yaxis.range] = structuredClone(ranges);
    await this.plot.show(figure, ...this.size);
  }

  /** @param {import("./types.js").Shot} shot */
  show({ t, frame }) {
    const layers = frame.layers[this.key] ?? [];
    const moving = layers.length || this.layers.length || this.spec.under.some((l) => l.writes);
    Object.assign(this, { t, layers });
    const ranges = frame.ranges[this.key];
    if (ranges && String(ranges) !== this.shown.ranges) {
      this.shown.ranges = String(ranges);
      this.plot.setRanges(ranges);
    }
    if (frame.restyle[this.key]) this.restyle(frame.restyle[this.key]);
    if (this.stale) this.repaint();
    else if (moving) this.paintOn(this.lower, [...this.spec.under, ...layers]);
  }

  /** @param {object[]} traces */
  restyle(traces) {
    this.traces = traces;
    this.restyling ??= setTimeout(() => {
      this.restyling = undefined;
      const json = JSON.stringify(this.traces, (_, v) => (ArrayBuffer.isView(v) ? [...v] : v));
      if (json !== this.shown.restyle) this.plot.restyle(this.colours.parse(json));
      this.shown.restyle = json;
    }, RESTYLE_INTERVAL);
  }

  repaint() {
    this.stale = false;
    this.paintOn(this.lower, [...this.spec.under, ...this.layers]);
    this.paintUpper();
  }

  paintUpper() {
    this.paintOn(this.upper, [...this.spec.over, ...this.tip], this.wet);
  }

  /** @returns {?View} */
  get view() {
    const { axes } = this.plot;
    if (!axes) return null;
    const { colours, t, dragged } = this;
    const unit = Math.min(axes.x.scale, axes.y.scale);
    return { x: axes.x.toPixel, y: axes.y.toPixel, unit, area: axes.area, colours, t, dragged };
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Layer[]} layers
   * @param {Layer[]} [beneath]
   */
  paintOn(canvas, layers, beneath = []) {
    const { view } = this;
    canvas.hidden = !view || layers.length + beneath.length === 0;
    if (canvas.hidden) return;
    const { width, height } = this.plot.element.layout;
    const ratio = Math.min(devicePixelRatio, 2);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const ctx = canvas.getContext("2d");
    ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
    ctx.clearRect(0, 0, width, height);
    paint(ctx, [...beneath, ...layers], view);
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {?{at: Pair, point: Pair, pixel: Pair, inside: boolean}} In pixels and in units.
   */
  locate({ clientX, clientY }) {
    const { axes } = this.plot;
    if (!axes) return null;
    const box = this.element.getBoundingClientRect();
    const [left, top, width, height] = axes.area;
    const [x, y] = [clientX - box.left, clientY - box.top];
    const at = [
      Math.min(Math.max(x, left), left + width),
      Math.min(Math.max(y, top), top + height),
    ];
    const point = [axes.x.toValue(at[0]), axes.y.toValue(at[1])];
    const pixel = [
      Math.abs(axes.x.toValue(at[0] + 1) - point[0]),
      Math.abs(axes.y.toValue(at[1] + 1) - point[1]),
    ];
    return { at, point, pixel, inside: at[0] === x && at[1] === y };
  }

  /**
   * @param {Pair} at
   * @param {number} reach The least distance in pixels that counts as touching.
   * @returns {?{handle: string, index: number}} The draggable mark there.
   */
  handleAt([x, y], reach) {
    const { view } = this;
    let best = null;
    for (const layer of [...this.spec.under, ...this.layers, ...this.spec.over]) {
      for (let index = 0; layer.handle && index < layer.x.length; index++) {
        const [markX, markY] = place(layer, index, view);
        const distance = Math.hypot(markX - x, markY - y);
        const radius = (each(layer.size, index) * scaleOf(layer, view)) / 2;
        if (distance <= Math.max(radius, reach) && !(best?.distance < distance)) {
          best = { handle: layer.handle, index, distance };
        }
      }
    }
    return best;
  }

  /** @param {CanvasRenderingContext2D} ctx Scaled by two, with its origin at this panel. */
  async print(ctx) {
    ctx.drawImage(await this.plot.image(2), 0, 0, ...this.size);
    if (this.view) paint(ctx, [...this.spec.under, ...this.layers, ...this.spec.over], this.view);
  }

  close() {
    clearTimeout(this.restyling);
    this.observer.disconnect();
    this.plot.close();
    this.element.remove();
  }
}
