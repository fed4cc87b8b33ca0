// Draws glosses over the text, which it never moves.

import { XHTML, around, contains } from "./text.js";
import { HINT_FONT } from "./typography.js";

const GAP = 14;
const BRACKET = 3;
/** A hint must lie over at least this much of its word. */
const FOOTHOLD = 10;
/** Tried in turn on a line. `stray` is the share of another glossed word that a hint may lie over. */
const FITTINGS = [
  { shrink: 1, brief: false, stray: 0.15 },
  { shrink: 1, brief: true, stray: 0.15 },
  { shrink: 0.92, brief: true, stray: 0.3 },
  { shrink: 0.84, brief: true, stray: 0.5 },
];

const STYLE = `
  .hint, .tie, .tip { position: absolute; box-sizing: border-box; white-space: pre; user-select: none }
  .hint {
    color: var(--hint); line-height: 1.2; text-align: center; unicode-bidi: plaintext;
    background: var(--paper); border-radius: 3px;
  }
  .tie { border: solid color-mix(in srgb, var(--hint) 55%, transparent); border-width: 0; }
  .tie.bracket { border-block-start-width: 1px; border-inline-width: 1px; border-start-start-radius: 3px; border-start-end-radius: 3px }
  .tie.underline { border-block-end: 2px dotted var(--hint) }
  .tie.learning { border-block-end: 2px solid var(--learning) }
  .tip {
    padding: 0.1em 0.6em 0.2em; border-radius: 6px; font-size: 1.15em; unicode-bidi: plaintext;
    background: var(--hint); color: var(--paper); translate: -50% -100%;
  }`;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const overlap = ({ at, size }, { from, to }) => Math.min(at + size, to) - Math.max(at, from);

/** A doubtful hint of two meanings, "one / other", is briefly "one?". */
const wording = ({ hint, doubtful }, brief) => (brief && doubtful ? hint.replace(/ \/ .*/, "?") : hint);

/**
 * Sets `at` on each hint of one line, as near as can be to the middle of its word and clear of the
 * others. Returns the first crowd of hints that could not keep to their words, if any.
 */
function spread(hints, low, high, stray) {
  const groups = [];
  for (const hint of hints) {
    let group = { hints: [hint], size: hint.size + GAP, wishes: (hint.from + hint.to - hint.size) / 2 };
    for (;;) {
      group.at = clamp(group.wishes / group.hints.length, low, high + GAP - group.size);
      const last = groups.at(-1);
      if (!last || last.at + last.size <= group.at) break;
      groups.pop();
      group = {
        hints: [...last.hints, ...group.hints],
        size: last.size + group.size,
        wishes: last.wishes + group.wishes - last.size * group.hints.length,
      };
    }
    groups.push(group);
  }
  for (const group of groups) {
    let at = group.at;
    for (const hint of group.hints) [hint.at, at] = [at, at + hint.size + GAP];
  }
  const adrift = (hint) =>
    hint.at + hint.size > high + 1 ||
    overlap(hint, hint) < Math.min(FOOTHOLD, hint.to - hint.from, hint.size) - 0.5 ||
    hints.some((other) => other !== hint && overlap(hint, other) > stray * (other.to - other.from) + 0.5);
  return groups.find((group) => group.hints.some(adrift))?.hints;
}

export class Overlay {
  #drawn = [];
  #canvas;

  constructor(doc, text, flow) {
    Object.assign(this, { doc, text, flow });
    this.#canvas = new doc.defaultView.OffscreenCanvas(1, 1).getContext("2d");
    const host = doc.createElementNS(XHTML, "glossline-overlay");
    host.setAttribute("aria-hidden", "true");
    host.style.cssText = "all: initial !important; display: contents !important";
    const shadow = host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [new doc.defaultView.CSSStyleSheet()];
    shadow.adoptedStyleSheets[0].replaceSync(STYLE);
    [this.layer, this.spacer, this.tip] = ["", "", "tip"].map((name) => this.#element(name));
    shadow.append(this.layer, this.spacer);
    doc.documentElement.append(host);
  }

  #element(className, text = "") {
    return Object.assign(this.doc.createElementNS(XHTML, "div"), { className, textContent: text });
  }

  clear() {
    this.#drawn = [];
    this.layer.replaceChildren();
  }

