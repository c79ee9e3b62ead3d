// The layered graph of all shortest ladders.

import { attempt, byId, copyText, counted, field, make, notify, on } from "./dom.js";
import { forgetLink, linkTo, valuesInAddress } from "./links.js";
import { ask, graphInLink, markChanges, takeGraphFrom } from "./word-list.js";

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

/** @param {Node[][]} layers @param {HTMLElement[][]} words @param {string[]} best */
function drawLinks(layers, words, best) {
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
        const isBest =
          node.word === best[depth] && layers[depth + 1][next].word === best[depth + 1];
        return {
          isBest,
          curve: `M${start} ${top}C${start} ${half} ${end} ${half} ${end} ${bottom}`,
        };
      }),
    ),
  );
  const svg = document.createElementNS(SVG, "svg");
  for (const wanted of [false, true]) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute(
      "d",
      curves.map(({ isBest, curve }) => (isBest === wanted ? curve : "")).join(""),
    );
    path.classList.toggle("best", wanted);
  }
  graph.prepend(svg);
}

/** @param {Node[][]} layers @param {string[]} best */
function drawGraph(layers, best) {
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
      element.classList.toggle("required", layer.length === 1 && !field("best-only").checked);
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
  drawLinks(layers, words, best);
  const frame = byId("graph-frame");
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}

/** @param {string | null} text */
const wordsIn = (text) => text?.split(/[\s,]+/).filter(Boolean) ?? [];

const ends = () => ({ from: field("from").value.trim(), to: field("to").value.trim() });

function ladderLink() {
  const flags = ["best-only", "family-safe"]
    .filter((id) => field(id).checked)
    .map((id) => [id, "1"]);
  const words = Object.entries({
    via: wordsIn(field("via").value).join(),
    avoid: [...avoided].join(),
  });
  return linkTo("ladder", {
    ...ends(),
    ...graphInLink(),
    ...Object.fromEntries([...words, ...flags].filter(([, value]) => value)),
  });
}

/** @param {URLSearchParams} link */
function followLink(link) {
  for (const id of ["from", "to", "via"]) field(id).value = link.get(id) ?? "";
  for (const id of ["best-only", "family-safe"]) field(id).checked = link.has(id);
  avoided.clear();
  for (const word of wordsIn(link.get("avoid"))) avoided.add(word);
  takeGraphFrom(link);
  forgetLink();
}

export async function showLadders() {
  if (!byId("ladder-view").contains(byId("moves"))) byId("ladder-options").after(byId("moves"));
  const link = valuesInAddress();
  if (link) followLink(link);
  const query = ++latestQuery;
  const avoid = [...avoided];
  const fields = {
    ...ends(),
    avoid,
    via: wordsIn(field("via").value),
    family_safe: field("family-safe").checked,
  };
  /** @type {{steps: number | null, count: string, explanation: string, layers: Node[][] | null, best: string[] | null}} */
  const { steps, count, explanation, layers, best } = await ask("solve", fields);
  if (query !== latestQuery) return;
  byId("best").textContent = best ? `Best: ${best.join(" → ")}` : "";
  byId("ladder-links").hidden = !best;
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
  const alone = best?.map((word, at) => [{ word, next: at + 1 < best.length ? [0] : [] }]);
  drawGraph((field("best-only").checked ? alone : layers) ?? [], best ?? []);
}

for (const id of ["ladder-form", "best-only", "family-safe"]) on(id, showLadders);
on("ladder-link", async () => {
  await copyText(ladderLink());
  notify("Copied a link to these ladders");
});
on("play-ladder", () => location.assign(linkTo("puzzle", { ...ends(), ...graphInLink() })));
addEventListener("problemposed", () => {
  avoided.clear();
  field("via").value = "";
  field("family-safe").checked = field("best-only").checked = false;
  takeGraphFrom(new URLSearchParams());
});
