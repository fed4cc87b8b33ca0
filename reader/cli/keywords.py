"""`glossline keywords`: what each chapter is about."""

import argparse

from reader.cli import options
from reader.cli.terminal import print_json, print_text, with_progress


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("keywords", help="print each chapter's keywords")
    for add in (options.add_book, options.add_chapter, options.add_json):
        add(parser)
    parser.add_argument("--top", metavar="K", type=options.positive_number, default=10, help="how many (10)")
    parser.add_argument("--frequency", action="store_true", help="rank single words by plain frequency")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from reader.reading.keywords import BookKeywords
    from reader.reading.reader import Reader

    analysed = options.open_analysed(arguments.book)
    profile = Reader().profile()
    book_keywords = BookKeywords(analysed)
    for index in with_progress(options.chosen_chapters(analysed.book, arguments.chapter), "Chapter"):
        keywords = book_keywords.chapter(index, profile, arguments.top, arguments.frequency)
        title = analysed.book.chapter_titles[index]
        if arguments.json:
            rows = [
                {"term": keyword.term, "count": keyword.count, "hint": keyword.hint} for keyword in keywords
            ]
            print_json({"chapter": index + 1, "title": title, "keywords": rows})
        else:
            print_text(f"{index + 1}. {title}")
            for keyword in keywords:
                print_text(
                    f"{keyword.count:6}  {keyword.term}" + (f" [{keyword.hint}]" if keyword.hint else "")
                )
