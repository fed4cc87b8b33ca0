"""Starts Glossline's window or calibre's viewer, and watches it from outside."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil

from tests.benchmarks.speed.bench import GLOSSLINE
from tests.benchmarks.speed.screen import HEIGHT, WIDTH, first_showing, hints_of, ink_of

CALIBRE = shutil.which("ebook-viewer")
QUIET_SECONDS = 0.7
BUSY_SHARE = 0.1
PATIENCE_SECONDS = 120
SECONDS_TO_CLOSE = 5
_WHOLE_SCREEN = {"x": 0, "y": 0, "width": WIDTH, "height": HEIGHT}
# Its welcome screen counts as seen, and it leaves the book as it is, so that every first open is alike.
CALIBRE_SETTINGS = {
    "old_prefs_migrated": True,
    "session_data": {
        "controls_help_shown_count": 2,
        "standalone_misc_settings": {"save_annotations_in_ebook": False, "remember_window_geometry": True},
    },
    "geometry-of-main_window_geometry": {
        **dict.fromkeys(("geometry", "frame_geometry", "normal_geometry"), _WHOLE_SCREEN),
        **dict.fromkeys(("maximized", "full_screened"), False),
        "screen": {
            **dict.fromkeys(("size_in_logical_pixels", "virtual_geometry"), _WHOLE_SCREEN),
            **dict.fromkeys(("name", "serial", "manufacturer", "model"), ""),
            "device_pixel_ratio": 1,
        },
    },
}


class Tree:
    """A process with its descendants."""

    def __init__(self, pid=None):
        self._root = psutil.Process(pid)

    def members(self):
        return [self._root, *self._root.children(recursive=True)]

    def _total(self, measure):
        total = 0
        for process in self.members():
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total

    def cpu_seconds(self):
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def mebibytes(self):
        """Proportional set size: a page that several processes share counts once."""
        return self._total(lambda process: process.memory_full_info().pss) / 2**20


class Opening:
    """A program, from its start until it shows that part of a page and has nothing more to do."""

    def __init__(self, screen, process, start, part_of):
        self._part_of = part_of
        self.tree, self._process, self._start = Tree(process.pid), process, start
        self._looked, self._spent = start, 0
        self._frames = []
        self._frames.extend(screen.changes(self._is_at_rest))

    def _is_at_rest(self):
        now = time.monotonic()
        assert self._process.poll() is None, f"{self._process.args} has ended"
        assert now < self._start + PATIENCE_SECONDS, f"{self._process.args} never came to rest"
        if now < self._looked + QUIET_SECONDS:
            return False
        before, self._spent, self._looked = self._spent, self.tree.cpu_seconds(), now
        if not self._frames or self._spent - before > BUSY_SHARE * QUIET_SECONDS:
            return False
        changed, frame = self._frames[-1]
        return now > changed + QUIET_SECONDS and self._part_of(frame).any()

    @property
    def seconds(self):
        return first_showing(self._frames, self._part_of) - self._start


@contextmanager
def running(command, environment, **options):
    with subprocess.Popen(command, env=environment, **options) as process:
        try:
            yield process
        finally:
            members = Tree(process.pid).members() if process.poll() is None else []
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_TO_CLOSE)
            for straggler in members:
                with suppress(psutil.NoSuchProcess):
                    straggler.kill()


@contextmanager
def _opening(bench, command, environment, part_of):
    screen, start = bench.screen, time.monotonic()
    with running(command, environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        yield Opening(screen, process, start, part_of)


def glossline(bench, home, book):
    return _opening(bench, [*GLOSSLINE, book], bench.on_screen(home), hints_of)


def calibre(bench, home, book):
    settings = home / "viewer-webengine.json"
    if not settings.exists():
        settings.write_text(json.dumps(CALIBRE_SETTINGS))
    environment = bench.on_screen(home) | {
        "CALIBRE_CONFIG_DIRECTORY": str(home),
        "CALIBRE_CACHE_DIRECTORY": str(home / "cache"),
        "CALIBRE_TEMP_DIR": str(home),
        "QTWEBENGINE_DISABLE_SANDBOX": "1",
        # With no graphics card, emulated OpenGL makes its spinner hold up the loading.
        "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu",
        "QT_QUICK_BACKEND": "software",
    }
    # Debian's Python has its own libraries, compiled already.
    for name in ("PYTHONPYCACHEPREFIX", "PYTHONPATH"):
        environment.pop(name, None)
    return _opening(bench, [CALIBRE, book], environment, ink_of)
