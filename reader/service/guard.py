"""Keeps web pages and the computer's other users away from a reader's glossary."""

import hmac
import os
import re
import secrets
from pathlib import Path

from flask import Response, abort, request

from reader.errors import GlosslineError

HOSTS = ("127.0.0.1", "localhost")
PUBLIC_ENDPOINTS = ("paste_page", "static", "shared")
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_EXTENSION_ORIGIN = re.compile(r"(?:chrome|moz)-extension://[\w-]+")
# There are no CORS headers, so no other site's script may read an answer.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def stored_token(folder: Path, renew: bool = False) -> str:
    """It lasts, so the extension is connected once. It is not in the database, whose backups get shared."""
    path = folder / "service-token"
    try:
        if not renew and path.exists() and _TOKEN.fullmatch(token := path.read_text("ascii", "replace")):
            return token
        path.unlink(missing_ok=True)
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(token := secrets.token_urlsafe(32))
    except OSError as error:
        raise GlosslineError(f"{path} can't be written: {error.strerror}.") from error
    return token


def check_request(token: str) -> None:
    hosts = [f"{name}:{request.environ['SERVER_PORT']}" for name in HOSTS]
    # A site can point its own name at this computer, and would then count as the same origin.
    if (host := request.headers.get("Host", "").lower()) not in hosts:
        abort(403, "This service answers only at its own address.")
    origin = request.headers.get("Origin")
    if origin is not None and origin != f"http://{host}" and not _EXTENSION_ORIGIN.fullmatch(origin):
        abort(403, "Web pages may not use this service.")
    if request.endpoint not in PUBLIC_ENDPOINTS:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), token.encode()):
            abort(401, "The request has no valid token. Get the link again from Glossline’s settings.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
