// Running the pattern: play, step, go back, and the speed.

import { board, queryFor } from "./board.js";
import { byId, field, on, showError } from "./dom.js";
import { simulation } from "./simulation.js";

const FRAMES_A_SECOND = 60;
const MOST_FRAMES_AT_ONCE = 8;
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
  // The server is some frames ahead. To go back loses what its engine has learnt, which is much if
  // the steps are long; and then no single moment matters.
  const shown = simulation.state?.generation;
  (speed < 10 ? simulation.change("pause", { at: shown }) : simulation.catchUp("pause")).catch(
    showError,
  );
}

/** @returns {Promise<number>} */
const screenFrame = () => new Promise((wake) => requestAnimationFrame(wake));

/**
 * The server works on the next frames while these are shown. It is asked for enough to cover three
 * times the last wait, unless the view is moving. One undo takes back the whole run.
 */
async function play() {
  const loop = (playing = {});
  byId("play").textContent = "Pause";
  dispatchEvent(new Event("running"));
  let [enough, view] = [1, ""];
  const fetchFrames = () => {
    const [viewport, start] = [board.camera.viewport(), performance.now()];
    const count = speed >= 0 && view === queryFor(viewport) ? enough : 1;
    const frames = simulation.playFrames({ by: stepSize(), count, new_run: !view }, viewport);
    view = queryFor(viewport);
    const noteWait = () => {
      const waited = ((performance.now() - start) / 1000) * FRAMES_A_SECOND;
      enough = Math.min(Math.floor(3 * waited) + 1, MOST_FRAMES_AT_ONCE);
    };
    // A failure is reported when its turn comes.
    frames.then(noteWait, () => {});
    return frames;
  };
  let [due, now] = [0, 0];
  const waitForTurn = async () => {
    // A screen's frames never fall exactly when one is due.
    do now = await screenFrame();
    while (now < due - 4 && playing === loop);
    const interval = (1000 / FRAMES_A_SECOND) * 2 ** Math.max(-speed, 0);
    due = Math.max(due + interval, now + interval / 2);
  };
  try {
    for (let next = null; playing === loop; ) {
      // A slow run must stop at the very generation that is shown, so it does not look ahead.
      const isAhead = next !== null;
      if (!isAhead) await waitForTurn();
      if (playing !== loop) return;
      /** @type {import("./frames.js").Frame[]} */
      const frames = (await (next ?? fetchFrames())) ?? [];
      next = speed >= 0 && playing === loop ? fetchFrames() : null;
      for (const frame of frames) {
        if (isAhead) await waitForTurn();
        if (playing === loop) board.showFrame(frame);
      }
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
