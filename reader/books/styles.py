"""A book's CSS: made safe and standard for the view, and read for what it says about the text."""

import re
from dataclasses import dataclass, field

from reader.books.archive import is_external

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_URL = re.compile(
    r"""(@namespace[^;{}]*)|url\(([^()]*)\)?|(?:@import|image-set\()\s*["']([^"']*)["']?""", re.I
)
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"'();\s]+)""", re.I)
_PREFIXED = re.compile(
    r"-epub-(text-combine-horizontal|text-combine\s*:\s*horizontal|fullwidth|(?=[a-z-]{1,30}\s*:))"
)
_STANDARD = {"": "", "fullwidth": "full-width", "text-combine-horizontal": "text-combine-upright"}
_FONT_SIZE = re.compile(r"(\bfont(?:-size)?\s*:[a-z\s-]{0,40}?)(\d{1,3}(?:\.\d+)?)(px|pt)\b", re.I)
_LINE_HEIGHT = re.compile(r"(\bline-height\s*:\s*)(\d{1,3}(?:\.\d+)?)(px|pt)\b", re.I)
_VERTICAL = re.compile(r"writing-mode\s*:\s*(vertical-rl|vertical-lr|horizontal-tb)")
_SUBJECT = re.compile(r"([\w-]*)(?:\.([\w-]+))?")


def is_remote(url: str) -> bool:
    url = url.strip(" \t\r\n\"'")
    return is_external(url) and not url.lower().startswith("data:")


def clean_css(css: str, *, resizable: bool) -> str:
    """With `resizable`, sizes in pixels and points follow the reader's font size."""

    def local(match: re.Match[str]) -> str:
        url = match[2] or match[3] or ""
        return "url()" if is_remote(url) or "\\" in url else match[0]

    def relative(match: re.Match[str]) -> str:
        return f"{match[1]}{float(match[2]) / (16 if match[3].lower() == 'px' else 12):.4g}rem"

    css = _PREFIXED.sub(
        lambda match: _STANDARD.get(match[1], "text-combine-upright:all"), _URL.sub(local, css)
    )
    return _LINE_HEIGHT.sub(relative, _FONT_SIZE.sub(relative, css)) if resizable else css


def imports(css: str) -> list[str]:
    return _IMPORT.findall(_COMMENT.sub("", css))


@dataclass(slots=True)
class TextStyles:
    """Rules that change where lines end. Only selectors such as `span`, `.a` and `span.a` are read."""

    own_line: set[str] = field(default_factory=set)
    keeps_spaces: set[str] = field(default_factory=set)
    writing_modes: dict[str, str] = field(default_factory=dict)

    def read(self, css: str) -> None:
        for rule in _COMMENT.sub("", css).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            own_line, keeps_spaces = is_own_line(declarations), keeps_its_spaces(declarations)
            mode = writing_mode(declarations)
            if not (own_line or keeps_spaces or mode):
                continue
            for selector in re.split("[{;]", selectors)[-1].replace(":root", "html").split(","):
                *context, subject = selector.replace(">", " ").split() or [""]
                # Without its context, a bare tag name would match far too much.
                if _SUBJECT.fullmatch(subject) and ("." in subject or not context):
                    if own_line:
                        self.own_line.add(subject)
                    if keeps_spaces:
                        self.keeps_spaces.add(subject)
                    if mode:
                        self.writing_modes[subject] = mode


def selectors_of(name: str, classes: str) -> list[str]:
    return [name, *(f"{tag}.{cls}" for cls in classes.split() for tag in ("", name))]


def is_own_line(declarations: str) -> bool:
    # A drop cap is a floating block, and stays part of its word.
    return bool(re.search(r"display\s*:\s*block", declarations)) and not re.search(
        r"float\s*:\s*[lr]", declarations
    )


def keeps_its_spaces(declarations: str) -> bool:
    return bool(re.search(r"white-space\s*:\s*(pre|break-spaces)", declarations))


def writing_mode(declarations: str) -> str:
    match = _VERTICAL.search(declarations)
    return match[1] if match else ""
