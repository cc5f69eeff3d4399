/** Resolves the theme's colour names, such as `var(--w-ink/0.5)`, for the light or dark theme. */

const NAME = /^var\(--w-(\w+)(?:\/([\d.]+))?\)$/;

export class Colours {
  /**
   * @param {Record<string, [string, string]>} palette
   * @param {boolean} dark
   */
  constructor(palette, dark) {
    this.dark = dark;
    /** Text in pictures grows with the page's own. */
    this.magnify = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    /** @type {Record<string, string>} */
    this.hex = Object.fromEntries(Object.entries(palette).map(([k, v]) => [k, v[Number(dark)]]));
    /** @type {Map<string, Uint32Array>} */
    this.tables = new Map();
  }

  /** Make the colours available to style sheets. */
  apply() {
    for (const [name, hex] of Object.entries(this.hex)) {
      document.documentElement.style.setProperty(`--w-${name}`, hex);
    }
  }

  /**
   * @param {string} colour
   * @returns {number[]} Red, green and blue from 0 to 255, and opacity from 0 to 1.
   */
  channels(colour) {
    const [, name, opacity = "1"] = NAME.exec(colour);
    const hex = this.hex[name];
    return [...[1, 3, 5].map((i) => Number.parseInt(hex.slice(i, i + 2), 16)), Number(opacity)];
  }

  /**
   * @param {string} colour
   * @returns {string}
   */
  css(colour) {
    return NAME.test(colour) ? `rgba(${this.channels(colour)})` : colour;
  }

  /**
   * @param {string} json
   * @returns {any} The parsed value, with its colours resolved and its text sized.
   */
  parse(json) {
    return JSON.parse(json, (key, value) => {
      if (key.endsWith("font") && value?.size) value.size *= this.magnify;
      return typeof value === "string" ? this.css(value) : value;
    });
  }

  /**
   * @param {string[]} palette
   * @param {boolean} ramp
   * @returns {Uint32Array} The pixel for each value from 0 to 255.
   */
  table(palette, ramp) {
    const key = `${ramp}${palette}`;
    if (!this.tables.has(key)) {
      const stops = palette.map((colour) => this.channels(colour));
      const bytes = new Uint8ClampedArray(1024);
      for (let value = 0; value < 256; value++) {
        const place = Math.min(ramp ? (value / 255) * (stops.length - 1) : value, stops.length - 1);
        const [low, high] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
        const mixed = low.map((channel, i) => channel + (high[i] - channel) * (place % 1));
        bytes.set([mixed[0], mixed[1], mixed[2], mixed[3] * 255], value * 4);
      }
      this.tables.set(key, new Uint32Array(bytes.buffer));
    }
    return this.tables.get(key);
  }
}

/**
 * @param {Element} element
 * @returns {boolean} Whether Streamlit is using its dark theme here.
 */
export function isDark(element) {
  const [red, green, blue] = getComputedStyle(element)
    .color.match(/[\d.]+/g)
    .map(Number);
  return red + green + blue > 384;
}
