/** One gesture: the points to report, and the wet ink that shows until the server has answered. */

import { valueUnder } from "./raster.js";

/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {{at: Pair, point: Pair, pixel: Pair}} Spot */

const PAGE_ID = Math.random().toString(36).slice(2);
const STILL = 3;
const MOST_POINTS = 20_000;
let edits = 0;

/**
 * @param {string} tool
 * @param {Partial<Edit>} rest
 * @returns {Edit}
 */
export function newEdit(tool, rest) {
  const blank = { panel: "", points: [], index: 0, pixel: [1, 1], step: 0, text: null, done: true };
  return { ...blank, ...rest, id: `${PAGE_ID}-${++edits}`, tool };
}

export class Stroke {
  /**
   * @param {import("./panel.js").Panel} panel
   * @param {import("./types.js").Tool} tool
   * @param {Spot} spot
   * @param {?number} index Which mark is being dragged, if the tool is a handle.
   */
  constructor(panel, tool, spot, index) {
    Object.assign(this, { panel, tool, index, last: spot, colour: tool.colour });
    const raster = panel.spec.under.find((layer) => layer.type === "Raster");
    if (tool.rubs_out && raster && valueUnder(raster, spot.point) === tool.rubs_out[0]) {
      this.colour = tool.rubs_out[1];
    }
    const points = [tool.trace === "cells" ? spot.point.map(Math.round) : spot.point];
    const { pixel } = spot;
    const where = { panel: panel.key, points, pixel, index: index ?? 0, step: panel.t };
    this.edit = newEdit(tool.key, { ...where, done: false });
  }

  /**
   * @param {Spot} spot
   * @returns {boolean} Whether there is more to report.
   */
  extend(spot) {
    const { points } = this.edit;
    const { trace, size } = this.tool;
    const before = points.length;
    const moved = Math.hypot(spot.at[0] - this.last.at[0], spot.at[1] - this.last.at[1]);
    if (before > MOST_POINTS) return false;
    if (trace === "point" || trace === "line") {
      if (before === 1 && moved < STILL) return false;
      points[1] = spot.point;
      return true;
    }
    if (trace === "cells") {
      // One axis at a time, so that a quick diagonal stroke leaves no gap to slip through.
      const [[x0, y0], [x1, y1]] = [points.at(-1), spot.point.map(Math.round)];
      const [across, down] = [Math.abs(x1 - x0), Math.abs(y1 - y0)];
      for (let [i, j] = [0, 0]; i < across || j < down; ) {
        if ((i + 0.5) * down < (j + 0.5) * across) i++;
        else j++;
        points.push([x0 + i * Math.sign(x1 - x0), y0 + j * Math.sign(y1 - y0)]);
      }
      return points.length > before;
    }
    const count = Math.floor(moved / (trace === "dots" ? size : Math.max(STILL, size / 4)));
    const from = this.last.point;
    for (let i = 1; i <= count; i++) {
      points.push(from.map((start, axis) => start + ((spot.point[axis] - start) * i) / count));
    }
    if (count) this.last = spot;
    return count > 0;
  }

  /** @returns {import("./paint.js").View["dragged"]} */
  get dragged() {
    const { tool, index, points } = this.edit;
    return this.index === null || points.length < 2 ? null : { handle: tool, index, at: points[1] };
  }

  /** @returns {import("./types.js").Layer[]} */
  get ink() {
    const { colour } = this;
    const { trace, size } = this.tool;
    const width = size / this.panel.colours.magnify; // a brush is no wider on a projector
    const [x, y] = [0, 1].map((axis) => this.edit.points.map((point) => point[axis]));
    if (!colour || trace === "point") return [];
    const line = { type: "Lines", x, y, colour, width, dash: [], inset: 0 };
    if (trace === "cells") {
      const [near, far] = [-Math.floor((size - 1) / 2) - 0.5, Math.floor(size / 2) + 0.5];
      const xs = Object.assign(
        x.flatMap((v) => [v + near, v + far, v + far, v + near]),
        { shape: [x.length, 4] },
      );
      const ys = y.flatMap((v) => [v + near, v + near, v + far, v + far]);
      return [{ ...line, x: xs, y: ys, fill: colour, width: 0 }];
    }
    const dots = { type: "Points", x, y, colour, shape: "circle", outline: "", outline_width: 0 };
    if (trace === "dots") return [{ ...dots, size: 8 }];
    return x.length > 1 ? [line] : [{ ...dots, size: width }];
  }
}
