/** Paints a Raster layer: one picture or a stack of them, with its writes up to the step shown. */

/** @typedef {import("./types.js").Layer} Layer */

const SMALLEST_RULED_CELL = 7;
const SMALLEST_NUMBERED_CELL = 36;
const STRIPE_PITCH = 7;
const LARGE = 256 * 256;

/** @type {WeakMap<Layer, {values: Uint8Array, applied: number}>} */
const boards = new WeakMap();

/** @type {Map<string, {canvas: HTMLCanvasElement, image: ImageData}>} One for each recent size. */
const scratch = new Map();

/** @type {WeakMap<Uint8Array, {table: Uint32Array, canvas: ?HTMLCanvasElement}>} */
const painted = new WeakMap();

/**
 * The last write to each cell. Going forward costs only the new writes; going back starts again.
 * @param {Layer} layer
 * @param {number} t
 * @returns {Uint8Array}
 */
function valuesAt(layer, t) {
  if (!layer.writes) return layer.values;
  const { step, cell, value } = layer.writes;
  let board = boards.get(layer);
  if (!board || step[board.applied - 1] > t) {
    board = { values: layer.values.slice(), applied: 0 };
    boards.set(layer, board);
  }
  let i = board.applied;
  for (; i < step.length && step[i] <= t; i++) board.values[cell[i]] = value[i];
  board.applied = i;
  return board.values;
}

/**
 * @param {Uint8Array} values
 * @param {number} width
 * @param {Uint32Array} table
 * @returns {HTMLCanvasElement} A pixel for each value.
 */
function picture(values, width, table) {
  const height = values.length / width;
  const key = `${width}x${height}`;
  if (!scratch.has(key)) {
    if (scratch.size > 16) scratch.clear();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    scratch.set(key, { canvas, image: new ImageData(width, height) });
  }
  const { canvas, image } = scratch.get(key);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < values.length; i++) pixels[i] = table[values[i]];
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

/**
 * A large picture that is asked for a second time is kept, as it is probably in every frame.
 * @param {Layer} layer
 * @param {import("./paint.js").View} view
 * @returns {HTMLCanvasElement}
 */
function pictureOf(layer, view) {
  const table = view.colours.table(layer.palette, layer.ramp);
  const make = () => picture(valuesAt(layer, view.t), layer.values.shape.at(-1), table);
  if (layer.writes || layer.values.length < LARGE) return make();
  const kept = painted.get(layer.values);
  if (kept?.table !== table) {
    painted.set(layer.values, { table, canvas: null });
    return make();
  }
  if (!kept.canvas) {
    const source = make();
    const { width, height } = source;
    kept.canvas = Object.assign(document.createElement("canvas"), { width, height });
    kept.canvas.getContext("2d").drawImage(source, 0, 0);
  }
  return kept.canvas;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {import("./paint.js").View} view
 */
function clipToStripes(ctx, { area: [left, top, width, height], colours }) {
  const pitch = STRIPE_PITCH * colours.magnify;
  ctx.beginPath();
  for (let x = left; x < left + width + height; x += pitch) {
    ctx.moveTo(x, top);
    ctx.lineTo(x + pitch / 3, top);
    ctx.lineTo(x + pitch / 3 - height, top + height);
    ctx.lineTo(x - height, top + height);
  }
  ctx.clip();
}

/**
 * @param {Layer} layer A single picture.
 * @param {[number, number]} point
 * @returns {number} The value there before any writes.
 */
export function valueUnder(layer, [x, y]) {
  const [rows, columns] = layer.values.shape;
  const [x0, x1, y0, y1] = layer.box;
  const row = Math.floor(((y - y0) / (y1 - y0)) * rows);
  return layer.values[row * columns + Math.floor(((x - x0) / (x1 - x0)) * columns)];
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Layer} layer
 * @param {import("./paint.js").View} view
 */
export function paintRaster(ctx, layer, view) {
  if (!layer.values.length) return;
  const [rows, columns] = layer.values.shape.slice(-2);
  const source = pictureOf(layer, view);
  ctx.lineWidth = 1;
  for (let i = 0; i * rows < source.height; i++) {
    const [x0, x1, y0, y1] = layer.box.slice(4 * i, 4 * i + 4);
    let [width, height] = [view.x(x1) - view.x(x0), view.y(y1) - view.y(y0)];
    if (layer.square) {
      const side = Math.min(Math.abs(width), Math.abs(height));
      [width, height] = [side * Math.sign(width), side * Math.sign(height)];
    }
    const x = (view.x(x0) + view.x(x1) - width) / 2;
    const y = (view.y(y0) + view.y(y1) - height) / 2;
    ctx.save();
    // Without smoothing, a picture with more cells than pixels would lose whole rows.
    ctx.imageSmoothingEnabled = layer.smooth || Math.abs(width) < columns;
    if (layer.hatched) clipToStripes(ctx, view);
    ctx.translate(x, y);
    ctx.scale(Math.sign(width), Math.sign(height));
    ctx.drawImage(source, 0, i * rows, columns, rows, 0, 0, Math.abs(width), Math.abs(height));
    ctx.restore();
    if (layer.rules && Math.abs(width) / columns >= SMALLEST_RULED_CELL) {
      ctx.fillStyle = view.colours.css(layer.rules);
      for (let c = 0; c <= columns; c++)
        ctx.fillRect(x + (c * width) / columns - 0.5, y, 1, height);
      for (let r = 0; r <= rows; r++) ctx.fillRect(x, y + (r * height) / rows - 0.5, width, 1);
    }
    if (layer.border) {
      ctx.strokeStyle = view.colours.css(layer.border);
      ctx.strokeRect(x, y, width, height);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Layer} layer
 * @param {import("./paint.js").View} view
 */
export function paintCellNumbers(ctx, layer, view) {
  const { unit } = view;
  if (unit < SMALLEST_NUMBERED_CELL) return;
  const { step, cell, value } = layer.writes;
  const latest = new Map();
  for (let i = 0; i < step.length && step[i] <= view.t; i++) latest.set(cell[i], i);
  const [left, top, width, height] = view.area;
  const size = Math.min(15 * view.colours.magnify, unit / 4, 4 + unit / 6);
  const [reach, count] = [0.5 * unit - Math.max(2, (unit - 24) / 10), value.shape[1]];
  ctx.fillStyle = view.colours.css(layer.colour);
  ctx.textBaseline = "middle";
  for (let corner = 0; corner < count; corner++) {
    const [across, down] = [corner === 1 ? 1 : -1, corner === 2 ? 1 : -1];
    ctx.font = `${corner === 2 ? 700 : 450} ${size}px "Source Sans", sans-serif`;
    ctx.textAlign = across > 0 ? "right" : "left";
    for (const [index, i] of latest) {
      const x = view.x(index % layer.columns) + across * reach;
      const y = view.y(Math.floor(index / layer.columns)) + down * (reach - size / 2);
      if (x < left - unit || x > left + width + unit || y < top || y > top + height) continue;
      const number = value[i * count + corner];
      ctx.fillText(String(Number(number.toFixed(number < 100 ? 1 : 0))), x, y);
    }
  }
}
