// The map between places in a chapter and the nodes that show them.
// A place is [paragraph, offset]. Offsets count code points, where the DOM counts UTF-16 units.

export const XHTML = "http://www.w3.org/1999/xhtml";

const MARKER = /^@(\d+):(\d+)$/;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}\p{Cf}'’]*/gu;
const SURROGATE = /[\ud800-\udfff]/;

const codePoints = (text) => (SURROGATE.test(text) ? [...text].length : text.length);
const units = (text, count) => (SURROGATE.test(text) ? [...text].slice(0, count).join("").length : count);
const slice = (text, from, to) => text.slice(units(text, from), units(text, to));

export const comparePlaces = (a, b) => a[0] - b[0] || a[1] - b[1];

/** The first index below `length` that passes, or `length`. Every later index must pass too. */
export function bisect(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One of the book's text nodes. Once edited, it is shown as several pieces. */
class Run {
  constructor(marker, paragraph, start) {
    const node = marker.nextSibling;
    Object.assign(this, { marker, paragraph, start, text: node.data, end: start + codePoints(node.data) });
    this.nodes = [node];
    this.pieces = [{ node, paragraph, start, end: this.end }];
  }

  edit(edits) {
    const doc = this.marker.ownerDocument;
    const nodes = [];
    const pieces = [];
    let done = this.start;
    const show = (text, end, swapped) => {
      const node = doc.createTextNode(text);
      pieces.push({ node, paragraph: this.paragraph, start: done, end, swapped });
      done = end;
      return node;
    };
    const keepUpTo = (end) => {
      if (end > done) nodes.push(show(slice(this.text, done - this.start, end - this.start), end, false));
    };
    for (const { start, end, text, kind, aside } of edits) {
      if (end <= done || start >= this.end) continue;
      if (aside === undefined) {
        keepUpTo(start);
        const word = doc.createElementNS(XHTML, "glossline-simpler");
        word.append(show(start >= this.start ? text : "", Math.min(end, this.end), true));
        nodes.push(word);
      } else if (end <= this.end) {
        keepUpTo(end);
        // Drawn from the attribute, so that it can never be selected as text.
        const hint = doc.createElementNS(XHTML, `glossline-${kind}`);
        hint.dataset.hint = aside;
        nodes.push(hint);
      }
    }
    keepUpTo(this.end);
    this.nodes.forEach((node) => node.remove());
    this.marker.after(...nodes);
    Object.assign(this, { nodes, pieces });
  }
}

export class TextMap {
  #runs = new Map();
  #edits = new Map();
  #pieces = null;
  #byNode = null;
  /** One range does all measuring: until it is collected, each one made slows every change to the document. */
  #probe;

  constructor(doc) {
    this.doc = doc;
    this.#probe = doc.createRange();
    // The HTML parser breaks very long text into several nodes.
    doc.normalize();
    const comments = doc.createTreeWalker(doc, NodeFilter.SHOW_COMMENT);
    while (comments.nextNode()) {
      const marker = comments.currentNode;
      const [, paragraph, start] = (MARKER.exec(marker.data) ?? []).map(Number);
      if (paragraph === undefined || marker.nextSibling?.nodeType !== Node.TEXT_NODE) continue;
      if (!this.#runs.has(paragraph)) this.#runs.set(paragraph, []);
      this.#runs.get(paragraph).push(new Run(marker, paragraph, start));
    }
  }

  /** Every displayed piece of text, in the order of places. */
  get pieces() {
    this.#pieces ??= [...this.#runs.keys()].sort((a, b) => a - b).flatMap((paragraph) => this.#piecesOf(paragraph));
    return this.#pieces;
  }

  #piecesOf(paragraph) {
    return (this.#runs.get(paragraph) ?? []).flatMap((run) => run.pieces);
  }

  /**
   * Shows each paragraph of the map with its edits, and all others as written. An edit is
   * {start, end} with either `text` in that span's place or an `aside` of some `kind` after it.
   * Returns whether anything changed.
   */
  edit(editsByParagraph) {
    let changed = false;
    for (const paragraph of new Set([...this.#edits.keys(), ...editsByParagraph.keys()])) {
      const edits = editsByParagraph.get(paragraph) ?? [];
      if (JSON.stringify(edits) === JSON.stringify(this.#edits.get(paragraph) ?? [])) continue;
      this.#runs.get(paragraph)?.forEach((run) => run.edit(edits));
      changed = true;
    }
    this.#edits = editsByParagraph;
    if (changed) this.#pieces = this.#byNode = null;
    return changed;
  }

  /** Sets a range to the part of one piece between two offsets. A swapped word is all or nothing. */
  #cover(range, { node, start, end, swapped }, from, to) {
    range.setStart(node, swapped ? 0 : units(node.data, Math.max(from, start) - start));
    range.setEnd(node, swapped ? node.length : units(node.data, Math.min(to, end) - start));
    return range;
  }

  /** Each piece between two places, with the offsets of its share. */
  #between(from, to) {
    const { pieces } = this;
    const shares = [];
    let index = this.indexAt(from);
    for (; index < pieces.length && comparePlaces([pieces[index].paragraph, pieces[index].start], to) < 0; index++) {
      const piece = pieces[index];
      const start = piece.paragraph === from[0] ? from[1] : piece.start;
      shares.push([piece, start, piece.paragraph === to[0] ? to[1] : piece.end]);
    }
    return shares;
  }

  ranges(from, to) {
    return this.#between(from, to).map((share) => this.#cover(this.doc.createRange(), ...share));
  }

  rectsIn(piece, from = piece.start, to = piece.end) {
    return [...this.#cover(this.#probe, piece, from, to).getClientRects()].filter((rect) => rect.width && rect.height);
  }

  rectsBetween(from, to) {
    return this.#between(from, to).flatMap((share) => this.rectsIn(...share));
  }

  rects(paragraph, start, end) {
    return this.rectsBetween([paragraph, start], [paragraph, end]);
  }

  /** The index of the first piece that holds the place or follows it. */
  indexAt(place) {
    const { pieces } = this;
    return bisect(pieces.length, (index) => comparePlaces([pieces[index].paragraph, pieces[index].end], place) > 0);
  }

  /** The place of a point in a node, or null if the node is not the book's text. */
  placeIn(node, offset, atEnd = false) {
    this.#byNode ??= new Map(this.pieces.map((piece) => [piece.node, piece]));
    const piece = this.#byNode.get(node);
    if (!piece) return null;
    if (piece.swapped) return [piece.paragraph, atEnd ? piece.end : piece.start];
    return [piece.paragraph, piece.start + codePoints(node.data.slice(0, offset))];
  }

  /** The first and last places of each word in a paragraph. Only for moving about: Python finds the real words. */
  wordsIn(paragraph) {
    let [written, end] = ["", 0];
    for (const run of this.#runs.get(paragraph) ?? []) {
      [written, end] = [written + " ".repeat(run.start - end) + run.text, run.end];
    }
    const offsetOf = SURROGATE.test(written) ? (index) => codePoints(written.slice(0, index)) : (index) => index;
    return [...written.matchAll(WORD)].map(({ index, 0: word }) => [
      [paragraph, offsetOf(index)],
      [paragraph, offsetOf(index + word.length)],
    ]);
  }

  /** The place of the character drawn at a point, or null. */
  placeAt(x, y) {
    const caret = this.doc.caretRangeFromPoint(x, y);
    const place = caret && this.placeIn(caret.startContainer, caret.startOffset);
    if (!place) return null;
    const [paragraph, nearest] = place;
    const offset = [nearest, nearest - 1].find(
      (at) => at >= 0 && this.rects(paragraph, at, at + 1).some((rect) => contains(rect, x, y)),
    );
    return offset === undefined ? null : [paragraph, offset];
  }

  /** The first and last places of the book's text inside a range, or null. */
  spanOf(range) {
    const inside = range.collapsed ? [] : this.pieces.filter(({ node }) => range.intersectsNode(node));
    if (!inside.length) return null;
    const [first, last] = [inside[0].node, inside.at(-1).node];
    return [
      this.placeIn(first, first === range.startContainer ? range.startOffset : 0),
      this.placeIn(last, last === range.endContainer ? range.endOffset : last.length, true),
    ];
  }
}

export function around(a, b) {
  const [x, y] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return new DOMRect(x, y, Math.max(a.right, b.right) - x, Math.max(a.bottom, b.bottom) - y);
}

export const contains = (rect, x, y) => x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;
