"""The labelled text that the sense model learns from, all in one shape."""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from bs4 import BeautifulSoup
from nltk.corpus import semcor

from reader.language.pieces import PASSAGE_TOKENS
from reader.language.tokens import Shape, Token
from resources.recipes.lexicon.hint_files import lemma_of, rows
from resources.recipes.senses.example import Example, Target
from resources.recipes.senses.passage_key import WORD, passage_key
from resources.recipes.senses.places import RECIPE
from resources.recipes.senses.workspace import lemmatizer, lexicon, tokenize

PENN_TAGS = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv"}
# War and Peace is left out, so that there is a novel to judge the product on.
NOVELS = ("alice", "leaves-of-grass", "moby-dick", "pepys-diary", "pride-and-prejudice")
DEVELOPMENT = "novel development"
# Tokens before and after a label in a novel. Training reads few, to save time.
WINDOWS = {"novels": (13, 9), DEVELOPMENT: (36, 26)}
HELD_OUT_ONE_IN = 20


def _label(example: Example, parts: tuple[int, ...], keys: list[str]) -> None:
    senses = tuple(filter(None, map(lexicon.sense_by_key, keys)))
    is_literal = keys[0].endswith("%literal")
    if not parts or not (senses or (is_literal and len(parts) > 1)):
        return
    found = lemmatizer.senses(example.tokens[parts[0]].form) if len(parts) == 1 else ()
    candidates = found if senses and senses[0] in found else lexicon.senses(lemma_of(keys[0]))
    example.targets.append(Target(parts, candidates, senses))
    if len(parts) > 1:
        for part in parts:
            example.roles[part] = "alone" if is_literal else "opens" if part == parts[0] else "continues"
    elif len({sense.pos for sense in senses}) == 1:
        example.tags[parts[0]] = senses[0].pos


def _is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % HELD_OUT_ONE_IN == 0


def _add_semcor_word(example: Example, word: Element, is_verified: bool) -> None:
    text = (word.text or "").replace("_", " ").replace("``", '"').replace("''", '"')
    if text == "n't" and example.tokens:
        example.tokens[-1] = example.tokens[-1]._replace(form=example.tokens[-1].form + text)
        return
    tokens = tokenize(text)
    numbers = range(len(example.tokens), len(example.tokens) + len(tokens))
    example.tokens += tokens
    penn = word.get("pos", "")
    is_name = "pn" in word.attrib or penn.startswith("NNP")
    if is_verified:
        for number, token in zip(numbers, tokens, strict=True):
            if is_name and token.shape in (Shape.CAPITALISED, Shape.ALL_CAPS):
                example.tags[number] = "name"
            elif len(tokens) == 1:
                example.tags[number] = PENN_TAGS.get(penn[:2], "other")
            if len(tokens) == 1:
                example.roles[number] = "alone"
    parts = tuple(number for number in numbers if example.tokens[number].shape != Shape.NOT_A_WORD)
    if "lexsn" in word.attrib and not is_name:
        _label(example, parts, [f"{word.get('lemma')}%{sense}" for sense in word.attrib["lexsn"].split(";")])


def semcor_examples() -> Iterator[Example]:
    """Whole sentences, packed into passages. In the brownv files only the verbs were labelled."""
    for file in semcor.fileids():
        source = "semcor verbs" if file.startswith("brownv") else "semcor"
        example = Example(source, [], _is_held_out(file), file)
        for sentence in semcor.xml(file).iter("s"):
            if example.tokens and len(example.tokens) + len(sentence) > PASSAGE_TOKENS:
                yield example
                example = Example(source, [], example.held_out, file)
            for word in sentence:
                _add_semcor_word(example, word, source == "semcor")
        yield example


def _parts_at(tokens: list[Token], spans: list[tuple[int, int]]) -> tuple[int, ...]:
    return tuple(
        number
        for number, token in enumerate(tokens)
        if token.shape != Shape.NOT_A_WORD and any(start <= token.start < end for start, end in spans)
    )


def wordnet_examples() -> Iterator[Example]:
    members = defaultdict(list)
    for sense in lexicon.all_senses():
        members[sense.synset].append(sense)
    for synset, senses in members.items():
        for text in lexicon.examples(synset):
            example = Example("wordnet", tokenize(text), _is_held_out(text))
            for number, token in enumerate(example.tokens):
                candidates = lemmatizer.senses(token.form)
                if len(candidates) > 1 and (keys := [sense.key for sense in senses if sense in candidates]):
                    _label(example, (number,), keys[:1])
                    yield example
                    break


def written_examples() -> Iterator[Example]:
    for key, marked in rows(RECIPE, "examples/*.tsv"):
        pieces = re.split(r"[\[\]]", marked)
        starts = [len("".join(pieces[:count])) for count in range(len(pieces) + 1)]
        example = Example("written", tokenize("".join(pieces)), _is_held_out(marked))
        parts = _parts_at(example.tokens, list(zip(starts[1::2], starts[2::2], strict=False)))
        _label(example, parts[: key.partition("%")[0].count("_") + 1], [key])
        yield example


def novel_paragraphs() -> Iterator[str]:
    """Read plainly, not through reader.books: better parsing there must not move the labels."""
    books = Path(os.environ["GLOSSLINE_CORPORA"], "books")
    for name in NOVELS:
        with zipfile.ZipFile(books / "novels" / f"{name}.epub") as archive:
            for file in archive.namelist():
                if "/text/" in file and not re.search("colophon|imprint|uncopy|endnotes|title", file):
                    page = BeautifulSoup(archive.read(file), "lxml-xml")
                    for note_link in page.select("a[href*=endnotes]"):
                        note_link.decompose()
                    for paragraph in page.find_all("p"):
                        yield " ".join(re.sub("[\u2060\ufeff\xad]", "", paragraph.get_text()).split())
    dictionary = (books / "plain" / "devils-dictionary-972.txt").read_text(encoding="latin-1")
    yield from (" ".join(paragraph.split()) for paragraph in dictionary.split("\n\n"))


def novel_examples() -> Iterator[Example]:
    labels = defaultdict(list)
    for source, table in (("novels", "novel-labels.tsv"), (DEVELOPMENT, "novel-development.tsv")):
        for listed, passage, spaced in rows(RECIPE, table):
            labels[passage].append((source, listed.split(), [int(distance) for distance in spaced.split()]))
    for paragraph in novel_paragraphs():
        words = [word.span() for word in WORD.finditer(paragraph)]
        tokens: list[Token] = []
        for number, (start, _) in enumerate(words):
            passage = passage_key(paragraph, start)
            for source, keys, distances in labels.pop(passage, ()):
                tokens = tokens or tokenize(paragraph)
                if parts := _parts_at(tokens, [words[number + distance] for distance in distances]):
                    before, after = WINDOWS[source]
                    first = max(parts[0] - before, 0)
                    example = Example(source, tokens[first : parts[-1] + 1 + after], source == DEVELOPMENT)
                    _label(example, tuple(part - first for part in parts[: len(distances)]), keys)
                    yield example


def all_examples() -> list[Example]:
    return [
        *semcor_examples(),
        *wordnet_examples(),
        *written_examples(),
        *novel_examples(),
    ]
