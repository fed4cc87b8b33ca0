// One chapter on show: where the reader is in it, and what is drawn on it.

import { Flow } from "./flow.js";
import { Overlay } from "./overlay.js";
import { TextMap, comparePlaces } from "./text.js";
import { Typography } from "./typography.js";

/** Tables and floats put text on a page out of its order, so look this many paragraphs either side. */
const STRAYS = 12;

export class Chapter {
  #glosses = new Map();
  #replacements = new Map();
  #breaks = new Map();
  #edition = null;
  #marks = new Map();
  #restingPosition = 0;

  /** Sends an event to the window, once the chapter is on show. */
  tell = () => {};
  target = { fraction: 0 };

  /** `options` are those of `open` in main.js. */
  constructor(frame, options, look) {
    Object.assign(this, { frame, options, look, doc: frame.contentDocument });
    this.text = new TextMap(this.doc);
    const fixedSize = options.viewport ?? (options.fixed || !this.doc.body ? sizeOfPicture(this.doc) : null);
    this.typography = new Typography(this.doc, this.text, Boolean(fixedSize));
    this.flow = new Flow(frame, this.text, fixedSize);
    this.overlay = new Overlay(this.doc, this.text, this.flow);
    this.expectsGlosses = options.expectsGlosses;
  }

  /** A fixed page has no room to give, so its words are only marked. */
  get mode() {
    return this.flow.fixedSize ? "mark" : this.look.mode;
  }

  layOut() {
    this.hintRoom = this.mode === "above" && this.expectsGlosses ? Math.round(this.look.hintSize * 1.1) : 0;
    this.overlay.clear();
    this.typography.apply(this.look, this.hintRoom);
    this.flow.layOut(this.frame.parentElement.getBoundingClientRect(), this.look, this.options.prefersScrolling);
    this.#editText();
    this.typography.fitWideThings(this.flow);
    if (this.options.centered) this.flow.centre();
    this.flow.measure(this.overlay.spacer);
    this.go(this.target);
  }

  /**
   * A target is {place} or {fraction}. It is kept until the reader moves, so that any
   * number of changes of layout leave it in view.
   */
  go(target) {
    this.target = target;
    const { flow } = this;
    const rect = target.place && flow.rectAt(target.place);
    if (!rect) flow.position = (target.fraction ?? (target.place && this.text.pieces.length ? 1 : 0)) * flow.lastPosition;
    else if (!(target.ifHidden && flow.shows(rect))) flow.bringIn(rect);
    this.#settle(false);
  }

  turn(step, distance) {
    if (this.flow.atEdge(step)) return this.tell("edge", { step });
    if (distance && this.flow.scrolled) this.flow.position += step * distance;
    else this.flow.turn(step);
    this.#settle(true);
  }

  /** The browser itself scrolls for the wheel, for a link that takes the focus, and for a drag. */
  onScroll() {
    const { flow } = this;
    if (flow.position === this.#restingPosition) return;
    const link = this.doc.querySelector("a:focus-visible");
    if (!flow.scrolled) {
      flow.position = this.#restingPosition;
      if (!link) return;
      flow.bringIn(link.getClientRects()[0]);
    }
    this.#settle(true);
  }

  #settle(byReader) {
    const { flow } = this;
    this.#restingPosition = flow.position;
    [this.first, this.last] = [flow.placeBeyond(0), flow.placeBeyond(flow.extent)];
    const fraction = flow.lastPosition ? flow.position / flow.lastPosition : 0;
    if (byReader) {
      const holdsText = comparePlaces(this.first, this.last) < 0;
      this.target = holdsText && fraction ? { place: this.first } : { fraction };
    }
    const { first, last } = this;
    const place = this.target.place ?? first;
    this.tell("moved", { place, first, last, page: flow.page, pages: flow.pages, byReader });
    this.draw();
  }

  /** Paragraphs of one edition add up; a new edition, as after a change of level, replaces them all. */
  setGlosses({ edition, glosses, replacements, breaks = {} }) {
    if (edition !== this.#edition) [this.#glosses, this.#replacements, this.#breaks].forEach((map) => map.clear());
    this.#edition = edition;
    for (const [key, list] of Object.entries(glosses)) {
      const paragraph = Number(key);
      this.#glosses.set(
        paragraph,
        list.map((gloss) => ({ ...gloss, paragraph })),
      );
      this.#replacements.set(paragraph, replacements[key] ?? []);
      this.#breaks.set(paragraph, breaks[key] ?? []);
    }
    const unforeseen = !this.expectsGlosses && Object.values(glosses).some((list) => list.length);
    this.expectsGlosses ||= unforeseen;
    if (this.#editText() || unforeseen) this.layOut();
    else this.draw();
  }

  #editText() {
    const mode = this.look.glossesShown && this.mode;
    const after = (end, kind, aside) => ({ start: end - 1, end, kind, aside });
    const editsOf = (paragraph, glosses) => [
      ...(mode === "simpler" ? this.#replacements.get(paragraph) : []),
      ...(mode === "beside" ? glosses.map(({ parts, hint }) => after(parts.at(-1)[1], "aside", hint)) : []),
      ...(this.flow.fixedSize ? [] : this.#breaks.get(paragraph).map((end) => after(end, "break", ""))),
    ];
    const inOrder = (a, b) => a.start - b.start;
    const edits = new Map([...this.#glosses].map(([key, list]) => [key, editsOf(key, list).sort(inOrder)]));
    const changed = this.text.edit(edits);
    if (changed) this.#marks.forEach((spans, name) => this.mark(name, spans));
    return changed;
  }

  /** The glosses of the paragraphs in view, and of `reach` more on either side. */
  glossesNear(reach) {
    const glosses = [];
    for (let paragraph = this.first[0] - reach; paragraph <= this.last[0] + reach; paragraph++) {
      glosses.push(...(this.#glosses.get(paragraph) ?? []));
    }
    return glosses;
  }

  draw() {
    if (!this.look.glossesShown) return this.overlay.clear();
    const replaced = ({ paragraph, start, end }) =>
      this.mode === "simpler" && this.#replacements.get(paragraph).some((edit) => edit.start < end && edit.end > start);
    const glosses = this.glossesNear(STRAYS).filter((gloss) => !replaced(gloss));
    this.overlay.draw(glosses, this.look, this.mode === "above");
    if (this.#edition !== null) this.tell("drawn", { count: glosses.length });
  }

  /** Tints spans of text, each a pair of places. Typography gives each name its colour. */
  mark(name, spans) {
    this.#marks.set(name, spans);
    const { CSS, Highlight } = this.flow.window;
    const highlight = new Highlight();
    for (const span of spans) this.text.ranges(...span).forEach((range) => highlight.add(range));
    highlight.priority = ["highlight", "found"].includes(name) ? 0 : 1;
    CSS.highlights.set(name, highlight);
  }
}

/** For a fixed page that states no size. */
function sizeOfPicture(doc) {
  const { width, height } = doc.querySelector("svg")?.viewBox.baseVal ?? doc.querySelector("img") ?? {};
  return width && height ? [width, height] : [800, 1000];
}
