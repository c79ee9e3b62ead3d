// The controls of a page that replays a film.

import { boxFrom, Camera, FRACTION } from "./camera.js";
import { readFilm, sampleFrame } from "./film.js";
import { listenForGestures } from "./gestures.js";
import { packed, Painter, Picture } from "./painter.js";

/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const { header, frames } = await readFilm(control("film").textContent ?? "");
const loop = header.loop;
const loopStart = loop?.start ?? 0;
const loopLength = frames.length - loopStart;
const lapShift = { x: BigInt(loop?.dx ?? 0), y: BigInt(loop?.dy ?? 0) };

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const camera = new Camera();
const painter = new Painter(canvas, camera);
const picture = new Picture();
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** How many frames have passed, through all laps of the loop. */
let time = 0;
let milliseconds = header.milliseconds;
/** When the next frame is due; null while paused. */
let due = /** @type {number | null} */ (null);
let request = 0;

/** The frame at `time`, with the number of its place in the film. */
function currentFrame() {
  const laps = Math.max(Math.floor((time - loopStart) / loopLength), 0);
  const place = time - laps * loopLength;
  const { x, y } = frames[place];
  const moved = { x: x + BigInt(laps) * lapShift.x, y: y + BigInt(laps) * lapShift.y };
  return { ...frames[place], ...moved, place };
}

/**
 * How far a spaceship has come at its mean speed, in the camera's units.
 * @param {"x" | "y"} axis
 */
const drift = (axis) =>
  ((BigInt(Math.max(time - loopStart, 0)) * lapShift[axis]) << FRACTION) / BigInt(loopLength);

/** @param {number[]} paper @param {number[]} ink */
const shadesOf = (paper, ink) =>
  Array.from({ length: 17 }, (_, shade) =>
    packed(
      ink.map((channel, at) => paper[at] + (channel - paper[at]) * (0.35 + (0.65 * shade) / 16)),
    ),
  );

function paint() {
  const theme = header.theme ?? (systemIsDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  const colours = header[theme];
  /** @type {number[][]} */
  const shades = [];
  const frame = currentFrame();
  const viewport = camera.viewport(header.shrink);
  picture.renew(viewport, (pixels) => {
    pixels.fill(0);
    sampleFrame(frame, viewport, (block, state, density) => {
      shades[state] ??= shadesOf(colours[0], colours[state]);
      pixels[block] = shades[state][Math.round(16 * Math.cbrt(density))];
    });
  });
  painter.clear(colours[0]);
  painter.draw(picture);
  painter.drawGrid();
  const board = boxFrom(header.board);
  if (board) painter.outline(board, "#808896");

  const passed = loop?.is_proved ? time : frame.place;
  const generation = BigInt(header.generation) + BigInt(passed) * BigInt(header.every);
  control("generation").textContent = generation.toLocaleString("en");
  control("place").value = String(frame.place);
  control("back").disabled = time === 0;
}

/** @param {number} goal */
function goTo(goal) {
  const before = { x: drift("x"), y: drift("y") };
  time = Math.max(loop ? goal : goal % frames.length, 0);
  if (control("follow").checked) {
    camera.centre.x += drift("x") - before.x;
    camera.centre.y += drift("y") - before.y;
  }
  paint();
}

/** @param {number} now */
function tick(now) {
  if (due === null) return;
  if (now >= due) {
    // A page that was hidden does not hurry to catch up.
    const steps = Math.floor(Math.min(now - due, 100) / milliseconds) + 1;
    due = Math.max(due, now - 100) + steps * milliseconds;
    goTo(time + steps);
  }
  request = requestAnimationFrame(tick);
}

/** @param {boolean} plays */
function setPlaying(plays) {
  cancelAnimationFrame(request);
  due = plays ? performance.now() + milliseconds : null;
  control("play").textContent = plays ? "Pause" : "Play";
  if (plays) request = requestAnimationFrame(tick);
}

/** @param {number} goal */
function stopAt(goal) {
  setPlaying(false);
  goTo(goal);
}

/** Fits the first frames, wherever a spaceship has taken them since; or else the present one. */
function fit() {
  painter.measure();
  if (time > 0 && (!loop || loopStart > 0)) return camera.fit(boundsOf(currentFrame()), 5);
  camera.fit(boxFrom(header.opening), 5);
  camera.centre.x += drift("x");
  camera.centre.y += drift("y");
}

/**
 * To a 256th of the frame's square.
 * @param {import("./film.js").Frame} frame
 */
function boundsOf(frame) {
  const shrink = Math.max(frame.level - 8, header.shrink);
  let [left, top, right, bottom] = [256, 256, -1, -1];
  sampleFrame(frame, { x: frame.x, y: frame.y, columns: 256, rows: 256, shrink }, (block) => {
    [left, right] = [Math.min(left, block % 256), Math.max(right, block % 256)];
    [top, bottom] = [Math.min(top, block >> 8), Math.max(bottom, block >> 8)];
  });
  const cells = (/** @type {number} */ blocks) => BigInt(blocks) << BigInt(shrink);
  if (right < 0) return boxFrom(header.opening);
  return {
    left: frame.x + cells(left),
    top: frame.y + cells(top),
    right: frame.x + cells(right + 1) - 1n,
    bottom: frame.y + cells(bottom + 1) - 1n,
  };
}

/**
 * By the id of each button: its keys, and what it does.
 * @type {Record<string, [string[], () => void]>}
 */
const ACTIONS = {
  restart: [["r"], () => stopAt(0)],
  back: [["b"], () => stopAt(time - 1)],
  play: [[" "], () => setPlaying(due === null)],
  step: [["n"], () => stopAt(time + 1)],
  slower: [["["], () => (milliseconds = Math.min(milliseconds * 2, 600_000))],
  faster: [["]"], () => (milliseconds = Math.max(milliseconds / 2, 1))],
  "zoom-out": [["-"], () => camera.zoomBy(-1)],
  fit: [["f"], fit],
  "zoom-in": [["+", "="], () => camera.zoomBy(1)],
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-64, 0], ArrowRight: [64, 0], ArrowUp: [0, -64], ArrowDown: [0, 64] };

