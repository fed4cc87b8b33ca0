import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN
from reader.reading.reader import Reader
from reader.store import migrations
from reader.store.backups import Backups, verify
from reader.store.database import Database
from tests.cli.conftest import glossline  # noqa: F401

# ruff: noqa: F811
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX limits")


def trial(*arguments):
    command = [sys.executable, "-m", "tests.store.trials", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def path(glossline, home):
    glossline("known", "add", "heron")
    return home / "reader.sqlite"


@posix
def test_200_kills_in_mid_write_lose_nothing(home):
    run = trial("kills", 200)
    assert (run.stdout, run.stderr) == ("200\n", "")
    backups = Backups(home / "reader.sqlite").all()
    assert backups
    for backup in backups:
        verify(backup.path)


@posix
def test_a_write_that_finds_no_room_changes_nothing(glossline, path, tmp_path):
    (words := tmp_path / "words.txt").write_text(
        "\n".join("q" + f"{n:04}".translate(str.maketrans("0123456789", "bcdfghjklm")) for n in range(3000))
    )
    run = trial("with_room_for", path.stat().st_size, "known", "import", words)
    assert (run.returncode, run.stderr) == (1, f"Cannot use {path}: the disk is full or failing.\n")
    (earlier := tmp_path / "earlier.glossline").write_text("precious")
    assert trial("with_room_for", 5000, "backup", earlier).returncode == 1
    assert earlier.read_text() == "precious"
    assert glossline("known", "list").out == "heron\n"


def test_after_a_full_disk_the_glossary_in_memory_is_the_one_on_disk(path):
    reader = Reader()
    reader.database.query("PRAGMA max_page_count = 1")
    with pytest.raises(GlosslineError, match="the disk is full"):
        reader.mark([f"word {number}" for number in range(3000)], KNOWN)
    assert reader.profile().marks == {("heron", ""): KNOWN}
    assert not reader.can_undo


def test_an_action_is_all_or_nothing(path):
    reader = Reader()
    with pytest.raises(KeyboardInterrupt), reader.database.transaction():
        reader.glossary.change({("mire", ""): KNOWN})
        reader.set_level("C2")
        raise KeyboardInterrupt
    assert (reader.level, list(reader.profile().marks)) == ("B1", [("heron", "")])


@posix
def test_a_read_only_folder_can_be_read_and_says_why_it_takes_no_more(path, monkeypatch):
    with tempfile.TemporaryDirectory() as name:
        monkeypatch.setenv("GLOSSLINE_HOME", name)
        shutil.copy(path, name)
        Path(name).chmod(0o555)
        assert trial("unprivileged", "known", "list").stdout == "heron\n"
        run = trial("unprivileged", "known", "add", "mire")
        assert run.returncode == 1 and run.stderr.count("\n") == 1 and "read-only" in run.stderr


@pytest.mark.parametrize("kept", [0, 100, 4096])
def test_a_damaged_database_is_set_aside_and_the_last_good_backup_offered(glossline, path, kept):
    glossline("known", "add", "mire")
    Backups(path).all()[0].path.write_text("also damaged")
    data = path.read_bytes()
    path.write_bytes(damaged := data[:kept] + b"\xff" * (len(data) - kept))
    assert "set aside" in glossline("known", "list").err
    assert "`glossline restore` goes back" in glossline("known", "add", "marsh").err
    assert glossline("restore").status == 0
    assert glossline("known", "list").out == "heron\n"
    assert [each.read_bytes() for each in path.parent.glob("damaged-*.sqlite")] == [damaged]


def test_restore_works_on_damage_that_nothing_has_found_yet(glossline, path):
    path.write_bytes(b"rubbish" * 1000)
    assert "damaged database is kept" in glossline("restore").out
    assert glossline("known", "list").out == "heron\n"


def test_an_emptied_database_is_not_taken_for_a_new_one(glossline, path):
    path.write_bytes(b"")
    assert "missing or empty" in glossline("known", "list").err
    glossline("restore", "--fresh")
    assert glossline("known", "list") == (0, "", "")
    assert Backups(path).last_good().reason == "before-fresh-start"


def test_a_newer_database_is_refused_untouched(glossline, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    for command in ("known add mire", "restore", "restore --fresh"):
        assert "newer Glossline" in glossline(*command.split()).err
    assert path.read_bytes() == before


def test_a_migration_is_backed_up_first_and_one_that_fails_changes_nothing(path, monkeypatch):
    before = dump(path)
    monkeypatch.setattr(
        migrations, "MIGRATIONS", ["CREATE TABLE extra (a);\nDELETE FROM glossary;", "NONSENSE"]
    )
    with pytest.raises(GlosslineError):
        Database(path)
    assert dump(path) == before
    migrations.MIGRATIONS.pop()
    assert Database(path).query("SELECT * FROM pragma_user_version") == [(2,)]
    backup = Backups(path).all()[0]
    assert (backup.reason, dump(backup.path)) == ("before-upgrade", before)


def test_a_full_backup_restores_every_table_on_another_computer(glossline, path, tmp_path, monkeypatch):
    glossline("level", "C1")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE later (a); INSERT INTO later VALUES (x'00ff')")
    glossline("backup", backup := tmp_path / "all.glossline")
    monkeypatch.setenv("GLOSSLINE_HOME", str(other := tmp_path / "other"))
    glossline("known", "add", "mire")
    replaced, open_meanwhile = dump(other / "reader.sqlite"), Reader()
    assert glossline("restore", backup).status == 0
    assert dump(other / "reader.sqlite") == dump(path)
    assert open_meanwhile.glossary.lemmas(KNOWN) == ["heron"]
    assert [
        dump(each.path) for each in Backups(other / "reader.sqlite").all() if each.reason == "before-restore"
    ] == [replaced]


def test_a_bad_backup_is_refused(glossline, path, tmp_path):
    (cut := tmp_path / "cut.glossline").write_bytes(path.read_bytes()[:-5000])
    with closing(sqlite3.connect(foreign := tmp_path / "other.db")) as connection:
        connection.execute("CREATE TABLE other (a)")
    for backup in (cut, foreign, tmp_path / "none"):
        assert backup.name in glossline("restore", backup).err
    assert "database itself" in glossline("backup", path).err
    assert glossline("known", "list").out == "heron\n"


def test_a_burst_of_backups_does_not_push_out_older_ones(path):
    backups = Backups(path)
    for days in range(1, 400):
        (backups.folder / f"{datetime.now() - timedelta(days):%Y%m%d-%H%M%S-%f}_routine.glossline").touch()
    for _ in range(5):
        backups.make()
    kept = backups.all()
    assert 10 <= len(kept) <= 19
    assert (kept[0].made - kept[-1].made).days > 100


def test_readers_keep_apart(glossline, path, monkeypatch):
    glossline("readers", "add", "../Ana")
    glossline("known", "add", "mire")
    assert glossline("readers").out == "  Me\n* ../Ana\n"
    assert glossline("known", "list").out == "mire\n"
    assert "already" in glossline("readers", "add", "ME").err
    with monkeypatch.context() as patch:
        patch.setenv("GLOSSLINE_READER", "me")
        assert glossline("known", "list").out == "heron\n"
    glossline("readers", "remove", "../ana")
    assert glossline("known", "list").out == "heron\n"
    assert list(path.parent.glob("removed-readers/*/reader.sqlite"))
