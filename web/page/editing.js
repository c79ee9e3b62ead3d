// Commands on the selection, the clipboard, and undo.

import { board } from "./board.js";
import { boxFrom } from "./camera.js";
import { brief, byId, copyText, field, notify, on, onEach } from "./dom.js";
import { float, hasOtherRule, isFloating, letGo, nudgeFloat } from "./floating.js";
import { openPattern } from "./life.js";
import { pause } from "./playback.js";
import { simulation } from "./simulation.js";
import { recall } from "./tab-memory.js";

/** The text that this tab last gave the system's clipboard. The server has those cells with their box. */
let copied = /** @type {string | null} */ (null);
/** Until these end, the system's clipboard has older text than the server's. */
let copiesUnderWay = 0;

/** @param {Record<string, unknown>} fields */
export async function select(fields) {
  letGo();
  await simulation.change("select", fields);
}

/**
 * A board on which nothing has been drawn or chosen takes the pattern's own rule.
 * @param {Record<string, string>} query @param {Blob | string} [content]
 */
export async function floatPattern(query, content) {
  const openInstead = () => openPattern(query, content);
  await float({ follows: true, moves: false, openInstead }, () =>
    simulation.take("float", query, content),
  );
  const { population, rule, edges } = simulation.state ?? {};
  const isBlank = population === "0" && rule === "B3/S23" && edges === "plane";
  if (isBlank && recall("chose-rule") !== rule && hasOtherRule()) await openInstead();
}

/** @param {string | null} text Null if the system's clipboard cannot be read. */
export function pasteText(text) {
  if (copiesUnderWay === 0 && text?.trim() && text.replaceAll("\r\n", "\n") !== copied)
    return floatPattern({ name: "pasted text" }, text);
  return float({ follows: true, moves: false }, () =>
    simulation.take("float", { from: "clipboard" }),
  );
}

/** @param {boolean} cut */
async function copy(cut) {
  pause();
  letGo();
  ++copiesUnderWay;
  const text = simulation.ask("copy", { cut }).then(async (answer) => {
    if (!answer) throw new Error("The copy was cancelled.");
    return (copied = await answer.text());
  });
  const written = copyText(text)
    .then(
      () => `as ${copied?.startsWith("[M2]") ? "macrocell" : "RLE"}`,
      () => "for this tab only: the browser guards its clipboard",
    )
    .finally(() => --copiesUnderWay);
  await Promise.all([text, cut && simulation.catchUp("cut")]);
  notify(`${cut ? "Cut" : "Copied"} ${await written}`);
}

/** @param {number} dx @param {number} dy */
export function nudge(dx, dy) {
  if (isFloating()) return nudgeFloat(BigInt(dx), BigInt(dy));
  pause();
  return simulation.change("edit", { action: "move", dx, dy });
}

/** @param {"undo" | "redo"} route */
async function stepThroughHistory(route) {
  pause();
  if (isFloating()) return letGo();
  let action;
  await simulation.change(route, (state) => {
    action = state[route];
    return {};
  });
  if (action === "open") await board.fit();
  if (action) notify(`${route === "undo" ? "Undid" : "Redid"}: ${action}`);
}

simulation.listeners.push(({ selection, floating, undo, redo }, route) => {
  byId("undo-edit").classList.toggle("idle", !undo);
  byId("redo-edit").classList.toggle("idle", !redo);
  if (route === "frames") return;
  const box = boxFrom(floating?.box ?? selection);
  byId("edit-bar").hidden = !box;
  byId("edit-bar").dataset.holds = floating ? "floating" : "selection";
  if (box)
    byId("selection-size").textContent =
      `${brief(box.right - box.left + 1n)} × ${brief(box.bottom - box.top + 1n)}`;
});

onEach("[data-edit]", ({ dataset }) => {
  pause();
  return simulation.change("edit", { action: dataset.edit, percent: field("density").value });
});
on("select-all", () => select({ extent: "all" }));
on("deselect", () => select({ extent: "none" }));
on("shrink", () => select({ extent: "live" }));
on("fit-selection", () => board.fit(boxFrom(simulation.state?.selection ?? null) ?? undefined));
on("more", () => {
  byId("more").setAttribute("aria-expanded", String(byId("more-edits").hidden));
  byId("more-edits").hidden = !byId("more-edits").hidden;
});
on("copy", () => copy(false));
on("cut", () => copy(true));
on("paste", async () => pasteText(await navigator.clipboard.readText().catch(() => null)));
on("undo-edit", () => stepThroughHistory("undo"));
on("redo-edit", () => stepThroughHistory("redo"));
