import random

from reader.books.anchors import Anchor, anchor_at, find_anchor
from reader.books.book import Place

ONE = "<p>The heron stood in the 🦆 mire all day.</p>"
TWO = "<p>Nobody who passed could say what it was waiting for.</p>"


def test_every_place_survives_json(epub):
    book = epub([ONE * 5, "", TWO])
    chance = random.Random(0)
    for place in [Place(1), *(Place(0, chance.randrange(5), chance.randrange(37)) for _ in range(40))]:
        assert find_anchor(book, Anchor.from_json(anchor_at(book, place).to_json())) == place


def test_a_place_is_found_again_when_the_numbers_shift(epub):
    anchor = anchor_at(epub([ONE + TWO]), Place(0, 1, 11))
    later = epub(["<p>New.</p>", "<h1>Title</h1>" + ONE + TWO.replace("Nobody ", "Nobody</p><p>")])
    assert find_anchor(later, anchor) == Place(1, 3, 4)


def test_half_the_quote_is_enough(epub):
    anchor = anchor_at(epub([ONE + TWO]), Place(0, 1, 0))
    assert find_anchor(epub(["<p>Changed.</p><p>Again.</p>" + TWO]), anchor) == Place(0, 2, 0)


def test_a_place_that_is_gone_gives_the_nearest(epub):
    anchor = anchor_at(epub([ONE, ONE, TWO * 4]), Place(2, 3, 20))
    assert find_anchor(epub(["<p>Other.</p>"]), anchor) == Place(0, 0, 0)
