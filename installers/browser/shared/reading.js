// Glossing and explaining a page's text, for the extension and the paste page alike.
Glossline.Reading ??= class Reading {
  static LETTERS_A_REQUEST = 6000;
  static LONGEST_PARAGRAPH = 100_000;
  static LINE_HEIGHT = 2.4;
  // Menus and labels would break if their lines grew, and their words say little without a sentence.
  static FEWEST_WORDS = 6;

  /** In check mode, every word with several meanings is marked, and its card opens on the choice. */
  checking = false;
  onCorrected = () => {};
  #paragraphs = [];
  #lineHeights = new Map();
  #edition = 0;

  /** `ask(path, body, method)` calls the service. `source` is the title kept with a correction. */
  constructor(ask, source) {
    this.ask = ask;
    this.source = source;
    this.layer = new Glossline.Layer();
    this.card = new Glossline.Card(this.layer);
  }

  get isGlossed() {
    return this.#paragraphs.length > 0;
  }

  clear() {
    this.#edition += 1;
    this.#paragraphs = [];
    this.layer.clear();
    this.card.close();
    for (const [block, before] of this.#lineHeights) block.style.lineHeight = before;
    this.#lineHeights.clear();
  }

  async gloss(root, fewestWords = Reading.FEWEST_WORDS) {
    this.clear();
    this.#paragraphs = Glossline.Paragraph.within(root).filter(
      ({ text }) => text.length <= Reading.LONGEST_PARAGRAPH && text.trim().split(/ +/).length >= fewestWords,
    );
    // Every paragraph gets room, with hints or without: that keeps the page still, and tells it nothing.
    const blocks = new Set(this.#paragraphs.map(({ block }) => block));
    const inView = [...blocks].find((block) => block.getBoundingClientRect().top >= 0);
    const top = inView?.getBoundingClientRect().top;
    for (const block of blocks) {
      this.#lineHeights.set(block, block.style.lineHeight);
      block.style.setProperty("line-height", `max(${Reading.LINE_HEIGHT}em, 1em + 22px)`, "important");
    }
    if (inView && scrollY > 0) scrollBy(0, inView.getBoundingClientRect().top - top);
    const { count, english } = await this.refresh();
    if (count === 0) this.card.say(english ? "There are no hard words here." : "This text is not in English.");
  }

  /** Starts with what is in view. */
  async refresh() {
    const edition = ++this.#edition;
    const first = Math.max(this.#paragraphs.findIndex(({ block }) => block.getBoundingClientRect().bottom > 0), 0);
    const waiting = [...this.#paragraphs.slice(first), ...this.#paragraphs.slice(0, first)];
    const found = { count: 0, english: waiting.length === 0 };
    try {
      while (waiting.length) {
        let letters = 0;
        const size = waiting.findIndex(({ text }) => (letters += text.length) > Reading.LETTERS_A_REQUEST);
        const batch = waiting.splice(0, size < 0 ? Infinity : size + 1);
        const paragraphs = batch.map(({ text }) => text);
        const answer = await this.ask("/gloss", { paragraphs, check: this.checking, source: this.source });
        if (edition !== this.#edition) return {};
        batch.forEach((paragraph, index) => this.#draw(paragraph, answer.glosses[index], answer.ambiguous?.[index]));
        found.count += answer.glosses.flat().length;
        found.english ||= answer.english;
      }
    } catch (error) {
      this.clear();
      this.card.say(error.message);
      return {};
    }
    return found;
  }

  #draw(paragraph, glosses, ambiguous = []) {
    const mark = ([start, end]) => ({ range: paragraph.range(start, end), onClick: () => this.explain(paragraph, start) });
    const hints = glosses.map(({ parts, hint, learning }) => ({ ...mark(parts[0]), hint, learning }));
    const checks = ambiguous.map(mark);
    this.layer.set(paragraph, [...hints, ...checks].filter(({ range }) => range));
  }

  /** The first selected word, or the word at the caret. */
  async explainSelection() {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    const start = range?.startContainer;
    const root = start?.parentElement && (start.data ? Glossline.Paragraph.blockOf(start) : start);
    const paragraphs = root && !root.isContentEditable ? Glossline.Paragraph.within(root, "script, style, textarea, rt") : [];
    for (const paragraph of paragraphs) {
      for (const { node } of paragraph.nodes.filter(({ node }) => range.intersectsNode(node))) {
        let unit = node === start ? range.startOffset : 0;
        if (range.collapsed && !/\p{L}/u.test(node.data[unit] ?? "")) unit = Math.max(unit - 1, 0);
        const letter = node.data.slice(unit, range.collapsed ? unit + 1 : undefined).search(/\p{L}/u);
        if (letter >= 0) return this.explain(paragraph, paragraph.offsetOf(node, unit + letter));
      }
    }
    if (!range?.collapsed) this.card.say("Select a word in the page’s own text.");
  }

  async explain(paragraph, start) {
    const place = { text: paragraph.text, start, end: start + 1, source: this.source };
    const attempt = (work) => (...values) => work(...values).catch((error) => this.card.say(error.message));
    const changed = (sentence, undo) => {
      this.card.close();
      this.card.say(sentence, undo && attempt(() => undo().then(() => changed("Undone."))));
      this.onCorrected();
      this.refresh();
    };
    const correct = attempt(async ({ sense, hint }, { start, end }) => {
      const { id, lemma } = await this.ask("/correct", { ...place, start, end, sense });
      changed(`Here “${lemma}” now means “${hint}”.`, () => this.ask(`/corrections/${id}`, undefined, "DELETE"));
    });
    const mark = attempt(async (status) => {
      const { lemma, before } = await this.ask("/mark", { ...place, status });
      const told = status === "known" ? `You know “${lemma}”.` : `You are learning “${lemma}”.`;
      changed(told, () => this.ask("/mark", { ...place, status: before }));
    });
    await attempt(async () => {
      const explanation = await this.ask("/explain", place);
      const range = paragraph.range(explanation.start, explanation.end);
      if (range) this.card.open(explanation, range, { correct, mark }, this.checking);
    })();
  }
};
