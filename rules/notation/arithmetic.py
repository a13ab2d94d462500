"""Reading a sum, by recursive descent.

sum      = product {("+" | "-") product}
product  = operand {("*" | "x" | "/" | "%") operand}
operand  = ["+" | "-"] (pool | number | brackets | group | call | name) {"[" label "]" | adv | boon | ...}
brackets = "(" sum ")" ["d" sides]
group    = "{" sum {"," sum} "}" [keep]
call     = function "(" sum {"," sum} ")"
"""

import re
from abc import ABC, abstractmethod
from math import gcd

from rules import RuleError, quoted
from rules.notation import doubts, tree
from rules.notation.bounds import bounds, checked
from rules.notation.pools import DICE, SIDES, give_edge, new_pool, read_keep, read_modifiers
from rules.notation.rounding import rounded
from rules.notation.scanner import DIE, EDGE, LETTER, STAT, Scanner, number
from rules.notation.tree import Brackets, Chain, Group, Keep, Labelled, Negative, Node, Pool

VERSUS = r"(?:vs\.?|versus|against) ?"
UNDER_STAT = re.compile(rf" ?(?:/ ?|{VERSUS})(?=[( ]*{STAT})")
FUNCTION = re.compile(r"(floor|ceil|round|abs|max|min)\(")

# Most operands are plain dice or a number, and then a sign. One match takes all of that.
_OPERAND = re.compile(rf" ?+([-+]?+) ?+(?:(?:({DICE.pattern})|([0-9]++))(?: ?+([-+*])|)|([({{]|\[\[?)|)")
# `//` divides in Avrae, unless words follow. Traveller's books write `2D DM+2`.
_OPERATOR = re.compile(
    rf" ?(?://(?= ?(?:[0-9]+|{DIE})(?! ?{LETTER}|[0-9]))|(?:, ?)?dm:? ?(?=[-+] ?[0-9]))?"
    rf"((?<=//)|[-+*]|/(?!/)|%(?= ?[0-9])|x(?!(?!d[0-9%]){LETTER}))"
)
_TIMES = frozenset("*x/%")
_SUFFIX = re.compile(rf" ?(?:\[(?P<label>[^\[\]]*)\]|{EDGE})")
_CLOSERS = {"(": ")", "{": "}", "[": "]", "[[": "]]"}
# Not `1,000` or `1.000`, which are a thousand.
_COMMA = re.compile(r" ?,(?!000)")
_DECIMALS = re.compile(r"\.(?!000\b)[0-9]+")
_KEEP = re.compile(rf"(k[hl]?|[dp][hl]|d)(?!{LETTER})")
_COMPARISON = re.compile(r" ?[<>=≤≥]")
# `2D(fire)` has a comment.
_BRACKETED_SIDES = re.compile(r"\([( ]*d?[0-9]")
_COMPUTED = re.compile(rf"d(?={SIDES.pattern}|\()")


class _Decimal(Brackets):
    """A number with a point, as a division."""

    def __init__(self, top: int, bottom: int) -> None:
        self.inner, self.ratio = Chain(top, [("/", bottom)]), (top, bottom)


