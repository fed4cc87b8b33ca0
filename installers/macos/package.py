"""Makes the disk image, from which Glossline.app is dragged to Applications."""

import platform
import subprocess
import time
from pathlib import Path

from installers.product import DIST, VERSION, WORK

ATTEMPTS = 5


def package(frozen: Path) -> list[Path]:
    volume = WORK / "volume"
    # ditto keeps the links and signatures inside the bundle as they are.
    subprocess.run(["ditto", frozen / "Glossline.app", volume / "Glossline.app"], check=True)
    (volume / "Applications").symlink_to("/Applications")
    (volume / "Licences").symlink_to("Glossline.app/Contents/Resources/licences")
    image = DIST / f"Glossline-{VERSION}-macos-{platform.machine()}.dmg"
    options = ["-volname", "Glossline", "-fs", "HFS+", "-format", "ULMO", "-ov"]
    # It fails now and then with "Resource busy", while macOS scans the new files.
    for _ in range(ATTEMPTS):
        if subprocess.run(["hdiutil", "create", "-srcfolder", volume, *options, image]).returncode == 0:
            return [image]
        time.sleep(10)
    raise SystemExit("hdiutil could not make the disk image.")
