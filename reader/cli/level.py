"""`glossline level` and `glossline quiz`: what the reader is assumed to know."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from reader.cli import options
from reader.cli.terminal import ask, print_json, print_text
from reader.errors import GlosslineError

if TYPE_CHECKING:
    from reader.learning.quiz import Quiz
    from reader.reading.reader import Reader


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("level", help="show or set your level")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "level",
        metavar="LEVEL",
        nargs="*",
        default=[],
        help="such as B1, GEPT intermediate, TOEIC 650, IELTS 5.5 or TOEFL 80",
    )
    choice.add_argument("--list", metavar="FILE", nargs="+", type=Path, help="use word lists as the level")
    choice.add_argument("--adapt", action="store_true", help="let the level follow what you mark and look up")
    options.add_json(parser)
    parser.set_defaults(run=run_level)

    parser = commands.add_parser("quiz", help="find your level with a short quiz")
    parser.add_argument("book", metavar="BOOK", nargs="?", type=Path, help="ask about this book's words")
    parser.set_defaults(run=run_quiz)


def run_level(arguments: argparse.Namespace) -> None:
    from reader.learning.concordance import parse_level
    from reader.reading.reader import Reader

    with Reader() as reader:
        if arguments.level:
            reader.set_level(parse_level(" ".join(arguments.level)))
        elif arguments.list:
            from reader.reading.transfer import use_lists_as_level

            use_lists_as_level(reader, arguments.list)
        elif arguments.adapt:
            reader.levels.let_adapt(True)
        standing = reader.levels.standing()
    if arguments.json:
        placement = standing.placement
        print_json(
            {
                "level": standing.name,
                "fixed": placement.is_fixed,
                "list": placement.list_name or None,
                "estimate": round(standing.estimate.band, 2),
                "suggestion": standing.suggestion,
            }
        )
    else:
        print_text(standing.described())
        if standing.suggestion:
            print_text(f"Another may suit you better: run `glossline level {standing.suggestion}`.")


def _quiz(reader: Reader, book: Path | None) -> Quiz:
    from reader.learning.questions import QuestionMaker
    from reader.learning.quiz import AdaptiveQuiz

    if not book:
        return AdaptiveQuiz(QuestionMaker(reader.observer))

    from reader.reading.position import saved_place
    from reader.reading.quiz_words import quiz_from
    from reader.store.library import Library

    analysed = options.open_analysed(book)
    place = saved_place(Library(reader.database), analysed.book)
    return next(filter(None, quiz_from(analysed, place, QuestionMaker(reader.observer))))


def run_quiz(arguments: argparse.Namespace) -> None:
    from reader.reading.reader import Reader

    with Reader() as reader:
        quiz = _quiz(reader, arguments.book)
        while question := quiz.question:
            print_text(f"\n{len(quiz.answers) + 1} of {quiz.length}. What does “{question.word}” mean?")
            if question.met:
                print_text("{}[{}]{}".format(*question.met.parts))
            for number, option in enumerate(question.options, 1):
                print_text(f"  {number}  {option}")
            choice = ask("1 to 4, or 0 if you don't know", "01234")
            if choice is None:
                raise GlosslineError("The quiz was not finished, so your level is unchanged.")
            quiz.answer(int(choice) - 1 if int(choice) else None)
        result = quiz.result()
        print_text(f"\nYour level is {result.level}. You know about {result.vocabulary:,} words.")
        if ask("Use this level? y or n", "yn") == "y":
            reader.levels.accept_quiz(result.estimate, result.signs)
        print_text(reader.levels.standing().described())
