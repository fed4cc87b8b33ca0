"""The `glossline` command. Each command module adds its own parser, and imports what is heavy only to run."""

import argparse
import gc
import io
import os
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from reader.errors import GlosslineError

COMMAND_MODULES = (
    "gloss",
    "keywords",
    "explain",
    "known",
    "level",
    "study",
    "data",
    "language",
    "hint",
    "dictionary",
    "export",
    "correct",
    "pack",
    "serve",
)
INTERRUPTED = 130


@cache
def _parser() -> tuple[argparse.ArgumentParser, set[str]]:
    parser = argparse.ArgumentParser(
        prog="glossline",
        usage="glossline [BOOK]\n       glossline COMMAND ...",
        description="An e-reader that writes a short, plain meaning above each word you don't know. "
        "With no command, it opens the window.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="glossline", required=True)
    for module in COMMAND_MODULES:
        import_module(f"reader.cli.{module}").add_parser(commands)
    return parser, set(commands.choices)


def _names_a_book(argument: str) -> bool:
    """No command has a dot, so most books needn't wait for the parser. A mistyped command opens no window."""
    if argument.startswith("-"):
        return False
    return "." in argument or (argument not in _parser()[1] and os.path.lexists(argument))


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    if not arguments or (len(arguments) == 1 and _names_a_book(arguments[0])):
        from reader.ui.app import run

        return run(Path(arguments[0]) if arguments else None)
    options = _parser()[0].parse_args(arguments)
    status = options.run(options)
    sys.stdout.flush()
    return status or 0


def main(arguments: list[str] | None = None) -> int:
    # Imports and analysis make many objects and few cycles, and our matrices are too small for threads.
    gc.set_threshold(20_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Where these happen to be installed NLTK would load them, which takes seconds, for nothing that we use.
    for unused in ("scipy", "sklearn"):
        sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except GlosslineError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough; Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
