// The layered graph of all shortest ladders.

import { attempt, byId, counted, field, make, on } from "./dom.js";
import { ask, markChanges } from "./word-list.js";

/** @typedef {{word: string, next: number[]}} Node */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Set<string>} */
const avoided = new Set();
let latestQuery = 0;

/** @param {string} word */
function toggleAvoided(word) {
  if (!avoided.delete(word)) avoided.add(word);
  attempt(async () => {
    await showLadders();
    // The pressed button is gone, so the focus goes to the one that undoes the press.
    const undo = /** @type {HTMLElement | null} */ (byId("avoided").lastElementChild);
    (undo ?? byId("ladder-form").querySelector("button"))?.focus({ preventScroll: true });
  });
}

/** @param {Node[][]} layers @param {HTMLElement[][]} words */
function drawLinks(layers, words) {
  const graph = byId("graph");
  const origin = graph.getBoundingClientRect();
  const boxes = words.map((layer) => layer.map((word) => word.getBoundingClientRect()));
  const middle = (/** @type {DOMRect} */ box) => box.x + box.width / 2 - origin.x;
  const curves = layers.flatMap((layer, depth) =>
    layer.flatMap((node, at) =>
      node.next.map((next) => {
        const [from, to] = [boxes[depth][at], boxes[depth + 1][next]];
        const [top, bottom] = [from.bottom - origin.y, to.top - origin.y];
        const half = (top + bottom) / 2;
        const [start, end] = [middle(from), middle(to)];
        return `M${start} ${top}C${start} ${half} ${end} ${half} ${end} ${bottom}`;
      }),
    ),
  );
  const svg = document.createElementNS(SVG, "svg");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", curves.join(""));
  graph.prepend(svg);
}

/** @param {Node[][]} layers */
function drawGraph(layers) {
  /**
   * Where each word of the layer above stands.
   * @type {number[]}
   */
  let places = [];
  /** @type {HTMLElement[]} */
  const rows = [];
  const words = layers.map((layer, depth) => {
    /** @type {number[][]} */
    const parents = layer.map(() => []);
    layers[depth - 1]?.forEach((node, at) => node.next.forEach((next) => parents[next].push(at)));
    const isEnd = depth === 0 || depth === layers.length - 1;
    const elements = layer.map(({ word }, at) => {
      const previous = parents[at].map((parent) => layers[depth - 1][parent].word);
      const element = make(isEnd ? "span" : "button", "word", ...markChanges(word, previous));
      element.classList.toggle("required", layer.length === 1);
      if (isEnd) return element;
      element.setAttribute("aria-label", `Avoid ${word}`);
      element.onclick = () => toggleAvoided(word);
      return element;
    });

    // Each word goes under the mean of its parents, which untangles most crossings.
    const pulls = parents.map((own) => own.reduce((sum, at) => sum + places[at] / own.length, 0));
    const order = [...layer.keys()].sort((a, b) => pulls[a] - pulls[b]);
    places = [];
    order.forEach((at, place) => (places[at] = place));
    rows.push(make("div", "layer", ...order.map((at) => elements[at])));
    return elements;
  });
  byId("graph").replaceChildren(...rows);
  drawLinks(layers, words);
  const frame = byId("graph-frame");
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}

export async function showLadders() {
  const query = ++latestQuery;
  const [from, to] = ["from", "to"].map((id) => field(id).value.trim());
  const avoid = [...avoided];
  const { steps, count, explanation, layers } = await ask("solve", { from, to, avoid });
  if (query !== latestQuery) return;
  byId("summary").textContent =
    steps === null
      ? `No ladder: ${explanation}`
      : `${counted(count, "shortest ladder")} of ${counted(steps, "step")}` +
        (layers ? "" : ", through too many words to draw");
  byId("avoided").replaceChildren(
    ...avoid.map((word) => {
      const chip = make("button", "", make("s", "", word), " ✕");
      chip.setAttribute("aria-label", `Allow ${word}`);
      chip.onclick = () => toggleAvoided(word);
      return chip;
    }),
  );
  drawGraph(layers ?? []);
}

on("ladder-form", showLadders);
addEventListener("problemposed", () => avoided.clear());
