import { all, attempt, byId, on } from "./dom.js";
import { showLadders } from "./ladder.js";
import { openFile, openText, pause, redraw, showLife } from "./life.js";
import { showPuzzle } from "./puzzle.js";
import { isProblem, loadList, loadProblem } from "./word-list.js";
import "./life-keys.js";

/** @type {Record<string, () => unknown>} */
const views = { life: showLife, ladder: showLadders, puzzle: showPuzzle };
const viewName = () => Object.keys(views).find((name) => `#${name}` === location.hash) ?? "life";

function showView() {
  const name = viewName();
  for (const view of all(".view")) view.hidden = view.id !== `${name}-view`;
  for (const link of all("nav a")) {
    link.setAttribute("aria-current", String(link.getAttribute("href") === `#${name}`));
  }
  byId("list-bar").hidden = name === "life";
  pause();
  return attempt(views[name]);
}

/** @param {string} text */
async function showBoard(text) {
  if (viewName() !== "life") {
    history.replaceState(null, "", "#life");
    await showView();
  }
  await openText(text);
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  redraw();
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));
on("theme", () => setTheme(document.documentElement.dataset.theme !== "dark"));
on("error-close", () => {});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  attempt(() => (viewName() === "life" ? openFile(file) : loadList(file)));
});
// A pasted problem goes to the view that solves it, whichever view or field has the focus.
document.addEventListener(
  "paste",
  (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isBoard = /\[\s*\[\s*\d/.test(text) && !isProblem(text);
    if (!isBoard && !isProblem(text)) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(() => (isBoard ? showBoard(text) : loadProblem("pasted problem", text)));
  },
  { capture: true },
);
addEventListener("hashchange", showView);
// The server forgot this tab when it was left, so one that the browser brings back starts anew.
addEventListener("pageshow", (event) => event.persisted && location.reload());

setTheme(systemIsDark.matches);
showView();
