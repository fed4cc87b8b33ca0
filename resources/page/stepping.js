// Moves through words and glosses without a pointer. The selection is the cursor.

import { followLink, tellWord } from "./pointer.js";
import { comparePlaces } from "./text.js";

function cursor(chapter) {
  const selection = chapter.doc.getSelection();
  const span = selection.rangeCount ? chapter.text.spanOf(selection.getRangeAt(0)) : null;
  const inView = span && comparePlaces(span[1], chapter.first) > 0 && comparePlaces(span[0], chapter.last) < 0;
  return inView ? span : null;
}

function select(chapter, from, to) {
  const ranges = chapter.text.ranges(from, to);
  const [first, last] = [ranges[0], ranges.at(-1)];
  chapter.doc.activeElement?.blur();
  chapter.doc.getSelection().setBaseAndExtent(first.startContainer, first.startOffset, last.endContainer, last.endOffset);
  chapter.go({ place: from, ifHidden: true });
}

/** Selects the span after or before the cursor, or else the page's first or last. */
function stepAmong(chapter, spans, step) {
  const here = cursor(chapter)?.[0];
  const drawn = ([from, to]) => chapter.text.rects(from[0], from[1], to[1]).length;
  const span =
    step > 0
      ? spans.find((each) => comparePlaces(each[0], here ?? chapter.first) >= (here ? 1 : 0) && drawn(each))
      : spans.findLast((each) => comparePlaces(each[0], here ?? chapter.last) < 0 && drawn(each));
  if (span) select(chapter, ...span);
  else chapter.turn(step);
  return span;
}

const spanIn = (paragraph, start, end) => [
  [paragraph, start],
  [paragraph, end],
];

export function stepGloss(chapter, step) {
  const glosses = chapter.glossesNear(chapter.text.pieces.at(-1)?.paragraph ?? 0);
  const spans = glosses.map(({ paragraph, parts }) => spanIn(paragraph, ...parts[0]));
  const span = stepAmong(chapter, spans, step);
  if (span) tellWord(chapter, span[0]);
}

export function stepWord(chapter, step) {
  const near = Array.from({ length: chapter.last[0] - chapter.first[0] + 3 }, (_, index) => chapter.first[0] - 1 + index);
  const spans = near.flatMap((paragraph) => chapter.text.wordsIn(paragraph));
  stepAmong(chapter, spans, step);
}

/** Follows the link that has the focus, or looks up the word at the cursor. */
export function activate(chapter) {
  const link = chapter.doc.activeElement?.closest("a[*|href]");
  const span = cursor(chapter);
  if (link) followLink(chapter, link);
  else if (span) tellWord(chapter, span[0]);
}
