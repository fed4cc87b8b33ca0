// A page's paragraphs, and the way between their offsets and its text nodes. The page is never changed.
globalThis.Glossline ??= {};

Glossline.Paragraph ??= class Paragraph {
  static SKIPPED = "script, style, textarea, select, button, code, pre, kbd, math, svg, rt, rp, sup, nav";

  /** `pieces` are text nodes, and strings for what only parts them. */
  constructor(block, pieces) {
    this.block = block;
    this.nodes = [];
    this.text = "";
    for (const piece of pieces) {
      if (piece.data) this.nodes.push({ node: piece, from: this.text.length });
      this.text += piece.data ?? piece;
    }
    this.text = this.text.replace(/\s/g, " ");
  }

  static blockOf(node) {
    let element = node.parentElement;
    while (element.parentElement && /^(inline|contents|ruby)$/.test(getComputedStyle(element).display)) {
      element = element.parentElement;
    }
    return element;
  }

  /** Leaves out what is hidden, what is being typed, and whatever matches `skipped`. */
  static within(root, skipped = Paragraph.SKIPPED) {
    const runs = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, (node) => {
      if (node.nodeType === Node.TEXT_NODE) return NodeFilter.FILTER_ACCEPT;
      if (node.matches(`${skipped}, br`)) runs.at(-1)?.pieces.push(" ");
      const isLeftOut = node.matches(skipped) || node.isContentEditable || getComputedStyle(node).display === "none";
      return isLeftOut ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    });
    while (walker.nextNode()) {
      const block = Paragraph.blockOf(walker.currentNode);
      if (runs.at(-1)?.block !== block) runs.push({ block, pieces: [] });
      runs.at(-1).pieces.push(walker.currentNode);
    }
    return runs.map(({ block, pieces }) => new Paragraph(block, pieces)).filter(({ text }) => /\p{L}/u.test(text));
  }

  /** The service counts code points, and JavaScript counts UTF-16 units. */
  offsetOf(node, unit) {
    const own = this.nodes.find((each) => each.node === node);
    return own && [...this.text.slice(0, own.from + unit)].length;
  }

  /** Null if the page has since changed the text. */
  range(start, end) {
    const hasPairs = /[\ud800-\udbff]/.test(this.text);
    const [first, last] = [start, end].map((at) => (hasPairs ? [...this.text].slice(0, at).join("").length : at));
    const opening = this.nodes.findLast(({ from }) => from <= first);
    const closing = this.nodes.findLast(({ from }) => from < last);
    if (!opening || first - opening.from > opening.node.length || last - closing.from > closing.node.length) {
      return null;
    }
    const range = new Range();
    range.setStart(opening.node, first - opening.from);
    range.setEnd(closing.node, last - closing.from);
    return range;
  }
};
