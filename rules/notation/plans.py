"""Choosing how to count a roll's outcomes, and pricing that before any of it is done."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from math import comb, log, log2, prod

from rules.notation import counting, modified, tree
from rules.notation.bounds import Ends, absolute_bounds, combined_bounds, die_bounds, kept_bounds, pool_bounds
from rules.notation.costs import DIGIT, STEP, Plan, int_bytes, lookup_cost, product_cost
from rules.notation.counting import Weights
from rules.notation.tree import OPERATORS, Burst, Chain, Keep, Node, Pool

# Endless explosions are followed until a pool's chance of going further is below this.
NEGLIGIBLE = 1e-9

# A packed number with fewer bits than this is always the quickest way.
_TINY = 8_000
# A cap on counts, since a float can't hold them all.
_COUNTLESS = 10**18


def plan(node: Node) -> Plan:
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, int):
        return Plan(lambda: {node: 1}, STEP, (node, node), 1, 0)
    if isinstance(node, Chain):
        whole = plan(node.first)
        for sign, each in node.rest:
            if isinstance(each, int) and sign in "+-":
                whole = _shifted(whole, each if sign == "+" else -each)
            else:
                whole = combined(whole, sign, plan(each))
        return whole
    if isinstance(node, tree.Group):
        return _group([*map(plan, node.parts)], node.keep)
    if isinstance(node, tree.Varied):
        return _varied(plan(node.count), plan(node.sides))
    inner = plan(node.whole if isinstance(node, tree.Rounded) else node.inner)
    if isinstance(node, tree.Absolute):
        return _mapped(inner, abs, absolute_bounds(inner.ends))
    return _negated(inner) if isinstance(node, tree.Negative) else inner


def combined(left: Plan, sign: str, right: Plan) -> Plan:
    ends = combined_bounds(left.ends, sign, right.ends)
    span, bits, pairs = ends[1] - ends[0] + 1, left.bits + right.bits, left.size * right.size
    size = min(span, pairs)
    if sign == "*" and min(left.ends[0], right.ends[0]) >= 0 and min(left.ends[1], right.ends[1]) >= 100:
        # Most numbers are missing from so large a multiplication table.
        size = min(size, ends[1] * 2 // 5)
    if sign in "+-" and span * (bits + 8) < _TINY and min(left.size, right.size) > 1:
        return _narrow_sum(left, right if sign == "+" else _negated(right), ends)
    by_pairs = pairs * (product_cost(left.bits, right.bits) + bits / 30 * DIGIT) + (
        pairs + 2 * size
    ) * lookup_cost(span, size)
    by_packing = span * (8 * STEP + bits * 2.5e-8 + bits**2 * 4e-12)

    is_paired = sign not in "+-" or by_pairs <= by_packing

    def count() -> Weights:
        if is_paired:
            return counting.paired(left.count(), OPERATORS[sign], right.count())
        return counting.added(left.count(), right.count() if sign == "+" else counting.negated(right.count()))

    seconds = left.seconds + right.seconds + (by_pairs if is_paired else by_packing)
    scratch = 0 if is_paired else span * (100 + 1.5 * bits)
    return Plan(count, seconds, ends, size, bits, _left_out(left, right), (left, right), scratch)


def _narrow_sum(left: Plan, right: Plan, ends: Ends) -> Plan:
    def count() -> Weights:
        return counting.few_added(left.count(), right.count())

    size = min(ends[1] - ends[0] + 1, left.size * right.size)
    seconds = left.seconds + right.seconds + (ends[1] - ends[0] + 1) * 4 * STEP
    return Plan(count, seconds, ends, size, left.bits + right.bits, _left_out(left, right), (left, right))


def _shifted(inner: Plan, by: int) -> Plan:
    def count() -> Weights:
        return counting.shifted(inner.count(), by)

    seconds, ends = inner.seconds + inner.reading, (inner.ends[0] + by, inner.ends[1] + by)
    return Plan(count, seconds, ends, inner.size, inner.bits, inner.left_out, (inner,))


def _negated(inner: Plan) -> Plan:
    return _mapped(inner, operator.neg, (-inner.ends[1], -inner.ends[0]))


def _mapped(inner: Plan, change: Callable[[int], int], ends: Ends) -> Plan:
    def count() -> Weights:
        return counting.mapped(inner.count(), change)

    seconds = inner.seconds + 3 * inner.reading
    return Plan(count, seconds, ends, inner.size, inner.bits, inner.left_out, (inner,))


def _group(parts: list[Plan], keep: Keep) -> Plan:
    if (kept := keep.kept(len(parts))) == 1:
        return reduce(_higher, parts) if keep.keeps_high else _negated(reduce(_higher, map(_negated, parts)))
    ends, bits = kept_bounds([part.ends for part in parts], keep), sum(part.bits for part in parts)
    size = min(ends[1] - ends[0] + 1, prod(part.size for part in parts))
    scores = max(part.ends[1] for part in parts) - min(part.ends[0] for part in parts) + 1
    most = min(comb(scores + keep.count, keep.count) * (size if keep.drops else 1), _COUNTLESS)
    # The smallest first, so that hands are few for longest.
    parts, hands, turns = sorted(parts, key=lambda part: part.size), 1, 0
    for part in parts:
        turns += hands * part.size
        hands = min(hands * part.size, most)
    seconds = sum(part.seconds for part in parts) + turns * _turn(keep, bits, bits / len(parts))
    is_by_score = scores * kept * (bits + 8) < _TINY and scores * len(parts) * (kept + 4) < turns

    def count() -> Weights:
        counted = [part.count() for part in parts]
        if not is_by_score:
            return modified.kept_from_group(counted, keep)
        if keep.keeps_high:
            return counting.few_highest(counted, kept)
        return counting.negated(counting.few_highest([*map(counting.negated, counted)], kept))

    return Plan(count, seconds, ends, size, bits, _left_out(*parts), parts, _hands_bytes(hands, keep, bits))


def _higher(left: Plan, right: Plan) -> Plan:
    ends = max(left.ends[0], right.ends[0]), max(left.ends[1], right.ends[1])
    turns, bits = left.size + right.size, left.bits + right.bits
    span = ends[1] - ends[0] + 1
    size = min(turns, span)
    each = 6 * lookup_cost(max(left.span, right.span), size) + 2 * product_cost(left.bits, right.bits)

    def count() -> Weights:
        return counting.higher(left.count(), right.count())

    seconds = left.seconds + right.seconds + turns * each
    return Plan(count, seconds, ends, size, bits, _left_out(left, right), (left, right), 80 * turns)


def _varied(count: Plan, sides: Plan) -> Plan:
    dice, faces = count.ends[1], sides.ends[1]
    # The least common multiple of the numbers up to n has about 1.44 n bits.
    bits = count.bits + sides.bits + dice * min(1.5 * faces, sides.size * log2(faces))
    size = dice * faces + 1
    packed = size * (bits + 64)
    each = packed / 30 * (bits / 30 + 12) * DIGIT + 10 * STEP
    seconds = count.seconds + sides.seconds + sides.size * dice * each + size * 3 * STEP

    def counted() -> Weights:
        return counting.varied(count.count(), sides.count())

    ends, scratch = (count.ends[0], dice * faces), packed
    return Plan(counted, seconds, ends, size, bits, _left_out(count, sides), (count, sides), scratch)


def _left_out(*parts: Plan) -> float:
    chance = 0.0
    for part in parts:
        chance += part.left_out - chance * part.left_out
    return chance


def _pool(pool: Pool) -> Plan:
    if not pool.modified:
        return _plain(pool.faces, pool.count)
    depth, left_out = _explosions_followed(pool)
    if left_out and (quick := _exploded_sum(pool, depth, left_out)):
        return quick
    die = _modified_die(pool, depth)
    if pool.keep is None:
        # Weights change at only a few faces for each explosion, unless several faces explode.
        is_smooth = pool.share(pool.explode) <= 1 and pool.faces[0] <= 1
        whole = _summed(die, pool.count, min(die.size, 7 * (depth + 1)) if is_smooth else die.size)
    elif depth and pool.burst is not Burst.COMPOUND:
        whole = _kept_from_explosions(pool, depth, die.bits)
    elif modified.keeps_high_scores(pool):
        whole = _best(die, pool.count, pool.keep.kept(pool.count))
    else:
        whole = _negated(_best(_negated(die), pool.count, pool.keep.kept(pool.count)))
    whole.left_out = left_out
    return whole


def _plain(faces: Sequence[int], count: int) -> Plan:
    sides, low, high = len(faces), faces[0], faces[-1]
    if count == 1 or high - low >= sides:
        die = Plan(lambda: dict.fromkeys(faces, 1), sides * STEP, (low, high), sides, log2(sides), distinct=0)
        return _summed(die, count, sides)
    size, bits, ends = (sides - 1) * count + 1, log2(sides) * count, (low * count, high * count)
    seconds = size * (2.5 * STEP + 5 * (bits / 30 + 1) * 2 * DIGIT) + sides * 5 * STEP

    def counted() -> Weights:
        return counting.plain_summed(sides, count, ends[0])

    return Plan(counted, seconds, ends, size, bits, scratch=16 * size, distinct=0.5)


def _exploded_sum(pool: Pool, depth: int, left_out: float) -> Plan | None:
    """A short way for a handful of dice that do no more than explode on their highest face."""
    count, sides = pool.count, len(pool.faces)
    size, bits = count * (depth + 1) * sides, count * (depth + 1) * log2(sides)
    is_plain = not (pool.keep or pool.reroll or modified.is_rescored(pool)) and isinstance(pool.faces, range)
    if not (is_plain and pool.explode and pool.explode.start == sides and size * bits < 100 * _TINY):
        return None
    seconds = size * 3 * STEP + count * depth * size * bits / 30 * DIGIT
    return Plan(
        lambda: modified.exploded_sum(pool, depth),
        seconds,
        (count, size),
        size,
        bits,
        left_out,
        (),
        size * bits,
    )


def _modified_die(pool: Pool, depth: int) -> Plan:
    sides, ends = len(pool.faces), die_bounds(pool, depth)
    bits = log2(sides) * (2 if pool.reroll_once else 1) * (depth + 1)
    size = ends[1] - ends[0] + 1 if depth else min(ends[1] - ends[0] + 1, sides)
    # Each explosion adds every face to each total that is still exploding.
    reach = pool.faces[-1] if pool.burst is Burst.COMPOUND or pool.hit is None else 2
    exploding = 1 + (depth * reach / 2 if pool.share(pool.explode) > 1 else 0)
    seconds = (3 * sides + 2 * depth * (sides * exploding + reach) + size) * 2 * STEP
    scratch = 300 * sides + (size * (150 + int_bytes(bits)) if depth else 0)
    return Plan(lambda: modified.scored_die(pool, depth), seconds, ends, size, bits, 0, (), scratch)


def _summed(die: Plan, count: int, terms: int) -> Plan:
    """`terms` is about how many earlier weights `many_summed` needs for each new one."""
    if count == 1:
        return die
    size, bits = (die.span - 1) * count + 1, die.bits * count
    packed, ends = size * (bits + 8), (die.ends[0] * count, die.ends[1] * count)
    if packed < _TINY:
        seconds = die.seconds + size * 4 * STEP
        return Plan(lambda: counting.few_summed(die.count(), count), seconds, ends, size, bits, 0, (die,))
    few = (
        1.5 * product_cost(packed / 2, packed / 2) + size * 2 * STEP + die.size * packed / count / 30 * DIGIT
    )
    many = size * (terms + 2) * (STEP / 2 + product_cost(bits, die.bits + 30)) + die.span * 4 * STEP
    method = counting.few_summed if few < many else counting.many_summed
    whole = Plan(
        lambda: method(die.count(), count), die.seconds + min(few, many), ends, size, bits, 0, (die,)
    )
    if few < many:
        whole.scratch = packed
    else:
        whole.scratch, whole.distinct = 16 * (size + die.span), 1 if die.distinct else 0.5
    return whole


def _best(die: Plan, count: int, keep: int) -> Plan:
    bits = die.bits * count
    if keep == 1:
        seconds = die.seconds + die.size * (4 * STEP + 2 * product_cost(bits, bits))
        return Plan(
            lambda: counting.highest(die.count(), count), seconds, die.ends, die.size, bits, 0, (die,)
        )
    size, packed = (die.span - 1) * keep + 1, die.span * (bits + 8)
    products = (keep - 2) * product_cost(packed * keep / 4, packed / 2) + 4 * product_cost(
        packed * keep / 2, 30
    )
    products += product_cost(packed / 3, bits)
    coefficients = keep * (4 * STEP + 4 * product_cost(bits, count) + count * 2e-8)
    seconds = die.seconds + die.size * (products + coefficients) + size * 2 * STEP
    ends = die.ends[0] * keep, die.ends[1] * keep
    scratch = packed * keep
    return Plan(
        lambda: counting.highest_summed(die.count(), count, keep),
        seconds,
        ends,
        size,
        bits,
        0,
        (die,),
        scratch,
    )


def _kept_from_explosions(pool: Pool, depth: int, die_bits: float) -> Plan:
    assert pool.keep
    ends, bits, sides = pool_bounds(pool, depth), die_bits * pool.count, len(pool.faces)
    size, apart = ends[1] - ends[0] + 1, pool.keep.count
    scores = sides if pool.hit is None else 3
    hands = comb(scores + apart, apart) * (size if pool.keep.drops else 1)
    turns = min(hands * pool.count * (depth + 1) * sides, _COUNTLESS)
    seconds = turns * _turn(pool.keep, bits, die_bits) + pool.count * sides * 8 * STEP
    scratch = _hands_bytes(min(hands, _COUNTLESS), pool.keep, bits)
    return Plan(lambda: modified.kept_from_explosions(pool, depth), seconds, ends, size, bits, 0, (), scratch)


def _hands_bytes(hands: int, keep: Keep, bits: float) -> float:
    return 2 * hands * (250 + 8 * keep.count + int_bytes(bits))


def _turn(keep: Keep, bits: float, other_bits: float) -> float:
    """The cost of putting one more score into one hand."""
    return 7 * STEP + keep.count * 2e-8 + product_cost(bits, other_bits)


def _explosions_followed(pool: Pool) -> tuple[int, float]:
    """How many explosions of each die to follow, and the chance that one of the pool's goes further."""
    if not pool.endless:
        return int(pool.explode is not None and pool.burst is Burst.ONCE), 0
    depth = max(int(log(NEGLIGIBLE / pool.count) / log(pool.explosion_chance)), 1)
    return depth, pool.count * pool.explosion_chance ** (depth + 1)
