"""Makes the disk image, from which Glossline.app is dragged to Applications."""

import platform
import subprocess
from pathlib import Path

from installers.product import DIST, VERSION, WORK


def package(frozen: Path, quick: bool) -> list[Path]:
    volume = WORK / "volume"
    # ditto keeps the links and signatures inside the bundle as they are.
    subprocess.run(["ditto", frozen / "Glossline.app", volume / "Glossline.app"], check=True)
    (volume / "Applications").symlink_to("/Applications")
    (volume / "Licences").symlink_to("Glossline.app/Contents/Resources/licences")
    image = DIST / f"Glossline-{VERSION}-macos-{platform.machine()}.dmg"
    options = ["-volname", "Glossline", "-fs", "HFS+", "-format", "UDZO" if quick else "ULMO", "-ov"]
    subprocess.run(["hdiutil", "create", "-srcfolder", volume, *options, image], check=True)
    return [image]
