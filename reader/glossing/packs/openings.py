"""Takes a definition, and from it a short hint, from an article's opening."""

import re

from reader.glossing.first_pass import FirstPass
from reader.language.pieces import TAGS
from reader.language.sentences import sentence_spans
from reader.language.stop_words import STOP_WORDS
from reader.language.tokens import Shape, Token
from reader.lexicon.sense import LONGEST_HINT

LONGEST_DEFINITION = 220
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_COPULA = re.compile(r"\b(?:is|are|was|were|refers? to|means|denotes|describes) (?!often|based|about|clear)")
_EMPTY_OPENING = re.compile(
    r"(?:in [^,]{1,40}, )?(?:"
    r"(?:(?:usually|generally|commonly|often|also|typically|defined as|known as|called) "
    r"|(?:any of|one of|an?|the|any|one) )*"
    r"(?:(?:kind|type|form|sort|variety) of |(?:\w+ )?(?:term|name|word) (?:used )?(?:for|to describe) )?"
    r"){1,2}",
    re.IGNORECASE,
)
_ARTICLES = ("a", "an", "the")


def definition_in(opening: str) -> str:
    """What the first sentence says that its subject is, or "" if it does not say."""
    text = _ASIDE.sub("", _ASIDE.sub("", opening))
    sentence = text[: sentence_spans(text)[0][1]].strip()
    return shortened(sentence[found.end() :]) if (found := _COPULA.search(sentence)) else ""


def shortened(definition: str) -> str:
    text = _ASIDE.sub("", definition).strip(" .,;:")
    if len(text) <= LONGEST_DEFINITION:
        return text
    clause = text[:LONGEST_DEFINITION].rpartition(", ")[0]
    return (
        clause
        if len(clause) > LONGEST_DEFINITION // 3
        else text[:LONGEST_DEFINITION].rpartition(" ")[0] + "…"
    )


def _phrase_ends(tokens: list[Token], tags: list[str]) -> list[int]:
    """Where the opening noun phrase could stop, and each phrase that hangs on it: just after a noun."""
    ends: list[int] = []
    for number, token in enumerate(tokens):
        is_word = token.shape != Shape.NOT_A_WORD
        following = tokens[number + 1].form if number + 1 < len(tokens) else ""
        is_compound = following == "-" or (
            following.isalpha() and following not in STOP_WORDS and tags[number + 1] in ("noun", "name")
        )
        if is_word and token.form not in STOP_WORDS and tags[number] in ("noun", "name"):
            if not is_compound and following != "'s":
                ends.append(number)
        elif ends and (
            token.form in (",", ";", ":", "—") or (ends[-1] == number - 1 and token.form in ("and", "or"))
        ):
            break
    return ends


def hint_from(definition: str, term: str, first_pass: FirstPass) -> str:
    """The longest whole phrase that fits, giving up adjectives from the front if it must."""
    lead = _EMPTY_OPENING.match(definition)
    text = definition[lead.end() if lead else 0 :][:LONGEST_DEFINITION]
    frame = first_pass.tokenize("It is a ")
    if not (tokens := first_pass.tokenize(text)) or tokens[0].form in ("by", "from", "in", "see"):
        return ""
    scores = first_pass.encode(frame + tokens).tags[len(frame) :]
    ends = _phrase_ends(tokens, [TAGS[best] for best in scores.argmax(axis=1)])
    if not ends:
        return text if len(text) <= LONGEST_HINT else ""
    starts = [
        token.start
        for token in tokens[: ends[0] + 1]
        if text[token.start - 1 : token.start] in ("", " ") and token.form not in STOP_WORDS
    ]

    def worded(start: int, end: int) -> str:
        return " ".join(word for word in text[start : tokens[end].end].split() if word not in _ARTICLES)

    # "Piece" or "part" alone says nothing, so a phrase with "of" is worth more than its adjectives.
    whole = [end for end in ends if end == ends[-1] or tokens[end + 1].form != "of"]
    choices = [
        worded(start, end) for allowed in (whole, ends[:1]) for start in starts for end in reversed(allowed)
    ]
    fitting = (hint for hint in choices if len(hint) <= LONGEST_HINT and term not in hint.lower().split())
    return next(fitting, "")


def with_subject(hint: str, term: str, title: str) -> str:
    """A bare category, such as "phrase", says more with the title's help: "phrase in linguistics"."""
    name, _, subject = title.rstrip(")").partition(" (")
    if " " in hint:
        return hint
    if hint and subject and hint not in subject:
        fuller = f"{hint} in {subject}"
    elif subject:
        fuller = hint
    else:
        fuller = name.lower() if name[1:].islower() and name.lower() != term else hint
    return fuller if len(fuller) <= LONGEST_HINT else hint
