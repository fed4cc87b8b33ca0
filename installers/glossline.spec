"""PyInstaller's recipe for the one folder from which every installer is made. installers.build runs it."""

import sys
import sysconfig
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files

sys.path.append(str(Path(SPECPATH).parent))

from installers import contents, notices
from installers.macos.bundle import INFO
from installers.product import APPLICATION_ID, INSTALLERS, VERSION, WORK

package = Path(sysconfig.get_path("purelib"), "reader")
analysis = Analysis(
    [str(INSTALLERS / "launcher.py")],
    hiddenimports=contents.modules_of(package),
    datas=collect_data_files("reader"),
    excludes=contents.UNUSED_MODULES,
    hookspath=[str(INSTALLERS / "hooks")],
)

# These would import NLTK and Qt before every command. Only on Linux is Qt known to do without its hook.
slow_hooks = ["pyi_rth_nltk"] + ["pyi_rth_pyside6"] * (sys.platform == "linux")
scripts = [script for script in analysis.scripts if script[0] not in slow_hooks]
files = contents.trimmed(
    analysis.binaries + analysis.datas, lambda binary: [name for name, _ in get_imports(binary)]
)

sources = [Path(source) for _, source, _ in [*files, *scripts, *analysis.pure] if Path(source).is_absolute()]
notices.gather(sources, package / "resources", WORK / "licences")
files += Tree(str(WORK / "licences"), prefix="licences")

modules = PYZ(analysis.pure)


def program(name, console):
    icon = str(WORK / "glossline.ico") if sys.platform == "win32" else None
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


programs = [program("glossline", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program either has a terminal or has none, so commands and the window need one each.
    programs.append(program("glossline-window", console=False))
folder = COLLECT(*programs, files, name="glossline", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Glossline.app",
        icon=str(WORK / "glossline.icns"),
        bundle_identifier=APPLICATION_ID,
        version=VERSION,
        info_plist=INFO,
    )
