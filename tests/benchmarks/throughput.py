"""Words a second of `glossline gloss` beside BERT-base: `python -m tests.benchmarks.throughput [BOOK]`.

The baseline needs the `train` extra.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

from reader.language.sentences import sentence_spans
from tests.benchmarks.corpora import corpus

BASELINE = "google-bert/bert-base-multilingual-cased"
BASELINE_SENTENCES = 150


def gloss_rate(book, home):
    """The whole command, from process start. Also gives the book's paragraphs."""
    command = [sys.executable, "-m", "reader", "gloss", str(book), "--level", "B1", "--json"]
    started = time.perf_counter()
    output = subprocess.run(
        command, env=os.environ | {"GLOSSLINE_HOME": home}, capture_output=True, check=True
    )
    seconds = time.perf_counter() - started
    paragraphs = [json.loads(line)["text"] for line in output.stdout.splitlines()]
    return sum(len(text.split()) for text in paragraphs) / seconds, paragraphs


def baseline_rate(paragraphs):
    """A sentence a pass, on sentences from all through the book, with the model already loaded."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    sentences = [text[start:end] for text in paragraphs for start, end in sentence_spans(text)]
    sample = sentences[:: max(len(sentences) // BASELINE_SENTENCES, 1)]
    tokenizer, model = AutoTokenizer.from_pretrained(BASELINE), AutoModel.from_pretrained(BASELINE).eval()
    with torch.inference_mode():
        model(**tokenizer(sample[0], return_tensors="pt"))
        started = time.perf_counter()
        for sentence in sample:
            model(**tokenizer(sentence, return_tensors="pt", truncation=True))
    return sum(len(sentence.split()) for sentence in sample) / (time.perf_counter() - started)


def main():
    book = sys.argv[1] if len(sys.argv) > 1 else corpus("books/novels/pride-and-prejudice.epub")
    with tempfile.TemporaryDirectory() as home:
        cold, paragraphs = gloss_rate(book, home)
        cached, _ = gloss_rate(book, home)
    baseline = baseline_rate(paragraphs)
    print(f"BERT-base {baseline:7.0f} words a second")
    print(f"cold      {cold:7.0f}, {cold / baseline:.1f} times BERT-base")
    print(f"cached    {cached:7.0f}, {cached / cold:.1f} times cold")


if __name__ == "__main__":
    main()
