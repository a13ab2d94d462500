"""Exact counting. Weights map each total to the whole number of ways it can happen.

Read as a polynomial, with totals for powers, adding two rolls is a multiplication. Several methods here
pack a polynomial into one huge number, a coefficient to a slot, and let the interpreter multiply that.
"""

import decimal
import struct
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import compress, pairwise, starmap
from math import comb, lcm, prod
from typing import TypeVar

Weights = dict[int, int]
T = TypeVar("T")

# Slots that `struct` can read all at once.
_WORDS = {1: "B", 2: "H", 4: "I", 8: "Q"}
_EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)


def mapped(weights: dict[T, int], change: Callable[[T], int]) -> Weights:
    changed: Weights = defaultdict(int)
    for total, ways in weights.items():
        changed[change(total)] += ways
    return changed


def negated(weights: Weights) -> Weights:
    return {-total: ways for total, ways in weights.items()}


def shifted(weights: Weights, by: int) -> Weights:
    return {total + by: ways for total, ways in weights.items()}


def paired(left: dict[T, int], combine: Callable[[T, int], T], right: Weights) -> dict[T, int]:
    """Any operator, by trying every pair of totals."""
    combined: dict[T, int] = defaultdict(int)
    for b, b_ways in right.items():
        for a, a_ways in left.items():
            combined[combine(a, b)] += a_ways * b_ways
    return combined


def added(left: Weights, right: Weights) -> Weights:
    """The sum of two wide rolls. `decimal` multiplies huge numbers in near-linear time; `int` doesn't."""
    width = (sum(left.values()) * sum(right.values())).bit_length() * 31 // 100 + 1

    def packed(weights: Weights) -> decimal.Decimal:
        return decimal.Decimal("".join([str(decimal.Decimal(ways)).zfill(width) for ways in _dense(weights)]))

    totals = range(min(left) + min(right), max(left) + max(right) + 1)
    digits = str(_EXACT.multiply(packed(left), packed(right))).zfill(width * len(totals))
    slots = (int(decimal.Decimal(digits[at : at + width])) for at in range(0, len(digits), width))
    return {total: ways for total, ways in zip(totals, slots, strict=True) if ways}


def few_added(left: Weights, right: Weights) -> Weights:
    """The sum of two narrow rolls, as one product of packed numbers."""
    width = _slot_bytes(sum(left.values()) * sum(right.values()))
    return _unpacked(_packed(left, width) * _packed(right, width), width, min(left) + min(right))


def spread(narrow: Weights, step: int, steps: Weights) -> Weights:
    """A narrow roll, plus `step` times another that starts from zero."""
    width = _slot_bytes(sum(narrow.values()) * sum(steps.values()))
    if len(steps) < step:
        packed, whole = _packed(narrow, width), 0
        for ways in reversed(_dense(steps)):
            whole = (whole << 8 * width * step) + packed * ways
        return _unpacked(whole, width, min(narrow))
    # With many steps it is quicker to pack those, and count together the totals that are a step apart.
    packed, dense = _packed(steps, width), _dense(narrow)
    every = [0] * (len(dense) + step * max(steps))
    for first in range(min(step, len(dense))):
        whole = 0
        for ways in reversed(dense[first::step]):
            whole = (whole << 8 * width) + packed * ways
        slots = _slots(whole, width)
        every[first : first + step * len(slots) : step] = slots
    return dict(compress(enumerate(every, min(narrow)), every))


def few_summed(die: Weights, count: int) -> Weights:
    """The sum of `count` dice, as one power of a packed number. Quickest while that stays small."""
    width = _slot_bytes(sum(die.values()) ** count)
    return _unpacked(_packed(die, width) ** count, width, min(die) * count)


