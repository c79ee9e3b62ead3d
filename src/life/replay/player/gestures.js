// Mouse, pen and touch on a canvas: drag to pan, and wheel or pinch to zoom.

/**
 * What a drag does instead of panning. A second finger calls it off.
 * @typedef {object} Drag
 * @property {(to: import("./camera.js").Pixel) => void} move
 * @property {() => void} finish
 * @property {() => void} abandon
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./camera.js").Camera} camera
 * @param {() => void} onCameraMoved
 * @param {(place: import("./camera.js").Pixel, event: PointerEvent) => Drag | null} [startDrag]
 */
export function listenForGestures(canvas, camera, onCameraMoved, startDrag) {
  /** @type {Map<number, import("./camera.js").Pixel>} */
  const pointers = new Map();
  /** @type {Drag | null} */
  let drag = null;
  let pinchSpan = 0;
  let wheelTravel = 0;

  /** @param {MouseEvent} event */
  const placeOf = (event) => ({ x: Math.floor(event.offsetX), y: Math.floor(event.offsetY) });

  function pinch() {
    const [a, b] = [...pointers.values()];
    const span = Math.hypot(a.x - b.x, a.y - b.y) + 1;
    pinchSpan ||= span;
    const steps = Math.round(Math.log2(span / pinchSpan));
    camera.zoomBy(steps, (a.x + b.x) / 2, (a.y + b.y) / 2);
    pinchSpan *= 2 ** steps;
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    pinchSpan = 0;
    drag?.abandon();
    drag =
      (event.button === 0 && pointers.size === 1 && startDrag?.(placeOf(event), event)) || null;
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    pointers.set(event.pointerId, to);
    if (drag) return drag.move(to);
    camera.pan((from.x - to.x) / pointers.size, (from.y - to.y) / pointers.size);
    if (pointers.size === 2) pinch();
    onCameraMoved();
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      if (type === "pointerup") drag?.finish();
      else drag?.abandon();
      drag = null;
    });
  }

  // The right button pans, whatever the left one does.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A wheel sends one large step and a touchpad many small ones.
      wheelTravel += event.deltaY * (event.deltaMode === 0 && !event.ctrlKey ? 1 : 20);
      if (Math.abs(wheelTravel) < 50) return;
      camera.zoomBy(-Math.sign(wheelTravel), event.offsetX, event.offsetY);
      wheelTravel = 0;
      onCameraMoved();
    },
    { passive: false },
  );
}
