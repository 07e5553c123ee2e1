// Runs the page: its controls, the path between two cells, and the position that it saves in the URL's fragment.

import { Camera, clamp, pair, parseCell } from "./camera.js";
import { Chunks, request } from "./chunks.js";
import { OUTSIDE, Painter, linesOf, roundLength } from "./drawing.js";
import { ZOOM_STEP, listen } from "./gestures.js";

const USUAL_SCALE = 16;
const LEAST_OPENING_SCALE = 4; // A maze that would be smaller than this opens at its start, not whole.

const page = Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
const facts = await (await request("facts")).json();
const camera = new Camera(parseCell(facts.first), parseCell(facts.last), facts.endless);
const painter = new Painter(page.maze, camera, facts.colors);
const tiles = new Chunks("tiles", {}, (bytes) => bytes, fetched);
const shape = facts.masked ? new Chunks("shape", {}, (...chunk) => painter.imageOf(...chunk), fetched) : null;
const marks = facts.marks.map(parseCell);

let ends = []; // The cells picked: none, the start, or the start and the goal.
let solving = null; // The AbortController of the solve under way.
let path = null;
let picking = Promise.resolve(); // Keeps clicks in order while the server is asked about them.
let pointer = null;
let sought = null; // The cell last typed into the form, which is highlighted.
let frame = null;
let saving = null;

const inWords = (cell) => `(${cell.join(", ")})`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function showFault(message) {
  page.fault.hidden = !message;
  page.fault.textContent = message && `${message[0].toUpperCase()}${message.slice(1)}.`;
}

function fetched(error) {
  if (error) showFault(error.message);
  redraw();
}

// Return whether this cell lies in a chunk of tiles, and inside the mask if there is one.
function hasCell({ origin, shape, content }, cell) {
  const [row, col] = pair((axis) => Number(cell[axis] - origin[axis]));
  if (row < 0 || col < 0 || row >= shape[0] || col >= shape[1]) return false;
  return content[(2 * row + 1) * (2 * shape[1] + 1) + 2 * col + 1] !== OUTSIDE;
}

function draw() {
  frame = null;
  const walls = camera.showsWalls ? tiles.on(camera, 0) : [];
  if (camera.showsWalls) painter.walls(walls);
  else painter.overview(shape?.on(camera, painter.level));
  page.hint.hidden = camera.showsWalls;

  const pointed = pointer && camera.cellAt(pointer);
  page.pointed.value = pointed && camera.holds(pointed) ? `row ${pointed[0]}, column ${pointed[1]}` : "";
  for (const cell of [sought, pointed]) {
    if (cell && walls.some((chunk) => hasCell(chunk, cell))) painter.highlight(cell);
  }
  if (path) painter.path(path.chunks.on(camera, painter.level));
  (ends.length ? ends : marks).forEach((cell, end) => {
    if (cell) painter.mark(cell, end ? facts.colors.goal_color : facts.colors.start_color);
  });

  const length = roundLength(camera, 70);
  page.ruler.textContent = counted(length, "cell");
  page.ruler.style.width = `${(length * camera.pitch) / camera.density}px`;
  page.maze.ariaBusy = [tiles, shape, path?.chunks].some((layer) => layer?.busy);
}

function redraw() {
  page.maze.ariaBusy = true;
  frame ??= requestAnimationFrame(draw);
}

function moved() {
  redraw();
  clearTimeout(saving);
  saving = setTimeout(savePlace, 150); // Browsers limit how often the address may change.
}

function savePlace() {
  const fields = { at: camera.middle, zoom: Number(camera.scale.toPrecision(4)), start: ends[0], goal: ends[1] };
  const known = Object.entries(fields).filter(([, value]) => value);
  history.replaceState(null, "", `#${known.map(([name, value]) => `${name}=${value}`).join("&")}`);
}

function loadPlace() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [at, start, goal] = ["at", "start", "goal"].map((name) => parseCell(fields.get(name)));
  if (at) {
    camera.zoom(Number(fields.get("zoom")) || USUAL_SCALE);
    camera.centreOn(at);
  } else if (facts.masked && !marks[0]) {
    fit(); // The top-left corner may be outside the mask.
  } else if (!facts.endless && camera.scaleToFit(camera.first, camera.last) >= LEAST_OPENING_SCALE) {
    camera.fit(camera.first, camera.last);
  } else {
    openAt(marks[0] ?? [0n, 0n]);
  }
  setEnds([start, start && goal].filter((cell) => cell && camera.holds(cell)));
}

