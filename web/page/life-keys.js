// The keyboard and the clipboard in the Life view. Most keys just press a button.

import { all, attempt, byId } from "./dom.js";
import { board, finishStroke, isDrawing, openFile, openText, pause } from "./life.js";

/** @type {Record<string, string>} */
const BUTTONS = {
  " ": "#play",
  n: "#step",
  b: "#back",
  "[": "#slower",
  "]": "#faster",
  "+": "#zoom-in",
  "=": "#zoom-in",
  "-": "#zoom-out",
  f: "#fit",
  i: "#identify",
  p: "button[data-tool=pan]",
  d: "button[data-tool=draw]",
  e: "button[data-tool=erase]",
  Escape: "#cancel",
};

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event */
const isForBoard = ({ target }) =>
  !byId("life-view").hidden && !(target instanceof HTMLInputElement);

const cursor = () =>
  board.cursor ?? board.camera.cellAt(board.camera.width / 2, board.camera.height / 2);

/** @param {number} dx @param {number} dy */
function move(dx, dy) {
  if (isDrawing()) {
    const { x, y } = cursor();
    board.cursor = { x: x + BigInt(dx), y: y + BigInt(dy) };
    board.canvas.focus();
  } else {
    board.camera.pan(dx * 64, dy * 64);
  }
  board.refresh();
}

// A button keeps Space only for someone who came to it by the keyboard. After a click it plays.
byId("life-view").addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTaken =
    target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
  if (key !== "Escape" && (isTaken || !isForBoard(event))) return;
  if (key in BUTTONS) {
    all(BUTTONS[key])[0].click();
  } else if (key in ARROWS) {
    move(...ARROWS[key]);
  } else if (key === "Enter" && target === board.canvas && isDrawing()) {
    pause();
    board.stroke = [(board.cursor = cursor())];
    attempt(finishStroke);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("paste", (event) => {
  if (!isForBoard(event) || !event.clipboardData) return;
  const [file] = event.clipboardData.files;
  const text = event.clipboardData.getData("text");
  if (text || file) attempt(() => (text ? openText(text) : openFile(file)));
});
