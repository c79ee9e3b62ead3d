// A puzzle to play. The page keeps the game, and the server judges each move.

import { byId, copyText, counted, field, make, notify, on } from "./dom.js";
import { forgetLink, linkTo, valuesInAddress } from "./links.js";
import {
  ask,
  chosenMoves,
  currentGraph,
  graphInLink,
  markChanges,
  takeGraphFrom,
} from "./word-list.js";

/** @type {Record<string, string>} */
const MOVES = {
  change: "change one letter",
  insert: "add one letter",
  delete: "drop one letter",
  anagram: "shuffle the letters",
};

/** @type {{from: string, to: string, par: number, solution: string[]} | null} */
let puzzle = null;
/** The list and the moves that the puzzle was set from. */
let graph = "";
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
  byId("puzzle-link").hidden = !puzzle;
  byId("puzzle-rules").textContent = `A step may ${chosenMoves()
    .split(",")
    .map((move) => MOVES[move])
    .join(", or ")}. Every step must be a word.`;
  field("undo").disabled = rungs.length < 2;
}

function anyPuzzle() {
  forgetLink();
  return ask("puzzle", { length: field("length").value, par: field("par").value });
}

/**
 * A link holds only the two ends, so that it does not give the solution away.
 * @param {URLSearchParams} link
 */
async function linkedPuzzle(link) {
  takeGraphFrom(link);
  const ends = { from: link.get("from"), to: link.get("to") };
  const { from, to, steps, best, explanation } = await ask("solve", { ...ends, family_safe: true });
  if (!best) throw new Error(`This puzzle has no solution here: ${explanation}.`);
  return { from, to, par: steps, solution: best };
}

/** @param {() => Promise<typeof puzzle>} set */
async function startPuzzle(set) {
  puzzle = null;
  rungs = [];
  hints = 0;
  field("move").value = "";
  try {
    puzzle = await set();
    rungs = puzzle ? [puzzle.from] : [];
  } finally {
    graph = currentGraph();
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

export function showPuzzle() {
  if (!byId("puzzle-view").contains(byId("moves"))) byId("puzzle-form").after(byId("moves"));
  const link = valuesInAddress();
  const isInPlay =
    link?.get("from") === puzzle?.from &&
    link?.get("to") === puzzle?.to &&
    link?.get("moves") === chosenMoves() &&
    graph === currentGraph();
  if (link && !isInPlay) return startPuzzle(() => linkedPuzzle(link));
  if (graph !== currentGraph()) return startPuzzle(anyPuzzle);
}

on("puzzle-form", () => startPuzzle(anyPuzzle));
on("puzzle-link", async () => {
  await copyText(
    linkTo("puzzle", { from: puzzle?.from ?? "", to: puzzle?.to ?? "", ...graphInLink() }),
  );
  notify("Copied a link to this puzzle");
});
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
