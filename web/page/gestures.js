// Mouse, pen and touch on the board: drag to pan or draw, and wheel or pinch to zoom.

/**
 * @param {import("./board.js").Board} board
 * @param {{isDrawing: () => boolean, start: () => void, finish: () => void}} pen
 */
export function listenForGestures(board, pen) {
  const { canvas, camera } = board;
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let isStroke = false;
  let pinchSpan = 0;
  let wheelTravel = 0;

  /** @param {MouseEvent} event */
  const placeOf = (event) => ({ x: Math.round(event.offsetX), y: Math.round(event.offsetY) });

  /** @param {{x: number, y: number}} from @param {{x: number, y: number}} to */
  function drawLine(from, to) {
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
    for (let step = 0; step <= steps; ++step) {
      const part = step / steps;
      const cell = camera.cellAt(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
      const last = board.stroke.at(-1);
      if (last?.x !== cell.x || last.y !== cell.y) board.stroke.push(cell);
    }
    board.paint();
  }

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
    board.stroke = [];
    board.cursor = null;
    isStroke = pen.isDrawing() && event.button === 0 && pointers.size === 1;
    if (!isStroke) return;
    pen.start();
    drawLine(placeOf(event), placeOf(event));
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    pointers.set(event.pointerId, to);
    if (isStroke) return drawLine(from, to);
    camera.pan((from.x - to.x) / pointers.size, (from.y - to.y) / pointers.size);
    if (pointers.size === 2) pinch();
    board.refresh();
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    if (isStroke) pen.finish();
    isStroke = false;
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A wheel sends one large step and a touchpad many small ones.
      wheelTravel += event.deltaY * (event.deltaMode === 0 && !event.ctrlKey ? 1 : 20);
      if (Math.abs(wheelTravel) < 50) return;
      camera.zoomBy(-Math.sign(wheelTravel), event.offsetX, event.offsetY);
      wheelTravel = 0;
      board.refresh();
    },
    { passive: false },
  );
}
