/** Calls the server, and unpacks what `wire.py` packed. */

const TYPES = {
  uint8: Uint8Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};
export const PATIENCE = 30_000;

/** The server understood and said no. Unlike a dropped connection, trying again will not help. */
export class Refusal extends Error {}

/** The server no longer knows this user: it was restarted, or the laptop slept for too long. */
export class Forgotten extends Error {}

/**
 * @param {{api: string, desk?: string, lesson?: string}} page
 * @param {string} verb
 * @param {object} message
 * @param {AbortSignal} [ahead] Marks a request that can wait its turn, and can call it off.
 * @returns {Promise<ArrayBuffer>}
 */
export async function call(page, verb, message, ahead) {
  const response = await fetch(`${page.api}/${verb}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(ahead && { "X-Ahead": "1" }) },
    body: JSON.stringify({ desk: page.desk, lesson: page.lesson, ...message }),
    signal: ahead ?? (verb === "play" ? AbortSignal.timeout(PATIENCE) : null),
  });
  if (response.ok) return response.arrayBuffer();
  const reason = await response.text();
  if (response.status === 410) throw new Forgotten(reason);
  // Statuses above 500 come from a proxy that cannot reach the server just now.
  throw response.status > 500 ? new Error(reason) : new Refusal(reason);
}

/**
 * @param {ArrayBuffer} buffer
 * @returns {any}
 */
export function unpack(buffer) {
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const [listing, sources, body] = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  const arrays = [];
  for (const [type, shape, base] of listing) {
    const end = offset + shape.reduce((a, b) => a * b, TYPES[type].BYTES_PER_ELEMENT);
    const array = new TYPES[type](buffer.slice(offset, end));
    if (base !== null) {
      const earlier = arrays[base];
      for (let i = 0; i < array.length; i++) array[i] += earlier[i];
    }
    arrays.push(Object.assign(array, { shape }));
    offset = end;
  }
  return restore(body, arrays, sources);
}

/**
 * @param {any} value
 * @param {import("./types.js").Numbers[]} arrays
 * @param {object[]} sources
 * @returns {any}
 */
function restore(value, arrays, sources) {
  if (value === null || typeof value !== "object") return value;
  if ("$" in value) return arrays[value.$];
  if ("@" in value) return sources[value["@"]];
  for (const key of Object.keys(value)) value[key] = restore(value[key], arrays, sources);
  return value;
}

/**
 * @param {{api: string, desk?: string, lesson?: string}} page
 * @param {string} verb
 * @param {object} [message]
 * @returns {Promise<any>} The unpacked reply.
 */
export async function request(page, verb, message = {}) {
  return unpack(await call(page, verb, message));
}
