// Turns the mouse, fingers and keys into moves of the camera. Points are [y, x], in device pixels.

import { pair } from "./camera.js";

const CLICK_REACH = 5; // CSS pixels that a press may move and still be a click.
const KEY_STEP = 64;
const ARROWS = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };
export const ZOOM_STEP = 1.5;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middleOf = (points) => pair((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

// Attach the listeners. They call `moved()` after the camera moves, `pointed(point)` as the pointer moves (with null
// when it leaves), and `picked(cell)` on a click or Enter. `keys` maps other keys to their actions.
export function listen(canvas, camera, { moved, pointed, picked, keys }) {
  const pressed = new Map();
  let clickAt = null;

  function pointOf(event) {
    const { top, left } = canvas.getBoundingClientRect();
    return [(event.clientY - top) * camera.density, (event.clientX - left) * camera.density];
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    clickAt = pressed.size === 1 ? pointOf(event) : null;
  });

  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    pointed(point);
    if (!pressed.has(event.pointerId) || (clickAt && distance(clickAt, point) < CLICK_REACH * camera.density)) return;
    const before = [...pressed.values()];
    const after = [...pressed.set(event.pointerId, point).values()];
    clickAt = null;
    canvas.classList.add("dragged");
    camera.pan(pair((axis) => middleOf(before)[axis] - middleOf(after)[axis]));
    if (pressed.size === 2) camera.zoom((camera.scale * distance(...after)) / (distance(...before) || 1), middleOf(after));
    moved();
  });

  for (const ending of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(ending, (event) => {
      if (pressed.delete(event.pointerId) && clickAt && ending === "pointerup") picked(camera.cellAt(clickAt));
      canvas.classList.remove("dragged");
    });
  }
  canvas.addEventListener("pointerleave", () => pointed(null));

  function onWheel(event) {
    event.preventDefault();
    // A touchpad pinch arrives as small wheel events with Ctrl held. Some wheels report lines, not pixels.
    const amount = event.deltaY * (event.deltaMode ? 30 : 1);
    const rate = event.ctrlKey && Math.abs(amount) < 50 ? 1 / 60 : 1 / 240;
    camera.zoom(camera.scale * 2 ** (-amount * rate), pointOf(event));
    moved();
  }
  canvas.addEventListener("wheel", onWheel, { passive: false });

  addEventListener("keydown", (event) => {
    if (event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = KEY_STEP * camera.density * (event.shiftKey ? 8 : 1);
    if (event.key in ARROWS) camera.pan(ARROWS[event.key].map((sign) => sign * step));
    else if (event.key === "+" || event.key === "=") camera.zoom(camera.scale * ZOOM_STEP);
    else if (event.key === "-") camera.zoom(camera.scale / ZOOM_STEP);
    else if (event.key === "Enter" && event.target === canvas) picked(camera.middle);
    else if (event.key in keys) keys[event.key]();
    else return;
    event.preventDefault();
    moved();
  });
}
