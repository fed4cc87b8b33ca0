"""Serves the page's own files and the open book's, and nothing else, under book://."""

from pathlib import Path
from typing import Any

import shiboken6
from PySide6.QtCore import QBuffer, QByteArray, QFile, QObject, QProcess, QTimer, QUrl
from PySide6.QtWebEngineCore import (
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlScheme,
    QWebEngineUrlSchemeHandler,
)

from reader.books.book import Book, Resource
from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.ui import conversion
from reader.ui.session import Session

SCHEME = "book"
OWN_FOLDER = "/.glossline/"
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
LOCAL_ONLY = "default-src 'self' data:; style-src 'self' data: 'unsafe-inline'; form-action 'none'"
LONGEST_CONVERSION_MS = 30_000
BOOK_POLICY = f"{LOCAL_ONLY}; script-src 'none'; sandbox allow-same-origin"


def register_scheme() -> None:
    scheme = QWebEngineUrlScheme(SCHEME.encode())
    scheme.setSyntax(QWebEngineUrlScheme.Syntax.Host)
    scheme.setFlags(QWebEngineUrlScheme.Flag.SecureScheme | QWebEngineUrlScheme.Flag.CorsEnabled)
    QWebEngineUrlScheme.registerScheme(scheme)


def _url(book: Book, path: str) -> QUrl:
    # A host for each book, or one would be given another's cached style sheets.
    url = QUrl(f"{SCHEME}://b{book.fingerprint[:32]}")
    url.setPath(path, QUrl.ParsingMode.DecodedMode)
    return url


def page_url(book: Book) -> QUrl:
    return _url(book, f"{OWN_FOLDER}page.html")


def chapter_url(book: Book, index: int, href: str) -> QUrl:
    """Several chapters can come from one file, so the query tells which."""
    url = _url(book, f"/{href}")
    url.setQuery(f"chapter={index}")
    return url


def path_in_book(url: QUrl) -> str:
    return url.path(QUrl.ComponentFormattingOption.FullyDecoded).lstrip("/")


def _own_files() -> dict[str, Path]:
    page = {f"{OWN_FOLDER}{path.name}": path for path in (RESOURCES / "page").iterdir()}
    return page | {f"{OWN_FOLDER}fonts/{path.name}": path for path in (RESOURCES / "fonts").glob("*.woff*")}


def _reply(job: QWebEngineUrlRequestJob, resource: Resource) -> None:
    body = QBuffer(job)
    body.setData(resource.data)
    job.reply(resource.media_type.encode(), body)


def _reply_converted(job: QWebEngineUrlRequestJob, resource: Resource, owner: QObject) -> None:
    """A conversion that fails gives no data, which the page shows as a broken picture or sound."""
    process, media_type = QProcess(owner), conversion.CONVERSIONS[resource.media_type].media_type

    def reply() -> None:
        if shiboken6.isValid(process):
            if shiboken6.isValid(job):
                _reply(job, Resource(bytes(process.readAllStandardOutput().data()), media_type))
            process.deleteLater()

    job.destroyed.connect(process.kill)
    process.finished.connect(reply)
    process.errorOccurred.connect(lambda error: reply() if error == error.FailedToStart else None)
    QTimer.singleShot(LONGEST_CONVERSION_MS, process, process.kill)
    program, *arguments = conversion.command(resource.media_type)
    process.start(program, arguments)
    process.write(resource.data)
    process.closeWriteChannel()


class SchemeHandler(QWebEngineUrlSchemeHandler):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._own_files = _own_files()

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        url = job.requestUrl()
        own = self._own(url.path())
        resource = own or self._from_book(url)
        if resource is None:
            job.fail(QWebEngineUrlRequestJob.Error.UrlNotFound)
            return
        policy = f"{LOCAL_ONLY}; script-src {url.scheme()}://{url.host()}{OWN_FOLDER}" if own else BOOK_POLICY
        # PySide's stub says one value a header, but it takes a list.
        headers: Any = {QByteArray(b"Content-Security-Policy"): [QByteArray(policy.encode())]}
        job.setAdditionalResponseHeaders(headers)
        if resource.media_type in conversion.CONVERSIONS:
            _reply_converted(job, resource, self)
        else:
            _reply(job, resource)

    def _own(self, path: str) -> Resource | None:
        if path == f"{OWN_FOLDER}qwebchannel.js":
            script = QFile(":/qtwebchannel/qwebchannel.js")
            script.open(QFile.OpenModeFlag.ReadOnly)
            return Resource(bytes(script.readAll().data()), MEDIA_TYPES[".js"])
        file = self._own_files.get(path)
        return Resource(file.read_bytes(), MEDIA_TYPES[file.suffix]) if file else None

    def _from_book(self, url: QUrl) -> Resource | None:
        session = self._session
        if url.host() != page_url(session.book).host() or url.path().startswith(OWN_FOLDER):
            return None
        index = session.place.chapter
        if url.query() == f"chapter={index}":
            return Resource(session.chapter.document, session.chapter.media_type)
        if url.query() == f"chapter={index + 1}" and index + 1 < len(session.book.chapter_titles):
            following = session.book.chapter(index + 1)
            return Resource(following.document, following.media_type)
        try:
            return session.book.resource(path_in_book(url))
        except GlosslineError as error:
            session.say(str(error))
            return None


class LocalOnly(QWebEngineUrlRequestInterceptor):
    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        info.block(info.requestUrl().scheme() not in (SCHEME, "data"))
