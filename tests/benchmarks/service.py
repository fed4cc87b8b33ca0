"""A warm service's answers, over HTTP: `python -m tests.benchmarks.service [--requests N]`.

Each asks about one word with several senses, in a sentence of semeval2007 that the service has not seen.
Client and service share a process, so that CPU time counts both and leaves out other programs.
"""

import argparse
import json
import os
import random
import tempfile
import time
from http.client import HTTPConnection
from statistics import median, quantiles

from reader.reading.glosser import Glosser
from reader.reading.reader import Reader
from reader.service.server import Service
from tests.benchmarks.corpora import sense_documents


def timed(action, *arguments):
    """Milliseconds of CPU, and by the clock."""
    cpu, clock = time.process_time(), time.perf_counter()
    action(*arguments)
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - clock)


def measure(service, glosser, sentences):
    connection = HTTPConnection(service.url.removeprefix("http://"))

    def explain(text, item):
        body = json.dumps({"text": text, "start": item.start, "end": item.end})
        connection.request("POST", "/explain", body, {"Authorization": f"Bearer {service.token}"})
        assert "senses" in json.load(connection.getresponse())

    for text, items in sentences:
        yield {
            "a new sentence": timed(explain, text, items[0]),
            "another word in it": timed(explain, text, items[-1]),
            "the same word again": timed(explain, text, items[0]),
            "the encoder alone": timed(glosser.first_pass.encode, glosser.first_pass.tokenize(text)),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=60)
    sentences = [each for text in sense_documents("semeval2007") for each in text if len(each.instances) > 1]
    sentences = random.Random(0).sample(sentences, min(parser.parse_args().requests, len(sentences)))
    with tempfile.TemporaryDirectory() as os.environ["GLOSSLINE_HOME"], Reader() as reader:
        glosser = Glosser()
        glosser.load_models()
        service = Service(reader, glosser, 0)
        rows = list(measure(service, glosser, sentences))
        service.stop()
    print(f"{len(rows)} sentences of {median(len(text.split()) for text, _ in sentences):.0f} tokens, in ms")
    print(f"{'':22}median CPU  9 in 10  by the clock  times the encoder")
    unit = median(row["the encoder alone"][0] for row in rows)
    for name in rows[0]:
        cpu, clock = zip(*(row[name] for row in rows), strict=True)
        usual, slow = median(cpu), quantiles(cpu, n=10)[-1]
        print(f"{name:22}{usual:10.1f}{slow:9.1f}{median(clock):14.1f}{usual / unit:19.2f}")


if __name__ == "__main__":
    main()
