"""Writes the document that the view shows: nothing in it can run or connect, and its text is marked."""

import re
from collections.abc import Mapping
from html import escape

from bs4 import NavigableString, Tag

from reader.books import roles
from reader.books.archive import is_external
from reader.books.paragraphs import SPACES, Run, is_text
from reader.books.styles import clean_css, is_remote

_URL_ATTRIBUTES = frozenset({"href", "src", "poster", "data", "background", "altimg"})
_DROPPED_ATTRIBUTES = frozenset(
    {"action", "formaction", "ping", "srcdoc", "target", "download", "manifest", "base", "autofocus"}
    | {"autoplay", "contenteditable", "attributionsrc", "imagesrcset", "shadowrootmode", "preload"}
)
# With scripts off, what these hold is the book's fallback.
_RENAMED = {"noscript": "span", "object": "span", "canvas": "span", "form": "div"}
_OPENABLE = re.compile(r"\s*(?:https?://|mailto:)", re.I)
_IMAGE = re.compile(r"\.(?:svg|png|jpe?g|gif|webp)$", re.I)


def write_document(root: Tag, runs: Mapping[int, list[Run]], *, resizable: bool) -> bytes:
    writer = _Writer(runs, resizable)
    writer.element(root)
    return ('<?xml version="1.0" encoding="utf-8"?>\n' + "".join(writer.out)).encode()


def _escaped(text: str) -> str:
    return escape(text, quote=False).replace("\r", "&#13;")


class _Writer:
    def __init__(self, runs: Mapping[int, list[Run]], resizable: bool) -> None:
        self.out: list[str] = []
        self._runs = runs
        self._resizable = resizable

    def element(self, tag: Tag) -> None:
        if not _is_allowed(tag):
            return
        prefix = f"{tag.prefix}:" if tag.prefix else ""
        name = prefix + ("mrow" if tag.name == "mfenced" else _RENAMED.get(tag.name, tag.name))
        # Sizes inside a drawing belong to the drawing.
        resizable, self._resizable = self._resizable, self._resizable and tag.name != "svg"
        self.out.append(f"<{name}{self._attributes(tag)}>")
        if tag.name == "style":
            self.out.append(_escaped(clean_css(tag.get_text(), resizable=self._resizable)))
        elif tag.name == "mfenced":
            self._fenced(tag, prefix)
        else:
            if (
                tag.name == "object"
                and _IMAGE.search(url := roles.attribute(tag, "data"))
                and not is_remote(url)
            ):
                self.out.append(f'<{prefix}img src="{escape(url)}" alt=""/>')
            for child in tag.contents:
                self._node(child)
        self.out.append(f"</{name}>")
        self._resizable = resizable

    def _node(self, node: object) -> None:
        if isinstance(node, Tag):
            self.element(node)
        elif isinstance(node, NavigableString) and is_text(node):
            self._text(node)

    def _text(self, node: NavigableString) -> None:
        runs = self._runs.get(id(node))
        if not runs:
            self.out.append(_escaped(node))
            return
        # Spaces that the paragraph does without may still part a word from a note's marker.
        if runs[0].paragraph is not None and runs[0].text[0] not in SPACES and node[0] in SPACES:
            self.out.append(" ")
        for run in runs:
            if run.paragraph is None:
                self.out.append(_escaped(run.text))
            else:
                self.out.append(f"<!--@{run.paragraph}:{run.offset}-->{_escaped(run.text)}<!---->")
        if runs[-1].text[-1] not in SPACES:
            self.out.append(_escaped(node[len(node.rstrip(SPACES)) :]))

    def _fenced(self, tag: Tag, prefix: str) -> None:
        """Chromium no longer draws <mfenced>, so its brackets and separators are spelled out."""

        def operator(text: object) -> None:
            self.out.append(f"<{prefix}mo>{_escaped(str(text))}</{prefix}mo>")

        separators = "".join(str(tag.get("separators", ",")).split())
        operator(tag.get("open", "("))
        count = 0
        for child in tag.contents:
            if isinstance(child, Tag):
                if count and separators:
                    operator(separators[min(count, len(separators)) - 1])
                count += 1
            self._node(child)
        operator(tag.get("close", ")"))

    def _attributes(self, tag: Tag) -> str:
        written = ' data-glossline-note=""' if roles.is_note_link(tag) else ""
        # The page would wait for a sound that may never be played.
        written += ' preload="none"' if tag.name == "audio" else ""
        for name, raw in tag.attrs.items():
            value, local = str(raw), name.rpartition(":")[2].lower()
            if not name.startswith("xmlns"):
                if local.startswith(("on", "data-glossline")) or local in _DROPPED_ATTRIBUTES:
                    continue
                if local in _URL_ATTRIBUTES and not _is_safe_url(tag, value):
                    continue
                if local == "srcset" and any(map(is_external, re.split(r"[\s,]+", value))):
                    continue
                if local == "style" or "url(" in value:
                    value = clean_css(value, resizable=self._resizable)
            written += f' {name}="{escape(value)}"'
        return written


def _is_allowed(tag: Tag) -> bool:
    if tag.name == "meta":
        return roles.attribute(tag, "name") == "viewport" and "http-equiv" not in tag.attrs
    if tag.name == "link":
        return is_stylesheet(tag)
    return tag.name.lower() not in roles.DROPPED


def is_stylesheet(link: Tag) -> bool:
    relations = roles.attribute(link, "rel").lower().split()
    return relations == ["stylesheet"] and not is_external(roles.attribute(link, "href"))


def _is_safe_url(tag: Tag, url: str) -> bool:
    if tag.name in ("a", "area"):
        return not is_external(url) or bool(_OPENABLE.match(url))
    return not is_remote(url)
