// What the side panel says about the simulation.

import { brief, byId, field, make } from "./dom.js";
import { simulation } from "./simulation.js";

/** @typedef {import("./simulation.js").State} State */

const MOST_SAMPLES = 280;
/** @type {{generation: bigint, population: bigint}[]} */
let samples = [];
let shownTime = -Infinity;

/** @param {State} state */
function takeSample(state) {
  const generation = BigInt(state.generation);
  samples = samples.filter((sample) => sample.generation < generation).slice(-MOST_SAMPLES);
  samples.push({ generation, population: BigInt(state.population) });
}

/** The samples are evenly spaced, so that speeding up shows ever longer times. */
function plot() {
  const peak = samples.reduce((most, { population: n }) => (n > most ? n : most), 0n);
  const drawn = samples.length > 1 ? samples : [samples[0], samples[0]];
  const points = drawn.map(({ population }, at) => {
    const height = Number((population * 520n) / (peak || 1n)) / 10;
    return `${(at * 280) / (drawn.length - 1)},${55 - height}`;
  });
  byId("plot-line").setAttribute("points", points.join(" "));
  byId("plot-area").setAttribute("points", `0,56 ${points.join(" ")} 280,56`);
  byId("plot-range").textContent =
    `Peak of ${brief(peak)} since generation ${brief(samples[0].generation)}`;
}

/** @param {State} state */
function showFigures(state) {
  for (const name of /** @type {const} */ (["generation", "population"])) {
    byId(name).textContent = brief(state[name]);
    byId(name).title = state[name];
  }
  for (const id of ["back", "reset"])
    byId(id).classList.toggle("idle", state.generation === state.earliest);
  byId("unsaved").hidden = !state.unsaved;
  if (state.unsaved)
    byId("unsaved").textContent =
      `This work is not being kept: ${state.unsaved}. Save it, or give --work a folder.`;
  plot();
  shownTime = performance.now();
}

export function showBoardSize() {
  byId("board-size").hidden = !["dead", "torus"].includes(field("edges").value);
}

/** @param {State} state */
function showRule({ rule, edges, board }) {
  field("rule").value = rule;
  field("edges").value = edges;
  if (board) {
    field("width").value = String(BigInt(board.right) - BigInt(board.left) + 1n);
    field("height").value = String(BigInt(board.bottom) - BigInt(board.top) + 1n);
  }
  showBoardSize();
}

/**
 * A list has a line for each item, and a record is its names and values.
 * @param {unknown} value
 * @returns {string}
 */
function inWords(value) {
  if (typeof value === "number") return value.toLocaleString("en");
  if (Array.isArray(value)) return value.map(inWords).join("\n");
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value)
    .map(([name, part]) => `${name}: ${inWords(part)}`)
    .join(", ");
}

/** @param {[string, unknown][]} rows */
export function showFacts(rows = []) {
  byId("facts").replaceChildren(
    ...rows.flatMap(([name, value]) => [
      make("dt", "", name.replaceAll("_", " ")),
      make("dd", "", inWords(value)),
    ]),
  );
}

simulation.listeners.push((state, route, isDescribed) => {
  if (route === "open") samples = [];
  takeSample(state);
  // Nobody reads sixty figures a second, and to lay them out costs a large board its frames.
  if (route !== "frames" || performance.now() > shownTime + 75) showFigures(state);
  if (!isDescribed) return;
  const lines = [state.name, ...(state.warnings ?? []), ...state.comments].filter(Boolean);
  byId("comments").textContent = lines.join("\n") || "Or drop a file here, or paste a pattern.";
  showRule(state);
});
