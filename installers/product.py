"""What every installer says about Glossline, and where the builds go."""

import tomllib
from pathlib import Path

INSTALLERS = Path(__file__).parent
ROOT = INSTALLERS.parent
WORK = ROOT / "build" / "installers"
DIST = ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "glossline.svg"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _PROJECT["version"]
APPLICATION_ID = "org.glossline.Glossline"


def icon_file(size: int) -> Path:
    return WORK / "icons" / f"{size}.png"
