import os
import shutil
import subprocess
import sys

import pytest

from installers import launcher
from installers.product import INSTALLERS, ROOT
from reader.ui import conversion

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="for Linux")


def test_the_smoke_test_passes_on_the_checkout(tmp_path):
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, INSTALLERS / "smoke.py", tmp_path / "smoke.png"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert (tmp_path / "smoke.png").stat().st_size


def test_the_launcher_takes_the_command_that_a_frozen_converter_gives(monkeypatch):
    converted = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(conversion, "main", converted.append)
    assert launcher.launch(conversion.command("image/jxl")[1:]) == 0
    assert converted == ["image/jxl"]


@linux_only
@pytest.mark.parametrize("original", [None, "/their/own"])
def test_other_programs_are_not_given_our_libraries(monkeypatch, original):
    given = {"LD_LIBRARY_PATH": "/opt/glossline/_internal"}
    monkeypatch.setattr(os, "environ", given | ({"LD_LIBRARY_PATH_ORIG": original} if original else {}))
    launcher.prepare_environment()
    assert os.environ.get("LD_LIBRARY_PATH") == original


@linux_only
def test_the_portable_folder_joins_the_desktop_and_leaves_it(tmp_path):
    folder, user = tmp_path / "my programs", tmp_path / "a user"
    (folder / "share/applications").mkdir(parents=True)
    shutil.copy(INSTALLERS / "linux/glossline.desktop", folder / "share/applications")
    script = shutil.copy(INSTALLERS / "linux/add-to-desktop", folder)
    environment = {"HOME": str(user), "PATH": os.defpath}
    program, entry = user / ".local/bin/glossline", user / ".local/share/applications/glossline.desktop"
    data = user / ".local/share/glossline/reader.sqlite"
    data.parent.mkdir(parents=True)
    data.touch()

    subprocess.run(["sh", script], env=environment, check=True)
    assert program.readlink() == folder / "glossline"
    assert {f'Exec="{program}" %f', "MimeType=application/epub+zip;"} < set(entry.read_text().splitlines())
    if shutil.which("desktop-file-validate"):
        subprocess.run(["desktop-file-validate", entry], check=True)

    subprocess.run(["sh", script, "--remove"], env=environment, check=True)
    assert not entry.exists() and not program.is_symlink() and data.exists()