  /** Draws those glosses that lie in view. Unless `above`, words are only marked. */
  draw(glosses, look, above) {
    this.#drawn = [];
    const { hint, learning, paper } = look.colours;
    this.layer.style.cssText = `position: absolute; left: 0; top: 0; z-index: 2147483647; pointer-events: none;
      font: ${look.hintSize / this.flow.scale}px ${HINT_FONT}; --hint: ${hint}; --learning: ${learning}; --paper: ${paper}`;
    this.origin = this.layer.getBoundingClientRect();
    const reach = this.flow.scrolled ? this.flow.extent : 0;
    const near = (rect) => this.flow.along(rect) >= -reach && this.flow.along(rect) < this.flow.extent + reach;
    for (const gloss of glosses) {
      const words = gloss.parts.flatMap((part) => this.#join(this.text.rects(gloss.paragraph, ...part).filter(near)));
      if (words.length) this.#drawn.push({ gloss, words: words.map((rect) => this.#logical(rect)) });
    }
    if (above) this.#lines().forEach((line) => this.#fit(line, look.hintSize));
    const [elements, present] = [this.#drawn.flatMap((item) => this.#elementsFor(item)), this.layer.children];
    // Glosses often arrive for other pages alone, and painting this one again would delay the next turn.
    const unchanged = elements.length === present.length && elements.every((each, index) => each.isEqualNode(present[index]));
    if (!unchanged) this.layer.replaceChildren(...elements);
  }

  /** One rectangle a line, however many tags the word is split across. A drop cap is left out. */
  #join(rects) {
    const thickness = (rect) => (this.flow.vertical ? rect.width : rect.height);
    const thinnest = Math.min(...rects.map(thickness));
    const joined = [];
    for (const rect of rects.filter((each) => thickness(each) < 1.6 * thinnest)) {
      const last = joined.at(-1);
      if (last && Math.abs(this.#logical(rect).under - this.#logical(last).under) < thinnest / 2) {
        joined.splice(-1, 1, around(last, rect));
      } else joined.push(rect);
    }
    return joined;
  }

  /** `from` and `to` run along the line; `over` and `under` across it. */
  #logical({ left, right, top, bottom }) {
    const { x, y } = this.origin;
    return this.flow.vertical
      ? { from: top - y, to: bottom - y, over: x - right, under: x - left }
      : { from: left - x, to: right - x, over: top - y, under: bottom - y };
  }

  #physical({ from, to, over, under }) {
    return this.flow.vertical
      ? new DOMRect(-under, from, under - over, to - from)
      : new DOMRect(from, over, to - from, under - over);
  }

  /** Groups hints that could collide: those of one line of one column. */
  #lines() {
    const view = this.#logical(new DOMRect(0, 0, this.flow.window.innerWidth, this.flow.window.innerHeight));
    const columnSize = (view.to - view.from) / this.flow.columns;
    const lines = [];
    for (const item of this.#drawn) {
      const { from, to, over, under } = item.words[0];
      const { gloss } = item;
      const piece = this.text.pieces[this.text.indexAt([gloss.paragraph, gloss.parts[0][1] - 1])];
      const { fontSize, fontFamily } = this.flow.window.getComputedStyle(piece.node.parentElement);
      const em = parseFloat(fontSize);
      this.#canvas.font = `${fontSize} ${fontFamily}`;
      const tall = this.#canvas.measureText("Hl");
      const baseline = tall.fontBoundingBoxAscent / (tall.fontBoundingBoxAscent + tall.fontBoundingBoxDescent);
      const base = over + baseline * (under - over) - tall.actualBoundingBoxAscent - BRACKET - 1;
      const low = view.from + Math.floor(((from + to) / 2 - view.from) / columnSize) * columnSize;
      let line = lines.find((each) => each.low === low && Math.abs(each.base - base) < 0.9 * em);
      if (!line) lines.push((line = { low, high: low + columnSize, base, hints: [] }));
      line.base = Math.min(line.base, base);
      line.hints.push({ item, from, to });
    }
    return lines;
  }

  /** In a crowded line the hints are made briefer and smaller; failing that, the easiest word is only marked. */
  #fit({ low, high, base, hints }, fontSize) {
    this.#canvas.font = `${fontSize}px ${HINT_FONT}`;
    hints.sort((a, b) => a.from - b.from);
    for (;;) {
      let crowd;
      for (const { shrink, brief, stray } of FITTINGS) {
        for (const hint of hints) {
          hint.text = wording(hint.item.gloss, brief);
          hint.size = this.#canvas.measureText(hint.text).width * shrink;
        }
        crowd = spread(hints, low + 1, high - 1, stray);
        if (crowd) continue;
        for (const { item, at, size, text } of hints) {
          item.hint = { from: at, to: at + size, over: base - 1.2 * fontSize * shrink, under: base, shrink, text };
        }
        return;
      }
      const easiest = crowd.reduce((a, b) => (b.item.gloss.difficulty < a.item.gloss.difficulty ? b : a));
      hints = hints.filter((hint) => hint !== easiest);
    }
  }

  #elementsFor({ gloss, words, hint }) {
    const elements = [];
    const add = (className, box, text) => {
      const { x, y, width, height } = this.#physical(box);
      const element = this.#element(className, text);
      element.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
      if (this.flow.vertical) element.style.writingMode = "vertical-rl";
      elements.push(element);
      return element;
    };
    if (hint) {
      add("hint", hint, hint.text).style.fontSize = `${hint.shrink}em`;
      add("tie bracket", { ...words[0], over: hint.under, under: hint.under + BRACKET });
    }
    for (const word of words) {
      const foot = { ...word, under: word.under - (word.under - word.over) * 0.08 };
      if (gloss.learning) add("tie learning", foot);
      else if (!hint || word !== words[0]) add("tie underline", foot);
    }
    return elements;
  }

  /** The drawn gloss whose word or hint lies under a point of the frame. */
  at(x, y) {
    const origin = this.layer.getBoundingClientRect();
    const holds = (box) => box && contains(this.#physical(box), x - origin.x, y - origin.y);
    return this.#drawn.find(({ words, hint }) => [...words, hint].some(holds));
  }

  /** Shows the hint of a word that is only marked, or puts it away. */
  showTip(item) {
    if (!item || item.hint) return this.tip.remove();
    const word = this.#physical(item.words[0]);
    this.tip.textContent = item.gloss.hint;
    this.tip.style.cssText = `left: ${word.x + word.width / 2}px; top: ${word.y}px`;
    this.layer.append(this.tip);
    const { left, right, top, height } = this.tip.getBoundingClientRect();
    const sideways = Math.max(0, -left) - Math.max(0, right - this.flow.window.innerWidth);
    this.tip.style.margin = `${top < 0 ? height + word.height : 0}px 0 0 ${sideways}px`;
  }
}
