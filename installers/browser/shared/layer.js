// Draws hints over a page. They are in a closed shadow root, so the page's scripts can't read or press them.
Glossline.element ??= (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
};

Glossline.Layer ??= class Layer {
  static GAP = 10;
  static OVERHANG = 48;
  static FOLDED_WIDTH = 12;
  static STYLE = `
    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    .hint, .line { position: absolute; color: #17657d; }
    .on-dark { color: #7cc7dd; }
    .learning { color: #b85c00; }
    .learning.on-dark { color: #f0a858; }
    .hint {
      padding: 0; border: 0; background: none; font: 12px/1.15 system-ui, sans-serif;
      white-space: nowrap; cursor: pointer; user-select: none;
    }
    .line { height: 3px; border: 1px solid; border-bottom: 0; opacity: 0.6; pointer-events: none; }
    .line.check { padding: 0; border: 0; border-bottom: 2px dotted; background: none; outline-offset: 2px; }
    .panel {
      position: absolute; z-index: 1; width: min(392px, 100vw - 32px); padding: 12px 16px;
      color-scheme: light dark; color: light-dark(#23221f, #dfddd7); background: light-dark(#fff, #2d3136);
      border: 1px solid light-dark(#dedacf, #41464d); border-radius: 12px; box-shadow: 0 5px 26px #0003;
      font: 14px/1.4 system-ui, sans-serif; outline: 0; --accent: light-dark(#17657d, #7cc7dd);
    }
    .notice { position: fixed; bottom: 16px; left: 50%; translate: -50%; }
    .row { display: flex; gap: 8px; align-items: center; justify-content: space-between; margin: 6px 0; }
    .row.start { justify-content: start; }
    h2 { margin: 0; font-size: 21px; }
    h3 { margin: 10px 0 0; font-size: inherit; }
    p { margin: 4px 0; }
    .big { color: var(--accent); font-size: 19px; }
    .faint { font-size: 13px; font-weight: 400; opacity: 0.8; }
    .senses { max-height: 230px; overflow: auto; }
    .panel button {
      padding: 6px 12px; border: 1px solid #8886; border-radius: 8px; color: inherit; background: none;
      font: inherit; white-space: nowrap; cursor: pointer;
    }
    .panel .link { padding: 2px; border: 0; color: var(--accent); }`;

  #items = new Map();
  #isDue = false;

  constructor() {
    this.host = Glossline.element("div");
    this.host.style.cssText = "all: initial; position: absolute; top: 0; left: 0; z-index: 2147483647";
    this.root = this.host.attachShadow({ mode: "closed" });
    this.#addStyle();
    document.documentElement.append(this.host);
    const redraw = () => this.redraw();
    document.addEventListener("scroll", redraw, { capture: true, passive: true });
    addEventListener("resize", redraw);
    document.fonts.addEventListener("loadingdone", redraw);
    new ResizeObserver(redraw).observe(document.body);
    new MutationObserver(redraw).observe(document.body, { childList: true, characterData: true, subtree: true });
  }

  #addStyle() {
    try {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(Layer.STYLE);
      this.root.adoptedStyleSheets = [sheet];
    } catch {
      // Firefox's content scripts can't adopt a sheet (bug 1751346).
      this.root.append(Glossline.element("style", {}, Layer.STYLE));
    }
  }

  /** Each mark has a `range` and `onClick`. One with no `hint` is a word to check, which Tab can reach. */
  set(paragraph, marks) {
    const onDark = getComputedStyle(paragraph.block).color.match(/[\d.]+/g)[1] > 150 ? "on-dark" : "";
    const box = Glossline.element("div", { hidden: true });
    const items = marks.map(({ range, hint, learning, onClick }) => {
      const kind = `${onDark} ${learning ? "learning" : ""}`;
      const line = hint
        ? Glossline.element("div", { className: `line ${kind}` })
        : Glossline.element("button", { className: `line check ${kind}`, onclick: onClick, ariaLabel: `Check ${range}` });
      const label = hint && Glossline.element("button", { className: `hint ${kind}`, onclick: onClick }, hint);
      if (label) label.ariaLabel = `${range}: ${hint}`;
      box.append(line, label ?? "");
      return { range, line, label, hint };
    });
    const old = this.#items.get(paragraph)?.box;
    old ? old.replaceWith(box) : this.root.append(box);
    this.#items.set(paragraph, { box, items });
    this.redraw();
  }

  clear() {
    for (const { box } of this.#items.values()) box.remove();
    this.#items.clear();
  }

  redraw() {
    if (this.#isDue || !this.#items.size) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const visible = new Map();
      for (const [{ block }, drawn] of this.#items) {
        const { top, bottom, height } = block.getBoundingClientRect();
        if (height && bottom > -innerHeight && top < 2 * innerHeight) visible.set(drawn, block);
      }
      for (const drawn of this.#items.values()) drawn.box.hidden = !visible.has(drawn);
      // Everything is measured before anything moves, so that the page is laid out once.
      const origin = this.host.getBoundingClientRect();
      [...visible].flatMap(([{ items }, block]) => this.#measure(items, block)).forEach((each) => this.#place(each, origin));
    });
  }

  /** Whether something else, such as a fixed menu, lies over the word. */
  #isCovered({ left, top, width, height }, block) {
    const above = document.elementsFromPoint(left + width / 2, top + height / 2).find((each) => each !== this.host);
    return Boolean(above) && !block.contains(above);
  }

  #measure(items, block) {
    const measured = items.map((item) => {
      const word = item.range.collapsed ? null : item.range.getClientRects()[0];
      item.width ||= item.label?.offsetWidth;
      return { ...item, word: word && !this.#isCovered(word, block) ? word : null };
    });
    const { left, right } = block.getBoundingClientRect();
    const limits = [Math.max(left - Layer.OVERHANG, 0), Math.min(right + Layer.OVERHANG, innerWidth)];
    const hints = measured.filter(({ word, label }) => word && label);
    do this.#spread(hints, ...limits);
    while (this.#foldOne(hints));
    return measured;
  }

  /** A hint that is pushed off its word would be read as another's, so a wide one nearby shrinks to "…". */
  #foldOne(hints) {
    const unfoldedOnLineOf = (other) =>
      hints.filter(({ word, isFolded }) => !isFolded && Math.abs(word.top - other.top) <= word.height / 2);
    const astray = hints.find(({ word, left, width }) => {
      const over = Math.min(left + width, word.right) - Math.max(left, word.left);
      return over < Math.min(width, word.width) / 2 && unfoldedOnLineOf(word).length;
    });
    if (!astray) return false;
    const distance = ({ word }) => Math.abs(word.left - astray.word.left);
    const rivals = unfoldedOnLineOf(astray.word)
      .sort((one, other) => distance(one) - distance(other))
      .slice(0, 3);
    const widest = rivals.reduce((one, other) => (other.width > one.width ? other : one));
    return Object.assign(widest, { isFolded: true, width: Layer.FOLDED_WIDTH });
  }

  /** Hints that would collide form a row, which is put where they are nearest their words on the whole. */
  #spread(hints, leftmost, rightmost) {
    const inRow = (members) => {
      let width = 0;
      let wanted = 0;
      for (const { word, width: own } of members) {
        wanted += word.left + (word.width - own) / 2 - width;
        width += own + Layer.GAP;
      }
      const left = Math.max(Math.min(wanted / members.length, rightmost - width), leftmost);
      return { members, left, right: left + width, word: members[0].word };
    };
    const collide = (one, next) => one?.right > next.left && Math.abs(one.word.top - next.word.top) < next.word.height / 2;
    const rows = [];
    for (const hint of hints) {
      let row = inRow([hint]);
      while (collide(rows.at(-1), row)) row = inRow([...rows.pop().members, ...row.members]);
      rows.push(row);
    }
    for (let { members, left } of rows) {
      for (const hint of members) {
        hint.left = left;
        left += hint.width + Layer.GAP;
      }
    }
  }

  #place({ word, line, label, hint, left, isFolded }, origin) {
    const move = (element, x, y) => Object.assign(element.style, { left: `${x - origin.x}px`, top: `${y - origin.y}px` });
    line.style.visibility = word ? "" : "hidden";
    if (label) label.style.visibility = line.style.visibility;
    if (!word) return;
    line.style.width = `${word.width}px`;
    move(line, word.left, label ? word.top - 1 : word.bottom - 1);
    if (!label) return;
    label.firstChild.data = isFolded ? "…" : hint;
    move(label, left, word.top - 16);
  }
};
