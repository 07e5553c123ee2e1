// Fetches chunks as they come onto the canvas, and caches those drawn last. A chunk is up to 256x256 blocks, and a
// block is a square of 2^level cells a side, so at level 0 it is one cell.

import { clamp, pair } from "./camera.js";
import { bytesOf } from "./server.js";

const SHIFT = 8n;
// Requests in flight for each of the two layers on show. A browser opens six connections, and the solve and the
// facts each need one.
const AT_ONCE = 2;
const SPARE = 64; // Chunks kept beyond those on the canvas.

export class Chunks {
  #kept = new Map();
  #pending = new Set();
  #failed = new Map(); // The error of each chunk on the canvas whose last fetch failed.
  #resting = new Set(); // Those of them that wait for `retry`.
  #shownLevel = null;

  // `name` and `fields` are the request's path and query. `prepare` turns a chunk's bytes into what is drawn. `changed`
  // is called after each fetch, with the error if it failed.
  constructor(name, fields, prepare, changed) {
    Object.assign(this, { name, fields, prepare, changed });
  }

  get busy() {
    return this.#pending.size > 0;
  }

  // Why a chunk on the canvas is missing, if one has failed.
  get error() {
    return this.#failed.values().next().value;
  }

  retry() {
    if (!this.#resting.size) return;
    this.#resting.clear();
    this.changed();
  }

  // Return the cached chunks to draw at this level, and request the missing ones, those in the middle first. Until all
  // of a new level have arrived, return those of the previous level instead.
  on(camera, level) {
    const [low, high] = camera.shown.map((cell) => cell.map((part) => part >> (BigInt(level) + SHIFT)));
    const [chunks, missing] = [[], []];
    for (let row = low[0]; row <= high[0]; row++) {
      for (let col = low[1]; col <= high[1]; col++) {
        const key = `${level},${row},${col}`;
        const chunk = this.#kept.get(key);
        const distance = Math.hypot(Number(2n * row - low[0] - high[0]), Number(2n * col - low[1] - high[1]));
        if (this.#kept.delete(key)) this.#kept.set(key, chunk);
        if (chunk) chunks.push(chunk);
        else missing.push({ key, place: [row, col], distance });
      }
    }
    for (const key of this.#kept.keys()) {
      if (this.#kept.size > chunks.length + SPARE) this.#kept.delete(key);
    }
    for (const key of this.#failed.keys()) {
      if (!missing.some((chunk) => chunk.key === key)) this.#failed.delete(key);
    }
    for (const { key, place } of missing.sort((a, b) => a.distance - b.distance)) {
      const wanted = !this.#pending.has(key) && !(this.#failed.has(key) && this.#resting.has(key));
      if (wanted && this.#pending.size < AT_ONCE) this.#fetch(key, camera, level, place);
    }
    if (!missing.length || this.#shownLevel === null) this.#shownLevel = level;
    if (this.#shownLevel === level) return chunks;
    return [...this.#kept.values()].filter((chunk) => chunk.level === this.#shownLevel);
  }

  async #fetch(key, camera, level, place) {
    const within = (axis, index) => clamp(index, camera.first[axis] >> BigInt(level), camera.last[axis] >> BigInt(level));
    const origin = pair((axis) => within(axis, place[axis] << SHIFT));
    const shape = pair((axis) => Number(within(axis, ((place[axis] + 1n) << SHIFT) - 1n) - origin[axis]) + 1);
    const region = { level, row: origin[0], col: origin[1], rows: shape[0], cols: shape[1] };
    let fault;
    this.#pending.add(key);
    try {
      const bytes = await bytesOf(this.name, { ...this.fields, ...region });
      this.#kept.set(key, { level, origin, shape, content: this.prepare(bytes, shape) });
    } catch (error) {
      this.#failed.set(key, error);
      this.#resting.add(key);
      fault = error;
    }
    this.#pending.delete(key);
    this.changed(fault);
  }
}
