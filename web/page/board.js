// The canvas of the Life view: the cells as the server samples them, and the marks on top.

import { boxFrom, Camera } from "./camera.js";
import { brief, byId, isPressed, showError } from "./dom.js";
import { packed, Painter, Picture } from "./painter.js";
import { simulation } from "./simulation.js";

/**
 * @typedef {import("./camera.js").Box} Box
 * @typedef {import("./camera.js").Cell} Cell
 * @typedef {import("./camera.js").Viewport} Viewport
 * @typedef {Record<string, {states: number[][], shades: number[][]}>} Palettes
 */

/**
 * What the Envelope button shows, and how strongly.
 * @type {["envelope" | "outcome", number][]}
 */
const FUTURE_LAYERS = [
  ["envelope", 56],
  ["outcome", 110],
];

/** One of the patterns that the server can sample. */
class Layer extends Picture {
  /** The viewport that it was last asked for; empty once its cells have changed. */
  key = "";
  blocks = new Uint8Array();

  /** @param {Viewport} viewport @param {Uint8Array} blocks @param {Uint32Array} colours */
  fill(viewport, blocks, colours) {
    this.blocks = blocks;
    this.renew(viewport, (pixels) => {
      for (let at = 0; at < blocks.length; ++at) pixels[at] = colours[blocks[at]];
    });
  }
}

/** @param {Viewport} viewport */
export const queryFor = (viewport) =>
  Object.entries(viewport)
    .map(([name, value]) => `${name}=${value}`)
    .join("&");

/** @param {Box} box @param {Cell} shift */
export const shifted = ({ left, top, right, bottom }, { x, y }) => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

/**
 * The board, or else the bounds of the cells.
 * @param {import("./simulation.js").State | null} state
 */
export const boxOfAll = (state) => boxFrom(state?.board ?? state?.bounds ?? null);

/** While a newer picture is on its way, the last is moved and stretched. */
class Board {
  canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
  camera = new Camera();
  /** Cells that have been drawn but not yet sent, and a box that is being selected. */
  stroke = /** @type {Cell[]} */ ([]);
  marquee = /** @type {Box | null} */ (null);
  /** The keyboard's place. */
  cursor = /** @type {Cell | null} */ (null);
  /** How far the floating clip is from its own place. */
  floatShift = { x: 0n, y: 0n };
  /** Boxes to outline, and what to call each. */
  labels = /** @type {{box: Box, text: string}[]} */ ([]);
  showsEnvelope = false;
  /** Is told when the colours of the states may have changed. */
  onPalette = (/** @type {number[][]} */ _colours) => {};

