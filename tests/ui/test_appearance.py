import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAction, QColor
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QListWidget, QSlider, QWidget

from reader.ui.appearance import HINT_COLOURS, THEMES
from tests.books.fixtures import page as document
from tests.ui.texts import HARD

WCAG_AA = 4.5


def luminance(colour):
    linear = (
        v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in QColor(colour).getRgbF()[:3]
    )
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_all_text_has_enough_contrast(theme):
    inks = [theme.ink, theme.faint, theme.accent, *(pair[theme.dark] for pair in HINT_COLOURS.values())]
    grounds = [theme.paper, theme.panel, theme.card, theme.current, theme.found, theme.highlight]
    assert [(ink, ground) for ink in inks for ground in grounds if contrast(ink, ground) < WCAG_AA] == []


def test_the_readers_theme_and_size_win_over_the_books(read):
    style = (
        "<style>p { color: #000 !important; background: #fff; font-size: 11px; line-height: 12px }</style>"
    )
    page = read({"a.xhtml": document(HARD * 5, style)})
    dialog = page.window.open_settings()
    colours = dialog.pages["Page"].findChild(QComboBox)
    colours.setCurrentIndex(colours.findData("dark"))
    dialog.pages["Text"].findChild(QSlider).setValue(18)
    look = "(({color, backgroundColor, fontSize}) => [color, backgroundColor, parseFloat(fontSize)])"
    expected = [
        f"rgb{QColor(THEMES['dark'].ink).getRgb()[:3]}",
        "rgba(0, 0, 0, 0)",
        pytest.approx(30, abs=0.01),
    ]
    assert page.js(f"{look}(getComputedStyle(page.chapter.doc.querySelector('p')))") == expected
    page.window.close()
    assert read().js(f"{look}(getComputedStyle(page.chapter.doc.querySelector('p')))") == expected


def test_every_control_has_a_name_and_takes_the_keyboard(read):
    page = read([HARD])
    page.open_card("stood")
    page.window.open_settings()
    controls = [
        widget
        for widget in page.window.findChildren(QWidget)
        if isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QListWidget | QSlider)
        and not isinstance(widget.parent(), QLineEdit)
    ]
    assert len(controls) > 40
    for control in controls:
        assert QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name), control
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control


def test_no_key_has_two_commands(read):
    actions = read([HARD]).window.findChildren(QAction)
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(keys) > 40
    assert {key for key in keys if keys.count(key) > 1} == set()