for (const [id, [, action]] of Object.entries(ACTIONS)) {
  control(id).onclick = ({ detail }) => {
    // After a click, Space plays and does not press the button again.
    if (detail > 0) control(id).blur();
    action();
    paint();
  };
}
control("place").oninput = () =>
  stopAt(time - currentFrame().place + Number(control("place").value));
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isOwn = target === canvas || target === document.body;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!isOwn && (key === " " || key in ARROWS)) return;
  const action = Object.values(ACTIONS).find(([keys]) => keys.includes(key))?.[1];
  if (action) action();
  else if (key in ARROWS) camera.pan(...ARROWS[key]);
  else return;
  event.preventDefault();
  paint();
});
listenForGestures(canvas, camera, paint);
systemIsDark.addEventListener("change", paint);
new ResizeObserver(() => {
  painter.measure();
  paint();
}).observe(canvas);

const period = BigInt(loopLength) * BigInt(header.every);
const moves = lapShift.x !== 0n || lapShift.y !== 0n;
const loopGeneration = BigInt(header.generation) + BigInt(loopStart) * BigInt(header.every);
const dies = loop?.is_proved && !frames[loopStart].square;
const repeats = loop?.is_proved && !dies;
control("facts").textContent = [
  header.rule !== document.title && header.rule,
  !loop?.is_proved && `${frames.length} frames`,
  dies && `empty by generation ${loopGeneration}`,
  repeats && `loops every ${period === 1n ? "generation" : `${period} generations`}`,
  repeats && loopStart > 0 && `from generation ${loopGeneration}`,
  moves && `moved by (${lapShift.x}, ${lapShift.y})`,
  header.shrink > 0 && `shaded in squares of 2^${header.shrink} cells a side`,
]
  .filter(Boolean)
  .join(" · ");
control("heading").textContent = document.title;
control("comments").textContent = header.comments;
control("rle").textContent = header.rle;
control("about").hidden = !header.comments && !header.rle;
control("following").hidden = !moves;
control("place").max = String(frames.length - 1);
camera.isHexagonal = header.hexagonal;
fit();
paint();
setPlaying((frames.length > 1 || moves) && !matchMedia("(prefers-reduced-motion)").matches);
