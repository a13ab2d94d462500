"""Text that can be read, but that players of other rollers write for something else.

It is refused when typed. A macro or a button that already holds it keeps its reading.
"""

import re

from rules import quoted
from rules.notation.pools import pool_for_edge
from rules.notation.scanner import DIE, LETTER, Scanner
from rules.notation.tree import Pool
from rules.notation.words import edge_meant

_SIGNED_DIE = re.compile(rf"([-+]) ?(d(?:[0-9]+|%))(?!{LETTER}|[0-9])( ?[*/x](?!{LETTER}))?")
_OVER_A_NUMBER = re.compile(r"(([0-9]+)d6?|d6) ?/ ?([0-9]+)(?![0-9.])")
_PART_OF_A_DIE = re.compile(r"(?<![\w.])1/([234])d([0-9]*)(?![\w!%])")
_OVER_DICE = re.compile(rf"(?<!/) ?/ ?(?={DIE})")
_SLASH_THEN_DICE = re.compile(r"/ ?[0-9]*[df]")
_RANGE = re.compile(r"([0-9]+) ?- ?([0-9]+)(?![0-9])")
_AMOUNT = re.compile(r"[-+] ?([0-9]+)(?![0-9dw.])")
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)


def of_leading_sign(scanner: Scanner) -> None:
    """`+d20` and `-d20` are advantage and disadvantage in Dice Maiden."""
    found = scanner.sees(_SIGNED_DIE)
    if not found or (found[3] and found[2] != "d20"):
        return
    sign, die = found[1], found[2]
    # Percentile dice are rolled under, so there the lower is the better.
    is_high = (sign == "+") != (die == "d%")
    spellings = {f"2{die}k{'h' if is_high else 'l'}1": "for advantage" if sign == "+" else "for disadvantage"}
    spellings |= {f"1{die}": "for one die"} if sign == "+" else {f"-1{die}": "to subtract one die"}
    cause = f"{quoted(sign + die)} rolls two dice and keeps one in some bots."
    scanner.doubt(cause, (found.start(), found.end(2)), spellings)


def of_doubled_sign(scanner: Scanner, pools: list[Pool], at: int) -> None:
    """`3d8++1` adds to each die in Rollem. `at` is the place of an operand's own sign."""
    sign = scanner.text[at]
    if not (pools and scanner.text[at - 1] == sign):
        return
    pool, amount = pools[-1], _AMOUNT.match(scanner.text, at)
    kept = pool.keep.kept(pool.count) if pool.keep else pool.count
    span, each = (at - 1, at + 1), {}
    if amount and not (pool.explode or pool.hit or pool.only):
        span, each = (at - 1, amount.end()), {f"{sign}{kept * int(amount[1])}": "for that on each die"}
    once = "+" + scanner.typed[at + 1 : span[1]]
    if kept > 1 or pool.explode:
        cause = f"`{sign * 2}` changes each die in some bots."
        scanner.doubt(cause, span, {once: "to add it once"} | each if once not in each else each)
    elif sign == "-":
        scanner.hint("Two minus signs add.", (at - 1, at + 1), {"-": "subtracts"})


def of_label(scanner: Scanner, pools: list[Pool], label: str, span: tuple[int, int]) -> None:
    """`d20 [dis]`, but not `d20-1d4[bane]`, where the word couldn't be anything but a label."""
    edge = None if scanner.is_stored else edge_meant(label.lower())
    if edge and pool_for_edge(pools, edge):
        spellings = {f" {edge}": "to apply it", "": "to roll without"}
        raise scanner.unclear(f"{quoted(label)} in brackets is only a label.", span, spellings)


def of_division(scanner: Scanner, start: int) -> None:
    """`3d/11` would nearly always be 0 or 1. In The Fantasy Trip, it is three dice against 11."""
    found = _OVER_A_NUMBER.match(scanner.text, start)
    if found and int(found[3]) > 3 * int(found[2] or 1):
        dice, target = f"{found[2] or 1}d6", found[3]
        spellings = {f"{dice}<={target}": "to roll under", f"({dice})/{target}": "to divide"}
        scanner.doubt("That could be dice against a target, or a division.", found.span(), spellings)


def of_dice_as_divisor(scanner: Scanner, start: int) -> None:
    """`1/2D` is half a die, and `1d8/1d10` is how a weapon's two kinds of damage are printed."""
    if not _SLASH_THEN_DICE.search(scanner.text, start, scanner.at):
        return
    if found := _PART_OF_A_DIE.search(scanner.text, start, scanner.at):
        parts, sides = found[1], found[2] or 6
        spellings = {f"ceil(1d{sides}/{parts})": "for part of a die", f"1/({parts}d{sides})": "to divide"}
        scanner.doubt("That could be part of a die, or 1 divided by dice.", found.span(), spellings)
    elif found := _OVER_DICE.search(scanner.text, start, scanner.at):
        scanner.hint("That divides by dice.", found.span(), {"; ": "is two rolls"})


def of_range(scanner: Scanner, start: int) -> None:
    """Old books write `2-12` for 2d6. This is for a roll with no dice in it."""
    if not (found := _RANGE.match(scanner.text, start)):
        return
    low, high = int(found[1]), int(found[2])
    if low and high % low == 0 and high // low in _USUAL_SIDES:
        spellings = {f"{low}d{high // low}": "for dice", f"({low})-{high}": "to subtract"}
        scanner.doubt("That could be the range of some dice, or a subtraction.", found.span(), spellings)
    elif low < 5 and high - low + 1 in _USUAL_SIDES:
        dice = {f"1d{high - low + 1}{low - 1:+}": f"rolls from {low} to {high}"}
        scanner.hint("That is a subtraction.", found.span(), dice)
