"""A roll as it was understood. Rolling and odds both work from this tree.

The `str()` of any part is its echo: one standard spelling, which parses back to the same thing.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from rules.characters import Character

MAX_LENGTH = 500
MAX_DEPTH = 32
MAX_DICE = 1_000
MAX_THROWN = 10_000
MAX_SIDES = 1_000_000
MAX_ROLLS = 50
MAX_NUMBER = 10**18

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    # The one division that a rounding function comes down to.
    "floor": operator.floordiv,
    "ceil": lambda a, b: -(-a // b),
    "round": lambda a, b: (2 * a + b) // (2 * b),
}

FATE = (-1, 0, 1)
D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))

# The open ends of a range of faces, beyond any die.
_BELOW, _ABOVE = -2, 2 * MAX_NUMBER


def at_least(face: int) -> range:
    return range(face, _ABOVE)


def at_most(face: int) -> range:
    return range(_BELOW, face + 1)


def is_low(faces: range) -> bool:
    """Whether these are some face and all below it."""
    return faces.start == _BELOW


def _spelled(faces: range) -> str:
    if is_low(faces):
        return f"<={faces[-1]}" if faces[-1] >= 0 else "<0"
    return f">={faces.start}" if faces.stop == _ABOVE else str(faces.start)


class Burst(StrEnum):
    """How a die explodes. The extra dice join the pool, unless they compound into the die that threw them."""

    ONCE = "!o"
    ENDLESS = "!"
    COMPOUND = "!!"


@dataclass(slots=True)
class Keep:
    """Set apart the `count` highest or lowest dice, and keep either those or the rest."""

    count: int
    highest: bool
    drops: bool = False

    @property
    def keeps_high(self) -> bool:
        return self.highest != self.drops

    def kept(self, thrown: int) -> int:
        return thrown - self.count if self.drops else self.count

    def dropped(self, values: Sequence[int]) -> set[int]:
        """The places of the values that aren't kept. Of equals, the later go first."""
        kept, keeps_high = self.kept(len(values)), self.highest != self.drops
        if kept == len(values) - 1:
            return {kept - values[::-1].index(min(values) if keeps_high else max(values))}
        return set(sorted(range(len(values)), key=values.__getitem__, reverse=keeps_high)[kept:])

    def __str__(self) -> str:
        return f"{'d' if self.drops else 'k'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(slots=True)
class Pool:
    """Like dice. Each is rerolled, explodes and is clamped; then some are kept, and added or counted."""

    count: int
    faces: Sequence[int]
    reroll: range | None = None
    reroll_once: bool = False
    explode: range | None = None
    burst: Burst = Burst.ENDLESS
    # Whether each die that an explosion adds counts one less.
    penetrates: bool = False
    floor: int | None = None
    ceiling: int | None = None
    keep: Keep | None = None
    only: range | None = None
    hit: range | None = None
    botch: range | None = None
    # `sa` or `sd`, to list the dice in ascending or descending order.
    order: str | None = None
    # False until one of the above is set. Most dice are plain, and take the quick way everywhere.
    modified: bool = False

    def clamp(self, face: int) -> int:
        if self.floor is not None and face < self.floor:
            return self.floor
        return self.ceiling if self.ceiling is not None and face > self.ceiling else face

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.hit is None:
            return value if self.only is None or value in self.only else 0
        return (value in self.hit) - (self.botch is not None and value in self.botch)

    def share(self, faces: range | None) -> int:
        """How many of the die's faces are among these."""
        if faces is None:
            return 0
        if isinstance(self.faces, range):
            return len(range(max(faces.start, 1), min(faces.stop, self.faces.stop)))
        return sum(face in faces for face in self.faces)

    @property
    def explosion_chance(self) -> float:
        """The chance that a die, after any reroll, explodes."""
        sides, exploding, rerolled = len(self.faces), self.share(self.explode), self.share(self.reroll)
        if self.explode is None or self.reroll is None:
            return exploding / sides
        both = range(max(self.explode.start, self.reroll.start), min(self.explode.stop, self.reroll.stop))
        at_once = exploding - self.share(both)
        if self.reroll_once:
            return (at_once * sides + rerolled * exploding) / sides**2
        return at_once / (sides - rerolled)

    @property
    def endless(self) -> bool:
        return self.explode is not None and self.burst is not Burst.ONCE and self.explosion_chance > 0

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.faces is FATE else self.faces[-1]}"
        if not self.modified:
            return text
        if self.reroll is not None:
            text += ("ro" if self.reroll_once else "rr") + _spelled(self.reroll)
        if self.explode is not None:
            text += self.burst + "p" * self.penetrates
            text += "" if self.explode.start == self.faces[-1] else _spelled(self.explode)
        if self.floor is not None:
            text += f"mi{self.floor}"
        if self.ceiling is not None:
            text += f"ma{self.ceiling}"
        if self.keep:
            text += str(self.keep)
        if self.only is not None:
            text += f"keep{_spelled(self.only)}"
        if self.hit is not None:
            text += f"<<{self.hit[-1]}" if is_low(self.hit) else f"t{self.hit.start}"
        if self.botch is not None:
            text += f"f{self.botch[-1]}" if is_low(self.botch) else f"f{_spelled(self.botch)}"
        return text + self.order if self.order else text


