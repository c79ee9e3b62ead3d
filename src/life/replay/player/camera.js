/**
 * @typedef {{x: bigint, y: bigint}} Cell
 * @typedef {{x: number, y: number}} Pixel
 * @typedef {{left: bigint, top: bigint, right: bigint, bottom: bigint}} Box
 * @typedef {Cell & {columns: number, rows: number, shrink: number}} Viewport
 */

const CLOSEST = 6;
const FARTHEST = -4096;
/** Places are exact at any scale: big integers, in 2^-FRACTION of a cell. */
export const FRACTION = 12n;
/** Of hexagons, as a share of their width. */
const ROW_HEIGHT = Math.sqrt(3) / 2;

/**
 * Reads a box as the library writes one.
 * @param {Record<keyof Box, string> | null} sides
 * @returns {Box | null}
 */
export const boxFrom = (sides) =>
  sides && {
    left: BigInt(sides.left),
    top: BigInt(sides.top),
    right: BigInt(sides.right),
    bottom: BigInt(sides.bottom),
  };

/**
 * Which cells are on the screen. Pixels are counted from its top left.
 *
 * Cells are squares on an upright sheet. For hexagons that sheet is slanted about the middle of the
 * screen, until each row lies half a cell left of the one above.
 */
export class Camera {
  /** A cell is 2^zoom pixels a side. */
  zoom = 3;
  centre = { x: 0n, y: 0n };
  width = 1;
  height = 1;
  isHexagonal = false;

  get #shift() {
    return FRACTION - BigInt(this.zoom);
  }

  /** The sheet's top left, in pixels from the cell (0, 0). */
  get #corner() {
    return {
      x: (this.centre.x >> this.#shift) - BigInt(this.width >> 1),
      y: (this.centre.y >> this.#shift) - BigInt(this.height >> 1),
    };
  }

  /**
   * From the sheet to the screen, as a canvas takes it.
   * @returns {[number, number, number, number, number, number]}
   */
  get slant() {
    const middle = this.height >> 1;
    if (!this.isHexagonal) return [1, 0, 0, 1, 0, 0];
    return [1, 0, -0.5, ROW_HEIGHT, middle / 2, middle * (1 - ROW_HEIGHT)];
  }

  /** @param {Pixel} onSheet */
  toScreen({ x, y }) {
    const [, , lean, squash, left, top] = this.slant;
    return { x: x + lean * y + left, y: squash * y + top };
  }

  /** @param {Pixel} onScreen */
  #toSheet({ x, y }) {
    const [, , lean, squash, left, top] = this.slant;
    const down = (y - top) / squash;
    return { x: x - left - lean * down, y: down };
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const [from, to] = [this.#toSheet({ x: 0, y: 0 }), this.#toSheet({ x: dx, y: dy })];
    this.centre.x += BigInt(Math.round((to.x - from.x) * 64)) << (this.#shift - 6n);
    this.centre.y += BigInt(Math.round((to.y - from.y) * 64)) << (this.#shift - 6n);
  }

  /** @param {number} zoom */
  zoomTo(zoom) {
    this.zoom = Math.min(Math.max(zoom, FARTHEST), CLOSEST);
  }

  /**
   * Keeps the cell at pixel (x, y) where it is.
   * @param {number} steps
   */
  zoomBy(steps, x = this.width / 2, y = this.height / 2) {
    this.pan(x - this.width / 2, y - this.height / 2);
    this.zoomTo(this.zoom + steps);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /** @param {Box | null} box */
  fit(box, closest = 4) {
    const { left, top, right, bottom } = box ?? { left: 0n, top: 0n, right: 0n, bottom: 0n };
    const half = FRACTION - 1n;
    this.centre = { x: (left + right + 1n) << half, y: (top + bottom + 1n) << half };
    const down = bottom - top + 1n;
    const across = right - left + 1n + (this.isHexagonal ? down / 2n : 0n);
    const overflows = () =>
      across << BigInt(this.zoom) > this.width - 16 || down << BigInt(this.zoom) > this.height - 16;
    this.zoom = closest;
    while (this.zoom > FARTHEST && overflows()) --this.zoom;
  }

  /** @param {Pixel} onSheet */
  #squareAt({ x, y }) {
    const corner = this.#corner;
    return {
      x: (corner.x + BigInt(Math.floor(x))) >> BigInt(this.zoom),
      y: (corner.y + BigInt(Math.floor(y))) >> BigInt(this.zoom),
    };
  }

  /** @param {Pixel} pixel */
  cellAt(pixel) {
    const square = this.#squareAt(this.#toSheet(pixel));
    if (!this.isHexagonal || this.zoom < 1) return square;
    // A hexagon is the part of the screen that is nearest to its centre.
    const distance = (/** @type {Cell} */ cell) => {
      const { x, y } = this.middleOf(cell);
      return Math.hypot(x - pixel.x, y - pixel.y);
    };
    const steps = [-1n, 0n, 1n];
    return steps
      .flatMap((dy) => steps.map((dx) => ({ x: square.x + dx, y: square.y + dy })))
      .reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /**
   * Where a cell's top left is on the sheet, held to a range that a canvas can draw.
   * @param {Cell} cell
   */
  pixelOf({ x, y }) {
    const corner = this.#corner;
    const near = (/** @type {bigint} */ pixel) => Math.min(Math.max(Number(pixel), -1e6), 1e6);
    return {
      x: near((x << BigInt(this.zoom)) - corner.x),
      y: near((y << BigInt(this.zoom)) - corner.y),
    };
  }

  /**
   * Where a cell's middle is on the screen.
   * @param {Cell} cell
   */
  middleOf(cell) {
    const { x, y } = this.pixelOf(cell);
    const half = 2 ** this.zoom / 2;
    return this.toScreen({ x: x + half, y: y + half });
  }

  /**
   * The blocks that cover the screen. A very large screen gets blocks of several pixels.
   * @returns {Viewport}
   */
  viewport(leastShrink = 0) {
    const rim = this.isHexagonal ? 2 ** Math.max(this.zoom, 0) : 0;
    const first = this.#toSheet({ x: -rim, y: -rim });
    const last = this.#toSheet({ x: this.width + rim, y: this.height + rim });
    const [across, down] = [last.x - first.x, last.y - first.y];
    const coarseness = Math.max(Math.ceil(Math.log2(Math.max(across, down) / 4000)), 0);
    const shrink = Math.max(coarseness - this.zoom, leastShrink);
    const side = 2 ** (this.zoom + shrink);
    const { x, y } = this.#squareAt(first);
    const bits = BigInt(shrink);
    return {
      x: (x >> bits) << bits,
      y: (y >> bits) << bits,
      columns: Math.ceil(across / side) + 1,
      rows: Math.ceil(down / side) + 1,
      shrink,
    };
  }
}
