// A clip that floats over the board until it is put down: a paste, a move, or a parent.

import { board, shifted } from "./board.js";
import { boxFrom } from "./camera.js";
import { all, attempt, byId, isPressed, on, onEach, setPressed } from "./dom.js";
import { pause } from "./playback.js";
import { simulation } from "./simulation.js";

/** @typedef {import("./camera.js").Cell} Cell */

/**
 * How the clip behaves. It may follow the mouse, and may take the place of the selection.
 * `openInstead` opens the pattern that it was made from.
 * @typedef {{follows: boolean, moves: boolean, openInstead?: () => unknown}} Hold
 * @type {Hold | null}
 */
let hold = null;
/** The cell under the mouse, while that is over the board. */
let pointer = /** @type {Cell | null} */ (null);

export const isFloating = () => hold !== null;

const clipBox = () => boxFrom(simulation.state?.floating?.box ?? null);

/** @param {Cell} shift */
export function moveFloatTo(shift) {
  board.floatShift = shift;
  board.refresh();
}

/** @param {Cell} cell */
function centreFloatOn({ x, y }) {
  const box = clipBox();
  if (box)
    moveFloatTo({ x: x - ((box.left + box.right) >> 1n), y: y - ((box.top + box.bottom) >> 1n) });
}

/** Where the clip's middle is. */
export function middleOfFloat() {
  const box = clipBox();
  if (!box) return null;
  const { left, top, right, bottom } = shifted(box, board.floatShift);
  return { x: (left + right) >> 1n, y: (top + bottom) >> 1n };
}

/** @param {Cell | null} cell */
export function notePointer(cell) {
  pointer = cell;
  if (cell && hold?.follows) centreFloatOn(cell);
}

/**
 * Holds the clip that the job gives. One that follows starts under the mouse or the cursor.
 * @param {Hold} manner @param {() => Promise<any>} job
 */
export async function float(manner, job) {
  pause();
  const before = { hold, shift: board.floatShift };
  hold = manner;
  board.floatShift = { x: 0n, y: 0n };
  try {
    const answer = await job();
    if (hold === manner && manner.follows) centreFloatOn(pointer ?? board.place);
    const rule = simulation.state?.floating?.rule;
    byId("open-instead").hidden = !manner.openInstead;
    byId("open-instead").textContent = hasOtherRule() ? `Open in ${rule}` : "Open instead";
    // So that Enter puts it down, whichever button began it.
    if (rule) board.focus();
    return answer;
  } catch (error) {
    if (hold === manner) [hold, board.floatShift] = [before.hold, before.shift];
    throw error;
  } finally {
    if (hold === manner && !simulation.state?.floating) hold = null;
  }
}

export function hasOtherRule() {
  const { floating, rule } = simulation.state ?? {};
  return Boolean(floating) && floating?.rule !== rule?.split(":")[0];
}

export function pickUpSelection() {
  return float({ follows: false, moves: true }, () =>
    simulation.take("float", { from: "selection" }),
  );
}

/** @param {boolean} again Whether to keep it in hand, for another copy. */
export async function putDown(again = false) {
  const manner = hold;
  if (!manner) return;
  pause();
  const { x: dx, y: dy } = board.floatShift;
  const mode = all("[data-mode]").find(isPressed)?.dataset.mode;
  const moves = manner.moves && !again;
  if (!again) hold = null;
  manner.moves = false;
  try {
    await simulation.change("paste", { dx, dy, mode, moves, again });
  } catch (error) {
    if (simulation.state?.floating) hold = { ...manner, moves };
    throw error;
  }
}

export async function letGo() {
  if (!hold) return;
  hold = null;
  await simulation.take("float", { from: "nothing" });
}

/** @param {bigint} dx @param {bigint} dy */
export function nudgeFloat(dx, dy) {
  if (hold) hold.follows = false;
  moveFloatTo({ x: board.floatShift.x + dx, y: board.floatShift.y + dy });
}

/**
 * A mouse puts the clip down as it lets go. A finger only carries it, or taps its place.
 * @param {Cell} start @param {PointerEvent} event
 * @returns {import("./gestures.js").Drag}
 */
export function dragFloat(start, { pointerType, shiftKey }) {
  const isFinger = pointerType === "touch";
  if (hold?.follows && !isFinger) centreFloatOn(start);
  const before = board.floatShift;
  return {
    move(pixel) {
      const { x, y } = board.camera.cellAt(pixel);
      moveFloatTo({ x: before.x + x - start.x, y: before.y + y - start.y });
    },
    finish() {
      const { x, y } = board.floatShift;
      if (!isFinger) attempt(() => putDown(shiftKey));
      else if (x === before.x && y === before.y) centreFloatOn(start);
    },
    abandon: () => moveFloatTo(before),
  };
}

/** @param {HTMLElement} chosen */
function chooseMode(chosen) {
  for (const button of all("[data-mode]")) setPressed(button, button === chosen);
}

export function cycleMode() {
  const modes = all("[data-mode]");
  chooseMode(modes[(modes.findIndex(isPressed) + 1) % modes.length]);
}

simulation.listeners.push((state, route) => {
  if (route === "open" || (route === "keep" && !state.floating)) hold = null;
  // The page was loaded again, and no longer knows what the clip was for.
  if (route === "keep" && state.floating && !hold)
    attempt(() => simulation.take("float", { from: "nothing" }));
});
// The cells that were picked up are about to change.
addEventListener("running", () => hold?.moves && attempt(letGo));
onEach("[data-mode]", chooseMode);
on("pick-up", pickUpSelection);
on("put-down", () => putDown());
on("let-go", letGo);
on("open-instead", () => hold?.openInstead?.());
chooseMode(all("[data-mode]")[0]);
