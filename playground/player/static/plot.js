/** Everything that touches Plotly, its internals included, is in this file. */

/** @typedef {import("./types.js").Pair} Pair */

const CONFIG = { displayModeBar: false, showSendToCloud: false, scrollZoom: true, showTips: false };

/** @type {Promise<void> | undefined} */
let loading;

/**
 * @param {string} assets
 * @returns {Promise<void>}
 */
export function loadPlotly(assets) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `${assets}/plotly.js` });
    script.onload = () => resolve();
    script.onerror = () => {
      loading = undefined;
      reject(new Error("Plotly did not load."));
    };
    document.head.append(script);
  });
  return loading;
}

/**
 * @param {any} axis
 * @param {boolean} upward
 * @returns {{toPixel: (value: number) => number, toValue: (pixel: number) => number, scale: number}}
 */
function ruler(axis, upward) {
  const [low, high] = axis.range;
  const origin = axis._offset + (upward ? axis._length : 0);
  const scale = ((upward ? -1 : 1) * axis._length) / (high - low);
  const log = axis.type === "log";
  return {
    toPixel: (value) => origin + ((log ? Math.log10(value) : value) - low) * scale,
    toValue(pixel) {
      const value = low + (pixel - origin) / scale;
      return log ? 10 ** value : value;
    },
    scale: Math.abs(scale),
  };
}

/**
 * A legend goes under its figure, unless the figure keeps its shape and leaves room at the side.
 * @param {any} layout
 * @param {number} width
 * @param {number} height
 * @returns {object}
 */
function legendFor({ legend, xaxis, yaxis }, width, height) {
  const extent = (axis) => Math.abs(axis.range[1] - axis.range[0]);
  const roomy = yaxis?.scaleanchor && width - (height * extent(xaxis)) / extent(yaxis) > 134;
  const beside = {
    orientation: "v",
    x: 1 - 24 / width,
    xanchor: "right",
    y: 0.5,
    yanchor: "middle",
  };
  return roomy ? { ...legend, ...beside } : structuredClone(legend);
}

export class Plot {
  /**
   * @param {any} element
   * @param {() => void} moved Called whenever the axes may have moved.
   */
  constructor(element, moved) {
    this.element = element;
    this.moved = moved;
    this.listening = false;
  }

  /**
   * @param {{data: any[], layout: any}} figure
   * @param {number} width
   * @param {number} height
   */
  async show({ data, layout }, width, height) {
    // Plotly keeps the margin that it made for an axis even after the axis is hidden.
    const hidden = (some) => `${some?.xaxis?.visible} ${some?.yaxis?.visible}`;
    if (hidden(layout) !== hidden(this.given)) this.close();
    this.given = structuredClone(layout);
    const legend = legendFor(layout, width, height);
    await Plotly.react(this.element, data, { ...layout, legend, width, height }, CONFIG);
    if (this.listening) return;
    this.listening = true;
    for (const event of ["plotly_afterplot", "plotly_relayouting"])
      this.element.on(event, this.moved);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const { layout } = this.element;
    if (!layout || (layout.width === width && layout.height === height)) return;
    Plotly.relayout(this.element, { width, height, legend: legendFor(this.given, width, height) });
  }

  /** @param {[Pair, Pair]} ranges */
  setRanges([x, y]) {
    Plotly.relayout(this.element, { "xaxis.range": [...x], "yaxis.range": [...y] });
  }

  /** @param {object[]} traces New attributes for the first traces. */
  restyle(traces) {
    const data = this.element.data.map((trace, i) => ({ ...trace, ...traces[i] }));
    Plotly.react(this.element, data, this.element.layout, CONFIG);
  }

  /** @returns {boolean} */
  get zoomable() {
    return this.element._fullLayout?.xaxis?.fixedrange === false;
  }

  /** Null for a figure with no flat axes, such as a 3-D one. */
  get axes() {
    const { xaxis, yaxis } = this.element._fullLayout ?? {};
    if (!xaxis?._length) return null;
    const area = [xaxis._offset, yaxis._offset, xaxis._length, yaxis._length];
    return { x: ruler(xaxis, false), y: ruler(yaxis, true), area };
  }

  /**
   * @param {number} scale
   * @returns {Promise<HTMLImageElement>}
   */
  async image(scale) {
    const { width, height } = this.element.layout;
    const image = new Image();
    image.src = await Plotly.toImage(this.element, { format: "png", width, height, scale });
    await image.decode();
    return image;
  }

  close() {
    if (this.listening) Plotly.purge(this.element);
    this.listening = false;
  }
}
