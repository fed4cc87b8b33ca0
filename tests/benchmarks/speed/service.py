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


def clicks_in(text):
    spans = (word.span() for word in re.finditer("[a-z]{8,}", text))
    return [{"text": text, "start": start, "end": end} for start, end in spans]


def service(bench):
    texts = filter(clicks_in, paragraphs_of(bench.books[NOVEL]))
    clicks = [clicks_in(text)[0] for text in islice(texts, CLICKS)]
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

            first, again = zip(*([post("/explain", each) for _ in range(2)] for each in clicks), strict=True)
            yield prompt_row("service: a click in a new paragraph", first)
            yield prompt_row("service: the same word again", again)
            for name in (f"an article of {len(' '.join(article).split()):,} words", "the same article again"):
                yield Row(f"service: {name}", f"{post('/gloss', {'paragraphs': article}):.2f} s")
            glossed = [post("/explain", each) for text in article for each in clicks_in(text)]
            yield prompt_row("service: a click in that article", glossed)
