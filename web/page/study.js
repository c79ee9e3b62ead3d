// Understanding the selection, or all: what it is, its objects, its envelope and a parent.

import { board } from "./board.js";
import { boxFrom } from "./camera.js";
import { byId, counted, field, isPressed, on, setPressed, showError } from "./dom.js";
import { float, letGo } from "./floating.js";
import { showFacts } from "./life-panel.js";
import { isPlaying, pause } from "./playback.js";
import { simulation } from "./simulation.js";

/**
 * @typedef {{apgcode: string | null, name: string | null, direction: string | null,
 *   period: number | null, population: string, bounds: import("./simulation.js").Sides}} FoundObject
 */

/** The routes after which the cells are no longer a later generation of those before. */
const EDITS = ["keep", "open", "cells", "edit", "cut", "paste", "rule", "undo", "redo"];

/** The pressed buttons whose work is still to do. */
const owed = new Set();

/**
 * A long apgcode tells a reader little; Identify gives it.
 * @param {FoundObject} object
 */
function nameOf({ name, apgcode, period, direction, population }) {
  if (name || !apgcode || apgcode.length <= 20) return name ?? apgcode ?? "";
  if (direction) return `p${period} spaceship`;
  return period === 1 ? `${population}-cell still life` : `p${period} oscillator`;
}

/**
 * After work that was stopped. If it only gave way to another job, it is done again after that.
 * @param {string} id
 */
function giveUp(id) {
  if (simulation.hasJobsWaiting || isPlaying()) owed.add(id);
  else setPressed(byId(id), false);
}

/** How many answers Identify has shown. The objects, which nobody just asked for, give way to one. */
let identified = 0;

async function outlineObjects() {
  const identifiedBefore = identified;
  /** @type {{count: number, list: FoundObject[], warnings: string[]} | undefined} */
  const found = await (await simulation.ask("objects", {}, true))?.json();
  if (!found) return giveUp("objects");
  if (isPlaying() || !isPressed(byId("objects"))) return;
  board.labels = found.list.flatMap((object) => {
    const box = boxFrom(object.bounds);
    return box ? [{ box, text: [nameOf(object), object.direction].filter(Boolean).join(" ") }] : [];
  });
  board.paint();
  if (identified !== identifiedBefore) return;
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of found.list.map((object) => nameOf(object) || "active part")) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const notes = [...found.warnings];
  if (found.count > found.list.length)
    notes.push(`only the first ${found.list.length} are shown; select a part`);
  showFacts([
    ["objects", found.count],
    ...notes.map((text) => /** @type {[string, unknown]} */ (["note", text])),
    ...[...counts]
      .sort((a, b) => b[1] - a[1])
      .map(([name, count]) => /** @type {[string, unknown]} */ ([`${count} ×`, name])),
  ]);
}

async function traceEnvelope() {
  const generations = isPressed(byId("envelope")) ? field("envelope-span").value : 0;
  board.showsEnvelope = false;
  const traced = await simulation.change("envelope", { generations }, true);
  board.showsEnvelope = Boolean(traced) && isPressed(byId("envelope"));
  if (!traced) giveUp("envelope");
  await board.refresh();
}

/**
 * Does the work of a button that stays pressed, and lets the button up if that fails.
 * @param {string} id @param {() => Promise<unknown>} work
 */
function keepUp(id, work) {
  if (!isPressed(byId(id))) return;
  work().catch((error) => {
    setPressed(byId(id), false);
    showError(error);
  });
}

async function findParent() {
  const [generations, margin, seconds] = ["generations", "margin", "seconds"].map(
    (name) => field(`parent-${name}`).value,
  );
  const fields = { generations, margin, seconds, fewest: field("parent-fewest").checked };
  showFacts();
  letGo();
  // Putting it down replaces the cells that it leads to.
  if (!simulation.state?.selection)
    await simulation.change("select", (state) => state.board ?? { extent: "all" });
  const answer = await float({ follows: false, moves: true }, () =>
    simulation.change("parent", fields),
  );
  if (!answer) return;
  const { found, population, minimal, complete, description } = answer.search;
  const outcome = found
    ? `${counted(population, "cell")}${minimal ? ", the fewest" : ""}. Place puts it in.`
    : complete
      ? "none; that is proved"
      : `none found in ${counted(seconds, "second")}`;
  showFacts([
    ["sought", description],
    ["found", outcome],
  ]);
}

simulation.listeners.push((state, route) => {
  const isEdit = EDITS.includes(route) && !(route === "edit" && state.floating);
  if (route !== "frames")
    byId("subject").textContent = `Understand ${state.selection ? "the selection" : "the pattern"}`;
  if (isEdit || route === "select") showFacts();
  const isRun = ["advance", "frames", "pause"].includes(route);
  if (isEdit || isRun) board.labels = [];
  if (isEdit) owed.add("envelope");
  if (isEdit || isRun || route === "select") owed.add("objects");
  if (isPlaying()) return;
  if (owed.delete("envelope")) keepUp("envelope", traceEnvelope);
  if (owed.delete("objects")) keepUp("objects", outlineObjects);
});

on("identify", async () => {
  pause();
  const { kind, name, ...more } = (await (await simulation.ask("identify"))?.json()) ?? {};
  if (!kind) return;
  ++identified;
  if (more.dx === 0 && more.dy === 0) more.dx = more.dy = null;
  showFacts(Object.entries({ name, kind, ...more }).filter(([, value]) => value !== null));
});
on("objects", () => {
  pause();
  setPressed(byId("objects"), !isPressed(byId("objects")));
  board.labels = [];
  board.paint();
  showFacts();
  keepUp("objects", outlineObjects);
});
on("envelope", () => {
  pause();
  setPressed(byId("envelope"), !isPressed(byId("envelope")));
  return isPressed(byId("envelope")) ? keepUp("envelope", traceEnvelope) : traceEnvelope();
});
on("envelope-span", () => keepUp("envelope", traceEnvelope));
on("parent", findParent);
