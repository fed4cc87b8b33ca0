"""Makes the Windows installer with Inno Setup 6.3 or later."""

import os
import shutil
import subprocess
from pathlib import Path

from installers.product import DIST, VERSION, WORK


def package(frozen: Path, quick: bool) -> list[Path]:
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    installer = DIST / f"Glossline-{VERSION}-windows-setup.exe"
    values = {
        "Version": VERSION,
        "Folder": frozen / "glossline",
        "Icon": WORK / "glossline.ico",
        "Packing": "lzma2/fast" if quick else "lzma2/max",
    }
    options = [
        "/Q",
        f"/O{DIST}",
        f"/F{installer.stem}",
        *(f"/D{name}={each}" for name, each in values.items()),
    ]
    subprocess.run([compiler, *options, Path(__file__).with_name("glossline.iss")], check=True)
    return [installer]
