// Lays a chapter out in its frame, and moves through it.
// Pages and scrolling, in any writing direction, are all a distance along one axis.

import { bisect } from "./text.js";

const EDGE = 16;
const TOP = 22;
const BOTTOM = 10;
const NARROWEST_COLUMN_EMS = { one: Infinity, auto: 30, two: 13 };

export class Flow {
  columns = 1;

  constructor(frame, text, fixedSize) {
    Object.assign(this, { frame, text, fixedSize, window: frame.contentWindow });
    this.root = frame.contentDocument.documentElement;
    // The body's writing mode and direction are the viewport's, whatever the root says.
    const { writingMode, direction } = this.window.getComputedStyle(frame.contentDocument.body ?? this.root);
    Object.assign(this, { writingMode, direction, vertical: writingMode !== "horizontal-tb" });
    this.rightToLeft = this.vertical ? writingMode.endsWith("rl") : direction === "rtl";
  }

  layOut(stage, look, prefersScrolling) {
    this.scrolled = (look.layout === "scrolled" || (look.layout === "auto" && prefersScrolling)) && !this.fixedSize;
    this.alongX = this.scrolled === this.vertical;
    this.sign = this.alongX && this.rightToLeft ? -1 : 1;
    const [width, height] = this.fixedSize ?? this.#flowInto(stage, look);
    this.scale = this.fixedSize ? Math.min(stage.width / width, (stage.height - 2 * BOTTOM) / height) : 1;
    this.extent = this.alongX ? width : height;
    this.side = Math.round((stage.width - width * this.scale) / 2);
    const top = this.fixedSize ? Math.round((stage.height - height * this.scale) / 2) : 0;
    Object.assign(this.frame.style, {
      width: `${width}px`,
      height: `${height}px`,
      left: `${this.side}px`,
      top: `${top}px`,
      scale: this.scale,
      background: this.fixedSize ? "white" : "",
    });
    if (this.fixedSize) this.root.style.setProperty("overflow", "hidden", "important");
  }

