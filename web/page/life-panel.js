// What the side panel says about the simulation.

import { brief, byId, field, make } from "./dom.js";

/** @typedef {import("./simulation.js").State} State */

const MOST_SAMPLES = 280;
/** @type {{generation: bigint, population: bigint}[]} */
let samples = [];

/**
 * The samples are evenly spaced, so that speeding up shows ever longer times.
 * @param {State} state
 */
function plot(state) {
  const generation = BigInt(state.generation);
  samples = samples.filter((sample) => sample.generation < generation).slice(-MOST_SAMPLES);
  samples.push({ generation, population: BigInt(state.population) });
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
export function showFigures(state) {
  for (const name of /** @type {const} */ (["generation", "population"])) {
    byId(name).textContent = brief(state[name]);
    byId(name).title = state[name];
  }
  field("back").disabled = state.generation === state.earliest;
  plot(state);
}

export function showBoardSize() {
  byId("board-size").hidden = !["dead", "torus"].includes(field("edges").value);
}

/** @param {State} state */
export function showRule({ rule, edges, board, states }) {
  field("rule").value = rule;
  field("edges").value = edges;
  if (board) {
    field("width").value = String(BigInt(board.right) - BigInt(board.left) + 1n);
    field("height").value = String(BigInt(board.bottom) - BigInt(board.top) + 1n);
  }
  showBoardSize();
  byId("pen").hidden = states === 2;
  field("pen-state").max = String(states - 1);
  field("pen-state").value = "1";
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

/** @param {Record<string, unknown>} facts */
export function showFacts({ kind, ...details } = {}) {
  const rows = Object.entries(kind ? { kind, ...details } : {});
  byId("facts").replaceChildren(
    ...rows.flatMap(([name, value]) => [
      make("dt", "", name.replace("_", " ")),
      make("dd", "", inWords(value)),
    ]),
  );
}

/** @param {import("./simulation.js").Opened} opened */
export function showOpened(opened) {
  samples = [];
  const lines = [opened.name, ...opened.warnings, ...opened.comments].filter(Boolean);
  byId("comments").textContent = lines.join("\n") || "Or drop a file here, or paste a pattern.";
  showFacts();
  showRule(opened);
}
