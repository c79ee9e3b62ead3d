// A puzzle to play. The page keeps the game, and the server judges each move.

import { byId, counted, field, make, on } from "./dom.js";
import { ask, currentList, markChanges } from "./word-list.js";

/** @type {{from: string, to: string, par: number, solution: string[]} | null} */
let puzzle = null;
/**
 * The list that the puzzle was set from.
 * @type {string | null | undefined}
 */
let list;
/** @type {string[]} */
let rungs = [];
let hints = 0;

function show(verdict = "") {
  const words = rungs.map((word, at) =>
    make("li", "word", ...markChanges(word, at > 0 ? [rungs[at - 1]] : [])),
  );
  const isOver = !puzzle || rungs.at(-1) === puzzle.to;
  words[0]?.classList.add("required");
  if (isOver) words.at(-1)?.classList.add("required");
  byId("rungs").replaceChildren(...words);
  byId("task").textContent = puzzle ? `${puzzle.from} → ${puzzle.to}, par ${puzzle.par}` : "";
  byId("verdict").textContent = verdict;
  byId("move-form").hidden = byId("help").hidden = isOver;
  field("undo").disabled = rungs.length < 2;
}

async function newPuzzle() {
  list = currentList();
  puzzle = null;
  rungs = [];
  hints = 0;
  field("move").value = "";
  try {
    puzzle = await ask("puzzle", { length: field("length").value, par: field("par").value });
    rungs = puzzle ? [puzzle.from] : [];
  } finally {
    show();
  }
}

async function climb() {
  const word = field("move").value.trim();
  const { ladder, problem } = await ask("check", { ladder: [...rungs, word] });
  if (problem || !puzzle) return show(`No: ${problem}.`);
  rungs = ladder;
  field("move").value = "";
  if (rungs.at(-1) !== puzzle.to) return show();
  const steps = rungs.length - 1;
  const score = steps > puzzle.par ? `${steps - puzzle.par} over par` : "on par";
  show(`Solved in ${counted(steps, "step")}, ${score}, with ${counted(hints, "hint")}.`);
}

async function giveHint() {
  const { hint, steps } = await ask("hint", { from: rungs.at(-1), to: puzzle?.to });
  ++hints;
  if (!hint) return show("There is no way on from here; undo a step.");
  show(`Try “${hint}”. The goal is ${counted(steps, "step")} away.`);
  field("move").focus();
}

export const showPuzzle = () => (list === currentList() ? undefined : newPuzzle());

on("puzzle-form", newPuzzle);
on("move-form", climb);
on("hint", giveHint);
on("undo", () => {
  rungs.pop();
  show();
});
on("give-up", () => {
  rungs = puzzle?.solution ?? [];
  show("Here is one way.");
});
