"""A virtual X screen, and what its framebuffer shows."""

import mmap
import os
import shutil
import struct
import subprocess
import sys
import time

import numpy as np

from reader.ui.appearance import HINT_COLOURS

WIDTH, HEIGHT = 1140, 820
PAGE = np.s_[80:720:3, 320:1120]
"""Every third row of the part that holds the page, in both programs, and no bar, sidebar or notice."""
SECONDS_BETWEEN_LOOKS = 0.004
HINT_COLOUR = np.array(list(bytes.fromhex(HINT_COLOURS["blue"][0][1:]))[::-1])


class Screen:
    def __init__(self, folder):
        if not shutil.which("Xvfb"):
            sys.exit("This needs Xvfb; on Debian or Ubuntu, run: sudo apt install xvfb")
        command = f"Xvfb -displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset -nocursor -wr"
        self._server = subprocess.Popen(
            [*command.split(), "-fbdir", folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.display = f":{int(self._server.stdout.readline())}"
        with (folder / "Xvfb_screen0").open("rb") as file:
            dump = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        # XWD format: a header that starts with its own size, a colour table, and then the pixels.
        header = struct.unpack_from(">20I", dump)
        pixels = np.frombuffer(dump, np.uint32, WIDTH * HEIGHT, header[0] + 12 * header[19])
        self.pixels = pixels.reshape(HEIGHT, WIDTH)
        self._move_pointer_away()

    def _move_pointer_away(self):
        """It starts over the page, where it would count as pointing at a word."""
        if shutil.which("xdotool"):
            subprocess.run(["xdotool", "mousemove", "0", "0"], env=os.environ | {"DISPLAY": self.display})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.communicate()

    def changes(self, is_over):
        """The moment of each change to the page, with what it then shows."""
        live = self.pixels[PAGE]
        shown = live.copy()
        while not is_over():
            if not np.array_equal(live, shown):
                shown = live.copy()
                yield time.monotonic(), shown
            time.sleep(SECONDS_BETWEEN_LOOKS)


def ink_of(frame):
    colours, counts = np.unique(frame, return_counts=True)
    return frame != colours[counts.argmax()]


def hints_of(frame):
    blue_green_red = frame.view(np.uint8).reshape(*frame.shape, 4)[..., :3]
    return np.abs(blue_green_red - HINT_COLOUR).max(axis=2) < 24


def first_showing(frames, part_of):
    """The moment when most of that part of the last frame was first in place."""
    last = frames[-1][1]
    part = part_of(last)
    return next(moment for moment, frame in frames if (frame[part] == last[part]).mean() > 0.6)
