// The Life view as a whole: how it starts, opening a pattern, the rule, and the camera.

import { get } from "./api.js";
import { board, boxOfAll } from "./board.js";
import { byId, field, isPressed, on, onFileChosen, setPressed } from "./dom.js";
import { showBoardSize } from "./life-panel.js";
import { forgetLink, unpack, valuesInAddress } from "./links.js";
import { isPlaying, pause } from "./playback.js";
import { simulation } from "./simulation.js";
import { note, recall } from "./tab-memory.js";

/** Beyond this, forums and mail programs cut links short. */
export const LONGEST_LINK = 8000;

const { camera } = board;
/** @type {Promise<void> | undefined} */
let started;
let formBeingApplied = "";

/** The camera's centre, in its own units, and its zoom. */
export const textOfView = () => [camera.centre.x, camera.centre.y, camera.zoom].join("_");

/** @param {string | null} text From `textOfView`. Without one, the pattern is fitted. */
function showView(text) {
  const [, x, y, zoom] = text?.match(/^(-?\d{1,1250})_(-?\d{1,1250})_(-?\d{1,4})$/) ?? [];
  if (!zoom) return board.fit();
  camera.centre = { x: BigInt(x), y: BigInt(y) };
  camera.zoomTo(Number(zoom));
  return board.refresh();
}

/**
 * A pattern that names no rule keeps one that the user chose, but not one that came with a file.
 * @param {Record<string, string>} query @param {Blob | string} [content] @param {string | null} [view]
 */
export async function openPattern(query, content, view = null) {
  pause();
  simulation.cancel();
  await started;
  const keepsRule = recall("chose-rule") === simulation.state?.rule ? "1" : "0";
  if (await simulation.take("open", { keeps_rule: keepsRule, ...query }, content))
    await showView(view);
}

/** @param {File} file */
export const openFile = (file) => openPattern({ name: file.name }, file);

function openChoice() {
  const name = field("built-in").value;
  // The arrow keys must be able to go on from this choice.
  if (document.activeElement !== byId("built-in")) field("built-in").value = "";
  return openPattern(
    name === "empty" ? {} : name === "soup" ? { soup: "256" } : { built_in: name },
  );
}

/** Enter in the field both changes and submits it, which is one change of rule. */
function applyRule() {
  const form = ["rule", "edges", "width", "height"].map((id) => field(id).value).join();
  if (form === formBeingApplied) return;
  formBeingApplied = form;
  return changeRule().finally(() => (formBeingApplied = ""));
}

async function changeRule() {
  const typed = field("rule").value;
  const edges = field("edges").value;
  const size = { width: field("width").value, height: field("height").value };
  await simulation.idle();
  const before = simulation.state;
  const isNewGrid = edges !== before?.edges;
  const { left = 0, top = 0, right = 0, bottom = 0 } = before?.board ?? {};
  const isNewSize =
    !byId("board-size").hidden &&
    (+size.width !== +right - +left + 1 || +size.height !== +bottom - +top + 1);
  if (typed === before?.rule && !isNewGrid && !isNewSize) return;
  // A suffix that was deleted from the rule takes its grid with it.
  const fields = {
    rule: isNewGrid ? typed.split(":")[0] : typed,
    edges: edges.replace("suffix", "plane"),
    ...size,
  };
  const after = await simulation.change("rule", fields);
  if (!after) return;
  note("chose-rule", after.rule);
  if (after.board && JSON.stringify(after.board) !== JSON.stringify(before?.board))
    await board.fit();
}

async function start() {
  /** @type {{patterns: string[], rules: {name: string, rule: string}[], first: string | null}} */
  const { patterns, rules, first } = await get("life/catalogue");
  byId("built-in").append(...patterns.map((name) => new Option(name)));
  byId("rules").append(...rules.map(({ name, rule }) => new Option(rule, name)));
  const isOwnWork = await simulation.start(first !== null);
  // The server was started again with another pattern. Undo leads back to the work.
  const hasNewFirst = isOwnWork && first !== null && first !== recall("first");
  if (hasNewFirst) await simulation.take("open", { first: "1" });
  if (first !== null) note("first", first);
  await showView(isOwnWork && !hasNewFirst ? recall("view") : null);
  addEventListener("pagehide", () => note("view", textOfView()));
}

/** @param {URLSearchParams} link */
async function followLink(link) {
  forgetLink();
  const packed = link.get("rle") ?? "";
  const damaged = () =>
    Promise.reject(new Error("This link is damaged or cut short; ask for the whole of it."));
  const rle = await (packed.length <= LONGEST_LINK ? unpack(packed).catch(damaged) : damaged());
  await openPattern({ name: "the link" }, rle, link.get("view"));
}

export async function showLife() {
  await (started ??= start());
  const link = valuesInAddress();
  await (link ? followLink(link) : board.renew());
}

/** @param {number} steps */
function zoom(steps) {
  camera.zoomBy(steps);
  dispatchEvent(new Event("zoomed"));
  return board.refresh();
}

on("zoom-out", () => zoom(-1));
on("zoom-in", () => zoom(1));
on("fit", async () => {
  // The frames of a run come without their bounds.
  await board.fit(boxOfAll(isPlaying() ? await simulation.look() : simulation.state));
});
on("grid", () => {
  setPressed(byId("grid"), !isPressed(byId("grid")));
  board.paint();
});
on("built-in", openChoice);
byId("built-in").addEventListener("blur", () => (field("built-in").value = ""));
on("rule", applyRule);
on("edges", () => {
  showBoardSize();
  return applyRule();
});
on("rule-form", applyRule);
onFileChosen("open", "pattern-file", openFile);