  #painter = new Painter(this.canvas, this.camera);
  #layers = {
    cells: new Layer(),
    floating: new Layer(),
    envelope: new Layer(),
    outcome: new Layer(),
  };
  #palettes = /** @type {Palettes | null} */ (null);
  #arePalettesStale = true;
  #inks = { mark: "", selection: "" };
  #fetching = /** @type {Promise<void> | null} */ (null);
  #isStale = false;
  #isPaintDue = false;
  /** When the last frame of a run came, with its own picture. */
  #frameTime = -Infinity;

  constructor() {
    new ResizeObserver(() => {
      this.#painter.measure();
      this.#paintNow();
      this.refresh();
    }).observe(this.canvas);
    simulation.listeners.push((state, route, isDescribed) => {
      this.camera.isHexagonal = state.hexagonal;
      this.#arePalettesStale ||= isDescribed;
      if (route === "frames") return;
      if (route === "float" || route === "parent") this.#layers.floating.viewport = null;
      this.renew();
    });
  }

  /** Fetches all anew, as after an edit or a change of theme. */
  renew() {
    for (const layer of Object.values(this.#layers)) layer.key = "";
    const style = getComputedStyle(this.canvas);
    const ink = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
    this.#inks = { mark: ink("mark"), selection: ink("selection") };
    if (this.#palettes) this.onPalette(this.#colours(false));
    return this.refresh();
  }

  fit(box = boxOfAll(simulation.state)) {
    this.#painter.measure();
    this.camera.fit(box);
    dispatchEvent(new Event("zoomed"));
    return this.refresh();
  }

  focus() {
    this.canvas.focus({ preventScroll: true });
  }

  /** The cursor if it is in view, and otherwise the middle. */
  get place() {
    const { width, height } = this.camera;
    const { x, y } = this.cursor ? this.camera.middleOf(this.cursor) : { x: -1, y: -1 };
    if (this.cursor && x >= 0 && x < width && y >= 0 && y < height) return this.cursor;
    return this.camera.cellAt({ x: width >> 1, y: height >> 1 });
  }

  /**
   * As the screen shows it; undefined if it shows no single cells there.
   * @param {Cell} cell
   */
  stateAt({ x, y }) {
    const { viewport, blocks } = this.#layers.cells;
    if (!viewport || viewport.shrink > 0 || x < viewport.x || x - viewport.x >= viewport.columns)
      return undefined;
    return blocks[Number(y - viewport.y) * viewport.columns + Number(x - viewport.x)];
  }

  /**
   * Paints at once, so it is best called as a frame of the screen begins.
   * @param {import("./frames.js").Frame} frame
   */
  showFrame(frame) {
    this.#fillCells(frame.part, frame.blocks());
    this.#layers.cells.key = queryFor(frame.viewport);
    this.#frameTime = performance.now();
    simulation.showFigures(frame);
    this.#paintNow();
  }

  /** Resolves once the pictures are up to date. However often it is called, one request is out. */
  refresh() {
    if (!simulation.state || byId("life-view").hidden) return Promise.resolve();
    this.paint();
    this.#isStale = true;
    return (this.#fetching ??= this.#fetchUntilCurrent());
  }

  async #fetchUntilCurrent() {
    // Whoever asked may be about to move the camera.
    await null;
    while (this.#isStale) {
      this.#isStale = false;
      await this.#fetchLayers().catch(showError);
      this.paint();
    }
    this.#fetching = null;
  }

  async #fetchLayers() {
    if (this.#arePalettesStale) {
      this.#arePalettesStale = false;
      this.#palettes = await (await simulation.request("GET", "palettes")).json();
      this.onPalette(this.#colours(false));
    }
    const { cells, floating } = this.#layers;
    const tint = (/** @type {number[]} */ colour, /** @type {number} */ alpha) =>
      new Uint32Array(256).fill(packed(colour, alpha), 1);
    const box = boxFrom(simulation.state?.floating?.box ?? null);
    if (box) {
      const viewport = this.#viewportOn(box, this.floatShift);
      const blocks = await this.#fetch(floating, viewport, "layer=floating");
      if (blocks) floating.fill(viewport, blocks, tint([240, 110, 20], 220));
    }
    // While frames come quickly, the next brings the picture sooner than a request would.
    const SOON = 40;
    if (performance.now() - this.#frameTime < SOON && cells.key) {
      await new Promise((wake) => setTimeout(wake, SOON));
      this.#isStale ||= cells.key !== queryFor(this.camera.viewport());
    } else {
      const [viewport, frameTime] = [this.camera.viewport(), this.#frameTime];
      const blocks = await this.#fetch(cells, viewport, "in_colour=1");
      if (blocks && frameTime === this.#frameTime) this.#fillCells(viewport, blocks);
      this.#isStale ||= frameTime !== this.#frameTime;
    }
    for (const [name, alpha] of this.showsEnvelope ? FUTURE_LAYERS : []) {
      const viewport = this.camera.viewport();
      const blocks = await this.#fetch(this.#layers[name], viewport, `layer=${name}`);
      if (blocks) this.#layers[name].fill(viewport, blocks, tint([60, 130, 246], alpha));
    }
  }

  /**
   * Null if the layer shows that viewport already.
   * @param {Layer} layer @param {Viewport} viewport @param {string} options
   */
  async #fetch(layer, viewport, options) {
    const key = queryFor(viewport);
    if (layer.key === key) return null;
    layer.key = key;
    const response = await simulation.request("GET", `view?${key}&${options}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  /**
   * For a clip: all of it if it is small, so that moving it needs no new picture.
   * @param {Box} box @param {Cell} shift
   */
  #viewportOn({ left, top, right, bottom }, shift) {
    const screen = this.camera.viewport();
    const { shrink } = screen;
    const [columns, rows] = [right - left, bottom - top].map(
      (last) => Number(last >> BigInt(shrink)) + 1,
    );
    if (columns <= screen.columns && rows <= screen.rows)
      return { x: left, y: top, columns, rows, shrink };
    return { ...screen, x: screen.x - shift.x, y: screen.y - shift.y };
  }

  /** @param {Viewport} viewport @param {Uint8Array} blocks */
  #fillCells(viewport, blocks) {
    const colours = Uint32Array.from(this.#colours(viewport.shrink > 0), (colour) =>
      packed(colour),
    );
    this.#layers.cells.fill(viewport, blocks, colours.fill(0, 0, 1));
  }

  /** @param {boolean} isShrunk */
  #colours(isShrunk) {
    const palette = this.#palettes?.[document.documentElement.dataset.theme ?? "light"];
    return (isShrunk ? palette?.shades : palette?.states) ?? [];
  }

  /** Paints once, in time for the next frame of the screen. */
  paint() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    this.canvas.setAttribute("aria-busy", "true");
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      this.#paintNow();
      this.canvas.setAttribute("aria-busy", String(this.#fetching !== null || !simulation.state));
    });
  }

  #paintNow() {
    const { camera } = this;
    const painter = this.#painter;
    const { pen } = painter;
    const { state } = simulation;
    const [paper] = this.#colours(false);
    if (!state || !paper) return;
    painter.clear(paper);
    for (const [name] of this.showsEnvelope ? FUTURE_LAYERS : []) painter.draw(this.#layers[name]);
    painter.draw(this.#layers.cells);
    if (isPressed(byId("grid"))) painter.drawGrid();

    const { mark, selection } = this.#inks;
    const edges = boxFrom(state.board);
    if (edges) painter.outline(edges, mark);
    const selected = this.marquee ?? boxFrom(state.selection);
    if (selected) {
      pen.fillStyle = `${selection}24`;
      pen.fillRect(...painter.rectangle(selected));
      painter.outline(selected, selection);
    }
    const clip = boxFrom(state.floating?.box ?? null);
    if (clip) {
      painter.draw(this.#layers.floating, this.floatShift);
      painter.outline(shifted(clip, this.floatShift), mark);
    }
    pen.fillStyle = pen.strokeStyle = mark;
    pen.fill(painter.shapeOf(this.stroke));
    pen.lineWidth = 2;
    if (this.cursor) pen.stroke(painter.shapeOf([this.cursor]));
    pen.lineWidth = 1;
    this.#paintLabels(paper);

    const scale =
      camera.zoom >= 0
        ? `${2 ** camera.zoom} px a cell`
        : `${brief(1n << BigInt(-camera.zoom))} cells a px`;
    if (byId("scale").textContent !== scale) byId("scale").textContent = scale;
  }

  /**
   * A name is left out where it would cover another.
   * @param {number[]} paper
   */
  #paintLabels(paper) {
    if (this.labels.length === 0) return;
    const { camera } = this;
    const painter = this.#painter;
    const { pen } = painter;
    const inView = this.labels.flatMap(({ box, text }) => {
      const [left, top, width, height] = painter.rectangle(box);
      const { x, y } = camera.toScreen({ x: left, y: top });
      if (x > camera.width + height || y > camera.height || x + width < 0 || y + height < 0)
        return [];
      pen.strokeStyle = text ? this.#inks.selection : "#808896";
      pen.strokeRect(left - 1.5, top - 1.5, width + 3, height + 3);
      return text && camera.zoom >= 1 ? [{ x: x - 2, y: y - 5, text }] : [];
    });
    painter.straighten();
    Object.assign(pen, { font: "11px system-ui, sans-serif", lineJoin: "round", lineWidth: 3 });
    pen.strokeStyle = `rgb(${paper})`;
    pen.fillStyle = this.#inks.selection;
    /** @type {{x: number, y: number, end: number}[]} */
    const written = [];
    for (const { x, y, text } of inView.slice(0, 500)) {
      const end = x + pen.measureText(text).width + 4;
      if (written.some((other) => Math.abs(other.y - y) < 11 && other.x < end && x < other.end))
        continue;
      written.push({ x, y, end });
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
    pen.lineWidth = 1;
  }
}

export const board = new Board();
