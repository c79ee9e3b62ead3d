/** @typedef {{left: string, top: string, right: string, bottom: string}} Box */

const CLOSEST = 6;
const FARTHEST = -4096;
/** Places are exact at any scale: big integers, in 2^-FRACTION of a cell. */
const FRACTION = BigInt(CLOSEST);

/** Which cells are on the screen. Pixels are counted from its top left. */
export class Camera {
  /** A cell is 2^zoom pixels a side. */
  zoom = 3;
  centre = { x: 0n, y: 0n };
  width = 1;
  height = 1;

  get #shift() {
    return FRACTION - BigInt(this.zoom);
  }

  /** The screen's top left, in pixels from the cell (0, 0). */
  get #corner() {
    return {
      x: (this.centre.x >> this.#shift) - BigInt(this.width >> 1),
      y: (this.centre.y >> this.#shift) - BigInt(this.height >> 1),
    };
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.centre.x += BigInt(Math.round(dx)) << this.#shift;
    this.centre.y += BigInt(Math.round(dy)) << this.#shift;
  }

  /**
   * Keeps the cell at pixel (x, y) where it is.
   * @param {number} steps
   */
  zoomBy(steps, x = this.width / 2, y = this.height / 2) {
    this.pan(x - this.width / 2, y - this.height / 2);
    this.zoom = Math.min(Math.max(this.zoom + steps, FARTHEST), CLOSEST);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /** @param {Box | null} box */
  fit(box) {
    const [left, top, right, bottom] = [box?.left, box?.top, box?.right, box?.bottom].map((side) =>
      BigInt(side ?? 0),
    );
    const half = FRACTION - 1n;
    this.centre = { x: (left + right + 1n) << half, y: (top + bottom + 1n) << half };
    const overflows = () =>
      (right - left + 1n) << BigInt(this.zoom) > this.width - 16 ||
      (bottom - top + 1n) << BigInt(this.zoom) > this.height - 16;
    this.zoom = 4;
    while (this.zoom > FARTHEST && overflows()) --this.zoom;
  }

  /** @param {number} x @param {number} y */
  cellAt(x, y) {
    const corner = this.#corner;
    return {
      x: (corner.x + BigInt(Math.floor(x))) >> BigInt(this.zoom),
      y: (corner.y + BigInt(Math.floor(y))) >> BigInt(this.zoom),
    };
  }

  /**
   * The pixel at a cell's top left, held to a range that a canvas can draw.
   * @param {bigint} x @param {bigint} y
   */
  pixelOf(x, y) {
    const corner = this.#corner;
    const near = (/** @type {bigint} */ pixel) => Math.min(Math.max(Number(pixel), -1e6), 1e6);
    return {
      x: near((x << BigInt(this.zoom)) - corner.x),
      y: near((y << BigInt(this.zoom)) - corner.y),
    };
  }

  /** The blocks to ask the server for. A very large screen gets blocks of several pixels. */
  viewport() {
    const coarseness = Math.max(Math.ceil(Math.log2(Math.max(this.width, this.height) / 4000)), 0);
    const shrink = Math.max(coarseness - this.zoom, 0);
    const side = 2 ** (this.zoom + shrink);
    return {
      ...this.cellAt(0, 0),
      columns: Math.ceil(this.width / side) + 1,
      rows: Math.ceil(this.height / side) + 1,
      shrink,
    };
  }
}