// Centre on a cell at the usual scale, then pan so that little of the canvas lies beyond the maze's edge.
function openAt(cell) {
  camera.zoom(USUAL_SCALE);
  camera.centreOn(cell);
  const inset = 2 * camera.pitch;
  const overhang = (axis) => {
    const before = camera.edge(axis, camera.first[axis]) - inset;
    const after = camera.edge(axis, camera.last[axis] + 1n) + inset - camera.size[axis];
    return before > after ? (before + after) / 2 : clamp(0, before, after);
  };
  camera.pan(pair(overhang));
}

function showStatus(text) {
  page.status.textContent = text;
  page.progress.hidden = !solving;
  page.show.hidden = !path;
  page.clear.hidden = !ends.length;
  page.clear.textContent = solving ? "Stop" : "Clear";
}

function setEnds(picked) {
  solving?.abort();
  [ends, solving, path] = [picked, null, null];
  showFault("");
  tiles.retry();
  shape?.retry();
  if (ends.length === 2) solve();
  else showStatus(ends.length ? `From ${inWords(ends[0])}. Now click the goal.` : "Click two cells to see the path between them.");
  moved();
}

// Make a cell the start or the goal, unless it is outside the mask. The server is asked about that, because when zoomed
// out the page has the mask only in coarse blocks.
async function pick(cell) {
  if (!camera.holds(cell)) return;
  if (facts.masked) {
    const response = await request("shape", { level: 0, row: cell[0], col: cell[1], rows: 1, cols: 1 });
    if (new Uint8Array(await response.arrayBuffer())[0] === OUTSIDE) return;
  }
  setEnds(ends.length === 1 ? [...ends, cell] : [cell]);
}

async function pickOwnEnds() {
  page.solve.disabled = true;
  showStatus("Finding the start and the goal");
  try {
    setEnds((await (await request("ends")).json()).map(parseCell));
  } catch (error) {
    setEnds([]);
    showFault(error.message);
  }
  page.solve.disabled = false;
}

async function* linesIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function solve() {
  const [fields, between] = [{ start: ends[0], goal: ends[1] }, `from ${inWords(ends[0])} to ${inWords(ends[1])}`];
  const { signal } = (solving = new AbortController());
  let result = {};
  page.progress.removeAttribute("value");
  showStatus(`Solving ${between}`);
  try {
    for await (result of linesIn(await request("solve", fields, signal))) {
      if ("progress" in result && !signal.aborted) page.progress.value = result.progress;
    }
  } catch (error) {
    result = { error: error.message };
  }
  if (signal.aborted) return;
  solving = null;
  if ("steps" in result) {
    const chunks = new Chunks("path", fields, linesOf, fetched);
    path = { chunks, corners: result.corners.map(parseCell) };
  } else {
    showFault(result.error ?? "the viewer has stopped");
  }
  showStatus(path ? `${counted(result.steps, "step")} ${between}` : `No path was found ${between}`);
  redraw();
}

function fit() {
  if (!facts.endless) camera.fit(camera.first, camera.last);
  else if (path) camera.fit(...path.corners);
  else openAt([0n, 0n]);
}

function go(event) {
  event.preventDefault();
  const cell = parseCell(page.place.value);
  if (!cell) return showFault("type a row and a column, such as 120, 45");
  if (!camera.holds(cell)) return showFault(`the cells run from ${inWords(camera.first)} to ${inWords(camera.last)}`);
  showFault("");
  camera.zoom(Math.max(camera.scale, USUAL_SCALE));
  camera.centreOn((sought = cell));
  page.maze.focus();
  moved();
}

function resize() {
  const { height, width } = page.maze.getBoundingClientRect();
  camera.density = devicePixelRatio;
  camera.size = [height, width].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  [page.maze.height, page.maze.width] = camera.size;
}

document.title = `${facts.name} - fastmaze`;
page.name.textContent = facts.name;
page.about.textContent = facts.about.join(" · ");
page.solve.hidden = facts.endless;
if (facts.endless) page.fit.title = "Show the whole path, or go back to (0, 0) (0)";

const actions = {
  in: () => camera.zoom(camera.scale * ZOOM_STEP),
  out: () => camera.zoom(camera.scale / ZOOM_STEP),
  fit,
  solve: pickOwnEnds,
  show: () => camera.fit(...path.corners),
  clear: () => setEnds([]),
};
for (const [id, act] of Object.entries(actions)) {
  page[id].addEventListener("click", () => {
    act();
    moved();
  });
}
page.go.addEventListener("submit", go);
addEventListener("hashchange", loadPlace);
listen(page.maze, camera, {
  moved,
  keys: { 0: fit, Escape: actions.clear },
  pointed(point) {
    pointer = point;
    redraw();
  },
  picked(cell) {
    picking = picking.then(() => pick(cell)).catch(fetched);
  },
});

resize();
loadPlace();
page.maze.focus();
new ResizeObserver(() => {
  resize();
  draw();
}).observe(page.maze);
