"""Works a real Chromium by what its accessibility tree shows, which reaches into closed shadow roots."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

from reader.service import EXTENSION

PATIENCE_SECONDS = 30


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def screen():
    """The environment of a virtual screen, on which a browser shows its own menus."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1000x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "XDG_SESSION_TYPE": "x11"}
        finally:
            server.terminate()


class Chromium:
    def __init__(self, folder, screen=None):
        webdriver = pytest.importorskip("selenium.webdriver")
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium", "chromium-browser")
        flags = [
            f"--user-data-dir={folder}",
            f"--load-extension={EXTENSION}",
            "--window-size=1000,800",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
            "--window-position=0,0" if screen else "--headless=new",
            *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
        ]
        for flag in flags:
            options.add_argument(flag)
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"), env=screen))
        self.send = self.driver.execute_cdp_cmd

        def options_page():
            targets = self.send("Target.getTargets", {})["targetInfos"]
            return next((each["url"] for each in targets if each["url"].endswith("/options.html")), None)

        # A new installation opens its options by itself.
        self.options_url = until(options_page)
        # A tab at the back draws nothing.
        self.send("Page.bringToFront", {})

    def connect(self, service):
        self.driver.get(self.options_url)
        self.driver.find_element("id", "link").send_keys(service.link + "\n")
        self.find("StaticText", "Connected")

    def nodes(self, role):
        """By name."""
        found = self.send("Accessibility.getFullAXTree", {})["nodes"]
        return {node["name"]["value"]: node for node in found if node.get("role", {}).get("value") == role}

    def find(self, role, opening):
        def first():
            return next((node for name, node in self.nodes(role).items() if name.startswith(opening)), None)

        return until(first)

    def box(self, role, opening):
        """Left, top, right and bottom."""
        node = {"backendNodeId": self.find(role, opening)["backendDOMNodeId"]}
        self.send("DOM.scrollIntoViewIfNeeded", node)
        corners = self.send("DOM.getBoxModel", node)["model"]["border"]
        return *corners[:2], *corners[4:6]

    def click(self, opening, role="button"):
        self.click_in(self.box(role, opening))

    def click_in(self, box):
        point = {"x": (box[0] + box[2]) / 2, "y": (box[1] + box[3]) / 2, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", {"type": kind, **point})

    def select(self, word):
        """Selects its first use, and gives its box."""
        return self.driver.execute_script(
            """getSelection().empty(); find(arguments[0]);
            const { left, top, right, bottom } = getSelection().getRangeAt(0).getBoundingClientRect();
            return [left, top, right, bottom];""",
            word,
        )

    def click_word(self, word):
        box = self.select(word)
        self.driver.execute_script("getSelection().empty()")
        self.click_in(box)

    def hints(self):
        return dict(name.split(": ", 1) for name in self.nodes("button") if ": " in name)
