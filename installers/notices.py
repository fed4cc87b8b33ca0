"""Gathers the licence of everything in the frozen folder. A package without one stops the build."""

import gzip
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

from installers import crates
from installers.contents import is_from_linux
from installers.product import INSTALLERS, ROOT, VERSION

_NOTICE = re.compile(r"(?i)(licen[cs]e|copying|notice|authors|thirdpartynotices)[^/]*(?<!\.py)(?<!\.pyc)$")
# Qt's wheels have no licence files, so ours in licences/qt stand for them.
_QT = re.compile(r"(?i)pyside6|shiboken6")
APACHE = "License :: OSI Approved :: Apache Software License"
INTRODUCTION = f"""\
Glossline {VERSION} is free software under the GNU Affero General Public License, version 3 or later
(Glossline.txt), and comes with no warranty. It holds the work of others, whose licences are in its
licences folder:

data/       the sources of the lexicon, and in data/models those of the models
fonts.txt   Charis SIL and Andika New Basic
python/     Python, and the libraries that come with it
qt/         Qt, with Chromium, FFmpeg and ICU
rust/       the Rust crates inside some Python packages
system/     libraries that only this system's build holds, if any
packages/   these Python packages, and the libraries inside them:

"""


def packages_holding(files: Iterable[Path]) -> list[Distribution]:
    shipped = {file.absolute() for file in files}
    found = (
        package
        for package in distributions()
        if any(Path(str(file.locate())) in shipped for file in package.files or ())
    )
    return sorted(found, key=lambda package: package.name.lower())


def copy_notices(package: Distribution, folder: Path) -> None:
    files = [file for file in package.files or () if ".." not in file.parts]
    notices = [file for file in files if _NOTICE.match(file.name) or ".dist-info/licenses/" in str(file)]
    if not notices and not _QT.match(package.name):
        if APACHE not in package.metadata.get_all("Classifier", []):
            raise SystemExit(f"{package.name} has no licence file, so it cannot be shipped.")
        folder.mkdir(parents=True)
        shutil.copy(INSTALLERS / "licences/models/Apache-2.0.txt", folder)
    # Its description names the authors, and a bill of materials the libraries compiled into it.
    notices += [file for file in files if file.name.endswith(("METADATA", ".cyclonedx.json", ".cdx.json"))]
    for file in notices:
        target = folder.joinpath(*[part for part in file.parts[1:] if part != "licenses"] or [file.name])
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(str(file.locate()), target)
    # Some wheels say nothing of the C++ libraries compiled into them.
    if (omitted := INSTALLERS / "licences/packages" / package.name.lower().replace("_", "-")).is_dir():
        shutil.copytree(omitted, folder, dirs_exist_ok=True)


def _copy_debian_notices(libraries: Iterable[Path], folder: Path) -> None:
    folder.mkdir()
    for library in libraries:
        search = ["dpkg-query", "--search", f"*/{library.resolve().name}"]
        package = subprocess.check_output(search, text=True).partition(":")[0]
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", folder / f"{package}.txt")


def copy_python_notices(files: Iterable[Path], folder: Path) -> None:
    shutil.copytree(INSTALLERS / "licences/python", folder)
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    shutil.copyfile(Path(home, "LICENSE.txt"), folder / "Python.txt")
    libraries = Path(sys.base_prefix, "lib").resolve()
    for file in files:
        name = file.name.partition(".")[0].replace("libcrypto", "libssl")
        is_pythons_own = file.resolve().parent == libraries and not name.startswith("libpython")
        if is_pythons_own and not (folder / f"{name}.txt").exists():
            raise SystemExit(f"{file.name} has no licence in licences/python, so it cannot be shipped.")


def _unpack_ours(name: str, folder: Path) -> None:
    shutil.copytree(INSTALLERS / "licences" / name, folder)
    for packed in list(folder.glob("*.gz")):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()


def copy_qt_and_rust_notices(packages: list[Distribution], folder: Path) -> None:
    qt, rust = folder / "qt", folder / "rust"
    _unpack_ours("qt", qt)
    _unpack_ours("rust", rust)
    for name in ("Apache-2.0", "MPL-2.0"):
        shutil.copy(qt / f"{name}.txt", rust)
    shutil.copyfile(qt / "GPL-3.0.txt", rust / "GPL-3.0-or-later.txt")
    crates.write_listing(packages, rust)


def gather(files: list[Path], resources: Path, folder: Path) -> None:
    """`files` are the sources of all that is shipped."""
    shutil.copytree(resources / "licences", folder / "data")
    shutil.copyfile(ROOT / "LICENSE", folder / "Glossline.txt")
    shutil.copyfile(resources / "fonts/OFL.txt", folder / "fonts.txt")
    copy_python_notices(files, folder / "python")
    if sys.platform == "linux":
        _copy_debian_notices(filter(is_from_linux, files), folder / "system")
    elif sys.platform == "win32":
        _unpack_ours("windows", folder / "system")
    packages = [package for package in packages_holding(files) if package.name != "glossline"]
    copy_qt_and_rust_notices(packages, folder)
    for package in packages:
        copy_notices(package, folder / "packages" / package.name)
    listing = "".join(f"    {package.name} {package.version}\n" for package in packages)
    (folder / "README.txt").write_text(INTRODUCTION + listing, encoding="utf-8")
