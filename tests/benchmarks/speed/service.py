"""The service, as the browser extension calls it."""

import json
import re
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice
from urllib.parse import urlsplit

from tests.benchmarks.speed.bench import GLOSSLINE, NOVEL, Row, paragraphs_of, prompt_row
from tests.benchmarks.speed.programs import running

CLICKS = 100
PARAGRAPHS_AN_ARTICLE = 40


def service(bench):
    texts = (text for text in paragraphs_of(bench.books[NOVEL]) if re.search("[a-z]{8}", text))
    clicks = [
        dict(zip(("start", "end"), re.search("[a-z]{8,}", text).span(), strict=True), text=text)
        for text in islice(texts, CLICKS)
    ]
    article = list(islice(texts, PARAGRAPHS_AN_ARTICLE))
    command = [*GLOSSLINE, "serve", "--port", "0", "--json"]
    with running(command, bench.environment(bench.new_home()), stdout=subprocess.PIPE) as uncounted:
        uncounted.stdout.readline()
    start = time.monotonic()
    with running(command, bench.environment(bench.new_home()), stdout=subprocess.PIPE) as process:
        ready = json.loads(process.stdout.readline())
        yield Row("`serve`, until ready", f"{time.monotonic() - start:.2f} s")
        with closing(HTTPConnection(urlsplit(ready["url"]).netloc)) as connection:

            def post(path, fields):
                headers = {"Authorization": f"Bearer {ready['token']}", "Content-Type": "application/json"}
                start = time.monotonic()
                connection.request("POST", path, json.dumps(fields).encode(), headers)
                response = connection.getresponse()
                body = response.read()
                assert response.status == 200, body
                return time.monotonic() - start

            yield prompt_row(
                "service: a click in a new paragraph", [post("/explain", each) for each in clicks]
            )
            words, seconds = len(" ".join(article).split()), post("/gloss", {"paragraphs": article})
            yield Row(f"service: an article of {words:,} words", f"{seconds:.2f} s")
