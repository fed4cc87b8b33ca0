"""`glossline explain`: what a click on a word gives."""

import argparse
import re
import sys
from typing import TYPE_CHECKING

from reader.cli import options
from reader.cli.answering import answer_lines
from reader.cli.terminal import print_json, print_text
from reader.errors import GlosslineError

if TYPE_CHECKING:
    from reader.glossing.gloss import Explanation

SENSES_SHOWN = 3
EXAMPLE = "A heron stood in the [mire]."


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser(
        "explain",
        help="explain a word in its sentence",
        description=f'Reads one sentence a line from standard input, with the word in brackets: "{EXAMPLE}" '
        'With --json, each line is {"text", "start", "end"}.',
    )
    parser.add_argument("sentence", metavar="SENTENCE", nargs="*", help="instead of standard input")
    for add in (options.add_level, options.add_method, options.add_json):
        add(parser)
    parser.set_defaults(run=run)


def _bracketed_request(line: str) -> dict[str, object]:
    if found := re.search(r"\[([^\[\]]+)\]", line):
        text = line[: found.start()] + found[1] + line[found.end() :]
        return {"text": text, "start": found.start(), "end": found.start() + len(found[1])}
    if len(line.split()) > 1:
        raise GlosslineError(f'Put the word in brackets, as in "{EXAMPLE}"')
    return {"text": line, "start": 0, "end": len(line)}


def _print_readable(explanation: Explanation) -> None:
    if not explanation.senses:
        print_text(
            f"{explanation.word}: {'a name' if explanation.pos == 'name' else 'not in the dictionary'}"
        )
        return
    print_text(f"{explanation.lemma} ({explanation.pos}): {explanation.hint}")
    for ranked in explanation.senses[:SENSES_SHOWN]:
        print_text(f"  {ranked.probability:4.0%}  {ranked.hint}: {ranked.sense.definition}")


def run(arguments: argparse.Namespace) -> int:
    from reader.reading.glosser import Glosser
    from reader.reading.live_profile import LiveProfile
    from reader.reading.reader import Reader
    from reader.reading.requests import Explainer, parse_json, parse_request

    explainer = Explainer(Glosser(arguments.method))
    profile = LiveProfile(Reader(), arguments.level)
    is_json_input = arguments.json and not arguments.sentence
    lines = (
        [" ".join(arguments.sentence).encode(errors="replace")] if arguments.sentence else sys.stdin.buffer
    )

    def answer(line: bytes) -> None:
        fields = (
            parse_json(line)
            if is_json_input
            else _bracketed_request(line.decode("utf-8-sig", "replace").strip())
        )
        explanation = explainer.explain(parse_request(fields), profile())
        print_json(explanation.as_json()) if arguments.json else _print_readable(explanation)

    return answer_lines(lines, answer, arguments.json, numbered=not arguments.sentence)
