"""Makes the Windows installer with Inno Setup 6.3 or later."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from installers.product import DIST, VERSION, WORK


def _compiler() -> str | Path:
    """Inno Setup's own installer does not put it on PATH."""
    homes = (
        os.environ["PROGRAMFILES"],
        os.environ["PROGRAMFILES(X86)"],
        Path(os.environ["LOCALAPPDATA"], "Programs"),
    )
    installed = (file for home in homes for file in Path(home).glob("Inno Setup */ISCC.exe"))
    return shutil.which("iscc") or next(installed, None) or sys.exit("Install Inno Setup 6.3 or later first.")


def package(frozen: Path) -> list[Path]:
    installer = DIST / f"Glossline-{VERSION}-windows-setup.exe"
    values = {
        "Version": VERSION,
        "Folder": frozen / "glossline",
        "Icon": WORK / "glossline.ico",
    }
    options = [
        "/Q",
        f"/O{DIST}",
        f"/F{installer.stem}",
        *(f"/D{name}={each}" for name, each in values.items()),
    ]
    subprocess.run([_compiler(), *options, Path(__file__).with_name("glossline.iss")], check=True)
    return [installer]