@dataclass(slots=True)
class Chain:
    """Operators of one precedence, applied from left to right."""

    first: "Node"
    rest: list[tuple[str, "Node"]]

    def __str__(self) -> str:
        text = str(self.first)
        for sign, node in self.rest:
            text += f" {sign} {node!s}"
        return text


@dataclass(slots=True)
class Negative:
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(slots=True)
class Brackets:
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner!s})"


@dataclass(slots=True)
class Labelled:
    inner: "Node"
    label: str

    def __str__(self) -> str:
        return f"{self.inner!s}[{self.label}]"


@dataclass(slots=True)
class Absolute:
    inner: "Node"

    def __str__(self) -> str:
        return f"abs({self.inner})"


@dataclass(slots=True)
class Rounded:
    """Inside, division is exact. `whole` comes to the same totals, in whole numbers all the way."""

    function: str
    inner: "Node"
    whole: Chain

    def __str__(self) -> str:
        return f"{self.function}({self.inner!s})"


@dataclass(slots=True)
class Group:
    """Several totals, of which some are kept and added."""

    parts: list["Node"]
    keep: Keep

    def __str__(self) -> str:
        listed = ", ".join(map(str, self.parts))
        if self.keep.count == 1 and not self.keep.drops:
            return f"{'max' if self.keep.highest else 'min'}({listed})"
        return f"{{{listed}}}{self.keep}"


@dataclass(slots=True)
class Varied:
    """Plain dice whose number or sides are rolled first."""

    count: "Node"
    sides: "Node"

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


Node = int | Pool | Chain | Negative | Brackets | Labelled | Absolute | Rounded | Group | Varied


def parts_of(node: Node) -> Sequence[Node]:
    if isinstance(node, (int, Pool)):
        return ()
    if isinstance(node, Chain):
        return [node.first, *(each for _, each in node.rest)]
    if isinstance(node, Varied):
        return node.count, node.sides
    return node.parts if isinstance(node, Group) else [node.inner]


def walk(node: Node) -> Iterator[Node]:
    """The node and all that is inside it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += parts_of(node)


def bare(node: Node) -> Node:
    """The node without the brackets and labels around it."""
    while isinstance(node, (Brackets, Labelled)):
        node = node.inner
    return node


class Comparison(StrEnum):
    AT_LEAST = ">="
    AT_MOST = "<="
    OVER = ">"
    UNDER = "<"
    EQUAL = "="

    def margin(self, lead: int) -> int:
        """What a total `lead` above its target has to spare. Below zero, it missed by that much."""
        return _MARGINS[self](lead)


_MARGINS: dict[Comparison, Callable[[int], int]] = {
    Comparison.AT_LEAST: lambda lead: lead,
    Comparison.AT_MOST: lambda lead: -lead,
    Comparison.OVER: lambda lead: lead - 1,
    Comparison.UNDER: lambda lead: -lead - 1,
    Comparison.EQUAL: lambda lead: -abs(lead),
}


@dataclass(slots=True)
class Target:
    comparison: Comparison
    value: Node


@dataclass(slots=True)
class Roll:
    dice: Node
    target: Target | None = None
    comment: str = ""
    times: int = 1
    # An echo has none of these: the sheets and the keys of the macros that were read, and sentences on what
    # else the text could have meant.
    characters: Sequence[Character] = field(default=(), compare=False)
    macros: Sequence[str] = field(default=(), compare=False)
    hints: Sequence[str] = field(default=(), compare=False)

    @property
    def formula(self) -> str:
        """The echo of one roll, without its repeats or comment."""
        return f"{self.dice} {self.target.comparison} {self.target.value}" if self.target else str(self.dice)

    def __str__(self) -> str:
        text = f"{self.times}x {self.formula}" if self.times > 1 else self.formula
        return f"{text} # {self.comment}" if self.comment else text
