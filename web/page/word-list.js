// The word list that the ladders and the puzzle share.

import { post, release, upload } from "./api.js";
import { byId, counted, field, make, on, onFileChosen } from "./dom.js";

/**
 * Null for the built-in list.
 * @type {string | null}
 */
let listId = null;

export const currentList = () => listId;

/** @param {string} route @param {object} fields */
export const ask = (route, fields) => post(`ladder/${route}`, { list: listId, ...fields });

/** @param {string | null} id @param {string} description */
function useList(id, description) {
  if (listId) release(`ladder/lists/${listId}`);
  listId = id;
  byId("list-name").textContent = description;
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
  useList(id, `${name}: ${counted(words, "word")}`);
}

/** @param {File} file */
export async function loadList(file) {
  if (isProblem(await file.slice(0, 8192).text())) return loadProblem(file.name, file);
  const { id, words, skipped } = await upload("ladder/lists", { name: file.name }, file);
  useList(id, `${file.name}: ${counted(words, "word")}${skipped ? `, ${skipped} skipped` : ""}`);
}

/**
 * A word's letters, with those marked that differ from any of the words before it.
 * @param {string} word @param {string[]} previous
 */
export function markChanges(word, previous) {
  const before = previous.map((other) => [...other]);
  return [...word].map((letter, at) =>
    before.some((other) => other[at] !== letter) ? make("mark", "", letter) : letter,
  );
}

on("list-reset", useBuiltInList);
onFileChosen("list-open", "list-file", loadList);
addEventListener("pagehide", () => listId && release(`ladder/lists/${listId}`));
useBuiltInList();