class Arithmetic(Scanner, ABC):
    # About the roll being read.
    pools: list[Pool]
    in_target: bool
    depth: int
    has_product: bool
    # How many rounding functions are open, and how many decimals outside them are not yet factors.
    rounding = 0
    loose_decimals: int

    @abstractmethod
    def name(self, is_added: bool) -> Node:
        """An operand that begins with neither dice, a number nor a bracket."""

    def sum(self) -> Node:
        first, sign = self._operand()
        if sign in _TIMES:
            first, sign = self._product(first, sign)
        rest: list[tuple[str, Node]] = []
        while sign:
            if (digits := self.text[self.at :]).isdigit() and digits.isascii():
                # Most rolls end in a number.
                rest.append((sign, number(digits)))
                self.at = self.end
                break
            node, following = self._operand()
            if following in _TIMES:
                node, following = self._product(node, following)
            rest.append((sign, node))
            sign = following
        return Chain(first, rest) if rest else first

    def _product(self, first: Node, sign: str | None) -> tuple[Node, str | None]:
        rest: list[tuple[str, Node]] = []
        while sign in _TIMES:
            node, following = self._operand(is_added=False)
            if isinstance(first, _Decimal) and not rest and sign in "*x":
                first, node = node, first
            if isinstance(node, _Decimal):
                rest += self._factors(sign, node)
            else:
                rest.append(("*" if sign == "x" else sign, node))
            sign = following
        self.has_product = True
        return checked(Chain(first, rest)), sign

    def _factors(self, sign: str, decimal: _Decimal) -> list[tuple[str, Node]]:
        """`*1.5` is `*3/2`, and so rounds down at once."""
        if sign == "%":
            return [(sign, decimal)]
        self.loose_decimals -= not self.rounding
        top, bottom = decimal.ratio
        steps: list[tuple[str, Node]] = (
            [("*", bottom), ("/", top)] if sign == "/" else [("*", top), ("/", bottom)]
        )
        return [step for step in steps if step[1] != 1] or steps[:1]

    def _operand(self, is_added: bool = True) -> tuple[Node, str | None]:
        """An operand, and the operator that follows it, if one does."""
        found = _OPERAND.match(self.text, self.at)
        assert found
        sign, dice, count, sides, digits, following, bracket = found.groups()
        self.at = found.end()
        if sign:
            doubts.of_doubled_sign(self, self.pools, found.start(1))
        node: Node
        if dice:
            node = new_pool(self, count, sides, found.span(2))
            if following or self.text[self.at : self.at + 1] in "),}":
                self.pools.append(node)
            elif not sides and self.sees(_BRACKETED_SIDES):
                node = self.computed(node.count, found.start(2))
            else:
                self.pools.append(node)
                read_modifiers(self, node, found.start(2))
        elif digits:
            decimals = not following and "." in self.text and self.take(_DECIMALS)
            node = self._decimal(digits, decimals[0][1:]) if decimals else number(digits)
        elif bracket:
            node = self._bracketed(bracket, found.start(7))
        elif "." in self.text and (decimals := self.take(_DECIMALS)):
            node = self._decimal("0", decimals[0][1:])
        else:
            node = self.name(is_added)
        if not following and self.at < self.end:
            ahead = self.text[self.at]
            if ahead in "+-*" or (ahead == "/" and self.text[self.at + 1 : self.at + 2].isdigit()):
                self.at, following = self.at + 1, ahead
            elif ahead not in ")<>=}" and not (ahead == "," and self.depth > 0):
                node, following = self._rest_of_operand(node)
        return Negative(node) if sign == "-" else node, following

    def _rest_of_operand(self, node: Node) -> tuple[Node, str | None]:
        if self.text[self.at] == "[" or not (operator := _OPERATOR.match(self.text, self.at)):
            node = self.suffixed(node)
            operator = _OPERATOR.match(self.text, self.at)
        if operator and (operator[1] != "/" or self.in_target or not self.sees(UNDER_STAT)):
            self.at = operator.end()
            return node, operator[1] or "/"
        return node, None

    def suffixed(self, node: Node) -> Node:
        while suffix := self.take(_SUFFIX):
            if suffix["edge"]:
                give_edge(self.pools, suffix["edge"])
            elif label := self.typed[suffix.start("label") : suffix.end("label")].strip():
                doubts.of_label(self, self.pools, label, suffix.span())
                # Two labels become one, so that only brackets can make the tree deep.
                if isinstance(node, Labelled):
                    label, node = f"{node.label} {label}", node.inner
                node = Labelled(node, label)
        return node

    def _decimal(self, whole: str, decimals: str) -> Node:
        top, bottom = number(whole + decimals), 10 ** len(decimals)
        top, bottom = top // (common := gcd(top, bottom)), number(str(bottom // common))
        self.loose_decimals += not self.rounding
        return _Decimal(top, bottom)

    def _listed(self, opener: str) -> list[Node]:
        """The sums up to the bracket that closes this one."""
        self.depth += 1
        if self.depth > tree.MAX_DEPTH:
            raise RuleError(f"Brackets can be {tree.MAX_DEPTH} levels deep, and those go deeper.")
        parts, closer = [self.sum()], _CLOSERS[opener]
        while not self.text.startswith(closer, self.at):
            if self.take(_COMMA):
                parts.append(self.sum())
            elif self.text.startswith(" " + closer, self.at):
                self.at += 1
            else:
                rest = self.typed[self.at :]
                cause = f"needs closing before {quoted(rest)}" if rest else "is never closed"
                raise self.unclear(f"A bracket {cause}.", (self.at, self.at), {closer: ""})
        self.at, self.depth = self.at + len(closer), self.depth - 1
        return parts

    def _bracketed(self, opener: str, start: int) -> Node:
        parts = self._listed(opener)
        if opener != "{" and len(parts) == 1:
            inner = Brackets(parts[0])
            is_count = self.text.startswith("d", self.at) and self.take(_COMPUTED)
            return self.computed(inner, start) if is_count else inner
        if len(parts) > 1 and (word := self.take(_KEEP)):
            keep = read_keep(self, word.start(), word[0])
            if not 1 <= keep.count <= len(parts) - keep.drops:
                raise RuleError(
                    "A group must keep at least 1 part and no more than it has, as in `{d8, d6}kh1`."
                )
            return Group(parts, keep)
        first, *others = parts
        total = Brackets(Chain(first, [("+", each) for each in others]) if others else first)
        if opener != "{" or self.sees(_COMPARISON) or self.sees(_KEEP):
            cause = "Rollers differ on that group. I keep from totals between commas, as in `{4d6, 3d8}kh1`."
            raise self.unclear(cause, (start, self.at), {str(total): "to add it all up"})
        return total

    def call(self, function: str) -> Node:
        """After a function's opening bracket."""
        rounds = function in ("floor", "ceil", "round")
        self.rounding += rounds
        parts = self._listed("(")
        self.rounding -= rounds
        if (len(parts) > 1) != (function in ("max", "min")):
            example = f"{function}(d8/2)" if len(parts) > 1 else f"{function}(d8, d6)"
            raise RuleError(
                f"`{function}` takes {'one sum' if len(parts) > 1 else 'several'}, as in `{example}`."
            )
        if len(parts) > 1:
            return Group(parts, Keep(1, function == "max"))
        return rounded(function, parts[0]) if rounds else tree.Absolute(parts[0])

    def computed(self, count: Node, start: int) -> Node:
        """After the `d` of dice whose number or sides are in brackets."""
        faces = self.take(SIDES)
        sides: Node = int(faces[0]) if faces and faces[0].isdigit() else 100
        if not faces:
            self.at += 1
            first, *others = self._listed("(")
            if others:
                raise RuleError("A die has one number of sides, as in `2d(4+4)`.")
            sides = Brackets(first)
        (fewest, most), (smallest, largest) = bounds(count), bounds(sides)
        typed = quoted(self.typed[start : self.at])
        if fewest < 0 or smallest < 1:
            raise RuleError(f"{typed} could have fewer than no dice, or a die with no sides.")
        pool = new_pool(self, str(most), faces[0] if faces else str(largest), (start, self.at))
        if not any(
            isinstance(each, Pool | tree.Varied) for node in (count, sides) for each in tree.walk(node)
        ):
            self.pools.append(pool)
            read_modifiers(self, pool, start)
            return pool
        if largest == 1 or (faces and not isinstance(pool.faces, range)):
            raise RuleError(
                f"{typed} rolls how many dice to roll, so they must be ordinary, as in `(1d4)d6`."
            )
        # It stands in for the dice in the limits. No `adv` can fit it, as it has several.
        self.pools.append(Pool(max(most, 2), pool.faces))
        return tree.Varied(count, sides)
