import shutil
import sqlite3
from contextlib import closing

import pytest

from reader.books.book import Paragraph
from reader.errors import GlosslineError
from reader.folders import RESOURCES
from reader.glossing.packs.chooser import TermChooser
from reader.glossing.profile import Profile, level_threshold
from reader.language.quotes import Quote
from reader.lexicon.articles import article_url
from reader.reading import packs
from reader.reading.analysed_text import AnalysedText
from reader.reading.reader import Reader
from reader.reading.requests import Explainer, Request

ARTICLE = "https://simple.wikipedia.org/wiki/Container_(computing)"
SOFTWARE = "The developers run the app in a container on a Linux server."
KITCHEN = "She put the rest of the soup in a plastic container with a lid."


@pytest.fixture
def links(shared_glosser):
    """The article of each of the word's senses, best first."""

    def links(text, word, *files):
        request = Request(text, text.index(word), text.index(word) + len(word))
        found = Explainer(shared_glosser).explain(request, Profile(0, packs=files))
        return [article_url(ranked.sense.key) for ranked in found.senses]

    return links


def altered(pack, folder, sql):
    copy = shutil.copyfile(pack, folder / "altered.glosspack")
    with closing(sqlite3.connect(copy)) as database:
        database.executescript(sql)
    return copy


def test_a_packs_sense_leads_in_its_own_field_and_is_only_listed_elsewhere(links, small_pack):
    assert not any(links(SOFTWARE, "container"))
    assert links(SOFTWARE, "container", small_pack)[0] == ARTICLE
    assert links(KITCHEN, "container", small_pack).index(ARTICLE) > 0


def test_a_word_that_the_dictionary_lacks_gets_a_sense_in_the_plural_too(links, small_pack):
    assert links("She films her vlogs at night.", "vlogs", small_pack) == [
        "https://simple.wikipedia.org/wiki/Vlog"
    ]


def test_ordinary_glosses_stay_as_they_were(shared_glosser, small_pack):
    story = (RESOURCES / "sample" / "story.txt").read_text(encoding="utf-8")[:600]
    texts = [story, KITCHEN, "A dark cloud hid the sun.", "Swallow one tablet. A python ate the rat."]
    analysed, level = AnalysedText(list(map(Paragraph, texts)), shared_glosser), level_threshold("A1")
    assert any(analysed.glosses(Profile(level)).values())
    assert analysed.glosses(Profile(level, packs=(small_pack,))) == analysed.glosses(Profile(level))


def test_a_pack_made_with_another_model_is_fitted_again(links, small_pack, tmp_path):
    old = altered(small_pack, tmp_path, "UPDATE term SET model = 1, chooser = x'00'")
    assert links(SOFTWARE, "container", old)[0] == ARTICLE
    assert links(KITCHEN, "container", old)[0] is None


def test_links_favour_an_article_over_its_rivals_and_never_over_the_dictionary(shared_glosser):
    texts = (SOFTWARE, "The crane lifted a container off the ship.", KITCHEN)
    spans = [Quote(text, text.index("container"), text.index("container") + 9) for text in texts]
    uses = list(map(shared_glosser.tailor.uses.describe, spans))

    def odds(links):
        chooser = TermChooser([])
        chooser.fit([[use] for use in uses], links)
        return chooser.probabilities(uses[2])

    even, uneven = odds([1, 1]), odds([1000, 1])
    assert uneven[0] / uneven[1] > 2 * even[0] / even[1]
    assert uneven[0] / uneven[2] == pytest.approx(even[0] / even[2])


def test_an_installed_pack_is_a_copy_that_replaces_its_namesake(small_pack, tmp_path):
    shelf = Reader().packs
    first = packs.install(shelf, small_pack)
    newer = altered(small_pack, tmp_path, "DELETE FROM term WHERE term = 'vlog'")
    packs.install(shelf, newer)
    newer.unlink()
    assert [(each.title, each.terms) for each in packs.installed(shelf)] == [("Computing", first.terms - 1)]
    assert list(shelf.folder.iterdir()) == list(Reader().profile().packs)


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("PRAGMA application_id = 0", "is not a Glossline term pack"),
        ("PRAGMA user_version = 99", "newer Glossline"),
        ("CREATE VIEW extra AS SELECT 1", "damaged"),
        ("UPDATE about SET site = 'javascript:alert(1)//'", "damaged"),
        ("UPDATE term SET articles = '[{}]' WHERE term = 'vlog'", "damaged"),
        ("UPDATE term SET articles = json_set(articles, '$[0].links', 'many')", "damaged"),
    ],
)
def test_a_bad_pack_is_refused(small_pack, tmp_path, sql, cause):
    with pytest.raises(GlosslineError, match=cause):
        packs.install(Reader().packs, altered(small_pack, tmp_path, sql))
    assert not Reader().packs.files()


def test_reading_carries_on_when_an_installed_pack_is_damaged(links, small_pack):
    shelf = Reader().packs
    packs.install(shelf, small_pack).file.write_bytes(b"scrambled" * 100)
    assert links(SOFTWARE, "container", *shelf.files()) == links(SOFTWARE, "container")
    assert "install it again" in packs.installed(shelf)[0].summary
