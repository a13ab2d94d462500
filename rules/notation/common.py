"""A short way to read what most rolls are: usual dice and numbers, added up, and perhaps a target.

It takes only text that `parser` would read the same way, with no doubt or hint, and leaves it the rest.
"""

import re

from rules.notation.pools import USUAL_FACES
from rules.notation.tree import (
    MAX_DICE,
    Burst,
    Chain,
    Comparison,
    Keep,
    Labelled,
    Node,
    Pool,
    Roll,
    Target,
    at_least,
)
from rules.notation.words import edge_meant

_DICE = r"([1-9][0-9]{0,2}+|)[dD]([0-9]++)"
_MODIFIER = r"(kh|kl|ro|min?|t)([1-9][0-9]?+)|(!o?)"
_LABEL = r"\[([a-z]++)\]"
_SIGN = r" ?+([-+]) ?+"
_NUMBER = r"([0-9]{1,9}+)"
# A target comes only after a number. Right after dice, it could count them or say what they explode on.
_TARGET = rf" ?+([<>]=?) ?+{_NUMBER}\Z"
_TERM = re.compile(rf"{_DICE}(?:{_MODIFIER}|)(?:{_LABEL}|)(?:{_SIGN}{_NUMBER}(?:{_TARGET}|)|)(?:\Z|{_SIGN})")
_COMPARISONS = {each.value: each for each in Comparison}


def read_common(text: str) -> Roll | None:
    first: Node | None = None
    rest: list[tuple[str, Node]] = []
    at, dice, sign = 0, 0, ""
    while found := _TERM.match(text, at):
        count, sides, word, face, burst, label, plus, number, comparison, target, following = found.groups()
        if sides not in USUAL_FACES or (label and edge_meant(label)):
            return None
        pool = Pool(int(count) if count else 1, USUAL_FACES[sides])
        dice += pool.count
        if dice > MAX_DICE or ((word or burst) and not _modify(pool, word or burst, int(face or sides))):
            return None
        node = Labelled(pool, label) if label else pool
        if first is None:
            first = node
        else:
            rest.append((sign, node))
        if plus:
            rest.append((plus, int(number)))
        if not following:
            against = Target(_COMPARISONS[comparison], int(target)) if comparison else None
            return Roll(Chain(first, rest) if rest else first, against)
        sign, at = following, found.end()
    return None


def _modify(pool: Pool, word: str, number: int) -> bool:
    """False if the pool can't take it."""
    pool.modified = True
    match word:
        case "kh" | "kl":
            pool.keep = Keep(number, word == "kh")
            return number <= pool.count
        case "ro":
            pool.reroll, pool.reroll_once = range(number, number + 1), True
        case "mi" | "min":
            pool.floor = number
        case "t":
            pool.hit = at_least(number)
        case _:
            pool.explode, pool.burst = at_least(number), Burst(word)
    return number in pool.faces
