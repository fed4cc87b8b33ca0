"""Builds this system's installers into dist/: `python -m installers.build`.

It freezes the Glossline that is installed beside it, so that installers and wheels hold the same files.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib import import_module
from pathlib import Path

from installers.product import DIST, ICON, INSTALLERS, WORK, icon_file

SYSTEMS = {"linux": "linux", "darwin": "macos", "win32": "windows"}
ICON_SIZES = (32, 48, 64, 128, 256, 1024)


def draw_icons() -> None:
    from PIL import Image
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    largest = icon_file(max(ICON_SIZES))
    largest.parent.mkdir(parents=True)
    for size in ICON_SIZES:
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            QSvgRenderer(str(ICON)).render(painter)
        image.save(str(icon_file(size)))
    for suffix in (".ico", ".icns"):
        Image.open(largest).save(WORK / f"glossline{suffix}")


def freeze() -> None:
    # -I keeps the checkout's reader/ from being taken for the installed one.
    pyinstaller = [sys.executable, "-I", "-m", "PyInstaller", "--log-level=WARN", "--noconfirm"]
    folders = ["--distpath", str(WORK / "frozen"), "--workpath", str(WORK / "pyinstaller")]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    spec = str(INSTALLERS / "glossline.spec")
    subprocess.run([*pyinstaller, *folders, spec], cwd=WORK, env=environment, check=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not Path(sysconfig.get_path("purelib"), "reader", "resources").is_dir():
        sys.exit("Install Glossline into this environment first, without -e: pip install '.[installers]'")
    shutil.rmtree(WORK, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    draw_icons()
    freeze()
    for file in import_module(f"installers.{SYSTEMS[sys.platform]}.package").package(WORK / "frozen"):
        print(f"{file}: {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
