// The word list and the moves that the ladders and the puzzle share.

import { post, release, upload } from "./api.js";
import { all, byId, counted, field, make, notify, on, onFileChosen } from "./dom.js";
import { forgetLink } from "./links.js";

/**
 * Null for the built-in list.
 * @type {string | null}
 */
let listId = null;

let listName = "";

const moveBoxes = () => /** @type {HTMLInputElement[]} */ (all("#moves input"));

/** Such as "change,insert". */
export const chosenMoves = () =>
  moveBoxes()
    .flatMap((box) => (box.checked ? [box.value] : []))
    .join();

/** Changes whenever the list or the moves do. */
export const currentGraph = () => `${listId} ${chosenMoves()}`;

/** What a link says of them. It cannot hold a list, so it only names it. */
export const graphInLink = () => ({ moves: chosenMoves(), ...(listId && { list: listName }) });

/** @param {URLSearchParams} link */
export function takeGraphFrom(link) {
  const moves = (link.get("moves") ?? "change").split(",");
  for (const box of moveBoxes()) box.checked = moves.includes(box.value);
  if (chosenMoves().split(",").filter(Boolean).length !== moves.length) {
    moveBoxes()[0].checked = true;
    throw new Error(`This link is damaged: “${moves}” is no list of moves.`);
  }
  if (link.has("list") && !listId)
    throw new Error(`This link needs the word list “${link.get("list")}”; load it below.`);
}

/** @param {string} route @param {object} fields */
export const ask = (route, fields) =>
  post(`ladder/${route}`, { list: listId, moves: chosenMoves(), ...fields });

/** @param {string | null} id @param {string} name @param {string} size */
function useList(id, name, size = "") {
  if (listId) release(`ladder/lists/${listId}`);
  [listId, listName] = [id, name];
  byId("list-name").textContent = size ? `${name}: ${size}` : name;
  byId("list-reset").hidden = !id;
  // The view is shown anew, and finds that its list has changed.
  dispatchEvent(new Event("hashchange"));
}

const useBuiltInList = () => useList(null, "Built-in English list");

/**
 * Whether a text is meant as a whole problem. The server reads it, and says what is wrong.
 * @param {string} text
 */
export const isProblem = (text) =>
  /begin_?word\W*[=:]|^\s*(Input:\s*)?(["'“][^"'”\n]*["'”],?\s*){2}\[/i.test(text.slice(0, 8192));

/**
 * Takes the list and both ends from a problem as a coding site poses it, and shows its ladders.
 * @param {string} name @param {Blob | string} content
 */
export async function loadProblem(name, content) {
  const { id, words, from, to } = await upload("ladder/problem", { name }, content);
  field("from").value = from;
  field("to").value = to;
  history.replaceState(null, "", "#ladder");
  dispatchEvent(new Event("problemposed"));
  useList(id, name, counted(words, "word"));
}

/** @param {File} file */
export async function loadList(file) {
  if (isProblem(await file.slice(0, 8192).text())) return loadProblem(file.name, file);
  const { id, words, skipped, notes } = await upload("ladder/lists", { name: file.name }, file);
  useList(id, file.name, `${counted(words, "word")}${skipped ? `, ${skipped} skipped` : ""}`);
  // What follows the semicolon is a remedy that the page does not offer.
  if (notes.length)
    notify(notes.map((/** @type {string} */ note) => note.split("; ")[0]).join(". "));
}

/**
 * A word's letters, with those marked that differ from any of the words before it.
 * @param {string} word @param {string[]} previous
 */
export function markChanges(word, previous) {
  const letters = [...word];
  /** @param {string[]} other @param {number} at */
  const isNew = (other, at) =>
    other.length === letters.length
      ? other[at] !== letters[at]
      : other.length < letters.length &&
        at === letters.findIndex((letter, place) => letter !== other[place]);
  return letters.map((letter, at) =>
    previous.some((other) => isNew([...other], at)) ? make("mark", "", letter) : letter,
  );
}

on("moves", () => {
  if (!chosenMoves()) moveBoxes()[0].checked = true;
  forgetLink();
  dispatchEvent(new Event("hashchange"));
});
on("list-reset", useBuiltInList);
onFileChosen("list-open", "list-file", loadList);
addEventListener("pagehide", () => listId && release(`ladder/lists/${listId}`));
useBuiltInList();
