// Running the pattern: play, step, go back, and the speed.

import { board } from "./board.js";
import { byId, field, on } from "./dom.js";
import { simulation } from "./simulation.js";

const FRAMES_A_SECOND = 60;
const SLOWEST = -5;
const FASTEST = 1024;

/** A step is 2^speed generations. Below 0 it is one generation, and the frames come slower. */
let speed = 0;
/**
 * Stands for the loop that is playing, if one is.
 * @type {object | null}
 */
let playing = null;

export const isPlaying = () => playing !== null;
export const stepSize = () => 1n << BigInt(Math.max(speed, 0));

export function pause() {
  if (!playing) return;
  simulation.cancel();
  playing = null;
  byId("play").textContent = "Play";
  dispatchEvent(new Event("paused"));
}

/** @returns {Promise<number>} */
const screenFrame = () => new Promise((wake) => requestAnimationFrame(wake));

/** The server works on a frame while the one before is painted. One undo takes back the whole run. */
async function play() {
  const loop = (playing = {});
  byId("play").textContent = "Pause";
  dispatchEvent(new Event("running"));
  try {
    let [due, now] = [0, 0];
    for (let isFirst = true; playing === loop; isFirst = false) {
      const interval = (1000 / FRAMES_A_SECOND) * 2 ** Math.max(-speed, 0);
      due = Math.max(due + interval, now + interval / 2);
      const waited = (async () => {
        // A screen's frames never fall exactly when one is due.
        do now = await screenFrame();
        while (now < due - 4 && playing === loop);
      })();
      await Promise.all([board.playFrame({ by: stepSize(), new_run: isFirst }), waited]);
    }
  } finally {
    if (playing === loop) pause();
  }
}

/** @param {string} id @param {(state: import("./simulation.js").State) => object} goal */
function onTravel(id, goal) {
  on(id, () => {
    pause();
    dispatchEvent(new Event("running"));
    return simulation.change("advance", (state) => ({ ...goal(state), new_run: true }));
  });
}

/** @param {number} steps */
function speedUp(steps) {
  speed = Math.min(Math.max(speed + steps, SLOWEST), FASTEST);
  byId("speed").textContent =
    speed < 0
      ? `${Math.round(FRAMES_A_SECOND * 2 ** speed)}/s`
      : speed < 10
        ? `+${stepSize()}`
        : `+2^${speed}`;
}

on("play", () => (playing ? pause() : play()));
onTravel("step", () => ({ by: stepSize() }));
onTravel("back", ({ generation, earliest }) => {
  const goal = BigInt(generation) - stepSize();
  return { to: goal < BigInt(earliest) ? earliest : goal };
});
onTravel("reset", ({ earliest }) => ({ to: earliest }));
onTravel("go", () => ({ to: field("goal").value }));
on("cancel", () => {
  pause();
  simulation.cancel();
});
on("slower", () => speedUp(-1));
on("faster", () => speedUp(1));
speedUp(0);
