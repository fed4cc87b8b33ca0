// Makes the reader's font, size, spacing and colours win over the book's, and leaves the rest alone.

const FAMILIES = { serif: ["CharisSIL", "woff2"], legible: ["AndikaNewBasic", "woff"] };
const FACES = {
  Regular: {},
  Italic: { style: "italic" },
  Bold: { weight: "bold" },
  BoldItalic: { style: "italic", weight: "bold" },
};
const REMS_PER_UNIT = { px: 1 / 16, pt: 1 / 12, pc: 1, in: 6, cm: 2.36, mm: 0.236 };
const REMS_PER_KEYWORD = {
  "xx-small": 0.6,
  "x-small": 0.7,
  small: 0.85,
  medium: 1,
  large: 1.15,
  "x-large": 1.5,
  "xx-large": 2,
  "xxx-large": 3,
};
/** Brackets stretch only in a font made for formulas, and Chromium looks for just one by itself. */
const MATH_FONTS =
  '"Cambria Math", "STIX Two Math", "Latin Modern Math", "STIX Math", "DejaVu Math TeX Gyre", "Noto Sans Math", math';
const SMALLEST_ZOOM = 0.5;
const SAMPLED_PIECES = 200;
/** Repeated to outweigh even the book's !important rules. */
const STRONG = ":not(#glossline#glossline#glossline)";
const TEXT = `:is(body, body *)${STRONG}:not(svg, svg *, math, math *)`;

const fonts = Object.entries(FAMILIES).flatMap(([name, [file, format]]) =>
  Object.entries(FACES).map(
    ([face, traits]) =>
      new FontFace(`Glossline ${name}`, `url(${new URL(`fonts/${file}-${face}.${format}`, import.meta.url)})`, traits),
  ),
);

export const HINT_FONT = '"Glossline legible", system-ui, sans-serif';

export const loadFonts = () =>
  Promise.all(fonts.filter((font) => font.style + font.weight === "normalnormal").map((font) => font.load()));

/** The other faces load when first used. They are shared, and Chromium tells only this document. */
export function watchFonts(onLoad) {
  fonts.forEach((font) => font.loaded.then(() => onLoad(font)));
}

function* declarations(rules) {
  for (const rule of rules) {
    if (rule.style) yield rule.style;
    yield* declarations(rule.cssRules ?? rulesOf(rule.styleSheet));
  }
}

function rulesOf(sheet) {
  try {
    return sheet?.cssRules ?? [];
  } catch {
    return []; // A sheet from outside the book, which was never loaded.
  }
}

/** Rewrites the book's fixed font sizes, and its justifying, so that the reader's settings can change them. */
function loosenStyles(doc) {
  const inline = [...doc.querySelectorAll("[style]:not(svg *)")].map((element) => element.style);
  const sheets = [...doc.styleSheets].flatMap((sheet) => [...declarations(rulesOf(sheet))]);
  for (const style of [...sheets, ...inline]) {
    const [, number, unit] = /^([\d.]+)([a-z]+)$/.exec(style?.fontSize) ?? [];
    const rems = REMS_PER_KEYWORD[style?.fontSize] ?? number * REMS_PER_UNIT[unit];
    if (rems) style.setProperty("font-size", `${rems}rem`, style.getPropertyPriority("font-size"));
    // A gloss needs its word in one piece.
    if (style?.hyphens === "auto") style.hyphens = "manual";
    if (style?.textAlign === "justify") style.textAlign = "var(--glossline-justify)";
  }
}

export class Typography {
  constructor(doc, text, fixed) {
    Object.assign(this, { doc, fixed, window: doc.defaultView });
    fonts.forEach((font) => doc.fonts.add(font));
    this.sheet = new this.window.CSSStyleSheet();
    doc.adoptedStyleSheets = [this.sheet];
    if (fixed) return;
    loosenStyles(doc);
    doc.documentElement.style.setProperty("font-size", "16px", "important");
    this.#studyBodyText(text);
    this.ownBackground = [doc.documentElement, doc.body].some(
      (element) => element && !/^rgba\(.* 0\)|255, 255, 255/.test(this.window.getComputedStyle(element).backgroundColor),
    );
  }

