// Draws blocks of cells, as squares or as hexagons, for the viewer and for a page that replays.

/**
 * A colour as the four bytes of a pixel.
 * @param {number[]} colour Red, green and blue.
 */
export const packed = ([red, green, blue], alpha = 255) =>
  new Uint32Array(Uint8Array.of(red, green, blue, alpha).buffer)[0];

/** A pixel for each block of a viewport. A pixel of 0 is left out. */
export class Picture {
  /** @type {import("./camera.js").Viewport | null} */
  viewport = null;
  pixels = new Uint32Array(1);
  canvas = document.createElement("canvas");

  /**
   * @param {import("./camera.js").Viewport} viewport
   * @param {(pixels: Uint32Array) => void} fill Sets every pixel, row by row.
   */
  renew(viewport, fill) {
    const { columns, rows } = viewport;
    if (this.canvas.width !== columns || this.canvas.height !== rows || !this.viewport) {
      Object.assign(this.canvas, { width: columns, height: rows });
      this.pixels = new Uint32Array(columns * rows);
    }
    fill(this.pixels);
    const image = new ImageData(new Uint8ClampedArray(this.pixels.buffer), columns);
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.viewport = viewport;
  }
}

/**
 * The corners of a hexagon one pixel wide, clockwise from the top, as they lie on the camera's
 * sheet from the top left of its square.
 */
const HEXAGON = [
  [1, -1],
  [5, 1],
  [7, 5],
  [5, 7],
  [1, 5],
  [-1, 1],
].map(([x, y]) => [x / 6, y / 6]);

/** Paints on the camera's sheet. */
export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {import("./camera.js").Camera} camera */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /** Tells the camera the size of the canvas. */
  measure() {
    this.camera.width = Math.max(this.canvas.clientWidth, 32);
    this.camera.height = Math.max(this.canvas.clientHeight, 32);
  }

  /** @param {number[]} paper */
  clear(paper) {
    const { canvas, camera, pen } = this;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.straighten();
    pen.imageSmoothingEnabled = false;
    pen.fillStyle = `rgb(${paper})`;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.transform(...camera.slant);
  }

  /** From here on it paints on the screen itself, as text needs. */
  straighten() {
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  }

  /**
   * @param {import("./camera.js").Box} box
   * @returns {[number, number, number, number]}
   */
  rectangle({ left, top, right, bottom }) {
    const start = this.camera.pixelOf({ x: left, y: top });
    const end = this.camera.pixelOf({ x: right + 1n, y: bottom + 1n });
    return [start.x, start.y, Math.max(end.x - start.x, 1), Math.max(end.y - start.y, 1)];
  }

  get #hasHexagons() {
    return this.camera.isHexagonal && this.camera.zoom >= 2;
  }

  /** @param {Path2D} path @param {number} x @param {number} y @param {number} side */
  #trace(path, x, y, side, corners = HEXAGON) {
    corners.forEach(([across, down], at) =>
      path[at === 0 ? "moveTo" : "lineTo"](x + across * side, y + down * side),
    );
  }

  /** @param {import("./camera.js").Cell[]} cells */
  shapeOf(cells) {
    const path = new Path2D();
    const side = 2 ** Math.max(this.camera.zoom, 0);
    for (const cell of cells) {
      const { x, y } = this.camera.pixelOf(cell);
      if (this.#hasHexagons) this.#trace(path, x, y, side, [...HEXAGON, HEXAGON[0]]);
      else path.rect(x, y, side, side);
    }
    return path;
  }

  /**
   * A picture that was made for another view is moved and stretched to fit this one.
   * @param {Picture} picture
   */
  draw({ viewport, pixels, canvas }, shift = { x: 0n, y: 0n }) {
    if (!viewport) return;
    const { columns, rows, shrink } = viewport;
    const [left, top] = [viewport.x + shift.x, viewport.y + shift.y];
    const right = left + (BigInt(columns) << BigInt(shrink)) - 1n;
    const bottom = top + (BigInt(rows) << BigInt(shrink)) - 1n;
    const [x, y, width, height] = this.rectangle({ left, top, right, bottom });
    // Very many small hexagons are slow to trace, and look much like slanted squares.
    const isCrowded = () => pixels.reduce((live, pixel) => live + Math.sign(pixel), 0) > 30_000;
    if (!this.#hasHexagons || shrink > 0 || isCrowded()) {
      return this.pen.drawImage(canvas, x, y, width, height);
    }
    const side = 2 ** this.camera.zoom;
    /** @type {Map<number, Path2D>} */
    const paths = new Map();
    pixels.forEach((pixel, at) => {
      if (pixel === 0) return;
      const path = paths.get(pixel) ?? new Path2D();
      paths.set(pixel, path);
      this.#trace(path, x + (at % columns) * side, y + Math.floor(at / columns) * side, side);
    });
    for (const [pixel, path] of paths) {
      const [red, green, blue, alpha] = new Uint8Array(Uint32Array.of(pixel).buffer);
      this.pen.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
      this.pen.fill(path);
    }
  }

  /** Between squares, every tenth line is stronger. */
  drawGrid() {
    const { camera, pen } = this;
    if (camera.zoom < (camera.isHexagonal ? 4 : 3)) return;
    const viewport = camera.viewport();
    const { columns, rows } = viewport;
    const { x, y } = camera.pixelOf(viewport);
    const side = 2 ** camera.zoom;
    if (camera.isHexagonal) {
      // The neighbours draw the other three edges.
      const [path, corners] = [new Path2D(), HEXAGON.slice(0, 4)];
      for (let at = 0; at < columns * rows; ++at) {
        this.#trace(
          path,
          x + (at % columns) * side,
          y + Math.floor(at / columns) * side,
          side,
          corners,
        );
      }
      pen.strokeStyle = "#80889638";
      return pen.stroke(path);
    }
    const choose = (/** @type {bigint} */ first, /** @type {number} */ line) =>
      (pen.fillStyle = (first + BigInt(line)) % 10n === 0n ? "#80889650" : "#8088961f");
    for (let column = 0; column <= columns; ++column) {
      choose(viewport.x, column);
      pen.fillRect(x + column * side, 0, 1, camera.height);
    }
    for (let row = 0; row <= rows; ++row) {
      choose(viewport.y, row);
      pen.fillRect(0, y + row * side, camera.width, 1);
    }
  }

  /** @param {import("./camera.js").Box} box @param {string} colour */
  outline(box, colour) {
    const [x, y, width, height] = this.rectangle(box);
    this.pen.strokeStyle = colour;
    this.pen.strokeRect(x - 0.5, y - 0.5, width + 1, height + 1);
  }
}
