"""Hard things to do to a database. Each has a process of its own, to fork or to give up rights."""

import os
import random
import resource
import signal
import sys
import time
from pathlib import Path

from reader.cli.main import main
from reader.glossing.profile import KNOWN
from reader.reading.reader import Reader

WORDS_A_WRITE = 200
NOBODY = 65534


def _write_for_ever(report):
    reader = Reader()
    while True:
        number = reader.database.setting("writes", 0) + 1
        with reader.database.transaction():
            os.write(report, b"begun\n")
            old = dict.fromkeys(reader.glossary.marks())
            reader.change(old | {(f"{number} {word}", ""): KNOWN for word in range(WORDS_A_WRITE)})
            reader.database.set_setting("writes", number)
        os.write(report, b"%d\n" % number)
        if number % 10 == 0:
            reader.database.back_up()


def kills(count):
    """Prints how many left a journal behind, and so were certainly in mid-write."""
    chance, in_mid_write = random.Random(0), 0
    while in_mid_write < int(count):
        listen, report = os.pipe()
        if not (child := os.fork()):
            _write_for_ever(report)
        os.close(report)
        with os.fdopen(listen) as pipe:
            lines = [pipe.readline() for _ in range(chance.choice((1, 1, 3)))]
            time.sleep(chance.uniform(0, 0.008))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            confirmed = max((int(line) for line in (*lines, *pipe) if line[0].isdigit()), default=0)
        in_mid_write += Path(os.environ["GLOSSLINE_HOME"], "reader.sqlite-journal").exists()
        reader = Reader()
        number = reader.database.setting("writes", 0)
        assert number >= confirmed
        assert reader.database.query("PRAGMA integrity_check") == [("ok",)]
        assert set(reader.glossary.lemmas(KNOWN)) == {
            f"{number} {word}" for word in range(WORDS_A_WRITE) if number
        }
        reader.database.close()
    print(in_mid_write)


def with_room_for(size, *arguments):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(size), int(size)))
    sys.exit(main(list(arguments)))


def unprivileged(*arguments):
    """Root writes to a read-only folder regardless."""
    main(["known", "remove", "nothing"])  # Imports all that is needed, while it can be read.
    if os.geteuid() == 0:
        os.seteuid(NOBODY)
    sys.exit(main(list(arguments)))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
