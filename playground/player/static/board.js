/** The main picture: panels on a grid. */

import { h } from "./dom.js";
import { Panel } from "./panel.js";
import { TablePanel } from "./tables.js";

export class Board {
  /**
   * @param {(panel: Panel) => void} added Called for each new chart.
   * @param {import("./tables.js").Press} press
   */
  constructor(added, press) {
    this.added = added;
    this.press = press;
    this.element = h("div.w-board", { "data-testid": "board" });
    /** @type {Map<string, Panel | TablePanel>} */
    this.panels = new Map();
  }

  /** @returns {Panel[]} */
  get charts() {
    return [...this.panels.values()].filter((panel) => panel instanceof Panel);
  }

  /**
   * Panels that the new board shares with the old one stay, so nothing flashes.
   * @param {import("./types.js").BoardSpec} spec
   * @param {import("./colours.js").Colours} colours
   * @param {?import("./types.js").Shot} opening
   */
  async set(spec, colours, opening) {
    for (const [key, panel] of this.panels) {
      const isChart = panel instanceof Panel;
      if (spec.panels.some((p) => p.key === key && Boolean(p.figure) === isChart)) continue;
      panel.close();
      this.panels.delete(key);
    }
    const areas = spec.areas.length ? spec.areas : [spec.panels.map((p) => p.key).join(" ")];
    const tracks = (sizes) => sizes.map((size) => `minmax(0, ${size * 100}fr)`).join(" ");
    const { style } = this.element;
    style.setProperty("--areas", areas.map((row) => `"${row}"`).join(" "));
    style.setProperty("--columns", tracks(spec.columns) || "none");
    style.setProperty("--rows", tracks(spec.rows) || "none");
    for (const { key, figure } of spec.panels.filter((p) => !this.panels.has(p.key))) {
      const panel = figure ? new Panel(key) : new TablePanel(key, this.press);
      panel.element.style.setProperty("--area", key);
      this.element.append(panel.element);
      this.panels.set(key, panel);
      if (figure) this.added(panel);
    }
    await Promise.all(
      spec.panels.map((p) => this.panels.get(p.key).set(p, colours, opening?.frame.ranges[p.key])),
    );
  }

  /**
   * @param {import("./types.js").Shot} shot
   * @param {import("./types.js").Table[]} tables
   */
  show(shot, tables) {
    for (const panel of this.panels.values()) panel.show(shot, tables);
  }

  /**
   * @param {string} background
   * @returns {Promise<Blob>} The board as a PNG picture, at twice the size on screen.
   */
  async picture(background) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const canvas = h("canvas", { width: Math.round(2 * width), height: Math.round(2 * height) });
    const ctx = canvas.getContext("2d");
    ctx.fillStyle = background;
    ctx.fillRect(0, 0, canvas.width, canvas.height);
    for (const panel of this.panels.values()) {
      const box = panel.element.getBoundingClientRect();
      ctx.setTransform(2, 0, 0, 2, 2 * (box.left - left), 2 * (box.top - top));
      await panel.print(ctx);
    }
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  close() {
    for (const panel of this.panels.values()) panel.close();
  }
}
