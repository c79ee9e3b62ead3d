// What a drag on the board does, by pointer or by keyboard: select, draw, rule a line or erase.

import { board } from "./board.js";
import { boxFrom } from "./camera.js";
import { all, attempt, brief, byId, make, onEach, setPressed } from "./dom.js";
import { select } from "./editing.js";
import {
  dragFloat,
  isFloating,
  letGo,
  middleOfFloat,
  moveFloatTo,
  notePointer,
  nudgeFloat,
  pickUpSelection,
  putDown,
} from "./floating.js";
import { listenForGestures } from "./gestures.js";
import { pause } from "./playback.js";
import { simulation } from "./simulation.js";

/**
 * @typedef {import("./camera.js").Cell} Cell
 * @typedef {{move: (to: Cell) => void, finish: () => unknown}} Stroke A drag, from cell to cell.
 */

const { camera, canvas } = board;
let penState = 1;
/** A stroke that one Enter has begun, and the next will finish. */
let typedStroke = /** @type {Stroke | null} */ (null);

/** Where the mouse hovers over the board, if it does. */
let mouse = /** @type {import("./camera.js").Pixel | null} */ (null);

const tool = () => canvas.dataset.tool;

/** @param {Cell} cell @param {import("./camera.js").Box} box */
const liesIn = ({ x, y }, box) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @param {Cell} from @param {Cell} to */
function cellsOnLine(from, to) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  // On hexagons a step to the NE or the SW is two steps.
  const steps = Math.max(Math.abs(dx), Math.abs(dy), camera.isHexagonal ? Math.abs(dx - dy) : 0);
  const MOST_CELLS = 20_000;
  return Array.from({ length: Math.min(steps + 1, MOST_CELLS) }, (_, step) => ({
    x: from.x + BigInt(Math.round((dx * step) / (steps || 1))),
    y: from.y + BigInt(Math.round((dy * step) / (steps || 1))),
  }));
}

/**
 * As in Golly, a pencil that starts on a cell in its own state erases.
 * @param {Cell} start @param {boolean} isStraight @returns {Stroke}
 */
function startDrawing(start, isStraight) {
  if (camera.zoom < 0) throw new Error("Zoom in until a cell has a pixel to draw on.");
  pause();
  const pencil = { state: tool() === "erase" ? 0 : penState, toggles: !isStraight };
  let stroke = (board.stroke = [start]);
  return {
    move(to) {
      const more = cellsOnLine(isStraight ? start : stroke[stroke.length - 1], to);
      stroke = board.stroke = isStraight ? more : [...stroke, ...more.slice(1)];
    },
    async finish() {
      const edges = boxFrom(simulation.state?.board ?? null);
      const cells = stroke
        .filter((cell) => !edges || liesIn(cell, edges))
        .flatMap(({ x, y }) => [x, y]);
      try {
        if (cells.length > 0) await simulation.change("cells", { cells, ...pencil });
        await board.refresh();
      } finally {
        if (board.stroke === stroke) board.stroke = [];
      }
    },
  };
}

/**
 * A click with no drag selects nothing.
 * @param {Cell} start @returns {Stroke}
 */
function startSelecting(start) {
  /** @param {bigint} a @param {bigint} b */
  const inOrder = (a, b) => (a < b ? [a, b] : [b, a]);
  // When zoomed out, the last pixel stands for many cells.
  const rest = (1n << BigInt(Math.max(-camera.zoom, 0))) - 1n;
  return {
    move(to) {
      const [[left, right], [top, bottom]] = [inOrder(start.x, to.x), inOrder(start.y, to.y)];
      const marquee = (board.marquee = { left, top, right: right + rest, bottom: bottom + rest });
      showPlace(to, `${brief(marquee.right - left + 1n)} × ${brief(marquee.bottom - top + 1n)}`);
    },
    async finish() {
      const { marquee } = board;
      try {
        await select(marquee ?? { extent: "none" });
      } finally {
        if (board.marquee === marquee) board.marquee = null;
      }
    },
  };
}

/** @param {Cell} start @returns {Stroke} */
function startMoving(start) {
  let hasMoved = false;
  return {
    move({ x, y }) {
      if (!hasMoved && x === start.x && y === start.y) return;
      if (!hasMoved) attempt(pickUpSelection);
      hasMoved = true;
      moveFloatTo({ x: x - start.x, y: y - start.y });
    },
    finish: () => (hasMoved ? putDown() : select({ extent: "none" })),
  };
}

/** @param {Cell} cell @param {boolean} isStraight @returns {Stroke} */
function startStroke(cell, isStraight) {
  if (tool() === "select") return startSelecting(cell);
  if (tool() !== "pick") return startDrawing(cell, isStraight || tool() === "line");
  return {
    move() {},
    finish() {
      all("#palette input")[board.stateAt(cell) ?? penState]?.click();
      all("[data-tool=draw]")[0].click();
    },
  };
}

/** @param {Stroke} stroke */
async function finish(stroke) {
  await attempt(stroke.finish);
  board.paint();
}

/** Returns whether there was one. */
export function abandonStroke() {
  const wasTyped = typedStroke !== null;
  typedStroke = board.marquee = null;
  board.stroke = [];
  board.paint();
  return wasTyped;
}

