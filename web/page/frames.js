// Reads the frames of a run, as the server sends them.

/**
 * @typedef {import("./camera.js").Viewport} Viewport
 * @typedef {object} Frame
 * @property {{generation: string, population: string}} figures
 * @property {Viewport} viewport
 * @property {Viewport} part As much of the viewport as has cells.
 * @property {() => Uint8Array} blocks Those of the part.
 */

/** For each four bits, the four bytes that they stand for. */
const SPREAD = new Uint32Array(
  Uint8Array.from({ length: 64 }, (_, at) => (at >> (2 + (at & 3))) & 1).buffer,
);

/** @param {Uint8Array} bits @param {number} count */
function unpack(bits, count) {
  const words = new Uint32Array(2 * bits.length);
  for (let at = 0; at < bits.length; ++at) {
    words[2 * at] = SPREAD[bits[at] & 15];
    words[2 * at + 1] = SPREAD[bits[at] >> 4];
  }
  return new Uint8Array(words.buffer, 0, count);
}

/** @param {ArrayBuffer} answer @param {Viewport} viewport */
export function readFrames(answer, viewport) {
  /** @type {Frame[]} */
  const frames = [];
  for (let rest = new Uint8Array(answer); rest.length > 0; ) {
    const start = rest.indexOf(10) + 1;
    const line = new TextDecoder().decode(rest.subarray(0, start));
    const { x, y, columns, rows, in_bits, ...figures } = JSON.parse(line);
    const bytes = rest.subarray(start, start + Math.ceil((columns * rows) / (in_bits ? 8 : 1)));
    frames.push({
      figures,
      viewport,
      part: { ...viewport, x: BigInt(x), y: BigInt(y), columns, rows },
      blocks: () => (in_bits ? unpack(bytes, columns * rows) : bytes),
    });
    rest = rest.subarray(start + bytes.length);
  }
  return frames;
}
