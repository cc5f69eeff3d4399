/** Paints the layers of `layers.py` on a canvas. */

import { traceMarker } from "./markers.js";
import { paintCellNumbers, paintRaster } from "./raster.js";

/** @typedef {import("./types.js").Layer} Layer */

/**
 * How to get from a figure's units to a canvas.
 * @typedef {object} View
 * @property {(x: number) => number} x
 * @property {(y: number) => number} y
 * @property {number} unit Pixels in one unit, along the tighter axis.
 * @property {[number, number, number, number]} area The plot's left, top, width and height.
 * @property {import("./colours.js").Colours} colours
 * @property {number} t
 * @property {?{handle: string, index: number, at: [number, number]}} dragged
 */

const SMALLEST_TEXT = 5.5;

/**
 * @param {any} value One value for all marks, or one for each.
 * @param {number} i
 * @returns {any}
 */
export function each(value, i) {
  return typeof value === "object" ? value[i % value.length] : value;
}

/**
 * @param {Layer} layer
 * @param {View} view
 * @returns {number} Pixels in one unit of the layer's sizes, which a projector enlarges.
 */
export function scaleOf(layer, view) {
  return layer.scaled ? view.unit : view.colours.magnify;
}

/**
 * @param {Layer} layer
 * @param {number} count
 * @returns {Map<number, number[]>} The marks of each group.
 */
function groups(layer, count) {
  const members = new Map();
  for (let i = 0; i < count; i++) {
    const group = layer.group ? layer.group[i] : 0;
    if (!members.has(group)) members.set(group, []);
    members.get(group).push(i);
  }
  return members;
}

/**
 * @param {Layer} layer
 * @param {number} i
 * @param {View} view
 * @returns {[number, number]} Where a mark is on the canvas, following the pointer if dragged.
 */
export function place(layer, i, view) {
  const { dragged } = view;
  const held = dragged && layer.handle === dragged.handle && i === dragged.index;
  const [x, y] = held ? dragged.at : [layer.x[i], layer.y[i]];
  const [right, down] = layer.shift ?? [0, 0];
  const scale = scaleOf(layer, view);
  return [view.x(x) + right * scale, view.y(y) + down * scale];
}

/** @type {Record<string, (ctx: CanvasRenderingContext2D, layer: Layer, view: View) => void>} */
const PAINTERS = {
  Raster: paintRaster,
  CellNumbers: paintCellNumbers,

  Points(ctx, layer, view) {
    const scale = scaleOf(layer, view);
    for (const [group, members] of groups(layer, layer.x.length)) {
      const colour = view.colours.css(each(layer.colour, group));
      const shape = each(layer.shape, group);
      ctx.fillStyle = colour;
      ctx.strokeStyle = layer.hollow ? colour : view.colours.css(layer.outline);
      ctx.lineWidth = Math.max(layer.hollow ? 1.6 : 0, layer.outline_width) * view.colours.magnify;
      for (const i of members) {
        ctx.beginPath();
        traceMarker(ctx, shape, ...place(layer, i, view), (each(layer.size, i) * scale) / 2);
        if (!layer.hollow) ctx.fill();
        if (layer.hollow || layer.outline) ctx.stroke();
      }
    }
  },

  Lines(ctx, layer, view) {
    const [count, length] = layer.x.shape?.length === 2 ? layer.x.shape : [1, layer.x.length];
    const scale = scaleOf(layer, view);
    for (const [group, members] of groups(layer, count)) {
      const dash = Array.isArray(layer.dash[0]) ? each(layer.dash, group) : layer.dash;
      ctx.setLineDash(dash.map((pixels) => pixels * view.colours.magnify));
      ctx.lineCap = dash.length || length === 2 ? "butt" : "round";
      ctx.strokeStyle = view.colours.css(each(layer.colour, group));
      ctx.fillStyle = layer.fill ? view.colours.css(each(layer.fill, group)) : ctx.strokeStyle;
      for (const i of members) {
        const width = each(layer.width, i) * scale;
        const line = [];
        for (let j = i * length; j < (i + 1) * length; j++) {
          line.push([view.x(layer.x[j]), view.y(layer.y[j])]);
        }
        paintLine(ctx, layer, line, width, layer.inset * scale);
      }
    }
    ctx.setLineDash([]);
  },

  Texts(ctx, layer, view) {
    const size = layer.size * scaleOf(layer, view);
    if (size < SMALLEST_TEXT) return;
    ctx.font = `${layer.bold ? 700 : 450} ${size}px "Source Sans", sans-serif`;
    ctx.textAlign = layer.align;
    ctx.textBaseline = "middle";
    layer.text.forEach((text, i) => {
      const [x, y] = place(layer, i, view);
      const width = layer.background || layer.struck ? ctx.measureText(text).width : 0;
      const left = x - width * { left: 0, center: 0.5, right: 1 }[layer.align];
      if (layer.background && text) {
        ctx.fillStyle = view.colours.css(layer.background);
        ctx.beginPath();
        ctx.roundRect(left - size / 4, y - size * 0.62, width + size / 2, size * 1.2, size / 4);
        ctx.fill();
      }
      ctx.fillStyle = view.colours.css(each(layer.colour, layer.group ? layer.group[i] : 0));
      ctx.fillText(text, x, y + size * 0.04);
      if (layer.struck) ctx.fillRect(left - 1, y - size / 24, width + 2, size / 12);
    });
  },
};

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} distance
 * @returns {number[]} The point that far from `from` towards `to`, stopping short of halfway.
 */
function towards(from, to, distance) {
  const share = Math.min(0.49, distance / Math.hypot(to[0] - from[0], to[1] - from[1]));
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Layer} layer
 * @param {number[][]} line
 * @param {number} width
 * @param {number} inset
 */
function paintLine(ctx, layer, line, width, inset) {
  const last = line.length - 1;
  if (last < 1) return;
  if (inset) {
    [line[0], line[last]] = [
      towards(line[0], line[1], inset),
      towards(line[last], line[last - 1], inset),
    ];
  }
  if (layer.arrow) {
    const tip = line[last];
    line[last] = towards(tip, line[last - 1], 6 + 2.2 * width);
    const [x, y] = line[last];
    const [dx, dy] = [(tip[0] - x) / 2, (tip[1] - y) / 2];
    ctx.beginPath();
    ctx.moveTo(tip[0], tip[1]);
    ctx.lineTo(x - dy, y + dx);
    ctx.lineTo(x + dy, y - dx);
    ctx.fill();
  }
  ctx.beginPath();
  let joined = false;
  for (const [x, y] of line) {
    if (joined) ctx.lineTo(x, y);
    else ctx.moveTo(x, y);
    joined = Number.isFinite(x + y);
  }
  if (layer.fill) {
    ctx.closePath();
    ctx.fill();
  }
  ctx.lineWidth = width;
  if (width > 0) ctx.stroke();
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Layer[]} layers
 * @param {View} view
 */
export function paint(ctx, layers, view) {
  const [left, top, width, height] = view.area;
  ctx.save();
  ctx.beginPath();
  ctx.rect(Math.floor(left) - 1, Math.floor(top) - 1, Math.ceil(width) + 2, Math.ceil(height) + 2);
  ctx.clip();
  ctx.lineJoin = "round";
  const onTop = (layer) => Number(layer.type === "CellNumbers");
  for (const layer of [...layers].sort((a, b) => onTop(a) - onTop(b))) {
    PAINTERS[layer.type](ctx, layer, view);
  }
  ctx.restore();
}
