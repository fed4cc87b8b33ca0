"""Readers for the evaluation sets under GLOSSLINE_CORPORA."""

import os
import sys
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

POS_NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}


class Instance(NamedTuple):
    start: int
    end: int
    lemma: str
    pos: str
    keys: frozenset


class Sentence(NamedTuple):
    text: str
    instances: list


def corpus(name):
    if "GLOSSLINE_CORPORA" not in os.environ:
        sys.exit("Set GLOSSLINE_CORPORA to the folder that holds the evaluation data.")
    return Path(os.environ["GLOSSLINE_CORPORA"], name)


def sense_documents(name):
    """Each a list of sentences, from Raganato et al.'s format."""
    lines = corpus(f"senses/{name}.gold.key.txt").read_text().splitlines()
    gold = {number: frozenset(keys) for number, *keys in map(str.split, lines)}
    for document in ElementTree.parse(corpus(f"senses/{name}.data.xml")).getroot():
        sentences = []
        for sentence in document:
            text, instances = "", []
            for word in sentence:
                if word.tag == "instance":
                    lemma, pos = word.get("lemma").replace("_", " "), POS_NAMES[word.get("pos")]
                    instances.append(
                        Instance(len(text), len(text + word.text), lemma, pos, gold[word.get("id")])
                    )
                text += word.text + " "
            sentences.append(Sentence(text.rstrip(), instances))
        yield sentences


def conll_sentences(name):
    """Each sentence's text, and its words as (start, end, columns)."""
    for block in corpus(f"tagging/{name}").read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        words, end = [], 0
        for columns in (line.split("\t") for line in lines if not line.startswith("#")):
            if columns[0].isdigit() and (start := text.find(columns[1], end)) >= 0:
                end = start + len(columns[1])
                words.append((start, end, columns))
        yield text, words


def percent(results):
    results = list(results)
    return f"{100 * sum(results) / max(len(results), 1):5.1f} of {len(results)}"
