// What clicks, the wheel and swipes do in a chapter.

const SMALLEST_PICTURE = 80;
const SWIPE = 50;
const WHEEL_NOTCH = 120;
/** A touchpad goes on sending events after the fingers lift; a pause this long ends the gesture. */
const GESTURE_PAUSE_MS = 180;

const zoom = document.getElementById("zoom");
let lastWheelTime = -Infinity;

/** The first click on an enlarged picture doubles it about that point, and the second closes it. */
function zoomFurther(x = innerWidth / 2, y = innerHeight / 2) {
  if (zoom.classList.toggle("close-up")) zoom.scrollTo(x, y);
  else zoom.close();
}

zoom.addEventListener("click", (event) => zoomFurther(event.clientX, event.clientY));

const isPicture = (element) => element.matches("img, image") && element.getBoundingClientRect().width >= SMALLEST_PICTURE;

export function enlargeFirstPicture({ doc, flow }) {
  const inView = (element) => isPicture(element) && flow.shows(element.getBoundingClientRect());
  const picture = [...doc.querySelectorAll("img, image")].find(inView);
  if (zoom.open) zoomFurther();
  else if (picture) enlarge(picture);
}

function enlarge(picture) {
  const source = picture.currentSrc || new URL(picture.href.baseVal, picture.baseURI);
  Object.assign(zoom.firstElementChild, { src: source, alt: picture.alt ?? "" });
  zoom.className = "";
  zoom.showModal();
}

export function closePicture() {
  zoom.close();
}

export function onWheel(chapter, event) {
  if (zoom.open) return;
  const { flow } = chapter;
  const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
  const delta = sideways ? event.deltaX * (chapter.options.rightToLeft ? -1 : 1) : event.deltaY;
  const step = Math.sign(delta);
  if (!step) return;
  const paused = performance.now() - lastWheelTime > GESTURE_PAUSE_MS;
  lastWheelTime = performance.now();
  if (event.ctrlKey) chapter.tell("zoom", { step: -step });
  else if (flow.scrolled && !flow.atEdge(step)) {
    if (event.view === flow.window && !flow.vertical) return;
    chapter.turn(step, Math.abs(delta));
  } else if (paused || (!flow.scrolled && event.wheelDelta % WHEEL_NOTCH === 0)) chapter.turn(step);
  event.preventDefault();
}

export function tellSelection(chapter) {
  const selection = chapter.doc.getSelection();
  const range = selection.rangeCount ? selection.getRangeAt(0) : null;
  const span = range && chapter.text.spanOf(range);
  const rect = span && [...range.getClientRects()].findLast((each) => chapter.flow.shows(each));
  chapter.tell("selected", { span, rect: rect ? chapter.flow.outside(rect) : null });
}

export function followLink(chapter, link) {
  const href = link.getAttribute("href") ?? link.href.baseVal;
  const url = href.startsWith("#") ? chapter.doc.URL.split("#")[0] + href : URL.parse(href, chapter.doc.baseURI)?.href;
  const note = link.hasAttribute("data-glossline-note");
  if (url) chapter.tell("link", { url, note, rect: chapter.flow.outside(link.getBoundingClientRect()) });
}

export function tellWord(chapter, place) {
  const { flow, text } = chapter;
  const word = text.wordsIn(place[0]).find(([, to]) => to[1] > place[1]);
  const rects = word ? text.rects(place[0], word[0][1], word[1][1]) : [];
  const rect = rects.find((each) => flow.shows(each)) ?? flow.rectAt(place);
  if (rect) chapter.tell("word", { place, rect: flow.outside(rect) });
}

function onClick(chapter, event) {
  const { target, clientX: x, clientY: y } = event;
  const link = target.closest("a[*|href]");
  if (link) {
    event.preventDefault();
    return followLink(chapter, link);
  }
  if (event.detail === 1 && !chapter.doc.getSelection().isCollapsed) return chapter.tell("dragged", {});
  const gloss = chapter.overlay.at(x, y)?.gloss;
  const place = gloss ? [gloss.paragraph, gloss.start] : chapter.text.placeAt(x, y);
  if (place) tellWord(chapter, place);
  else if (isPicture(target)) enlarge(target);
  else chapter.tell("blank", {});
}

export function watchPointer(chapter, ruler) {
  const { doc } = chapter;
  let hovered = null;
  let touchStart = null;
  doc.addEventListener("wheel", (event) => onWheel(chapter, event), { passive: false });
  doc.addEventListener("click", (event) => {
    tellSelection(chapter);
    onClick(chapter, event);
  });
  doc.addEventListener("selectionchange", () => tellSelection(chapter));
  doc.addEventListener("dragstart", (event) => event.preventDefault());
  doc.addEventListener("mousemove", ({ clientX: x, clientY: y }) => {
    const item = chapter.overlay.at(x, y);
    chapter.overlay.showTip(item);
    doc.documentElement.style.cursor = item ? "pointer" : "";
    ruler.follow(chapter, x, y, chapter.overlay.tip);
    const paragraph = chapter.text.placeAt(x, y)?.[0] ?? hovered;
    if (paragraph !== hovered) chapter.tell("hovered", { paragraph: (hovered = paragraph) });
  });
  doc.addEventListener("touchstart", (event) => (touchStart = event.touches[0].clientX));
  doc.addEventListener("touchend", (event) => {
    const distance = (touchStart - event.changedTouches[0].clientX) * (chapter.options.rightToLeft ? -1 : 1);
    if (Math.abs(distance) > SWIPE && !chapter.flow.scrolled) chapter.turn(Math.sign(distance));
  });
}
