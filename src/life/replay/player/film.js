// Reads the frames that the engines computed, in the form that film.h describes, and samples them.

/**
 * A square that is not empty. `state` is that of its fullest part, and a cell has no `parts`.
 * @typedef {{parts: (Square | null)[], state: number, density: number}} Square
 * @typedef {{x: bigint, y: bigint, level: number, square: Square | null}} Frame
 *
 * @typedef {Record<keyof import("./camera.js").Box, string> | null} Sides
 * @typedef {{rule: string, generation: string, every: string, milliseconds: number, shrink: number,
 *   hexagonal: boolean, board: Sides, opening: Sides, theme: "light" | "dark" | null,
 *   light: number[][], dark: number[][], comments: string, rle: string,
 *   loop: {start: number, dx: string, dy: string, is_proved: boolean} | null,
 *   frames: [string, string, number][]}} Header
 */

/** @param {string} base64 */
export async function readFilm(base64) {
  const deflated = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  const inflater = new /** @type {any} */ (window).DecompressionStream("deflate");
  const stream = /** @type {ReadableStream} */ (deflated.stream()).pipeThrough(inflater);
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));

  const cells = header.light.map((_, state) => ({ parts: [], state, density: 1 }));
  /** @type {Square[][]} */
  const completed = [];

  /** @param {number} level @returns {Square | null} */
  function readSquare(level) {
    let number = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7)
      number |= ((byte = bytes[at++]) & 127) << shift;
    if (number === 0) return null;
    if (level === 0) return cells[number];
    if (number > 1) return completed[level][number - 2];
    const below = level - 1;
    const parts = [readSquare(below), readSquare(below), readSquare(below), readSquare(below)];
    const square = { parts, state: 0, density: 0 };
    let most = -1;
    for (const part of parts) {
      if (!part) continue;
      square.density += part.density / 4;
      if (part.density > most) [most, square.state] = [part.density, part.state];
    }
    (completed[level] ??= []).push(square);
    return square;
  }

  /** @type {Frame[]} */
  const frames = header.frames.map(([x, y, level]) => {
    return { x: BigInt(x), y: BigInt(y), level: level + header.shrink, square: readSquare(level) };
  });
  return { header, frames };
}

/**
 * Visits the square in each block of the viewport that has one.
 * @param {Frame} frame
 * @param {import("./camera.js").Viewport} viewport
 * @param {(block: number, state: number, density: number) => void} visit
 */
export function sampleFrame(frame, viewport, visit) {
  const { columns, rows, shrink } = viewport;
  // From here on, places and levels count blocks.
  const top = frame.level - shrink;

  /** @param {Square | null} square @param {number} x @param {number} y @param {number} side */
  function descend(square, x, y, side) {
    if (!square || x >= columns || y >= rows || x + side <= 0 || y + side <= 0) return;
    if (side === 1)
      return visit(y * columns + x, square.state, square.density * 4 ** Math.min(top, 0));
    const half = side / 2;
    for (let q = 0; q < 4; ++q)
      descend(square.parts[q], x + (q & 1) * half, y + (q >> 1) * half, half);
  }

  /**
   * Near the top of a vast tree, places need big integers.
   * @param {Square | null} square @param {bigint} x @param {bigint} y @param {number} level
   */
  function descendFar(square, x, y, level) {
    const side = 1n << BigInt(level);
    if (!square || x >= columns || y >= rows || x + side <= 0 || y + side <= 0) return;
    if (level <= 30) return descend(square, Number(x), Number(y), Number(side));
    const half = side / 2n;
    square.parts.forEach((part, q) =>
      descendFar(part, q & 1 ? x + half : x, q & 2 ? y + half : y, level - 1),
    );
  }

  const bits = BigInt(shrink);
  descendFar(
    frame.square,
    (frame.x - viewport.x) >> bits,
    (frame.y - viewport.y) >> bits,
    Math.max(top, 0),
  );
}
