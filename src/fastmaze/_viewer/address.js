// Keeps the place in the fragment of the page's address, and so in the browser's history. Any field that is not part of
// the place names the scene, as a world's seed and options do. Only the server understands those.

import { parseCell } from "./cells.js";

const PLACE = ["at", "zoom", "start", "goal"];
const SAVE_MILLISECONDS = 150; // Browsers limit how often the address may change.

const fieldsNow = () => new URLSearchParams(location.hash.slice(1));

export function sceneInAddress() {
  return `${new URLSearchParams([...fieldsNow()].filter(([name]) => !PLACE.includes(name)))}`;
}

export function placeInAddress() {
  const fields = fieldsNow();
  const [at, start, goal] = ["at", "start", "goal"].map((name) => parseCell(fields.get(name)));
  return { at, zoom: Number(fields.get("zoom")), ends: [start, start && goal].filter(Boolean) };
}

export class Address {
  #timer = null;

  // `place()` returns the place to save. `changed()` is called after Back, Forward or an edit of the address.
  constructor(scene, place, changed) {
    Object.assign(this, { scene, place });
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      if (`${new URLSearchParams(scene)}` === sceneInAddress() || !sceneInAddress()) changed();
      else location.reload();
    });
  }

  get #fragment() {
    const { at, zoom, ends } = this.place();
    const fields = { at, zoom: Number(zoom.toPrecision(4)), start: ends[0], goal: ends[1] };
    const known = Object.entries(fields).filter(([, value]) => value);
    return `#${[...known.map(([name, value]) => `${name}=${value}`), this.scene].filter(Boolean).join("&")}`;
  }

  save() {
    clearTimeout(this.#timer);
    history.replaceState(null, "", this.#fragment);
  }

  saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_MILLISECONDS);
  }

  // Call `move`, and make where it leads a new entry in the history.
  jump(move) {
    const before = this.#fragment;
    if (before !== location.hash) this.save();
    move();
    if (this.#fragment !== before) history.pushState(null, "", this.#fragment);
  }
}
