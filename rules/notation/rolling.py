"""Throwing the dice of a roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import RuleError, verdict
from rules.dice import Dice
from rules.notation import tree
from rules.notation.automatic import automatic_result, has_automatic_results
from rules.notation.tree import (
    D66,
    MAX_THROWN,
    OPERATORS,
    Brackets,
    Burst,
    Chain,
    Labelled,
    Negative,
    Node,
    Pool,
    Roll,
)
from rules.notation.working import Dropped, Face, Thrown, Working

_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", "%": " % "}


@dataclass(slots=True)
class Result:
    """`margin` is what the total had to spare against its target, or below zero, what it missed by.

    `automatic` is True or False where the dice succeeded or failed whatever the margin.
    """

    roll: Roll
    total: int
    working: Working
    target: int | None = None
    target_working: Working | None = None
    margin: int | None = None
    automatic: bool | None = None

    @property
    def pools(self) -> list[Thrown]:
        """The dice behind the total."""
        return [*self.working.pools()]

    @property
    def success(self) -> bool | None:
        if self.automatic is not None:
            return self.automatic
        return None if self.margin is None else self.margin >= 0

    @property
    def verdict(self) -> str:
        if self.automatic is not None:
            return "automatic success" if self.automatic else "automatic failure"
        return "" if self.margin is None else verdict(self.margin)

    def __str__(self) -> str:
        text = f"{self.roll.formula}: {self.working.text()} = {self.total}"
        return text if self.target is None else f"{text} against {self.target}, {self.verdict}"


def throw(rolls: list[Roll], dice: Dice) -> list[Result]:
    """One result for each roll and each repeat, in order."""
    hand, results = _Hand(dice), []
    for roll in rolls:
        is_automatic = roll.target and has_automatic_results(roll)
        for _ in range(roll.times):
            working = Working()
            result = Result(roll, hand.total(roll.dice, working), working)
            if roll.target:
                result.target_working = Working()
                result.target = hand.total(roll.target.value, result.target_working)
                result.margin = roll.target.comparison.margin(result.total - result.target)
                result.automatic = automatic_result(result.total) if is_automatic else None
            results.append(result)
    return results


class _Hand:
    """Throws the dice of one command, and counts them. Each method adds to the working that it is given."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.thrown = 0

    def total(self, node: Node, working: Working) -> int:
        if isinstance(node, Chain):
            total = self.total(node.first, working)
            for sign, each in node.rest:
                if isinstance(each, int):
                    working.append(f"{_SIGNS[sign]}{each}")
                else:
                    working.append(_SIGNS[sign])
                    each = self.total(each, working)
                total = OPERATORS[sign](total, each)
            return total
        if isinstance(node, Pool):
            if node.modified:
                return self._modified(node, working)
            faces = self._faces(node)
            working.append(Thrown(node, faces))
            return sum(faces)
        if isinstance(node, int):
            working.append(repr(node))
            return node
        if isinstance(node, Labelled):
            return self.total(node.inner, working)
        if isinstance(node, Negative):
            working.append("−")
            return -self.total(node.inner, working)
        if isinstance(node, (Brackets, tree.Absolute)):
            working.append("(" if isinstance(node, Brackets) else "abs(")
            total = self.total(node.inner, working)
            working.append(")")
            return total if isinstance(node, Brackets) else abs(total)
        if isinstance(node, tree.Rounded):
            working.append(f"{node.function}(")
            top, bottom = self._exact(node.inner, working)
            working.append(")")
            return OPERATORS[node.function](top, bottom)
        return self._group(node, working) if isinstance(node, tree.Group) else self._varied(node, working)

    def _exact(self, node: Node, working: Working) -> tuple[int, int]:
        """A numerator and a denominator. `Fraction` is too slow for fifty repeats of a long sum."""
        if isinstance(node, Chain):
            top, bottom = self._exact(node.first, working)
            for sign, each in node.rest:
                working.append(f"{_SIGNS[sign]}{each}" if isinstance(each, int) else _SIGNS[sign])
                over, under = (each, 1) if isinstance(each, int) else self._exact(each, working)
                if sign in "*/":
                    top, bottom = (
                        (top * over, bottom * under) if sign == "*" else (top * under, bottom * over)
                    )
                else:
                    top, bottom = OPERATORS[sign](top * under, over * bottom), bottom * under
            return top, bottom
        if not isinstance(node, (Brackets, Negative, Labelled)):
            return self.total(node, working), 1
        working.append("(" if isinstance(node, Brackets) else "−" * isinstance(node, Negative))
        top, bottom = self._exact(node.inner, working)
        working.append(")" * isinstance(node, Brackets))
        return -top if isinstance(node, Negative) else top, bottom

    def _group(self, group: tree.Group, working: Working) -> int:
        parts, totals = [], []
        for node in group.parts:
            parts.append(part := Working())
            totals.append(self.total(node, part))
        for at in group.keep.dropped(totals):
            parts[at], totals[at] = Working([Dropped(parts[at])]), 0
        for at, part in enumerate(parts):
            working.append(", " if at else "{")
            working += part
        working.append("}")
        return sum(totals)

    def _varied(self, dice: tree.Varied, working: Working) -> int:
        count = self.total(dice.count, working)
        working.append("d")
        sides = self.total(dice.sides, working)
        working.append(" ")
        return self.total(Pool(count, range(1, sides + 1)), working)

    def _modified(self, pool: Pool, working: Working) -> int:
        is_simple = pool.reroll is None and pool.explode is None
        thrown = Thrown(pool, self._faces(pool)) if is_simple else self._one_by_one(pool)
        working.append(thrown)
        values = thrown.values
        if pool.floor is not None or pool.ceiling is not None:
            values = thrown.clamped = [*map(pool.clamp, values)]
        if pool.keep:
            thrown.dropped = pool.keep.dropped(values)
        elif pool.only is not None:
            thrown.dropped = {at for at, value in enumerate(values) if value not in pool.only}
        if pool.hit is not None:
            values = [*map(pool.score, values)]
        total = sum(values)
        for at in thrown.dropped:
            total -= values[at]
        return total

    def _one_by_one(self, pool: Pool) -> Thrown:
        """Each reroll and explosion is thrown right after the die that caused it."""
        values: list[int] = []
        histories: dict[int, list[Face]] = {}
        reroll, explode = pool.reroll or (), pool.explode or ()
        for _ in range(pool.count):
            face, is_added = self._face(pool), False
            if face not in reroll and face not in explode:
                values.append(face)
                continue
            while True:
                history: list[Face] = []
                while face in reroll and not (history and pool.reroll_once):
                    history.append((face, True, False))
                    face = self._face(pool)
                explodes = face in explode and not (is_added and pool.burst is Burst.ONCE)
                history.append((face, False, explodes))
                if is_added and pool.burst is Burst.COMPOUND:
                    values[-1] += face - pool.penetrates
                    histories[len(values) - 1] += history
                else:
                    histories[len(values)] = history
                    values.append(face - (is_added and pool.penetrates))
                if not explodes:
                    break
                face, is_added = self._face(pool), True
        return Thrown(pool, values, (), histories)

    def _faces(self, pool: Pool) -> Sequence[int]:
        if isinstance(pool.faces, range) and self.thrown + pool.count <= MAX_THROWN:
            self.thrown += pool.count
            return self.dice.rolls(pool.count, len(pool.faces))
        return [self._face(pool) for _ in range(pool.count)]

    def _face(self, pool: Pool) -> int:
        self.thrown += 1
        if self.thrown > MAX_THROWN:
            raise RuleError(
                f"Explosions and rerolls took that over the limit of {MAX_THROWN:,} dice thrown. "
                "Use fewer dice, or fewer faces that explode or reroll."
            )
        if pool.faces is D66:
            return 10 * self.dice.roll(6) + self.dice.roll(6)
        return pool.faces[self.dice.roll(len(pool.faces)) - 1]
