"""Derives a hint from a WordNet definition, for senses that have no written one."""

import re

from reader.lexicon.sense import LONGEST_HINT

_ASIDE = re.compile(r"\([^()]*\)|\betc\b\.?|\be\.g\..*")
_OPENING = re.compile(
    r"^(?:(?:any|one|either) (?:of )?(?:the |a number of |various |several |numerous |many |two )*"
    r"|(?:an?|the) (?:(?:act|state|quality|property|process|condition|kind|type) of )?"
    r"|to |(?:of or )?(?=relating|pertaining))"
)
_PLAINER = {
    "pertaining to": "about",
    "relating to": "about",
    "characterized by": "with",
    "characteristic of": "like",
}
_CLAUSE_START = re.compile(
    r"[,:]| (?:that|which|who|whose|where|when|used|especially|usually|typically|often|such as|as"
    r"|having|with|without|in|on|by|for|from|of|to|or|and|but)\b"
)
_LOOSE_END = re.compile(
    r"(?:[ ,:-]+(?:a|an|the|of|to|in|on|by|for|from|with|or|and|but|as|at|that|which|who|whose|is"
    r"|are|its|their|has|have|having|being|used|very|not|no|more|some|into"
    r"|usually|especially|often))*[ ,:-]*$"
)
# A clause shorter than this is seldom more than a bare category.
_SHORTEST_CLAUSE = 15


def trim_definition(definition: str) -> str:
    """The definition's opening, cut between clauses where possible and never inside a word."""
    clauses = (" ".join(clause.split()) for clause in _ASIDE.sub(" ", definition).split(";"))
    text = next(filter(None, clauses), definition)
    text = _OPENING.sub("", text) or text
    for formal, plain in _PLAINER.items():
        text = text.replace(formal, plain)
    if len(text) > LONGEST_HINT:
        ends = [found.start() for found in _CLAUSE_START.finditer(text)]
        ends = [end for end in ends if _SHORTEST_CLAUSE <= end <= LONGEST_HINT]
        text = text[: max(ends, default=max(text.rfind(" ", 0, LONGEST_HINT + 1), 0))]
        text = _LOOSE_END.sub("", text)
    return text.strip(" ,:")
