import { request, get } from "./api.js";
import { Camera } from "./camera.js";
import { brief, byId, showError } from "./dom.js";

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {Record<string, {states: number[][], densities: number[][]}>} Palettes */

/** Paints the visible window. While a newer one is on its way, the last is moved and stretched. */
export class Board {
  canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
  camera = new Camera();
  /**
   * The cells that have been drawn but not yet sent.
   * @type {Cell[]}
   */
  stroke = [];
  /**
   * The keyboard's place for drawing.
   * @type {Cell | null}
   */
  cursor = null;

  /** @type {import("./simulation.js").State | null} */
  #state = null;
  /** @type {Palettes | null} */
  #palettes = null;
  #palettesKey = "";
  #picture = document.createElement("canvas");
  /**
   * What `#picture` shows.
   * @type {ReturnType<Camera["viewport"]> | null}
   */
  #viewport = null;
  /** @type {Promise<void> | null} */
  #fetching = null;
  #isStale = false;

  constructor() {
    new ResizeObserver(() => this.refresh()).observe(this.canvas);
  }

  /** @param {import("./simulation.js").State} state */
  show(state) {
    this.#state = state;
    return this.refresh();
  }

  fit() {
    this.#measure();
    this.camera.fit(this.#state?.board ?? this.#state?.bounds ?? null);
    return this.refresh();
  }

  /** Resolves once the screen is up to date. However often it is called, one request is out. */
  refresh() {
    if (!this.#state || this.canvas.clientWidth === 0) return Promise.resolve();
    this.#measure();
    this.paint();
    this.#isStale = true;
    return (this.#fetching ??= this.#fetchUntilCurrent());
  }

  #measure() {
    this.camera.width = Math.max(this.canvas.clientWidth, 32);
    this.camera.height = Math.max(this.canvas.clientHeight, 32);
  }

  async #fetchUntilCurrent() {
    this.canvas.setAttribute("aria-busy", "true");
    while (this.#isStale && this.#state) {
      this.#isStale = false;
      const { id, rule } = this.#state;
      await this.#fetchPicture(id, rule).catch((error) => {
        if (id === this.#state?.id) showError(error);
      });
    }
    this.#fetching = null;
    this.canvas.setAttribute("aria-busy", "false");
  }

  /** @param {string} id @param {string} rule */
  async #fetchPicture(id, rule) {
    if (this.#palettesKey !== id + rule) {
      this.#palettes = await get(`life/${id}/palettes`);
      this.#palettesKey = id + rule;
    }
    const viewport = this.camera.viewport();
    const query = Object.entries(viewport).map(([name, value]) => `${name}=${value}`);
    const response = await request("GET", `life/${id}/view?${query.join("&")}`);
    const blocks = new Uint8Array(await response.arrayBuffer());

    const colours = this.#colours(viewport.shrink > 0).flatMap((colour) => [...colour, 255]);
    const packed = new Uint32Array(Uint8Array.from(colours).buffer);
    const image = new ImageData(viewport.columns, viewport.rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < blocks.length; ++at) pixels[at] = packed[blocks[at]];
    this.#picture.width = image.width;
    this.#picture.height = image.height;
    this.#picture.getContext("2d")?.putImageData(image, 0, 0);
    this.#viewport = viewport;
    this.paint();
  }

  /** @param {boolean} isShrunk */
  #colours(isShrunk) {
    const palette = this.#palettes?.[document.documentElement.dataset.theme ?? "light"];
    return (isShrunk ? palette?.densities : palette?.states) ?? [];
  }

  paint() {
    const { camera, canvas } = this;
    const pen = canvas.getContext("2d");
    if (!pen || !this.#viewport) return;
    canvas.width = Math.round(camera.width * devicePixelRatio);
    canvas.height = Math.round(camera.height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.imageSmoothingEnabled = false;
    pen.fillStyle = `rgb(${this.#colours(false)[0]})`;
    pen.fillRect(0, 0, camera.width, camera.height);

    const { x, y, columns, rows, shrink } = this.#viewport;
    const [width, height] = [columns, rows].map((blocks) => BigInt(blocks) << BigInt(shrink));
    pen.drawImage(this.#picture, ...this.#rectangle({ x, y }, width, height));
    this.#paintGrid(pen);

    pen.fillStyle = pen.strokeStyle = getComputedStyle(canvas).getPropertyValue("--mark");
    for (const cell of this.stroke) pen.fillRect(...this.#rectangle(cell));
    if (this.cursor) pen.strokeRect(...this.#rectangle(this.cursor));
    if (this.#state?.board) {
      const { left, top, right, bottom } = this.#state.board;
      const corner = { x: BigInt(left), y: BigInt(top) };
      pen.strokeRect(
        ...this.#rectangle(corner, BigInt(right) - corner.x + 1n, BigInt(bottom) - corner.y + 1n),
      );
    }
    byId("scale").textContent =
      camera.zoom >= 0
        ? `${2 ** camera.zoom} px a cell`
        : `${brief(1n << BigInt(-camera.zoom))} cells a px`;
  }

  /** @param {Cell} corner @returns {[number, number, number, number]} */
  #rectangle({ x, y }, width = 1n, height = 1n) {
    const start = this.camera.pixelOf(x, y);
    const end = this.camera.pixelOf(x + width, y + height);
    return [start.x, start.y, end.x - start.x, end.y - start.y];
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paintGrid(pen) {
    const { width, height, zoom } = this.camera;
    if (zoom < 3) return;
    const [left, top, side] = this.#rectangle(this.camera.cellAt(0, 0));
    pen.fillStyle = "#8088961f";
    for (let x = left; x < width; x += side) pen.fillRect(x, 0, 1, height);
    for (let y = top; y < height; y += side) pen.fillRect(0, y, width, 1);
  }
}