/** @param {Cell | null} cell */
function showPlace(cell, more = "") {
  const exact = (/** @type {bigint} */ number) =>
    String(number).length > 16 ? brief(number) : number;
  const state = cell && (simulation.state?.states ?? 2) > 2 ? board.stateAt(cell) : undefined;
  const parts = cell
    ? [`x ${exact(cell.x)}, y ${exact(cell.y)}`, state !== undefined && `state ${state}`, more]
    : [];
  byId("coordinates").textContent = parts.filter(Boolean).join(" · ");
}

/** @param {import("./camera.js").Pixel} pixel @param {PointerEvent} event */
function startDrag(pixel, event) {
  const start = camera.cellAt(pixel);
  abandonStroke();
  board.cursor = null;
  showPlace(start);
  if (isFloating()) return dragFloat(start, event);
  if (tool() === "pan") return null;
  const selection = tool() === "select" && boxFrom(simulation.state?.selection ?? null);
  /** @type {Stroke | undefined} */
  let stroke;
  attempt(
    () =>
      (stroke =
        selection && liesIn(start, selection)
          ? startMoving(start)
          : startStroke(start, event.shiftKey)),
  );
  return {
    move(/** @type {import("./camera.js").Pixel} */ to) {
      // No click is quite still.
      if (!board.marquee && tool() === "select" && Math.hypot(to.x - pixel.x, to.y - pixel.y) < 3)
        return;
      stroke?.move(camera.cellAt(to));
      board.paint();
    },
    finish: () => stroke && finish(stroke),
    abandon() {
      abandonStroke();
      attempt(letGo);
    },
  };
}

/** @param {Cell} cell */
function keepInView(cell) {
  const RIM = 48;
  const { x, y } = camera.middleOf(cell);
  const beyond = (/** @type {number} */ at, /** @type {number} */ side) =>
    Math.min(at - RIM, 0) + Math.max(at - side + RIM, 0);
  camera.pan(beyond(x, camera.width), beyond(y, camera.height));
}

/**
 * An arrow key moves the floating clip, or the tool's cursor, or else the view.
 * @param {number} dx @param {number} dy
 */
export function pressArrow(dx, dy) {
  const [across, down] = [dx, dy].map(
    (steps) => BigInt(steps) << BigInt(Math.max(-camera.zoom, 0)),
  );
  // From here on the keys say where a paste goes, until the mouse moves.
  notePointer((mouse = null));
  if (isFloating()) {
    nudgeFloat(across, down);
    const middle = middleOfFloat();
    if (middle) keepInView(middle);
    showPlace(middle);
  } else if (tool() === "pan") {
    camera.pan(dx * 64, dy * 64);
  } else {
    const { x, y } = board.place;
    board.cursor = { x: x + across, y: y + down };
    keepInView(board.cursor);
    showPlace(board.cursor);
    typedStroke?.move(board.cursor);
  }
  board.focus();
  board.refresh();
}

/**
 * Enter puts a clip down, or uses the tool at the cursor, or else plays.
 * @param {boolean} hasShift
 */
export function pressEnter(hasShift) {
  if (isFloating()) return putDown(hasShift);
  if (tool() === "pan") return byId("play").click();
  const cursor = (board.cursor = board.place);
  const stroke = typedStroke ?? startStroke(cursor, false);
  const hasTwoEnds = !typedStroke && (tool() === "select" || tool() === "line");
  typedStroke = hasTwoEnds ? stroke : null;
  if (!hasTwoEnds) return finish(stroke);
  stroke.move(cursor);
  board.paint();
}

/** @param {HTMLElement} chosen */
function chooseTool(chosen) {
  for (const button of all("button[data-tool]")) setPressed(button, button === chosen);
  canvas.dataset.tool = chosen.dataset.tool;
  byId("palette").hidden = !["draw", "line", "pick"].includes(tool() ?? "");
  if (tool() === "pan") board.cursor = null;
  abandonStroke();
}

export function cycleTool() {
  const tools = all("button[data-tool]");
  chooseTool(tools[(tools.findIndex(({ dataset }) => dataset.tool === tool()) + 1) % tools.length]);
}

let shownPalette = "";
board.onPalette = (colours) => {
  if (shownPalette === String(colours)) return;
  shownPalette = String(colours);
  if (penState >= colours.length) penState = 1;
  const swatches = colours.map(([red, green, blue], state) => {
    const choice = Object.assign(document.createElement("input"), {
      type: "radio",
      name: "state",
      checked: state === penState,
    });
    choice.setAttribute("aria-label", `State ${state}`);
    choice.onchange = () => (penState = state);
    const swatch = make("label", "", choice, String(state));
    swatch.style.background = `rgb(${red} ${green} ${blue})`;
    swatch.style.color = 2 * red + 4 * green + blue > 900 ? "#000" : "#fff";
    return swatch;
  });
  byId("palette").replaceChildren(...swatches);
};

canvas.addEventListener("pointermove", (event) => {
  const pixel = { x: Math.floor(event.offsetX), y: Math.floor(event.offsetY) };
  showPlace(camera.cellAt(pixel));
  if (event.pointerType !== "touch" && event.buttons === 0)
    notePointer(camera.cellAt((mouse = pixel)));
});
addEventListener("zoomed", () => {
  const cell = mouse && camera.cellAt(mouse);
  showPlace(cell);
  notePointer(cell);
});
canvas.addEventListener("pointerleave", ({ pointerType }) => {
  notePointer((mouse = null));
  if (pointerType !== "touch") showPlace(board.cursor);
});
listenForGestures(canvas, camera, () => board.refresh(), startDrag);
onEach("button[data-tool]", chooseTool);
chooseTool(all("button[data-tool]")[0]);