  /** Finds the size and font in which most of the chapter is set. */
  #studyBodyText({ pieces }) {
    const amounts = new Map();
    const stride = Math.ceil(pieces.length / SAMPLED_PIECES);
    for (const { node } of pieces.filter((_, index) => index % stride === 0)) {
      if (node.parentElement.closest("h1, h2, h3, h4, h5, h6, hgroup, svg")) continue;
      const { fontSize, fontFamily } = this.window.getComputedStyle(node.parentElement);
      const key = `${fontSize} ${fontFamily}`;
      amounts.set(key, (amounts.get(key) ?? 0) + node.length);
    }
    const [[commonest, amount] = []] = [...amounts].sort((a, b) => b[1] - a[1]);
    // A title page is meant to be large.
    this.bodyRems = amount > 300 ? parseFloat(commonest) / 16 || 1 : 1;
    const embedded = [...this.doc.fonts].filter((font) => !fonts.includes(font));
    this.ownFont = embedded.some((font) => commonest?.includes(font.family.replaceAll('"', "")));
  }

  /** `hintRoom` is the space, in pixels, to keep free above each line. */
  apply(look, hintRoom) {
    const { colours } = look;
    // A fixed page keeps its own colours, which must show through.
    const tint = (colour) => (this.fixed ? `color-mix(in srgb, ${colour} 45%, transparent)` : colour);
    const marks = `
      ::selection { background: color-mix(in srgb, ${colours.accent} 28%, transparent) }
      ::highlight(highlight) { background: ${tint(colours.highlight)} }
      ::highlight(found) { background: ${tint(colours.found)} }
      ::highlight(current) { text-decoration: underline 2px ${colours.accent} }
      ::highlight(current), ::highlight(spoken), ::highlight(word) { background: ${tint(colours.current)} }`;
    this.sheet.replaceSync(this.fixed ? marks : marks + this.#page(look, hintRoom) + this.#colours(look));
    if (this.fixed) return;
    this.doc.documentElement.style.setProperty("font-size", `${look.size / this.bodyRems}px`, "important");
  }

  /** Shrinks tables and formulas that would run into the next column. Call once the columns are set. */
  fitWideThings(flow) {
    if (this.fixed || flow.vertical) return;
    const things = [...this.doc.querySelectorAll("table:not(table *), math:not(table *)")];
    things.forEach((thing) => thing.style.removeProperty("zoom"));
    const widthOf = (element) => element.getClientRects()[0]?.width ?? 0;
    const zooms = things.map((thing) => {
      const block = thing.closest("p, li, dd, div, blockquote, section, figure, body");
      return (widthOf(block) || Infinity) / Math.max(widthOf(thing), thing.localName === "math" ? thing.scrollWidth : 0);
    });
    things.forEach((thing, index) => {
      if (zooms[index] < 0.99) thing.style.zoom = Math.max(SMALLEST_ZOOM, zooms[index] * 0.98);
      if (zooms[index] < SMALLEST_ZOOM) thing.style.overflowWrap = "anywhere";
    });
  }

  #page(look, hintRoom) {
    const family = `"Glossline ${look.font === "book" ? "serif" : look.font}", serif`;
    const font =
      look.font !== "book"
        ? `${TEXT}:not(:is(pre, code, kbd, samp, tt), :is(pre, code) *) { font-family: ${family} !important }`
        : this.ownFont
          ? ""
          : `:is(body, p)${STRONG} { font-family: ${family} }`;
    return `${font}
      html${STRONG}, body${STRONG} {
        box-sizing: border-box !important; margin: 0 !important; border: 0 !important; position: static !important;
        min-width: 0 !important; min-height: 0 !important; max-width: none !important; max-height: none !important;
      }
      html${STRONG} { display: block !important; column-fill: auto !important; scrollbar-width: thin; overflow-anchor: none }
      body${STRONG} {
        width: auto !important; height: auto !important; padding: 0 !important; overflow: visible !important;
        --glossline-justify: ${look.font === "legible" ? "start" : "justify"};
        overflow-wrap: break-word; letter-spacing: ${look.letterSpacing}em; word-spacing: ${3 * look.letterSpacing}em;
      }
      ${TEXT}:not(rt, sup, sub, sup *, sub *) { line-height: calc(${look.lineSpacing}em + ${hintRoom}px) !important }
      :is(sup, sub, sup *, sub *, a[data-glossline-note])${STRONG}${STRONG} { line-height: 0 !important }
      :is(img, video, svg:not(svg *))${STRONG} {
        max-width: 100% !important; max-height: var(--glossline-page-height) !important;
        box-sizing: border-box; object-fit: contain; break-inside: avoid;
      }
      table${STRONG} { max-width: 100% !important }
      :where(tr) { break-inside: avoid }
      pre${STRONG} { white-space: pre-wrap !important }
      :where(math) { font-family: ${MATH_FONTS} }
      math[display="block"] { overflow: auto hidden; scrollbar-width: thin }
      :where(h1, h2, h3, h4, h5, h6) { break-after: avoid }
      :where(a[href]) { text-decoration-thickness: 1px; text-underline-offset: 0.2em }
      :where(a[data-glossline-note]:not(sup *)) { font-size: 0.75em }
      :where(a[data-glossline-note]) { text-decoration: none }
      glossline-simpler${STRONG}${STRONG} {
        color: ${look.colours.hint} !important; text-decoration: underline dotted 2px; text-underline-offset: 0.25em;
      }
      glossline-break::after { content: "\\2060·\\2060" / ""; color: ${look.colours.faint} }
      glossline-aside::after {
        content: "\\a0(\\2068" attr(data-hint) "\\2069)"; color: ${look.colours.hint};
        font: ${look.hintSize * 1.15}px/1 ${HINT_FONT}; text-transform: none; letter-spacing: 0;
      }`;
  }

  #colours({ colours, keepsBookColours }) {
    const page = `
      html${STRONG} {
        color-scheme: ${colours.dark ? "dark" : "light"} !important; scrollbar-color: ${colours.line} ${colours.paper};
        background: ${colours.paper} !important; color: ${colours.ink} !important;
      }
      body${STRONG} { background: none !important; color: inherit !important }
      a[href]${STRONG}${STRONG} { color: ${colours.accent} !important }`;
    if (keepsBookColours && !this.ownBackground) return page;
    // Line drawings are often black on nothing, and would vanish on a dark page.
    const pictures = colours.dark ? `img${STRONG} { background: #d8d8d4 !important; filter: none !important }` : "";
    return `${page} ${pictures}
      ${TEXT}:not(img, a[href]) { color: inherit !important; background-color: transparent !important }
      ${TEXT} { border-color: ${colours.faint} !important }`;
  }
}
