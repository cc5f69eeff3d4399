/** Marker outlines that match the Plotly symbols shown in legends. */

/**
 * @param {number} corners
 * @param {number[]} radii Used in turn, so that two make a star.
 * @param {number} [turn] In turns, from a corner pointing up.
 * @returns {number[][]}
 */
function polygon(corners, radii, turn = 0) {
  return Array.from({ length: corners }, (_, i) => {
    const [angle, radius] = [2 * Math.PI * (i / corners + turn), radii[i % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const ARM = [
  [-0.4, -1.2],
  [0.4, -1.2],
  [0.4, -0.4],
];
const CROSS = [
  ...ARM,
  ...ARM.map(([x, y]) => [-y, x]),
  ...ARM.map(([x, y]) => [-x, -y]),
  ...ARM.map(([x, y]) => [y, -x]),
];

/** @type {Record<string, number[][]>} */
const OUTLINES = {
  square: polygon(4, [1.25], 1 / 8),
  diamond: polygon(4, [1.25]),
  "triangle-up": polygon(3, [1.35]),
  "triangle-down": polygon(3, [1.35], 1 / 2),
  pentagon: polygon(5, [1.1]),
  hexagon: polygon(6, [1.1]),
  star: polygon(10, [1.4, 0.62]),
  cross: CROSS,
  x: CROSS.map(([x, y]) => [(x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2]),
};

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function traceMarker(ctx, shape, x, y, radius) {
  if (shape === "circle") {
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
    return;
  }
  for (const [dx, dy] of OUTLINES[shape]) ctx.lineTo(x + dx * radius, y + dy * radius);
  ctx.closePath();
}
