"""Runs the service on this computer's loopback address, on a thread of its own."""

import errno
import logging
import socket
import threading
from collections.abc import Callable
from typing import Any

from waitress import create_server, wasyncore

from reader.errors import GlosslineError
from reader.reading.glosser import Glosser
from reader.reading.reader import Reader
from reader.reading.requests import Explainer, Request
from reader.reading.web_text import WebText
from reader.service.app import LARGEST_REQUEST, make_app
from reader.service.guard import HOSTS, stored_token

THREADS = 4


class Service:
    """It is listening, and warm, once it is made. `on_change` is called on one of its threads."""

    def __init__(
        self,
        reader: Reader,
        glosser: Glosser,
        port: int,
        on_change: Callable[[], object] = lambda: None,
        new_token: bool = False,
    ) -> None:
        listener = _listen(port)
        self.url = f"http://{HOSTS[0]}:{listener.getsockname()[1]}"
        self.token = stored_token(reader.person.folder, new_token)
        Explainer(glosser).explain(Request("A heron stood in the mire.", 21, 25), reader.profile())
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._channels: dict[int, Any] = {}
        self._server = create_server(
            make_app(WebText(reader, glosser, on_change), self.token),
            self._channels,
            sockets=[listener],
            threads=THREADS,
            # Up to here the application refuses in its own words. Past it, the body is not even read.
            max_request_body_size=8 * LARGEST_REQUEST,
            # Bodies stay in memory: what a reader is reading must not reach a temporary file.
            inbuf_overflow=LARGEST_REQUEST,
            asyncore_loop_timeout=60,
        )
        self._thread = threading.Thread(target=self._server.run, name="service", daemon=True)
        self._thread.start()

    @property
    def link(self) -> str:
        """Opens the paste page, and connects the extension. A browser never sends what follows the #."""
        return f"{self.url}/#{self.token}"

    def wait(self) -> None:
        # With no timeout, Windows would not deliver Ctrl+C.
        while self._thread.is_alive():
            self._thread.join(1)

    def stop(self) -> None:
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOSTS[0], port))
    except OSError as error:
        cause = (
            "another program, perhaps Glossline, is using it"
            if error.errno == errno.EADDRINUSE
            else error.strerror
        )
        raise GlosslineError(f"The service can't start on port {port}: {cause}.") from error
