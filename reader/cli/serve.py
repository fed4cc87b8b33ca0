"""`glossline serve`: the service for the paste page and the browser extension."""

import argparse
import signal
import sys
from contextlib import suppress

from reader.cli import options
from reader.cli.terminal import print_json, print_text
from reader.service import DEFAULT_PORT, EXTENSION


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("serve", help="gloss text in your web browser")
    parser.add_argument(
        "--port", metavar="N", type=_port, default=DEFAULT_PORT, help=f"{DEFAULT_PORT}, or 0 for any free one"
    )
    parser.add_argument("--new-token", action="store_true", help="shut out whatever was connected before")
    options.add_json(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from reader.reading.glosser import Glosser
    from reader.reading.reader import Reader
    from reader.service.server import Service

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Reader() as reader, suppress(KeyboardInterrupt):
        glosser = Glosser()
        glosser.load_models()
        service = Service(reader, glosser, arguments.port, new_token=arguments.new_token)
        try:
            if arguments.json:
                print_json({"url": service.url, "token": service.token})
            else:
                print_text(f"Open this link to paste text, or give it to the extension:\n  {service.link}")
                print_text(f"The extension is in {EXTENSION}\nPress Ctrl+C to stop.")
            sys.stdout.flush()
            service.wait()
        finally:
            service.stop()
