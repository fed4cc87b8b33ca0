import random
from types import SimpleNamespace

import numpy as np
import pytest

from reader.books import open_book
from reader.books.book import Place
from reader.folders import RESOURCES
from reader.learning.book_quiz import BookQuiz, BookWord, k_means
from reader.learning.questions import wording
from reader.learning.quiz import MOST_QUESTIONS, AdaptiveQuiz
from reader.learning.similarity import wu_palmer
from reader.reading.analysed_book import AnalysedBook
from reader.reading.quiz_words import quiz_from
from reader.store.encounters import Encounter

SAMPLE = RESOURCES / "sample" / "story.txt"


def sit(quiz, knows):
    while question := quiz.question:
        quiz.answer(question.answer if knows(question) else None)
    return quiz


def book_quiz(maker, length=1000):
    senses = [each.sense for each in random.Random(1).sample(maker.askable, 300)]
    words = [BookWord(sense, Encounter(sense.lemma, "", sense.lemma, 0, 1)) for sense in senses]
    return BookQuiz(maker, words, length)


def test_wu_palmer_finds_a_dog_more_like_a_cat_than_a_chair(maker):
    dog, cat, chair = (maker.observer.sense(word).synset for word in ("dog", "cat", "chair"))
    lexicon = maker.observer.lemmatizer.lexicon
    assert (
        1 == wu_palmer(lexicon, dog, dog) > wu_palmer(lexicon, dog, cat) > wu_palmer(lexicon, dog, chair) > 0
    )


@pytest.mark.parametrize(
    ("pos", "hint", "option"),
    [
        ("adverb", "in brave, polite way", "in brave, polite way"),
        ("noun", "light, strong plant stem", "light, strong plant stem"),
        ("noun", "worry, fear", "worry"),
        ("verb", "remove, drive away", "remove"),
    ],
)
def test_an_option_is_never_half_a_phrase(pos, hint, option):
    assert wording(SimpleNamespace(pos=pos, hint=hint)) == option


def test_one_option_is_right_and_neither_its_length_nor_its_place_shows_it(maker):
    questions = [question for each in maker.askable[::8] if (question := maker.ask(each.sense))]
    for question in questions:
        meanings = {
            wording(sense) for sense in maker.observer.lemmatizer.lexicon.senses(question.sense.lemma)
        }
        assert [option in meanings for option in question.options] == [
            at == question.answer for at in range(4)
        ]
        assert len(set(question.options)) == 4
    for pick in (max, min):
        assert np.mean([pick(each.options, key=len) == each.options[each.answer] for each in questions]) < 0.4
    assert min(np.bincount([each.answer for each in questions])) > len(questions) / 8


def test_the_adaptive_quiz_finds_a_level_and_a_vocabulary(maker):
    quizzes = {
        band: sit(AdaptiveQuiz(maker), lambda each, band=band: each.band < band + 0.5) for band in (1, 3, 5)
    }
    results = [quiz.result() for quiz in quizzes.values()]
    assert [result.level for result in results] == ["A1", "B1", "C1"]
    assert results[0].vocabulary < results[1].vocabulary < results[2].vocabulary
    assert all(len(quiz.answers) <= MOST_QUESTIONS for quiz in quizzes.values())


def test_k_means_finds_clusters_of_unequal_size():
    points = np.array([[5.0], [0.1], [0.0], [0.2], [0.3], [9.0]])
    assert [sorted(part) for part in k_means(points, 2)] == [[1, 2, 3, 4], [0, 5]]


@pytest.mark.parametrize(("length", "groups"), [(400, 3), (401, 5)])
def test_a_book_has_five_groups_or_three_with_four_questions_each(maker, length, groups):
    quiz = book_quiz(maker, length)
    assert (len(quiz.groups), quiz.length) == (groups, 4 * groups)


def test_groups_are_easy_at_three_hard_at_one_and_split_at_two(maker):
    answers = iter([1, 1, 1, 0, 1, 0, 1, 0, *(1, 1, 0), *(0, 0, 1), 0, 1, 0, 0])
    quiz = sit(book_quiz(maker, 400), lambda _: next(answers))
    assert [(group.is_half, group.is_easy) for group in quiz.groups] == [
        (False, True),
        (True, True),
        (True, False),
        (False, False),
    ]
    assert len({question.sense.lemma for question, _ in quiz.answers}) == 18


def test_sentences_come_from_early_in_the_book_and_name_nobody(maker, shared_glosser, tmp_path):
    text = SAMPLE.read_text(encoding="utf-8")
    (path := tmp_path / "story.txt").write_text(
        text.replace("\n\n", "\n\nThe butler murdered the parson.\n\n", 4)
    )
    *_, quiz = quiz_from(AnalysedBook(open_book(path), shared_glosser), Place(0), maker)
    assert isinstance(quiz, BookQuiz)
    flat = " ".join(text.split())
    for question, _ in sit(quiz, lambda _: True).answers:
        sentence = question.met.sentence.strip("… ")
        assert 0 <= flat.find(sentence) < len(flat) / 2
        assert "Wren" not in sentence


def test_a_book_with_too_little_to_ask_gets_the_adaptive_quiz(maker, shared_glosser, tmp_path):
    (path := tmp_path / "note.txt").write_text("A heron stood in the mire.")
    *_, quiz = quiz_from(AnalysedBook(open_book(path), shared_glosser), Place(0), maker)
    assert isinstance(quiz, AdaptiveQuiz)


def test_the_quiz_command_sets_the_level_only_when_finished_and_agreed(glossline):
    assert "unchanged" in glossline("quiz", stdin="0\n0\n").err
    assert glossline("level").out.startswith("B1")
    glossline("quiz", stdin="0\n" * MOST_QUESTIONS + "y\n")
    assert glossline("level").out.startswith("A1")