def many_summed(die: Weights, count: int) -> Weights:
    """The sum of `count` dice, each weight from a few before it.

    Let p be the die, and q = p(1 − x), which has a term only where the weight changes from face to face.
    Then f = pⁿ obeys q(1 − x)f′ = n(q′(1 − x) + q)f, and matching powers of x gives the recurrence.
    """
    p = _dense(die)
    q = [b - a for a, b in pairwise([0, *p, 0, 0])]
    terms = [
        (back, count * (back * now - (back - 2) * before) + back * (now - before), now - before)
        for back, (before, now) in enumerate(pairwise(q), 1)
        if now or before
    ]
    size = (len(p) - 1) * count + 1
    needed = (size + 1) // 2 if p == p[::-1] else size
    # Zeros stand for the weights below the lowest total.
    f = [0] * len(q) + [p[0] ** count]
    for power in range(1, needed):
        ways = 0
        for back, base, slope in terms:
            ways += (base - slope * power) * f[-back]
        f.append(ways // (power * p[0]))
    f = f[len(q) :]
    f += f[: size - needed][::-1]
    return dict(compress(enumerate(f, min(die) * count), f))


def plain_summed(sides: int, count: int, lowest: int) -> Weights:
    """`many_summed` for dice with even chances, where it has three terms. `lowest` is their lowest total."""
    size, reach = (sides - 1) * count + 1, sides * (count + 1)
    f, ways, before = [0] * (sides - 1) + [1], 1, 0
    # The list grows as it is read, so `back` is the weight that lies a whole die behind.
    for power, back in zip(range(1, (size + 1) // 2), f, strict=False):
        left = reach - power
        ways = ((count + power - 1) * ways - left * back + (left - count + 1) * before) // power
        before = back
        f.append(ways)
    del f[: sides - 1]
    return dict(enumerate(f + f[: size // 2][::-1], lowest))


def highest(die: Weights, count: int) -> Weights:
    """The highest of `count` dice."""
    weights, at_most, all_lower = {}, 0, 0
    for face in sorted(die):
        at_most += die[face]
        weights[face] = ways = at_most**count - all_lower
        all_lower += ways
    return weights


def higher(left: Weights, right: Weights) -> Weights:
    """The higher of two rolls."""
    weights, left_below, right_below = {}, 0, 0
    for total in sorted(left.keys() | right.keys()):
        a, b = left.get(total, 0), right.get(total, 0)
        right_below += b
        if ways := a * right_below + b * left_below:
            weights[total] = ways
        left_below += a
    return weights


def varied(counts: Weights, sides: Weights) -> Weights:
    """The sum of dice whose number and sides are rolled."""
    outcomes = lcm(*sides) ** max(counts)
    width = _slot_bytes(outcomes * sum(counts.values()) * sum(sides.values()))
    whole, slot = 0, 8 * width
    for size, size_ways in sides.items():
        dice = 1
        for count in range(max(counts) + 1):
            if count:
                # One more die, whose faces add up to x(xˢ − 1) / (x − 1).
                dice = ((dice << slot * size) - dice) // ((1 << slot) - 1) << slot
            whole += dice * (outcomes // size**count * size_ways * counts.get(count, 0))
    return _unpacked(whole, width, 0)


def highest_summed(die: Weights, count: int, keep: int) -> Weights:
    """The sum of the `keep` highest of `count` dice.

    Take each face in turn as the lowest one kept. Fewer than `keep` dice beat it, and they add what they
    beat it by; of the others, no more than the number dropped fall short of it.
    """
    width, dropped = _slot_bytes(sum(die.values()) ** count), count - keep
    slot = 8 * width
    packed = better = 0
    worse, previous = sum(die.values()), max(die)
    choices = [(comb(rest - 1, dropped), comb(count, rest)) for rest in range(dropped + 1, count + 1)]
    for face in sorted(die, reverse=True):
        same = die[face]
        worse -= same
        better <<= slot * (previous - face)
        others, too_many_short = (same + worse) ** dropped, worse ** (dropped + 1)
        sums = 0
        for which_short, which_beat in choices:
            others = others * (same + worse) - which_short * too_many_short
            too_many_short *= same
            sums = sums * better + which_beat * others
        packed = (packed << slot * keep * (previous - face)) + sums
        better += same
        previous = face
    return _unpacked(packed, width, keep * previous)


def few_highest(parts: list[Weights], keep: int) -> Weights:
    """The sum of the `keep` highest of narrow rolls that are not alike.

    A score is the lowest one kept if fewer than `keep` rolls beat it, unless fewer than that even reach it.
    """
    width = _slot_bytes(prod([sum(part.values()) for part in parts]))
    slot, previous = 8 * width, max(map(max, parts))
    # For each roll: its scores from here up, packed by their lead, and its ways to score less.
    rolls, packed = [(0, sum(part.values())) for part in parts], 0
    for score in sorted(set().union(*parts), reverse=True):
        fall = slot * (previous - score)
        beating = [(better << fall, worse) for better, worse in rolls]
        same = [part.get(score, 0) for part in parts]
        rolls = [(better + ways, worse - ways) for (better, worse), ways in zip(beating, same, strict=True)]
        packed = (packed << fall * keep) + _fewer_better(beating, keep) - _fewer_better(rolls, keep)
        previous = score
    return _unpacked(packed, width, keep * previous)


def _fewer_better(rolls: list[tuple[int, int]], limit: int) -> int:
    """Every way for fewer than `limit` rolls to be among their better scores."""
    by_number = [1] + [0] * (limit - 1)
    for better, worse in rolls:
        one_fewer = 0
        for number, ways in enumerate(by_number):
            by_number[number], one_fewer = ways * worse + one_fewer * better, ways
    return sum(by_number)


def _dense(weights: Weights) -> list[int]:
    return [weights.get(total, 0) for total in range(min(weights), max(weights) + 1)]


def _slot_bytes(outcomes: int) -> int:
    width = outcomes.bit_length() // 8 + 1
    return width if width > 8 else 1 << (width - 1).bit_length()


def _packed(weights: Weights, width: int) -> int:
    if len(weights) > 20:
        return int.from_bytes(
            b"".join([ways.to_bytes(width, "little") for ways in _dense(weights)]), "little"
        )
    low, slot = min(weights), 8 * width
    return sum([ways << slot * (total - low) for total, ways in weights.items()])


def _slots(packed: int, width: int) -> Sequence[int]:
    slots = -(-packed.bit_length() // (8 * width))
    if width in _WORDS:
        return struct.unpack(f"<{slots}{_WORDS[width]}", packed.to_bytes(slots * width, "little"))
    return [*starmap(int.from_bytes, struct.iter_unpack(f"{width}s", packed.to_bytes(slots * width)))][::-1]


def _unpacked(packed: int, width: int, low: int) -> Weights:
    every = _slots(packed, width)
    return dict(compress(enumerate(every, low), every))
