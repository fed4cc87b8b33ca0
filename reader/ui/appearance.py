"""The reader's choices of how things look, and the colours of each theme."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from reader.store.database import Database

SYSTEM = "system"
TEXT_SIZES = range(12, 49)


@dataclass(frozen=True)
class Theme:
    name: str
    dark: bool
    paper: str
    panel: str
    card: str
    ink: str
    faint: str
    line: str
    accent: str
    current: str
    """Behind whatever is chosen."""
    found: str
    highlight: str
    learning: str


THEMES = {
    "light": Theme(
        "Light",
        dark=False,
        paper="#fdfcf9",
        panel="#f5f3ed",
        card="#ffffff",
        ink="#23221f",
        faint="#67645d",
        line="#dedacf",
        accent="#17657d",
        current="#d5e9ee",
        found="#e2eff1",
        highlight="#fdeaa3",
        learning="#b85c00",
    ),
    "sepia": Theme(
        "Sepia",
        dark=False,
        paper="#f5ecd7",
        panel="#ece1c7",
        card="#fbf5e6",
        ink="#3b2f20",
        faint="#665640",
        line="#d6c7a4",
        accent="#175d70",
        current="#d3dccb",
        found="#dfe2cd",
        highlight="#f2d88a",
        learning="#a34e00",
    ),
    "dark": Theme(
        "Dark",
        dark=True,
        paper="#1c1e21",
        panel="#24272b",
        card="#2d3136",
        ink="#dfddd7",
        faint="#bbbcba",
        line="#41464d",
        accent="#7cc7dd",
        current="#2a4550",
        found="#25343b",
        highlight="#54481c",
        learning="#f0a858",
    ),
    "contrast": Theme(
        "High contrast",
        dark=True,
        paper="#000000",
        panel="#000000",
        card="#000000",
        ink="#ffffff",
        faint="#e8e8e8",
        line="#bdbdbd",
        accent="#ffe84d",
        current="#0a3a8c",
        found="#06214f",
        highlight="#4d4300",
        learning="#ff9d4d",
    ),
}

HINT_COLOURS = {
    "blue": ("#17657d", "#86cfe3"),
    "green": ("#2b6633", "#93d49a"),
    "orange": ("#96430a", "#f3b575"),
    "purple": ("#6f42a3", "#cdb1f2"),
    "grey": ("#5c5952", "#bdbdb8"),
}
"""On a light page and on a dark one."""


@dataclass(frozen=True)
class Appearance:
    theme: str = SYSTEM
    font: str = "book"
    size: int = 20
    line_spacing: int = 140
    """Percent of the size, besides the room kept for hints."""
    letter_spacing: int = 0
    """Percent of the size."""
    margins: int = 3
    """From 0, the narrowest, to 6."""
    layout: str = "auto"
    ruler: bool = False
    syllables: bool = False
    speech_rate: int = 0
    """From -10, the slowest, to 10."""
    glosses_shown: bool = True
    mode: str = "above"
    hint_size: int = 65
    """Percent of the size."""
    hint_colour: str = "blue"

    @classmethod
    def load(cls, database: Database) -> Appearance:
        stored = database.setting("appearance", {})
        return cls(**{field.name: stored[field.name] for field in fields(cls) if field.name in stored})

    def save(self, database: Database) -> None:
        database.set_setting("appearance", asdict(self))

    def hint_colour_in(self, theme: Theme) -> str:
        return HINT_COLOURS[self.hint_colour][theme.dark]

    def for_page(self, theme: Theme) -> dict[str, Any]:
        """The `look` of the page's scripts."""
        return {
            "colours": {**asdict(theme), "hint": self.hint_colour_in(theme)},
            "keepsBookColours": theme is THEMES["light"],
            "font": self.font,
            "size": self.size,
            "lineSpacing": self.line_spacing / 100,
            "letterSpacing": self.letter_spacing / 100,
            "measure": (200, 48, 40, 34, 30, 26, 22)[self.margins],
            "layout": self.layout,
            "ruler": self.ruler,
            "glossesShown": self.glosses_shown,
            "mode": self.mode,
            "hintSize": self.size * self.hint_size / 100,
        }
