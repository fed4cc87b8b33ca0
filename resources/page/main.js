// The page's side of the bridge. The window calls the methods of `page`, and hears back by `send`.
// A chapter lives in a sandboxed frame, where no script can run.

import { Chapter } from "./chapter.js";
import { closePicture, enlargeFirstPicture, onWheel, watchPointer } from "./pointer.js";
import { Ruler } from "./ruler.js";
import { activate, stepGloss, stepWord } from "./stepping.js";
import { loadFonts, watchFonts } from "./typography.js";

const stage = document.getElementById("stage");
const [left, right] = ["left", "right"].map((id) => document.getElementById(id));
const ruler = new Ruler();
const fontsLoaded = loadFonts();

let bridge;
let look;
let chapter = null;
/** The frame of the chapter on its way, and the calls that wait for it. */
let arriving = null;
/** The frame of the next chapter, out of sight, so that turning into it is as quick as any other turn. */
let ahead = null;

const send = (name, details) => bridge.send(name, JSON.stringify(details));

const chapters = () => [chapter, ahead?.chapter].filter(Boolean);

function fitMargins() {
  if (chapter) document.body.style.setProperty("--side", `${stage.offsetLeft + chapter.flow.side}px`);
}

function layOut(some = chapters()) {
  some.forEach((each) => each.layOut());
  fitMargins();
}

function load({ title, url }) {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, className: "unseen", title, src: url });
  frame.sandbox = "allow-same-origin";
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  stage.append(frame);
  return { url, frame, loaded: Promise.all([loaded, fontsLoaded]), calls: [], chapter: null };
}

function build(frame, options) {
  frame.hidden = false;
  const built = new Chapter(frame, options, look);
  built.layOut();
  built.doc.fonts.addEventListener("loadingdone", () => layOut([built]));
  built.doc.addEventListener("load", () => layOut([built]), true);
  return built;
}

/** Makes `ahead` the frame of that chapter. */
function loadAhead(options) {
  if (ahead?.url === options.url) return ahead;
  ahead?.frame.remove();
  return (ahead = load(options));
}

async function prepare(options, glosses) {
  const next = loadAhead(options);
  await next.loaded;
  if (ahead === next) (next.chapter ??= build(next.frame, options)).setGlosses(glosses);
}

async function open(options) {
  arriving?.frame.remove();
  const arrival = (arriving = loadAhead(options));
  const { frame } = arrival;
  ahead = null;
  await arrival.loaded;
  if (arriving !== arrival) return;

  const hadFocus = document.hasFocus();
  chapter?.frame.remove();
  [chapter, arriving, frame.className] = [null, null, ""];
  const shown = (chapter = arrival.chapter ?? build(frame, options));
  shown.tell = (name, details) => {
    if (name === "moved") ruler.reset(shown);
    send(name, { ...details, visit: options.visit });
  };
  shown.go(options.target);
  fitMargins();
  arrival.calls.forEach((call) => call());

  const [back, forth] = options.rightToLeft ? [right, left] : [left, right];
  [back.ariaLabel, forth.ariaLabel] = ["Previous page", "Next page"];
  back.onclick = () => page.turn(-1);
  forth.onclick = () => page.turn(1);
  watchPointer(shown, ruler);
  shown.doc.addEventListener("scroll", () => shown.onScroll());
  if (hadFocus) frame.contentWindow.focus();
}

/** Wraps a call so that it reaches the chapter that was last asked for. */
const onChapter =
  (action) =>
  (...details) => {
    if (arriving) arriving.calls.push(() => action(...details));
    else if (chapter) action(...details);
  };

const page = {
  open,
  prepare,
  get chapter() {
    return chapter;
  },
  setLook(newLook) {
    look = newLook;
    for (const name of ["paper", "faint", "accent"]) document.documentElement.style.setProperty(`--${name}`, look.colours[name]);
    document.documentElement.style.colorScheme = look.colours.dark ? "dark" : "light";
    for (const each of chapters()) each.look = look;
    layOut();
  },
  go: onChapter((target) => chapter.go(target)),
  turn: onChapter((step) => {
    closePicture();
    chapter.turn(step);
  }),
  stepLine: onChapter((step) => ruler.step(chapter, step) || chapter.turn(step, look.size * 3)),
  stepGloss: onChapter((step) => stepGloss(chapter, step)),
  stepWord: onChapter((step) => stepWord(chapter, step)),
  activate: onChapter(() => activate(chapter)),
  enlarge: onChapter(() => enlargeFirstPicture(chapter)),
  deselect: onChapter(() => {
    closePicture();
    chapter.doc.getSelection().removeAllRanges();
  }),
  setGlosses: onChapter((glosses) => chapter.setGlosses(glosses)),
  mark: onChapter((name, spans) => chapter.mark(name, spans)),
};

window.page = page;
watchFonts((font) => {
  for (const { doc } of chapters()) {
    doc.fonts.delete(font);
    doc.fonts.add(font);
  }
  layOut();
});
addEventListener("resize", () => layOut());
addEventListener("focus", () => chapter?.flow.window.focus());
addEventListener("wheel", (event) => chapter && onWheel(chapter, event), { passive: false });
for (const button of [left, right]) button.addEventListener("mousedown", (event) => event.preventDefault());
new QWebChannel(qt.webChannelTransport, ({ objects }) => {
  bridge = objects.bridge;
  send("ready", {});
});
