"""The service's routes."""

import mimetypes
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, Response, request, send_from_directory
from werkzeug.exceptions import HTTPException

from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.reading.requests import parse_json
from reader.reading.web_text import Answer, WebText
from reader.service import EXTENSION
from reader.service.guard import add_headers, check_request

LARGEST_REQUEST = 2**21
# Python takes this from Windows' registry, where it is often wrong.
mimetypes.add_type("text/javascript", ".js")


def make_app(web_text: WebText, token: str) -> Flask:
    app = Flask(__name__, static_folder=RESOURCES / "web", static_url_path="/web")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.before_request(partial(check_request, token))
    app.after_request(add_headers)

    def post(path: str, answer: Callable[[Any], Answer]) -> None:
        app.add_url_rule(path, path, lambda: answer(parse_json(request.get_data())), methods=["POST"])

    post("/explain", web_text.explain)
    post("/gloss", web_text.gloss)
    post("/mark", web_text.mark)
    post("/correct", web_text.correct)
    app.add_url_rule("/status", view_func=web_text.status)
    app.add_url_rule("/corrections", view_func=web_text.list_corrections)
    app.add_url_rule("/corrections/<int:number>", view_func=web_text.withdraw, methods=["DELETE"])

    @app.get("/")
    def paste_page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/shared/<name>")
    def shared(name: str) -> Response:
        """The page draws its glosses and its card with the extension's own scripts."""
        return send_from_directory(EXTENSION / "shared", name)

    @app.errorhandler(GlosslineError)
    def refuse(error: GlosslineError) -> tuple[Answer, int]:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def refuse_plainly(error: HTTPException) -> tuple[Answer, int]:
        too_large = f"The request is larger than {LARGEST_REQUEST // 2**20} MiB."
        return {"error": too_large if error.code == 413 else error.description}, error.code or 500

    return app
