"""The weights of dice that are rerolled, clamped, counted or explode, and of what a group keeps."""

import operator
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rules.notation import counting
from rules.notation.counting import Weights
from rules.notation.tree import Burst, Keep, Pool

S = TypeVar("S")
# The scores set apart by a keep or drop, and the sum of the others.
Hand = tuple[tuple[int, ...], int]


def keeps_high_scores(pool: Pool) -> bool:
    """High faces score high, except in a pool that counts the low ones."""
    assert pool.keep
    return pool.keep.keeps_high == (pool.hit is None or pool.hit.start >= 0)


def _faces(pool: Pool) -> Weights:
    """What one die shows after any reroll."""
    if pool.reroll is None:
        return dict.fromkeys(pool.faces, 1)
    if not pool.reroll_once:
        return {face: 1 for face in pool.faces if face not in pool.reroll}
    sides, rerolled = len(pool.faces), pool.share(pool.reroll)
    return {face: rerolled + (0 if face in pool.reroll else sides) for face in pool.faces}


def scored_die(pool: Pool, depth: int) -> Weights:
    """What one die adds to the total, with all that its explosions add."""
    if depth and pool.burst is not Burst.COMPOUND and is_rescored(pool):
        scores = _scores(pool)
        return _exploded(pool, depth, {0: 1}, lambda total, face: total + scores[face])
    die = _exploded(pool, depth, {0: 1}, operator.add) if depth else _faces(pool)
    return counting.mapped(die, lambda value: pool.score(pool.clamp(value))) if is_rescored(pool) else die


def exploded_sum(pool: Pool, depth: int) -> Weights:
    """The sum of dice that explode on their highest face. How often has no bearing on how they end."""
    sides = len(pool.faces)
    endings = counting.plain_summed(sides - 1, pool.count, pool.count)
    runs = counting.few_summed({run: sides ** (depth - run) for run in range(depth + 1)}, pool.count)
    return counting.spread(endings, sides - pool.penetrates, runs)


def is_rescored(pool: Pool) -> bool:
    return (pool.hit, pool.only, pool.floor, pool.ceiling) != (None,) * 4


def _scores(pool: Pool) -> dict[int, int]:
    values = range(pool.faces[0] - pool.penetrates, pool.faces[-1] + 1)
    return {value: pool.score(pool.clamp(value)) for value in values}


def kept_from_explosions(pool: Pool, depth: int) -> Weights:
    """Keeping from a pool that grows: follow the dice set apart so far, and the sum of the others."""
    assert pool.keep
    keep = Keep(pool.keep.count, keeps_high_scores(pool) != pool.keep.drops, pool.keep.drops)
    scores = _scores(pool)
    hands: dict[Hand, int] = {((), 0): 1}
    for _ in range(pool.count):
        hands = _exploded(pool, depth, hands, lambda hand, face: _with_score(keep, hand, scores[face]))
    return _kept(keep, hands)


def kept_from_group(parts: list[Weights], keep: Keep) -> Weights:
    """Keeping from totals that are not alike, in the same way."""
    hands: dict[Hand, int] = {((), 0): 1}
    if keep.drops or keep.count == len(parts):
        for part in parts:
            hands = counting.paired(hands, partial(_with_score, keep), part)
        return _kept(keep, hands)
    # The last part can only displace the worst score kept, so the others need no sorting.
    for part in parts[:-1]:
        hands = counting.paired(hands, partial(_with_score, keep), part)
    weights: Weights = defaultdict(int)
    for (apart, _), ways in hands.items():
        total, worst = sum(apart), apart[-1]
        for score, score_ways in parts[-1].items():
            weights[total + score - worst if (score > worst) == keep.highest else total] += ways * score_ways
    return weights


def _with_score(keep: Keep, hand: Hand, score: int) -> Hand:
    apart, others = hand
    if len(apart) == keep.count and (score <= apart[-1] if keep.highest else score >= apart[-1]):
        return (apart, others + score) if keep.drops else hand
    ranked = sorted([*apart, score], reverse=keep.highest)
    return tuple(ranked[: keep.count]), others + sum(ranked[keep.count :]) if keep.drops else 0


def _kept(keep: Keep, hands: dict[Hand, int]) -> Weights:
    return counting.mapped(hands, lambda hand: hand[1] if keep.drops else sum(hand[0]))


def _exploded(pool: Pool, depth: int, states: dict[S, int], add: Callable[[S, int], S]) -> dict[S, int]:
    """The states after one more die and up to `depth` explosions. `add` puts one face into a state."""
    faces = _faces(pool)
    outcomes, explode = sum(faces.values()), pool.explode or ()
    ended: dict[S, int] = defaultdict(int)
    for remaining in range(depth, -1, -1):
        going: dict[S, int] = defaultdict(int)
        can_go_on, less = remaining or pool.burst is not Burst.ONCE, pool.penetrates and remaining < depth
        # A run that ends early stands for every way the dice it didn't need could have fallen.
        unneeded = outcomes**remaining
        for face, face_ways in faces.items():
            into, scale = (
                (going, face_ways) if can_go_on and face in explode else (ended, face_ways * unneeded)
            )
            for state, ways in states.items():
                into[add(state, face - less)] += ways * scale
        states = going
    return ended
