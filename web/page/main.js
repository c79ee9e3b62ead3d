import { board } from "./board.js";
import { all, attempt, byId, on } from "./dom.js";
import { showLadders } from "./ladder.js";
import { openFile, openPattern, showLife } from "./life.js";
import { hashInLink, viewInAddress } from "./links.js";
import { pause } from "./playback.js";
import { showPuzzle } from "./puzzle.js";
import { isProblem, loadList, loadProblem } from "./word-list.js";
import "./browser.js";
import "./life-keys.js";
import "./share.js";
import "./study.js";

/** @type {Record<string, () => unknown>} */
const views = { life: showLife, ladder: showLadders, puzzle: showPuzzle };
const viewName = () => Object.keys(views).find((name) => name === viewInAddress()) ?? "life";

function showView() {
  const name = viewName();
  if (byId(`${name}-view`).hidden) all("main")[0].scrollTop = 0;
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
  await openPattern({ name: "pasted text" }, text);
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  board.renew();
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));
on("theme", () => {
  setTheme(document.documentElement.dataset.theme !== "dark");
  localStorage.setItem("theme", document.documentElement.dataset.theme ?? "");
});
on("error-close", () => {});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  attempt(() => (viewName() === "life" ? openFile(file) : loadList(file)));
});
// A pasted link or problem goes to its own view, whichever view or field has the focus.
document.addEventListener(
  "paste",
  (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isBoard = /\[\s*\[\s*\d/.test(text) && !/^\s*x\s*=/m.test(text) && !isProblem(text);
    const hash = hashInLink(text);
    if (!hash && !isBoard && !isProblem(text)) return;
    event.preventDefault();
    event.stopPropagation();
    if (hash) location.hash = hash;
    else attempt(() => (isBoard ? showBoard(text) : loadProblem("pasted problem", text)));
  },
  { capture: true },
);
addEventListener("hashchange", showView);
// The server closed this tab's simulation and list when it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const chosenTheme = localStorage.getItem("theme");
setTheme(chosenTheme ? chosenTheme === "dark" : systemIsDark.matches);
showView();
