"""From text to rolls. `arithmetic` reads each sum, and `operands` the words in it.

    command = roll {(";" | ",") roll}
    roll    = [label] [repeats] sum [target] [comment]

Whatever could mean two things is refused, with a spelling for each. Those are parsed before they are
offered, so every one works.
"""

import re

from rules import RuleError, quoted
from rules.names import name_key
from rules.notation import doubts, hints, tree
from rules.notation.arithmetic import FUNCTION
from rules.notation.comments import NO_FRACTIONS
from rules.notation.common import read_common
from rules.notation.labels import give_comment, next_comma, read_label
from rules.notation.names import Names, NeedsSheet
from rules.notation.operands import END, Operands
from rules.notation.scanner import Scanner, Unclear
from rules.notation.targets import read_chance, read_target
from rules.notation.tree import Brackets, Chain, Comparison, Negative, Node, Pool, Roll, Target

MAX_HINTS = 3

# Another bot's command before the roll, or the brackets of an inline roll around it.
_WRAPPING = re.compile(
    r"(?:[/!.]?r(?:oll)?(?: dice:| )|& ?)? ?(?:\[\[(?!.*\]\].)(.*)\]\]|\[([^\[\]]*)\]|`+([^`]*)`+|(.*))"
)
_REPEATS = re.compile(r"([0-9]++)(?:x | ?# ?| (?=[0-9]|flux\b)|( ?x ?| (?=\(|d ?[0-9%]|df?\b)))")
_LAST_FACTOR = re.compile(r" x([0-9]+)$")


_NUMBER_OVER_NUMBER = re.compile(r"([0-9]+) ?/(?= ?[0-9])")
_NO_NAMES = Names()
_EXAMPLES = "Try `2d6+1`, `d20+5 adv` or `4d6kh3`."


def parse(text: str, names: Names = _NO_NAMES) -> list[Roll]:
    """The rolls that a player's text asks for."""
    if len(text) > tree.MAX_LENGTH:
        raise RuleError(f"A roll can be {tree.MAX_LENGTH} characters long, and that one has {len(text):,}.")
    if roll := read_common(text):
        return [roll]
    parser = _Parser(text, names)
    try:
        rolls = parser.command()
    except Unclear as unclear:
        offers = _offers(unclear, names)
        advice = f"Write {', or '.join(offers)}." if offers else _EXAMPLES
        raise RuleError(f"{unclear} {advice}") from None
    if parser.hinted:
        _write_hints(parser, names)
    return rolls


def echo(rolls: list[Roll]) -> str:
    """Text for the same rolls that needs nobody's macros or stats."""
    texts = [*map(str, rolls)]
    for at, before in enumerate(rolls[:-1], 1):
        # A comment runs on past `;` unless a number follows.
        if before.comment and texts[at][0] not in "-(0123456789":
            texts[at] = f"1x {texts[at]}"
    return "; ".join(texts)


def parse_echo(text: str, *, hinting: bool = True) -> list[Roll]:
    """Like `parse`, for text that was accepted once: an echo can be longer, and a few brackets deeper."""
    parser = _Parser(text, _NO_NAMES, is_stored=True)
    parser.depth = -tree.MAX_DEPTH
    rolls = parser.command()
    if hinting:
        _write_hints(parser, _NO_NAMES)
    return rolls


def _offers(unclear: Unclear, names: Names) -> list[str]:
    return [
        f"{quoted(spelling, tree.MAX_LENGTH)} {effect}".rstrip()
        for spelling, effect in unclear.spellings.items()
        if _works(spelling, names)
    ]


def _write_hints(parser: "_Parser", names: Names) -> None:
    distinct: dict[str, tuple[Roll, Unclear]] = {}
    for roll, hint in parser.hinted:
        distinct.setdefault(str(hint), (roll, hint))
    for roll, hint in [*distinct.values()][:MAX_HINTS]:
        hint.spellings = {each: effect for each, effect in hint.spellings.items() if len(each) <= 120}
        roll.hints = [*roll.hints, " ".join([str(hint), *(f"{offer}." for offer in _offers(hint, names))])]


def _works(text: str, names: Names) -> bool:
    try:
        return len(text) <= tree.MAX_LENGTH and bool(_Parser(text, names).command())
    except RuleError as refusal:
        return isinstance(refusal, NeedsSheet)