  #flowInto(stage, look) {
    const fitsTwo = stage.width >= 2 * (NARROWEST_COLUMN_EMS[look.layout] * look.size + 4 * EDGE);
    const columns = (this.columns = fitsTwo && !this.vertical && !this.scrolled ? 2 : 1);
    const edge = columns === 2 ? 2 * EDGE : EDGE;
    const wanted = this.vertical ? Infinity : columns * (look.measure * look.size + 2 * edge);
    // Multiples of 8 are whole pixels at every common screen scale, so pages don't drift.
    const [width, height] = [Math.min(stage.width, wanted), stage.height].map((size) => size - (size % 8));
    const styles = {
      "writing-mode": this.writingMode,
      direction: this.direction,
      width: this.scrolled && this.vertical ? "auto" : `${width}px`,
      height: this.scrolled && !this.vertical ? "auto" : `${height}px`,
      padding: `${TOP}px ${edge}px ${BOTTOM}px`,
      overflow: this.scrolled ? (this.vertical ? "auto hidden" : "hidden auto") : "hidden",
      "column-count": this.scrolled ? "auto" : columns,
      "column-width": this.scrolled ? "auto" : "1px",
      "column-gap": `${this.vertical ? TOP + BOTTOM : 2 * edge}px`,
      "--glossline-page-height": `${height - TOP - BOTTOM - look.size}px`,
    };
    for (const [name, value] of Object.entries(styles)) this.root.style.setProperty(name, value, "important");
    return [width, height];
  }

  /** Puts a chapter that fits on one page in the middle of it, from side to side. */
  centre() {
    const { body } = this.root.ownerDocument;
    if (!body || this.fixedSize) return;
    body.style.removeProperty("translate");
    if (!this.vertical) return body.style.setProperty("text-align", "center");
    const { left, right } = body.getBoundingClientRect();
    const spare = this.window.innerWidth - left - right;
    if (body.getClientRects().length === 1 && this.#length <= this.extent) body.style.translate = `${spare / 2}px`;
  }

  get #length() {
    const { scrollWidth, scrollHeight } = this.root.ownerDocument.scrollingElement ?? this.root;
    return this.fixedSize ? this.extent : this.alongX ? scrollWidth : scrollHeight;
  }

  /** Counts the pages, and stretches the document with `spacer` so that the last is whole. */
  measure(spacer) {
    spacer.style.cssText = "display: none";
    this.pages = Math.max(1, Math.ceil((this.#length - 2) / this.extent));
    if (this.scrolled) return;
    const side = !this.alongX ? "top" : this.sign > 0 ? "left" : "right";
    spacer.style.cssText = `position: absolute; width: 1px; height: 1px; ${side}: ${this.pages * this.extent - 1}px`;
  }

  get position() {
    return this.sign * (this.alongX ? this.window.scrollX : this.window.scrollY);
  }

  set position(distance) {
    const snapped = this.scrolled ? distance : Math.floor((distance + 1) / this.extent) * this.extent;
    const [left, top] = this.alongX ? [this.sign * snapped, 0] : [0, snapped];
    this.window.scrollTo({ left, top, behavior: "instant" });
  }

  get lastPosition() {
    return this.scrolled ? Math.max(0, this.#length - this.extent) : (this.pages - 1) * this.extent;
  }

  get page() {
    return this.atEdge(1) ? this.pages - 1 : Math.round(this.position / this.extent);
  }

  atEdge(step) {
    return step > 0 ? this.position >= this.lastPosition - 2 : this.position <= 2;
  }

  turn(step) {
    this.position = this.scrolled ? this.position + step * this.extent * 0.88 : (this.page + step) * this.extent;
  }

  /** How far the middle of a rectangle lies from the start of the view. */
  along(rect) {
    const middle = this.alongX ? (rect.left + rect.right) / 2 : (rect.top + rect.bottom) / 2;
    return this.sign > 0 ? middle : this.extent - middle;
  }

  shows(rect) {
    return this.along(rect) >= 0 && this.along(rect) < this.extent;
  }

  bringIn(rect) {
    // When scrolling, leave room for the line's hints.
    const lead = this.scrolled ? Math.min(rect.width, rect.height) / 2 + TOP + BOTTOM : 0;
    this.position += this.along(rect) - lead;
  }

  /** The rectangle of the first character drawn at or after a place, or null. */
  rectAt(place) {
    const { pieces } = this.text;
    for (let index = this.text.indexAt(place); index < pieces.length; index++) {
      const piece = pieces[index];
      const from = piece.paragraph === place[0] ? Math.max(place[1], piece.start) : piece.start;
      const rect = this.text.rectsIn(piece, from, from + 1)[0] ?? this.text.rectsIn(piece, from)[0];
      if (rect) return rect;
    }
    return null;
  }

  /** The first place drawn at or beyond a distance from the start of the view. */
  placeBeyond(distance) {
    const { pieces } = this.text;
    if (!pieces.length) return [0, 0];
    const beyond = (place) => {
      const rect = this.rectAt(place);
      return !rect || this.along(rect) >= distance;
    };
    const after = bisect(pieces.length, (index) => beyond([pieces[index].paragraph, pieces[index].start]));
    if (after === 0) return [pieces[0].paragraph, pieces[0].start];
    const { paragraph, start, end } = pieces[after - 1];
    const offset = start + bisect(end - start, (count) => beyond([paragraph, start + count]));
    return offset === end && after < pieces.length ? [pieces[after].paragraph, pieces[after].start] : [paragraph, offset];
  }

  /** A rectangle of the frame as [x, y, width, height] in the window. */
  outside({ x, y, width, height }) {
    const frame = this.frame.getBoundingClientRect();
    return [frame.x + x * this.scale, frame.y + y * this.scale, width * this.scale, height * this.scale];
  }
}
