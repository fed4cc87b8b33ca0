"""`glossline preview`, `review` and `progress`: learning words, and keeping them."""

import argparse
from datetime import date

from reader.cli import options
from reader.cli.terminal import ask, print_json, print_text, with_progress

BAR_WIDTH = 40


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("preview", help="how much of each chapter you know, and what to learn first")
    for add in (options.add_book, options.add_chapter, options.add_level, options.add_json):
        add(parser)
    parser.set_defaults(run=run_preview)
    commands.add_parser("review", help="review the words you are learning").set_defaults(run=run_review)
    parser = commands.add_parser("progress", help="chart the words you have learned")
    options.add_json(parser)
    parser.set_defaults(run=run_progress)


def run_preview(arguments: argparse.Namespace) -> None:
    from reader.reading.preview import preview_steps
    from reader.reading.reader import Reader

    analysed = options.open_analysed(arguments.book)
    profile = Reader().profile(arguments.level)
    for index in with_progress(options.chosen_chapters(analysed.book, arguments.chapter), "Chapter"):
        preview = next(filter(None, preview_steps(analysed, index, profile)))
        title = analysed.book.chapter_titles[index]
        if arguments.json:
            words = [
                {"lemma": each.met.lemma, "sense": each.met.sense, "hint": each.hint, "count": each.uses}
                for each in preview.useful
            ]
            print_json(
                {"chapter": index + 1, "title": title, "known": round(preview.known_share, 3), "words": words}
            )
        else:
            print_text(f"{index + 1}. {title.rstrip('.')}: you know {preview.known_percent}% of its words.")
            for each in preview.useful:
                print_text(f"  {each.uses:3}  {each.met.lemma}: {each.hint}")


def run_review(_: argparse.Namespace) -> None:
    from reader.learning.schedule import RATINGS
    from reader.reading.reader import Reader
    from reader.reading.review import Review

    with Reader() as reader:
        review = Review(reader)
        while card := review.card:
            print_text(f"\n{card.lemma}")
            if card.met:
                print_text("{}[{}]{}".format(*card.met[0].parts))
            if ask("Press Enter to see the meaning") is None:
                break
            print_text(
                f"{card.hint}: {card.definition}"
                if card.sense
                else "The dictionary has nothing on this word."
            )
            rating = ask(", ".join(f"{number} {name.lower()}" for name, number in RATINGS.items()), "1234")
            if rating is None:
                break
            review.rate(int(rating))
        print_text(review.summary())


def run_progress(arguments: argparse.Namespace) -> None:
    from reader.learning.progress import tallies
    from reader.reading.reader import Reader

    points = tallies(Reader().glossary.studied(), date.today())
    scale = min(BAR_WIDTH / max(points[-1].learned + points[-1].learning, 1), 1)
    for day, learned, learning in points:
        if arguments.json:
            print_json({"day": day.isoformat(), "learned": learned, "learning": learning})
        else:
            bar = "█" * round(learned * scale) + "░" * round(learning * scale)
            print_text(f"{day}  {learned:5,} learned  {learning:5,} learning  {bar}".rstrip())
