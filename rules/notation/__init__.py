"""Dice notation: reading it, rolling it, and its exact odds.

`parser` makes a `tree` of the text, with `arithmetic`, `operands`, `pools`, `comments` and `names`, unless
it is `common`. It refuses what is unclear (`doubts`, `words`) with a `respelling`, and adds `hints` to what
has two fair meanings. `rolling` throws that tree, and keeps its `working`. `plans` prices the ways to count
its outcomes (`counting`, `modified`) from their `bounds` and `costs`, and `odds` sums them up in `bars`.
"""

from collections.abc import Mapping

from rules import MAX_SECONDS, RuleError
from rules.dice import Dice
from rules.notation.names import Names
from rules.notation.odds import require_room
from rules.notation.parser import parse
from rules.notation.plans import plan
from rules.notation.rolling import Result, throw


def roll(text: str, dice: Dice, stats: Mapping[str, int] | None = None) -> list[Result]:
    """One result for each roll and each repeat in the text. `stats` may be used in targets."""
    return throw(parse(text, Names(stats=stats)) if stats else parse(text), dice)


def weights(text: str) -> dict[int, int]:
    """Each total of one roll, in order, with the exact number of ways it can happen."""
    first, *others = parse(text)
    if others or first.times > 1:
        raise RuleError("Weights are for one roll at a time, as in `2d6+1`.")
    totals = plan(first.dice)
    if totals.left_out:
        raise RuleError("Dice that explode without end have no last total. `!o` explodes only once.")
    require_room(totals.seconds + totals.reading, [totals], MAX_SECONDS)
    ways = totals.count()
    return dict(ways if [*ways] == sorted(ways) else sorted(ways.items()))
