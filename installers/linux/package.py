"""Makes the .deb and the portable archive. It runs on Debian or Ubuntu, with dpkg-dev."""

import os
import platform
import shutil
import subprocess
from datetime import date
from pathlib import Path
from string import Template

from installers.product import APPLICATION_ID, DIST, ICON, VERSION, WORK, icon_file

HERE = Path(__file__).parent
ICON_SIZES = (32, 48, 64, 128, 256)
# Higher levels take several times as long, for about a tenth less.
XZ_LEVEL = 1
# Qt does without these where the system lacks what they need.
OPTIONAL_PLUGINS = ("libqgtk3.so", "libqtexttospeech_speechd.so")


def _put(source: Path, target: Path, mode: int = 0o644, **fields: object) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if fields:
        target.write_text(Template(source.read_text(encoding="utf-8")).substitute(fields), encoding="utf-8")
    else:
        shutil.copyfile(source, target)
    target.chmod(mode)


def write_desktop_files(share: Path) -> None:
    _put(HERE / "glossline.desktop", share / "applications/glossline.desktop")
    metainfo = share / f"metainfo/{APPLICATION_ID}.metainfo.xml"
    _put(HERE / "metainfo.xml", metainfo, application_id=APPLICATION_ID, version=VERSION, date=date.today())
    _put(ICON, share / "icons/hicolor/scalable/apps/glossline.svg")
    for size in ICON_SIZES:
        _put(icon_file(size), share / f"icons/hicolor/{size}x{size}/apps/glossline.png")


def _link_copy(folder: Path, target: Path) -> None:
    shutil.copytree(folder, target, symlinks=True, copy_function=os.link)


def _files(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_file() and not file.is_symlink()]


def _is_binary(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(4) == b"\x7fELF"


def _system_libraries(folder: Path) -> str:
    """The packages that the binaries need, as dpkg works them out."""
    binaries = [file for file in _files(folder) if _is_binary(file) and file.name not in OPTIONAL_PLUGINS]
    # dpkg-shlibdeps will only run in a source package.
    (WORK / "debian").mkdir()
    (WORK / "debian/control").write_text("Source: glossline\n")
    own = [f"-l{parent}" for parent in sorted({file.parent for file in binaries})]
    command = ["dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0", *own, *map(str, binaries)]
    return subprocess.check_output(command, cwd=WORK, text=True).strip().removeprefix("shlibs:Depends=")


def _deb(folder: Path) -> Path:
    root = WORK / "deb"
    _link_copy(folder, root / "opt/glossline")
    write_desktop_files(root / "usr/share")
    _put(HERE / "apparmor-profile", root / "usr/share/glossline/apparmor-profile")
    _put(WORK / "licences/README.txt", root / "usr/share/doc/glossline/copyright")
    (root / "usr/share/doc/glossline/licences").symlink_to("/opt/glossline/_internal/licences")
    (root / "usr/bin").mkdir()
    (root / "usr/bin/glossline").symlink_to("/opt/glossline/glossline")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    size = sum(file.stat().st_size for file in _files(root)) // 1024
    for script in ("postinst", "prerm"):
        _put(HERE / script, root / "DEBIAN" / script, 0o755)
    fields = {"version": VERSION, "architecture": architecture, "kibibytes": size}
    _put(
        HERE / "control", root / "DEBIAN/control", 0o644, libraries=_system_libraries(root / "opt"), **fields
    )
    deb = DIST / f"glossline_{VERSION}_{architecture}.deb"
    subprocess.run(
        ["dpkg-deb", "--root-owner-group", "-Zxz", f"-z{XZ_LEVEL}", "--build", root, deb], check=True
    )
    return deb


def _archive(folder: Path) -> Path:
    root = WORK / "portable/glossline"
    _link_copy(folder, root)
    write_desktop_files(root / "share")
    _put(HERE / "add-to-desktop", root / "add-to-desktop", 0o755)
    (root / "licences").symlink_to("_internal/licences")
    archive = DIST / f"glossline-{VERSION}-linux-{platform.machine()}.tar.xz"
    options = ["--owner=0", "--group=0", "--sort=name", f"--use-compress-program=xz -T0 -{XZ_LEVEL}"]
    subprocess.run(["tar", *options, "-cf", archive, "-C", root.parent, root.name], check=True)
    return archive


def package(frozen: Path) -> list[Path]:
    # Whatever the builder's umask, every user must be able to read what is installed.
    os.umask(0o022)
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", frozen], check=True)
    # A Python built from source carries 25 MB of debugging data.
    python = [*frozen.glob("*/_internal/libpython*"), *frozen.glob("*/_internal/*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *python], check=True)
    return [_deb(frozen / "glossline"), _archive(frozen / "glossline")]
