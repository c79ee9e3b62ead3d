// The keyboard and the clipboard in the Life view. Most keys just press a button.

import { board } from "./board.js";
import { all, attempt, byId, make, on } from "./dom.js";
import { nudge, pasteText } from "./editing.js";
import { cycleMode, isFloating, letGo } from "./floating.js";
import { openFile } from "./life.js";
import { isPlaying } from "./playback.js";
import { abandonStroke, cycleTool, pressArrow, pressEnter } from "./tools.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("key-list"));

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Escape ends one thing: a job or a run, a stroke, a floating clip, or the selection. */
function pressEscape() {
  const isBusy = isPlaying() || !byId("working").hidden;
  byId("cancel").click();
  if (isBusy || abandonStroke()) return;
  return isFloating() ? letGo() : byId("deselect").click();
}

/** @typedef {{keys: string[], text: string, run?: () => unknown}} Command */

/** @type {Command[]} */
const COMMANDS = [
  ...all("[data-keys]").map((button) => {
    const [keys, text] = [button.dataset.keys?.split(" ") ?? [], button.title];
    button.title = `${text} (${keys[0]})`;
    return { keys, text, run: () => button.click() };
  }),
  { keys: ["Ctrl+v"], text: "Paste RLE, a file or a link" },
  { keys: ["M"], text: "Change the paste mode", run: cycleMode },
  { keys: ["c"], text: "Change the tool", run: cycleTool },
  { keys: ["Arrows"], text: "Move the view, the cursor or a paste" },
  { keys: ["Ctrl+Arrows"], text: "Nudge the selection" },
  { keys: ["Shift+Arrows"], text: "Either, ten times as far" },
  { keys: ["Enter"], text: "Use the tool, place a paste, or play" },
  { keys: ["Escape"], text: "Stop, cancel, or select nothing", run: pressEscape },
];

/**
 * As in data-keys. Command counts as Ctrl, and Shift is named only where it changes no character.
 * @param {KeyboardEvent} event
 */
function nameOfKey({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key === " " ? "Space" : key;
  const shift = shiftKey ? "Shift+" : "";
  if (ctrlKey || metaKey) return `Ctrl+${shift}${name.length > 1 ? name : name.toLowerCase()}`;
  return name.length > 1 ? shift + name : name;
}

/** @param {Event} event */
const isForBoard = ({ target }) =>
  !byId("life-view").hidden &&
  all("dialog[open]").length === 0 &&
  !(target instanceof HTMLInputElement && !["radio", "checkbox"].includes(target.type));

/**
 * A control that was reached by keyboard keeps the keys that work it.
 * @param {EventTarget | null} target @param {string} name
 */
function isTakenBy(target, name) {
  if (name === "Ctrl+c") return String(getSelection()) !== "";
  if (target === byId("board") || target === document.body) return false;
  if (target instanceof HTMLSelectElement) return !name.startsWith("Ctrl+");
  return (
    name === "Space" ||
    name === "Enter" ||
    (name in ARROWS && !(target instanceof HTMLButtonElement))
  );
}

const focusBoard = () => board.focus();

// After a click, the keys go to the board and not to what was clicked.
byId("life-view").addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element)
    /** @type {HTMLElement | null} */ (target.closest("button, [type=radio]"))?.blur();
});
byId("built-in").addEventListener("pointerdown", () =>
  byId("built-in").addEventListener("change", focusBoard, { once: true }),
);
byId("life-view").addEventListener("submit", focusBoard);
byId("board").addEventListener("pointerdown", () => getSelection()?.removeAllRanges());

addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  // AltGr, which some layouts need for brackets, comes as Ctrl and Alt.
  const name = event.getModifierState("AltGraph") ? key : event.altKey ? "" : nameOfKey(event);
  if (name === "Escape" && !isForBoard(event) && all("dialog[open]").length === 0) {
    focusBoard();
    return byId("cancel").click();
  }
  if (!isForBoard(event) || isTakenBy(target, name)) return;
  const plain = name.replace(/^(Ctrl\+)?(Shift\+)?/, "");
  let run = COMMANDS.find(({ keys }) => keys.includes(name))?.run;
  if (plain in ARROWS) {
    const [dx, dy] = ARROWS[plain].map((step) => step * (shiftKey ? 10 : 1));
    run = () => (name.startsWith("Ctrl+") ? nudge : pressArrow)(dx, dy);
  }
  if (plain === "Enter") run = () => pressEnter(shiftKey);
  if (!run) return;
  event.preventDefault();
  attempt(run);
});

document.addEventListener("paste", (event) => {
  if (!isForBoard(event) || !event.clipboardData) return;
  const [file] = event.clipboardData.files;
  const text = event.clipboardData.getData("text");
  attempt(() => (file && !text ? openFile(file) : pasteText(text)));
});

byId("key-rows").append(
  ...COMMANDS.map(({ keys, text }) =>
    make("div", "", make("dt", "", text), make("dd", "", keys.join("  or  "))),
  ),
);
on("keys", () => dialog.showModal());
on("key-list-close", () => dialog.close());
