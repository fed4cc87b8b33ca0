"""Builds a term pack from a dump. An interrupted build carries on from where it stopped."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from reader.errors import GlosslineError
from reader.glossing.packs.articles import ArticleFinder
from reader.glossing.packs.chooser import train
from reader.glossing.packs.dump import Dump
from reader.glossing.packs.mine import Mine
from reader.glossing.packs.naming import Namer
from reader.lexicon.pack import SUFFIX, About, Pack, PackWriter, Term
from reader.reading.glosser import Glosser

READING, TRAINING = "Reading the dump", "Training choosers"


class Progress(NamedTuple):
    stage: str
    share: float
    detail: str


def build_pack(dump_path: Path, out: Path, title: str, glosser: Glosser) -> Iterator[Progress]:
    """The pack appears whole, after the last step. Until then the work lies in a folder beside it."""
    dump = Dump(dump_path)
    if out.suffix.lower() != SUFFIX:
        raise GlosslineError(f"{out} can't be a term pack; please give it a name that ends in {SUFFIX}.")
    with closing(dump.pages()) as pages:
        if not next(pages, None):
            raise GlosslineError(f"{dump_path} has no articles in it.")
    work = out.with_name(f"{out.name}.{dump.fingerprint}.building")
    try:
        work.mkdir(exist_ok=True)
        mine = Mine(work / "mine.sqlite", Namer(glosser.lemmatizer))
        with closing(mine.database):
            for count in mine.dig(dump):
                yield Progress(READING, dump.bytes_read / dump.size, f"{count:,} pages")
            about = About(" ".join(title.split())[:100], dump.site, f"Text by the editors of {dump.name}")
            with closing(PackWriter(work / "pack", about)) as writer:
                yield from _train(mine, writer, glosser)
        with closing(Pack(work / "pack")) as pack:
            is_empty = not len(pack)
        if not is_empty:
            (work / "pack").replace(out)
        shutil.rmtree(work)
    except (OSError, sqlite3.Error) as error:
        raise GlosslineError(f"{out} can't be written: {getattr(error, 'strerror', error)}.") from error
    if is_empty:
        raise GlosslineError(f"{dump_path} has no meanings that the dictionary lacks, so no pack was made.")


def _train(mine: Mine, writer: PackWriter, glosser: Glosser) -> Iterator[Progress]:
    uses = glosser.tailor.uses
    find_articles = ArticleFinder(mine, glosser.first_pass, uses)
    total, last = mine.count_terms(), writer.last_term
    for number, term in enumerate(mine.terms(last), total - mine.count_terms(last) + 1):
        if articles := find_articles(term):
            writer.add(Term(term, articles, uses.model, train(term, articles, uses, glosser.lexicon)))
        yield Progress(TRAINING, number / total, f"{number:,} of {total:,} terms")