class _Parser(Operands):
    # The roll being read inherits the target and comment of its first macro, whose place in it is kept.
    inherited: Roll | None
    inherited_dice: Node

    def __init__(self, text: str, names: Names, is_stored: bool = False) -> None:
        Scanner.__init__(self, text, is_stored)
        self.names = names
        self.length = self.end
        self.hinted: list[tuple[Roll, Unclear]] = []
        self.dice_asked = self.depth = self.loose_decimals = 0
        self.has_product = False

    def command(self) -> list[Roll]:
        if not self.text:
            raise Unclear("There is nothing to roll.")
        if self.text[0] in "/!.r&[`" and not self.names.macro_at(self):
            self._unwrap()
        rolls: list[Roll] = []
        while self.at < self.end and len(rolls) <= tree.MAX_ROLLS:
            rolls += (self.names.macros and self._whole_macro()) or [self._roll()]
            if self.hints:
                self.hinted += [(rolls[-1], hint) for hint in self.hints]
                self.hints = []
            if self.at < self.end and not self.take(END):
                self.at = self.text.index(",", self.at) + 1
                self.at += self.text.startswith(" ", self.at)
        if self.loose_decimals:
            raise RuleError(NO_FRACTIONS)
        if self.dice_asked > tree.MAX_DICE:
            raise RuleError(f"That asks for {self.dice_asked:,} dice, over the limit of {tree.MAX_DICE:,}.")
        if len(rolls) > 1 and sum(roll.times for roll in rolls) > tree.MAX_ROLLS:
            raise RuleError(f"That is over the limit of {tree.MAX_ROLLS} rolls in one command.")
        return rolls

    def _unwrap(self) -> None:
        found = _WRAPPING.fullmatch(self.text)
        if found and found.lastindex and found[found.lastindex].strip():
            inside = slice(*found.span(found.lastindex))
            self.typed, self.text = self.typed[inside].strip(), self.text[inside].strip()
            self.end = len(self.text)

    def _roll(self) -> Roll:
        self.pools, self.in_target, self.inherited, self.characters = [], False, None, ()
        label = "" if self.text[self.at] in "({123456789" or self.sees(FUNCTION) else read_label(self)
        may_repeat = " " in self.text or "x" in self.text or "#" in self.text
        repeats = _REPEATS.match(self.text, self.at) if may_repeat else None
        times = self._repeats(repeats) if repeats else 1
        start = self.at
        if self.text[start : start + 1] in "+-":
            doubts.of_leading_sign(self)
        roll = ("in" in self.text and read_chance(self, times)) or Roll(self.sum(), None, "", times)
        end = dice_end = self.at
        if self.has_product and isinstance(roll.dice, Chain):
            self._check_products(roll.dice, start)
        if end < self.end and not roll.target:
            read_target(self, roll, start)
            end = self.at
        if "+ " in self.text and not roll.target:
            hints.of_leading_target(self, (start, dice_end))
        if label or end < self.end:
            give_comment(self, roll, label, start, dice_end, may_hint=not (self.inherited or self.is_stored))
        if self.inherited:
            self._inherit(roll, self.inherited)
        if self.characters:
            roll.characters = self.characters
        if not self.pools:
            self._require_arithmetic(roll, (start, end), is_repeated=repeats is not None)
        for pool in self.pools:
            self.dice_asked += roll.times * pool.count
            if pool.explode and roll.target and str(roll.dice).endswith(("!", "!o", "!p")):
                # Or the echo's target would read as the faces to explode on.
                roll.dice = Brackets(roll.dice)
        return roll

    def _repeats(self, found: re.Match[str]) -> int:
        times, self.at = found[1], found.end()
        if found[2] == " " and self.text[self.at] == "d":
            spellings = {times: "for one roll", f"{times}x ": "for separate rolls"}
            raise self.unclear("That could be a number of dice or of rolls.", found.span(), spellings)
        if found[2]:
            spellings = {f"{times}x ": "to repeat", f"{times}*": "to multiply"}
            raise self.unclear("That could repeat the roll or multiply it.", found.span(), spellings)
        if not 1 <= int(times) <= tree.MAX_ROLLS:
            raise RuleError(f"That is outside the limit: a roll repeats from 1 to {tree.MAX_ROLLS} times.")
        return int(times)

    def _check_products(self, dice: Chain, start: int) -> None:
        """`3d6 x5` multiplies, but `4d6k3 x6` and `d20+4 x3` are as likely to mean several rolls."""
        if "/" in self.text:
            doubts.of_division(self, start)
            doubts.of_dice_as_divisor(self, start)
        if " x" in self.text and (found := _LAST_FACTOR.search(self.text, start, self.at)):
            first, is_product = dice.first, dice.rest[-1][0] == "*"
            if not is_product or (isinstance(first, Pool) and (first.keep or first.faces == range(1, 21))):
                each, times = self.typed[start : found.start()], found[1]
                spellings = {f"{times}x {each}": "to repeat", f"({each})*{times}": "to multiply"}
                raise self.unclear("That could repeat the roll or multiply it.", (start, self.at), spellings)
        if dice.rest[-1][0] in "+-" and self.pools and not (self.characters or self.inherited):
            hints.of_product(self, dice, (start, self.at))

    def _require_arithmetic(self, roll: Roll, span: tuple[int, int], *, is_repeated: bool) -> None:
        """A sum with no dice in it is fine. Anything else with none was meant to have some."""
        if found := _NUMBER_OVER_NUMBER.match(self.text, span[0]):
            spellings = {f"{found[1]}d6<=": "to roll under", f"({found[1]})/": "to divide"}
            raise self.unclear("That could be dice against a target, or a division.", found.span(), spellings)
        doubts.of_range(self, span[0])
        is_sum = isinstance(roll.dice, Chain | tree.Rounded | tree.Group | tree.Absolute)
        if roll.target or is_repeated or not is_sum or _NUMBER_OVER_NUMBER.match(roll.formula):
            typed = self.typed[span[0] : span[1]]
            spellings = {f"d20{typed}": ""} if typed[0] in "+-" else {f"d{typed}": "for one die"}
            raise self.unclear(f"{quoted(typed)} has no dice in it.", span, spellings)

    def _inherit(self, roll: Roll, macro: Roll) -> None:
        roll.comment, roll.macros = roll.comment or macro.comment, macro.macros
        if roll.target or not macro.target:
            return
        roll.target = macro.target
        if macro.target.comparison not in (Comparison.AT_MOST, Comparison.UNDER):
            return
        # Low dice succeed, so a bonus belongs on the target.
        dice = roll.dice
        terms = [("+", dice.first), *dice.rest] if isinstance(dice, Chain) else [("+", dice)]
        own = [
            node for sign, node in terms if sign == "+" and tree.bare(node) is tree.bare(self.inherited_dice)
        ]
        if not own or any(sign not in "+-" for sign, _ in terms):
            raise RuleError(
                f"{quoted(macro.comment)} rolls under a target, so it takes only a bonus or a penalty."
            )
        if others := [(sign, node) for sign, node in terms if node is not own[0]]:
            roll.dice, roll.target = (
                own[0],
                Target(macro.target.comparison, Chain(macro.target.value, others)),
            )

    def _whole_macro(self) -> list[Roll]:
        """A macro with nothing added to it, which may then be several rolls."""
        start = self.at
        if macro := self.names.macro_at(self):
            self.at += len(macro[0])
            if self.sees(END) or next_comma(self) == self.at:
                rolls, parser = self._expand(*macro)
                self.dice_asked += parser.dice_asked
                return rolls
        self.at = start
        return []

    def macro(self, name: str, text: str) -> Node:
        [roll, *others], parser = self._expand(name, text)
        if others or roll.times > 1:
            raise RuleError(f"{quoted(name)} is several rolls, so nothing can be added to it. Roll it alone.")
        if roll.target and (self.pools or self.in_target or self.inherited):
            raise RuleError(
                f"{quoted(name)} has a target, so it must come first, as in {quoted(name + '+2')}."
            )
        dice = Brackets(roll.dice) if isinstance(roll.dice, Chain | Negative) else roll.dice
        if not self.inherited:
            self.inherited, self.inherited_dice = roll, dice
        else:
            self.inherited.macros = [*self.inherited.macros, *roll.macros]
        self.pools += parser.pools
        self.characters += tuple(each for each in roll.characters if each not in self.characters)
        return dice

    def _expand(self, name: str, text: str) -> tuple[list[Roll], "_Parser"]:
        self.length += len(text) - len(name)
        if self.length > tree.MAX_LENGTH:
            raise RuleError(f"With its macros written out, that is over {tree.MAX_LENGTH} characters long.")
        parser = _Parser(text, self.names.inside_a_macro, is_stored=True)
        parser.depth, parser.skills_read = self.depth, self.skills_read
        rolls = parser.command()
        rolls[0].comment = rolls[0].comment or name
        for roll in rolls:
            roll.macros = [name_key(name)]
        self.skills_read = parser.skills_read
        self.hints += [hint for _, hint in parser.hinted]
        return rolls, parser
