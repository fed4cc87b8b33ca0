// The reading ruler: fades all but one line, which follows the pointer or the arrow keys.

import { around } from "./text.js";

export class Ruler {
  #band = document.getElementById("ruler");
  #lines = [];
  #index = 0;

  /** Call whenever the page has changed. */
  reset(chapter) {
    this.#lines = chapter.look.ruler ? linesInView(chapter) : [];
    this.#show(chapter, 0);
  }

  /** The band widens to take in `tip`, while that is on show. */
  follow(chapter, x, y, tip) {
    const distance = (line) => Math.hypot(Math.max(line.left - x, 0, x - line.right), Math.max(line.top - y, 0, y - line.bottom));
    const distances = this.#lines.map(distance);
    this.#show(chapter, distances.indexOf(Math.min(...distances)), tip.isConnected ? tip.getBoundingClientRect() : null);
  }

  /** Returns false when there is no such line on this page. */
  step(chapter, step) {
    const found = Boolean(this.#lines[this.#index + step]);
    if (found) this.#show(chapter, this.#index + step);
    return found;
  }

  #show(chapter, index, extra) {
    this.#index = index;
    this.#band.hidden = !this.#lines[index];
    if (this.#band.hidden) return;
    const band = extra ? around(this.#lines[index], extra) : this.#lines[index];
    const [left, top, width, height] = chapter.flow.outside(band).map((size) => `${size}px`);
    Object.assign(this.#band.style, { left, top, width, height });
  }
}

/** Each line as a band across its column, with the room for its hints. */
function linesInView({ text, flow, first, last, look, hintRoom }) {
  const [width, height] = [flow.window.innerWidth / flow.columns, flow.window.innerHeight];
  const lines = [];
  for (const rect of text.rectsBetween(first, last)) {
    if (!flow.shows(rect)) continue;
    const [x, y] = [(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2];
    if (lines.some((line) => x >= line.left && x < line.right && y >= line.top && y < line.bottom)) continue;
    const half = Math.max(look.size * 0.72, (flow.vertical ? rect.width : rect.height) * 0.44);
    lines.push(
      flow.vertical
        ? new DOMRect(x - half, 0, 2 * half + hintRoom, height)
        : new DOMRect(x - (x % width), y - half - hintRoom, width, 2 * half + hintRoom),
    );
  }
  return lines;
}
