import json
import os
import random
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest

from reader.errors import GlosslineError
from reader.glossing.profile import KNOWN
from reader.reading.reader import Reader
from reader.reading.web_analyses import EXCERPT_CHARACTERS, excerpt_around
from reader.service.app import LARGEST_REQUEST
from reader.service.server import Service

MIRE = {"text": "A heron stood in the mire.", "start": 21, "end": 25}
PRIVATE = [
    ("/explain", MIRE, "POST"),
    ("/gloss", {"paragraphs": ["mire"]}, "POST"),
    ("/mark", MIRE | {"status": KNOWN}, "POST"),
    ("/correct", MIRE | {"sense": "mire%1:17:00::"}, "POST"),
    ("/corrections", None, "GET"),
    ("/corrections/1", None, "DELETE"),
    ("/status", None, "GET"),
]


def test_serve_prints_its_address_and_answers():
    command = [sys.executable, "-m", "reader", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            ready = json.loads(process.stdout.readline())
            headers = {"Authorization": f"Bearer {ready['token']}"}
            with urlopen(Request(f"{ready['url']}/explain", json.dumps(MIRE).encode(), headers)) as response:
                assert json.load(response)["lemma"] == "mire"
        finally:
            process.terminate()
        assert ready["url"].startswith("http://127.0.0.1:")
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer wröng"}, 401),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "example.org"}, 403),
    ],
)
def test_strangers_can_neither_read_nor_change_anything(ask, headers, status):
    for request in PRIVATE:
        answer = ask(*request, **headers)
        assert (answer[0], list(answer[1])) == (status, ["error"])
        assert "Access-Control-Allow-Origin" not in answer[2]
    assert not Reader().glossary.marks()
    assert not Reader().corrections.all()


def test_the_page_and_extensions_are_let_in_and_the_page_holds_no_token(ask, service):
    for origin in (service.url, "chrome-extension://abc", "moz-extension://1-2"):
        assert ask("/explain", MIRE, Origin=origin)[0] == 200
    status, page, headers = ask("/", Authorization=None)
    assert status == 200
    assert service.token.encode() not in page
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_bad_requests_get_a_sentence(ask):
    for path, body, status, words in [
        ("/explain", b"{", 400, "not valid JSON"),
        ("/explain", MIRE | {"end": 99}, 400, "must mark a word"),
        ("/explain", b" " * (LARGEST_REQUEST + 1), 413, "larger than 2 MiB"),
        ("/gloss", {"paragraphs": [1]}, 400, "list of texts"),
        ("/gloss", {"paragraphs": ["a" * 200_001]}, 400, "at most"),
        ("/mark", MIRE | {"status": []}, 400, "status"),
        ("/correct", MIRE | {"sense": "dog%1:05:00::"}, 400, "not one of the senses"),
    ]:
        answer = ask(path, body)
        assert answer[0] == status
        assert words in answer[1]["error"]


def test_it_follows_what_another_program_changes(ask):
    def glossed():
        return [gloss["lemma"] for gloss in ask("/gloss", {"paragraphs": [MIRE["text"]]})[1]["glosses"][0]]

    assert "mire" in glossed()
    Reader().mark(["mire"], KNOWN)
    assert "mire" not in glossed()
    Reader().set_level("C2")
    assert ask("/status")[1]["level"] == "C2"


def test_a_click_reads_only_an_excerpt_and_glossed_text_is_not_read_again(ask, shared_glosser, monkeypatch):
    read, encode = [], shared_glosser.first_pass.encode
    monkeypatch.setattr(shared_glosser.first_pass, "encode", lambda row: read.append(len(row)) or encode(row))
    before = "It rained all day, and nobody came down to the river. " * 20
    text = f"{before}{MIRE['text']} {before}"
    click = {"text": text, "start": len(before) + MIRE["start"], "end": len(before) + MIRE["end"]}
    answer = ask("/explain", click)[1]
    assert (answer["lemma"], answer["start"], answer["end"]) == ("mire", click["start"], click["end"])
    assert sum(read) < 60

    glosses = ask("/gloss", {"paragraphs": ["The marsh", text]})[1]["glosses"][1]
    read.clear()
    assert ask("/gloss", {"paragraphs": [text]})[1]["glosses"] == [glosses]
    assert ask("/explain", click)[1]["hint"] == next(
        each["hint"] for each in glosses if each["lemma"] == "mire"
    )
    assert not read


def test_an_excerpt_holds_the_whole_word_with_room_around_it():
    chance = random.Random(0)
    text = " ".join("x" * chance.randint(1, 15) + chance.choice(["", "", ",", ". A"]) for _ in range(200))
    for offset in range(len(text)):
        excerpt = excerpt_around(text, offset)
        left, right = excerpt[0].start, excerpt[-1].end
        assert left <= max(offset - 50, 0)
        assert right >= min(offset + 50, len(text))
        assert right - left <= EXCERPT_CHARACTERS + 1
        assert f" {text} "[left] == f"{text} "[right - (right < len(text))] == " "


def test_the_token_lasts_until_it_is_renewed_and_is_private(service, shared_glosser, home):
    tokens = []
    for renew in (False, True):
        other = Service(Reader(), shared_glosser, 0, new_token=renew)
        other.stop()
        tokens.append(other.token)
    assert tokens[0] == service.token != tokens[1]
    assert os.name == "nt" or (home / "service-token").stat().st_mode & 0o077 == 0


def test_a_taken_port_is_explained(service, shared_glosser):
    with pytest.raises(GlosslineError, match="is using it"):
        Service(Reader(), shared_glosser, int(service.url.rpartition(":")[2]))
