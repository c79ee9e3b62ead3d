// The dialog in which to find a pattern: earlier work, the user's folders, the built-in ones, Golly's.

import { get } from "./api.js";
import { board } from "./board.js";
import { attempt, byId, counted, field, make, on } from "./dom.js";
import { floatPattern } from "./editing.js";
import { openPattern } from "./life.js";
import { pause } from "./playback.js";
import { simulation } from "./simulation.js";

/** @typedef {{id: string, name: string, group: string}} Entry */

const dialog = /** @type {HTMLDialogElement} */ (byId("browser"));
/** How much earlier work is shown before a search asks for it. */
const LATEST_WORKS = 5;
let latestSearch = 0;
/** How many of the collection's entries are shown, and the group of the last card. */
let shown = 0;
let lastGroup = "";

/** @param {Entry} entry */
function cardFor({ id, name, group }, namesGroup = false) {
  const picture = Object.assign(document.createElement("img"), { alt: "", loading: "lazy" });
  picture.src = `/api/life/patterns/${id}/thumbnail?theme=${document.documentElement.dataset.theme}`;
  picture.onerror = () => (picture.style.visibility = "hidden");
  /** @param {string} verb @param {(query: Record<string, string>) => unknown} action @param {(Node | string)[]} content */
  const button = (verb, action, ...content) => {
    const element = make("button", "", ...content);
    element.setAttribute("aria-label", `${verb} ${name}`);
    element.onclick = () => {
      dialog.close();
      board.focus();
      attempt(() => action({ entry: id }));
    };
    return element;
  };
  const caption = [name, ...(namesGroup ? [make("span", "note", group)] : [])];
  return make(
    "div",
    "card",
    button("Open", openPattern, picture, ...caption),
    button("Paste", floatPattern, "Paste"),
  );
}

/**
 * The results of a search are in the order of their fit, so each names its own group.
 * @param {Entry[]} entries
 */
function addCards(entries) {
  const isSearch = field("search").value.trim() !== "";
  for (const entry of entries) {
    if (!isSearch && entry.group !== lastGroup)
      byId("cards").append(make("h3", "", (lastGroup = entry.group)));
    byId("cards").append(cardFor(entry, isSearch));
  }
}

/** @param {string} words */
async function earlierWork(words) {
  /** @type {{entries: {id: string, saved: number}[]}} */
  const { entries } = await get("life/work");
  const others = entries.filter(({ id }) => id !== simulation.state?.id);
  const group =
    others.length > LATEST_WORKS && !words
      ? "Earlier work (search for “work” to see all)"
      : "Earlier work";
  const timeOf = (/** @type {number} */ seconds) =>
    new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const works = others.map(({ id, saved }) => ({ id, name: timeOf(saved), group }));
  if (!words) return works.slice(0, LATEST_WORKS);
  return works.filter(({ name }) => `${group} ${name}`.toLowerCase().includes(words.toLowerCase()));
}

/** @param {Record<string, string>} query With `skip`, it adds to the cards that are there. */
async function search(query = {}) {
  const serial = ++latestSearch;
  const words = field("search").value.trim();
  const [{ count, entries }, works] = await Promise.all([
    get(`life/patterns?${new URLSearchParams({ search: words, ...query })}`),
    query.skip ? [] : earlierWork(words),
  ]);
  if (serial !== latestSearch) return;
  if (!query.skip) {
    [shown, lastGroup] = [0, ""];
    byId("cards").replaceChildren();
    byId("shelves").scrollTop = 0;
  }
  addCards([...works, ...entries]);
  shown += entries.length;
  byId("found").textContent = counted(count, "pattern");
  byId("more-cards").hidden = shown >= count;
}

on("browse", () => {
  pause();
  dialog.showModal();
  field("search").select();
  return search({ rescan: "1" });
});
field("search").addEventListener("input", () => attempt(search));
field("search").addEventListener("keydown", (event) => {
  if (event.key === "Escape") dialog.close();
  if (event.key !== "Enter") return;
  event.preventDefault();
  attempt(() => search().then(() => byId("cards").querySelector("button")?.focus()));
});
on("more-cards", () => search({ skip: String(shown) }));
on("browser-close", () => dialog.close());
