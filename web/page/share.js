// Handing the pattern on: as RLE, a link, a page that plays, a picture or a file.

import { board } from "./board.js";
import { byId, copyText, field, isPressed, notify, on, onEach } from "./dom.js";
import { linkTo, pack } from "./links.js";
import { pause, stepSize } from "./playback.js";
import { simulation } from "./simulation.js";
import { LONGEST_LINK, textOfView } from "./life.js";

/** @param {string} format */
async function fileAs(format) {
  pause();
  await simulation.idle();
  return simulation.request("GET", `file?format=${format}`);
}

/** @param {Response | undefined} answer @param {string} extension */
async function download(answer, extension) {
  if (!answer) return;
  const link = document.createElement("a");
  const name = simulation.state?.name
    .replace(/\.(rle|mc|cells|lif|life|mcl|zip)(\.gz)?$/i, "")
    .slice(0, 80);
  link.href = URL.createObjectURL(await answer.blob());
  link.download = `${name || "pattern"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function makeLink() {
  const tooLarge = new Error(
    "This pattern is too large for a link. Save a page or a file instead.",
  );
  if (BigInt(simulation.state?.population ?? 0) > 1_000_000n) throw tooLarge;
  const link = linkTo("life", {
    view: textOfView(),
    rle: await pack(await (await fileAs("rle")).blob()),
  });
  if (link.length > LONGEST_LINK) throw tooLarge;
  return link;
}

/** @param {string} format */
async function savePicture(format) {
  pause();
  const { camera } = board;
  const viewport = camera.viewport();
  const fields = {
    ...viewport,
    format,
    scale: 2 ** (camera.zoom + viewport.shrink),
    grid: isPressed(byId("grid")) && camera.zoom >= 3,
    envelope: board.showsEnvelope,
    theme: document.documentElement.dataset.theme,
    frames: field("gif-frames").value,
    every: stepSize(),
  };
  await download(await simulation.ask("picture", fields), format);
}

on("copy-rle", async () => {
  await copyText(fileAs("rle").then((answer) => answer.text()));
  notify("Copied the pattern as RLE");
});
on("copy-link", async () => {
  await copyText(makeLink());
  notify("Copied a link. It opens, or can be pasted, wherever the viewer runs.");
});
on("save-page", async () => {
  pause();
  await download(
    await simulation.ask("page", { every: stepSize() > 1n ? stepSize() : null }),
    "html",
  );
});
onEach("[data-save]", async ({ dataset: { save = "" } }) => download(await fileAs(save), save));
onEach("[data-picture]", ({ dataset }) => savePicture(dataset.picture ?? ""));
