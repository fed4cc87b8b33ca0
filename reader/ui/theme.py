"""Dresses Qt's widgets in a theme."""

from dataclasses import asdict
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QWidget

from reader.ui.appearance import SYSTEM, THEMES, Appearance, Theme
from reader.ui.icons import ICONS

Role = QPalette.ColorRole


def choose_theme(appearance: Appearance) -> Theme:
    if appearance.theme != SYSTEM:
        return THEMES[appearance.theme]
    hints = QGuiApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return THEMES["contrast"]
    return THEMES["dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"]


def dress(window: QWidget, theme: Theme) -> None:
    palette = QPalette(QColor(theme.panel), QColor(theme.paper))
    for colour, roles in (
        (theme.ink, (Role.WindowText, Role.Text, Role.ButtonText, Role.HighlightedText, Role.ToolTipText)),
        (theme.card, (Role.Base, Role.ToolTipBase)),
        (theme.panel, (Role.AlternateBase,)),
        (theme.faint, (Role.PlaceholderText,)),
        (theme.current, (Role.Highlight,)),
        (theme.accent, (Role.Accent, Role.Link)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    QGuiApplication.setPalette(palette)
    sheet = Template(Path(__file__).with_name("theme.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(sheet.substitute(asdict(theme), icons=ICONS.as_posix()))
