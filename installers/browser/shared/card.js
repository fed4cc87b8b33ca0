// The word card, and the notice at the foot of the page. What they are given is always shown as text.
Glossline.Card ??= class Card {
  static LIKELIEST = 3;
  static NOTICE_SECONDS = 12;
  static KINDS = { noun: "noun", verb: "verb", adj: "adjective", adv: "adverb", name: "name" };

  #timer;
  #opener;

  constructor(layer) {
    this.layer = layer;
    this.panel = Glossline.element("div", { className: "panel", role: "dialog", tabIndex: -1, hidden: true });
    this.panel.ariaLabel = "Word card";
    this.notice = Glossline.element("div", { className: "panel notice row", role: "status", hidden: true });
    layer.root.append(this.panel, this.notice);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close(), true);
    addEventListener("pointerdown", ({ target }) => target !== layer.host && this.close(), true);
  }

  #button(text, onclick, className = "") {
    return Glossline.element("button", { onclick, className }, text);
  }

  #link({ url }) {
    const properties = { href: url, target: "_blank", rel: "noopener noreferrer", className: "link" };
    return url?.startsWith("https://") && Glossline.element("a", properties, `Read more at ${new URL(url).host}`);
  }

  say(sentence, undo) {
    const action = undo && this.#button("Undo", undo, "link");
    this.notice.replaceChildren(sentence, action ?? "");
    this.notice.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.notice.hidden = true), Card.NOTICE_SECONDS * 1000);
  }

  close() {
    if (!this.panel.hidden) this.#opener?.focus({ preventScroll: true });
    this.panel.hidden = true;
  }

  /** `actions` has `correct(sense, { start, end })` and `mark(status)`. While `choosing`, every other sense can be picked. */
  open(explanation, range, actions, choosing) {
    const { element } = Glossline;
    const { lemma, pos, hint, senses: [best, ...others], alternatives } = explanation;
    const text = (words, className = "") => words && element("p", { className }, words);
    const sentence = (definition) => definition.charAt(0).toUpperCase() + definition.slice(1).replace(/\.?$/, ".");
    const entry = (group) => (sense) => {
      const pick = choosing && this.#button("This one", () => actions.correct(sense, group));
      if (pick) pick.ariaLabel = `This one: ${sense.hint}`;
      const words = element("div", {}, sense.hint, text(sentence(sense.definition), "faint"), this.#link(sense));
      return element("div", { className: "row" }, words, pick);
    };
    const kind = element("span", { className: "faint" }, `  ${Card.KINDS[pos] ?? ""}`);
    const title = element("h2", {}, best ? lemma : `${range}`, kind);
    const nothing = pos === "name" ? "This is a name." : "The dictionary has nothing on this word.";
    const listed = choosing ? others : others.filter((sense) => sense.hint !== best.hint).slice(0, Card.LIKELIEST - 1);
    const own = { ...explanation, title: `Other meanings of “${lemma}”`, senses: listed };
    const isGrouped = choosing && alternatives.length > 0;
    // The shortest first, or "hot dog" would lie under twenty senses of "hot".
    const entries = [own, ...(isGrouped ? alternatives : [])]
      .filter(({ senses }) => senses.length)
      .sort((a, b) => a.senses.length - b.senses.length)
      .flatMap((group) => [...(isGrouped ? [element("h3", {}, group.title)] : []), ...group.senses.map(entry(group))]);
    const doubt = pos === "name" && !best ? "Not a name?" : "Wrong meaning?";
    const wrong = this.#button(doubt, () => this.open(explanation, range, actions, true), "link");
    const known = this.#button("I know this", () => actions.mark("known"));
    const learning = this.#button("I’m learning this", () => actions.mark("learning"));
    const content = element(
      "div",
      {},
      element("div", { className: "row" }, title, this.#button("Close", () => this.close(), "link")),
      text(hint, "big"),
      text(best ? sentence(best.definition) : nothing),
      best && this.#link(best),
      entries.length > 0 && text(choosing ? "Which meaning is right here?" : "It can also mean", "faint"),
      element("div", { className: "senses" }, ...entries),
      others.length + alternatives.length > 0 && !choosing && wrong,
      best && !choosing && element("div", { className: "row start" }, known, learning),
    );
    if (this.panel.hidden) this.#opener = this.layer.root.activeElement;
    this.panel.replaceChildren(content);
    this.panel.hidden = false;
    this.#place(range.getBoundingClientRect());
    this.panel.focus({ preventScroll: true });
  }

  #place(word) {
    const origin = this.layer.host.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.panel;
    const left = Math.max(8, Math.min(word.left + (word.width - width) / 2, innerWidth - width - 24));
    const isAbove = word.bottom + height + 12 > innerHeight && word.top - height - 22 > 0;
    const top = isAbove ? word.top - height - 22 : word.bottom + 6;
    Object.assign(this.panel.style, { left: `${left - origin.x}px`, top: `${top - origin.y}px` });
  }
};
