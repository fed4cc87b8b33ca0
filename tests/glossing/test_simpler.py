from dataclasses import replace

from reader.glossing.wording import Wording


def simplified(glosser, glosses, text):
    for start, end, wording in reversed(glosser.simplify(text, glosses(text).values(), Wording())):
        text = text[:start] + wording + text[end:]
    return text


def test_the_article_and_the_capital_are_mended(shared_glosser, glosses):
    text = "An immense dog barked at Myrtle. Lugubrious people came."
    result = simplified(shared_glosser, glosses, text)
    assert result.startswith(("A huge dog", "A very big dog", "A very large dog"))
    assert result.endswith("at Myrtle. Very sad people came.")


def test_a_doubtful_gloss_replaces_nothing(shared_glosser, glosses):
    text = "He had a lugubrious face."
    gloss = glosses(text)["lugubrious"]
    assert shared_glosser.simplify(text, [gloss], Wording())
    assert not shared_glosser.simplify(text, [replace(gloss, confidence=0.5)], Wording())
