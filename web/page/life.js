// What the controls of the Life view do.

import { get, request } from "./api.js";
import { Board } from "./board.js";
import { all, attempt, byId, field, on, onFileChosen } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { showBoardSize, showFacts, showFigures, showOpened, showRule } from "./life-panel.js";
import { Simulation } from "./simulation.js";

const FRAME_MILLISECONDS = 33;
const FASTEST = 1024;

export const board = new Board();
const simulation = new Simulation();
let stepExponent = 0;
/**
 * Stands for the loop that is playing, if one is.
 * @type {object | null}
 */
let playing = null;
let hasStarted = false;

export const redraw = () => board.refresh();

/** @param {string} route @param {(state: import("./simulation.js").State) => object} fields */
async function change(route, fields) {
  try {
    await simulation.change(route, fields);
  } finally {
    if (simulation.state) {
      showFigures(simulation.state);
      await board.show(simulation.state);
    }
  }
}

const stepSize = () => 1n << BigInt(stepExponent);
const step = () => change("advance", () => ({ by: String(stepSize()) }));

export function pause() {
  if (playing) simulation.cancel();
  playing = null;
  byId("play").textContent = "Play";
}

async function play() {
  const loop = (playing = {});
  byId("play").textContent = "Pause";
  try {
    while (playing === loop) {
      await Promise.all([step(), new Promise((wake) => setTimeout(wake, FRAME_MILLISECONDS))]);
    }
  } finally {
    if (playing === loop) pause();
  }
}

/** @param {string} id @param {() => unknown} action Runs with the play stopped. */
function onPaused(id, action) {
  on(id, () => {
    pause();
    return action();
  });
}

/** @param {Record<string, string>} query @param {Blob | string} [content] */
async function open(query, content) {
  pause();
  const opened = await simulation.open(query, content);
  if (content !== undefined) field("built-in").value = "";
  showOpened(opened);
  showFigures(opened);
  board.show(opened);
  await board.fit();
}

/** @param {File} file */
export const openFile = (file) => open({ name: file.name }, file);
/** @param {string} text */
export const openText = (text) => open({ name: "pasted text" }, text);

function openChoice() {
  const name = field("built-in").value;
  return open(name === "empty" ? {} : name === "soup" ? { soup: "256" } : { built_in: name });
}

export const isDrawing = () => board.canvas.dataset.tool !== "pan";

/** Sends `board.stroke`, without the cells that lie off the board. */
export async function finishStroke() {
  const { stroke } = board;
  const box = simulation.state?.board;
  const cells = stroke
    .filter(({ x }) => !box || (x >= BigInt(box.left) && x <= BigInt(box.right)))
    .filter(({ y }) => !box || (y >= BigInt(box.top) && y <= BigInt(box.bottom)))
    .flatMap(({ x, y }) => [String(x), String(y)]);
  const state = board.canvas.dataset.tool === "erase" ? 0 : field("pen-state").value;
  showFacts();
  try {
    if (board.camera.zoom < 0) throw new Error("Zoom in until a cell has a pixel to draw on.");
    await change("cells", () => ({ cells, state }));
  } finally {
    if (board.stroke === stroke) board.stroke = [];
    board.paint();
  }
}

async function applyRule() {
  const rule = field("rule").value;
  // A suffix that was deleted from the rule takes its grid with it.
  const edges = field("edges").value.replace("suffix", "plane");
  const isNewGrid = field("edges").value !== simulation.state?.edges;
  const size = { width: field("width").value, height: field("height").value };
  await change("rule", () => ({ rule: isNewGrid ? rule.split(":")[0] : rule, edges, ...size }));
  showFacts();
  if (simulation.state) showRule(simulation.state);
  if (simulation.state?.board) await board.fit();
}

/** @param {string} format */
async function save(format) {
  const response = await request("GET", `${simulation.path}/file?format=${format}`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = `pattern.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {number} steps */
function speedUp(steps) {
  stepExponent = Math.min(Math.max(stepExponent + steps, 0), FASTEST);
  byId("speed").textContent = stepExponent < 10 ? `+${stepSize()}` : `+2^${stepExponent}`;
}

/** @param {number} steps */
function zoom(steps) {
  board.camera.zoomBy(steps);
  return board.refresh();
}

/** @param {HTMLElement} chosen */
function chooseTool(chosen) {
  for (const tool of all("button[data-tool]")) {
    tool.setAttribute("aria-pressed", String(tool === chosen));
  }
  board.canvas.dataset.tool = chosen.dataset.tool;
  board.cursor = null;
  board.paint();
}

export async function showLife() {
  if (hasStarted) return;
  hasStarted = true;
  /** @type {{patterns: string[], rules: {name: string, rule: string}[]}} */
  const { patterns, rules } = await get("life/catalogue");
  byId("built-in").append(...patterns.map((name) => new Option(name)));
  byId("rules").append(...rules.map(({ name, rule }) => new Option(rule, name)));
  field("built-in").value = "gosper-gun";
  await openChoice();
}

on("play", () => (playing ? pause() : play()));
onPaused("step", step);
onPaused("back", () =>
  change("advance", ({ generation, earliest }) => {
    const goal = BigInt(generation) - stepSize();
    return { to: goal < BigInt(earliest) ? earliest : String(goal) };
  }),
);
onPaused("go", () => change("advance", () => ({ to: field("goal").value })));
on("cancel", () => {
  pause();
  simulation.cancel();
});
onPaused("identify", async () => showFacts(await simulation.analyse()));
on("slower", () => speedUp(-1));
on("faster", () => speedUp(1));
on("zoom-out", () => zoom(-1));
on("zoom-in", () => zoom(1));
on("fit", () => board.fit());
on("built-in", openChoice);
on("edges", showBoardSize);
on("rule-form", applyRule);
onFileChosen("open", "pattern-file", openFile);
for (const button of all("button[data-tool]")) button.onclick = () => chooseTool(button);
for (const button of all("[data-save]")) {
  button.onclick = () => attempt(() => save(button.dataset.save ?? "rle"));
}
listenForGestures(board, { isDrawing, start: pause, finish: () => attempt(finishStroke) });
chooseTool(all("button[data-tool]")[0]);
speedUp(0);
