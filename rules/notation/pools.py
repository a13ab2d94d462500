"""Reading dice and what is done to them: `4d6kh3`, `2D`, `5d10!t8`, and words such as `adv`."""

import re
from dataclasses import replace

from rules import RuleError, quoted
from rules.notation import conditions, hints
from rules.notation.conditions import CONDITION, NUMBER, read_face
from rules.notation.scanner import EDGE_WORD, LETTER, OR_BETTER, Scanner, Unclear, number
from rules.notation.tree import D66, FATE, MAX_DICE, MAX_SIDES, Burst, Keep, Pool, at_least, at_most, is_low

# The groups are the count and the sides. `2w8` is German.
DICE = re.compile(
    rf"(?=[0-9]++(?:d(?!ice\b)|w[0-9])|d ?[0-9%]|df(?!{LETTER}))"
    rf"([0-9]*+)[dw]([0-9]+|%|f| (?!{OR_BETTER})(?:[0-9]+|%|f\b)|)"
)
SIDES = re.compile(r"[0-9]+|%|f\b")
USUAL_FACES = {str(sides): range(1, sides + 1) for sides in (4, 6, 8, 10, 12, 20, 100)}

_WORDS = (
    r"k[hl]?|[dp][hl]|d(?!is|c ?[0-9])|ie|r[or]|(?:m[ia]|t|f)(?= ?[0-9])|ir(?=[0-9])"
    r"|[er](?= ?[-+]? ?[0-9]| ?[<>=≤≥]|$)"
)
# These are modifiers only with no space before them.
_JOINED_WORDS = r"m(?:in|ax)(?=[0-9])|keep(?=[<>=≤≥])|xo|x(?=[<>=≤≥]|$)|s[ad]?(?![0-9])"
_MORE = rf"(?:(?:o|x|vs|dc|{_WORDS})(?!{LETTER})|{EDGE_WORD})"
_ENDS = rf"(?:(?!{LETTER})|(?={_MORE}|(?:{_JOINED_WORDS})(?!{LETTER})))"
# A modifier isn't the start of a comment: `2d6 kill` keeps nothing, and `1d6 ! run` doesn't explode.
_MODIFIER = re.compile(
    rf"(!!?p{_ENDS}|![!o]?|(?:{_JOINED_WORDS}|{_WORDS}){_ENDS}|>>|<<"
    r"|(?= ?(?:[<>]=?|[=≤≥]) ?[0-9]+ ?f[0-9<>=≤≥])|f(?=[<>=≤≥]))"
    rf"| (!o\b|![!o]?(?= ?(?:$|[-+*/<>=≤≥;#)\[0-9]|{_MORE}))|(?:{_WORDS})(?!['-]?{LETTER})|>>|<<)"
)
_OPPOSITES = {">": "<=", ">=": "<", "≥": "<", "<": ">=", "<=": ">", "≤": ">"}
_BURSTS = {"ie": Burst.ENDLESS, "x": Burst.ENDLESS, "xo": Burst.ONCE} | {each.value: each for each in Burst}
_FOUNDRYS_X = re.compile(r"(x(?= ?[-+])| x(?= ?\+))|x([0-9]+)")


def new_pool(scanner: Scanner, count: str, sides: str, span: tuple[int, int]) -> Pool:
    """The pool for a match of DICE."""
    usual = USUAL_FACES.get(sides)
    pool = Pool(int(count or 1), usual or _faces(sides))
    if not 1 <= pool.count <= MAX_DICE:
        typed = quoted(scanner.typed[span[0] : span[1]], 30)
        raise RuleError(f"{typed} is outside the limit: roll from 1 to {MAX_DICE:,} dice.")
    if not usual:
        if " " in sides and count and sides[1:].isdigit() and 6 != int(sides) <= 6 * pool.count:
            spellings = {f"{count}d{sides[1:]}": "for sides", f"{count}D{sides}+": "for a target"}
            raise scanner.unclear(f"The{sides} could be sides or a target.", span, spellings)
        hints.of_sides(scanner, pool, span)
    return pool


def read_modifiers(scanner: Scanner, pool: Pool, start: int) -> None:
    """Apply whatever modifiers follow the pool, which was typed at `start`."""
    text = scanner.text
    while text[scanner.at : scanner.at + 1] not in "+-*)[,}/" and (
        modifier := _MODIFIER.match(text, scanner.at)
    ):
        scanner.at = modifier.end()
        if modifier[0] == "d" and scanner.text[modifier.start() - 1] == "d":
            raise scanner.unclear("I don't read `DD`.", modifier.span(), {"*10": "for destructive dice"})
        _modify(pool, scanner, modifier, start)
    if pool.hit or (pool.explode and pool.explode.start != pool.faces[-1]):
        _require_a_face(pool, scanner, start)
    if pool.modified:
        _check(pool)
    if (
        "x" in text
        and (found := scanner.sees(_FOUNDRYS_X))
        and "x" in scanner.typed[found.start() : found.end()].lower()
    ):
        if found[1]:
            spellings = {"!": "to explode", "*": "to multiply"}
            scanner.doubt("`x` multiplies here, and explodes in Foundry.", found.span(), spellings)
        elif int(found[2]) == pool.faces[-1]:
            exploding = {f"{scanner.typed[start : scanner.at]}!": "explodes"}
            scanner.hint(f"`{found[0]}` multiplies by {found[2]}.", (start, found.end()), exploding)


def pool_for_edge(pools: list[Pool], word: str) -> Pool | None:
    """The one pool that `adv`, `dis`, `boon` or `bane` can mean."""
    if word in ("boon", "bane"):
        fitting = pools if len(pools) == 1 and pools[0].faces == range(1, 7) else []
    else:
        d20s = [pool for pool in pools if pool.faces == USUAL_FACES["20"]]
        fitting = [pool for pool in d20s or pools if not pool.keep]
        fitting = fitting if len(fitting) == 1 and fitting[0].count == 1 else []
    return next((pool for pool in fitting if not (pool.keep or pool.only) and pool.explode is None), None)


def give_edge(pools: list[Pool], word: str) -> None:
    if not (pool := pool_for_edge(pools, word)):
        needs = (
            "plain six-sided dice, as in `2D+1"
            if word in ("boon", "bane")
            else "a single plain die, as in `d20+5"
        )
        raise RuleError(
            f"`{word}` needs {needs} {word}`, and is used once. For other dice say what to keep, as in "
            "`2d20kh1+5` or `3d6kh2`. For a comment, put # before it."
        )
    pool.keep = Keep(pool.count, highest=word.startswith(("adv", "boon")))
    pool.count += 1
    pool.modified = True


def _faces(sides: str) -> range | tuple[int, ...]:
    sides = sides.strip() or "6"
    if sides == "f":
        return FATE
    highest = 100 if sides == "%" else int(sides)
    if not 1 <= highest <= MAX_SIDES:
        raise RuleError(f"A die needs at least 1 side, and the limit is {MAX_SIDES:,}. Try `1d6`.")
    return D66 if highest == 66 else range(1, highest + 1)


def _modify(pool: Pool, scanner: Scanner, modifier: re.Match[str], start: int) -> None:
    word = modifier[2] or modifier[1]
    too_late = False
    earlier: object
    match word:
        case "k" | "kh" | "kl" | "d" | "dl" | "dh" | "pl" | "ph":
            earlier, pool.keep = pool.keep, read_keep(scanner, modifier.start(), word)
        case "keep":
            earlier, pool.only = pool.only, conditions.read_condition(scanner, word)
        case "ro" | "rr" | "ir":
            earlier, pool.reroll = pool.reroll, conditions.rerolled_faces(scanner, word, pool, start)
            pool.reroll_once = word == "ro"
            too_late = _is_clamped_or_kept(pool)
        case "!" | "!!" | "!o" | "!p" | "!!p" | "ie" | "x" | "xo":
            earlier, pool.explode = pool.explode, conditions.exploding_faces(scanner, word, pool, start)
            pool.burst, pool.penetrates = _BURSTS[word.removesuffix("p")], word.endswith("p")
            too_late = _is_clamped_or_kept(pool)
        case "mi" | "min":
            earlier, pool.floor = pool.floor, read_face(scanner, word)
        case "ma" | "max":
            earlier, pool.ceiling = pool.ceiling, read_face(scanner, word)
        case "t" | ">>" | "<<":
            earlier, pool.hit = pool.hit, (at_most if word == "<<" else at_least)(read_face(scanner, word))
        case "":
            earlier = pool.hit or pool.botch
            conditions.count_by_comparison(scanner, pool, start)
        case "f":
            earlier, pool.botch = pool.botch, conditions.failing_faces(scanner, pool, start)
        case "s" | "sa" | "sd":
            earlier, pool.order = pool.order, "sd" if word == "sd" else "sa"
        case _:
            raise _other_bots_differ(scanner, modifier, pool)
    pool.modified = True
    if earlier is not None:
        raise RuleError(
            f"{quoted(scanner.typed[start : scanner.at])} does the same kind of thing to its dice twice. "
            "Use each kind once, as in `4d6ro<3kh3`."
        )
    if too_late:
        cause = "Dice are rerolled and explode before they are clamped or kept, so write those first."
        raise scanner.unclear(cause, (start, scanner.at), {str(pool): ""})


def _is_clamped_or_kept(pool: Pool) -> bool:
    """A reroll or explosion written after these means one thing to Avrae, and another to Roll20."""
    return pool.keep is not None or pool.floor is not None or pool.ceiling is not None


def _other_bots_differ(scanner: Scanner, modifier: re.Match[str], pool: Pool) -> Unclear:
    given = scanner.take(NUMBER)
    face, span = given["digits"] if given else "", (modifier.start(), scanner.at)
    if modifier[0].endswith("e"):
        cause = "`e` explodes once in some bots, and on and on in others."
        spellings = {f"!o{face}": "to explode once", f"!{face}": "to go on"}
        if face and int(face) < pool.faces[-1]:
            spellings[f"!o>={face}"] = f"to explode once on {face} or more"
    else:
        cause = "`r` rerolls once in some bots, and until it misses in others."
        face = face or ("" if scanner.sees(CONDITION) else "1")
        spellings = {f"ro{face}": "to reroll once", f"rr{face}": "to go on rerolling"}
        if face and int(face) > 1:
            spellings[f"ro<={face}"] = f"to reroll {face} or less once"
        elif (faces := scanner.sees(CONDITION)) and faces[1] in ("<", ">"):
            spellings = {word + faces[0]: effect for word, effect in spellings.items()}
            spellings[f"rr{faces[1]}={faces[2]}"] = f"to go on rerolling {faces[2]}s too"
            span = modifier.start(), faces.end()
    return scanner.unclear(cause, span, spellings)


def read_keep(scanner: Scanner, start: int, word: str) -> Keep:
    """After a word that keeps or drops, which was typed at `start`."""
    count = scanner.take(NUMBER)
    if word == "d" and scanner.text[start] == " ":
        digits = count["digits"] if count else ""
        spellings = {f"+d{digits}": "to add a die", f"dl{digits}": "to drop the lowest"}
        cause = f"An operator is missing before {quoted('d' + digits)}, or it means drop."
        raise scanner.unclear(cause, (start, scanner.at), spellings)
    if not count and word in "kd" and (faces := scanner.sees(CONDITION)) and faces[0][0] != " ":
        verb, one = ("keep", "kh1") if word == "k" else ("drop", "dl1")
        sign = faces[1] if word == "k" else _OPPOSITES.get(faces[1])
        spellings = {
            f"keep{sign}{faces[2]}": f"to {verb} each such die",
            one + faces[0]: f"to {verb} one and test the total",
        }
        scanner.doubt(
            f"That could {verb} dice by their faces, or {verb} one.", (start, faces.end()), spellings
        )
    return Keep(number(count["digits"]) if count else 1, word == "k" or word[-1] == "h", word[0] != "k")


def _require_a_face(pool: Pool, scanner: Scanner, start: int) -> None:
    """A number that no die can show, as in `2d6!>=8` or `2d6t8`, was probably meant for the total."""
    if pool.explode and not pool.share(pool.explode):
        faces, verb, plain = pool.explode, "explode", replace(pool, explode=at_least(pool.faces[-1]))
    elif pool.hit and not pool.share(pool.hit) and pool.burst is not Burst.COMPOUND:
        faces, verb, plain = pool.hit, "count", replace(pool, hit=None)
    else:
        return
    spellings = {} if is_low(faces) else {f"({plain})>={faces.start}": "for a target"}
    if verb == "explode" and faces.start == pool.faces[-1] + 1:
        spellings[str(plain)] = "to explode on the highest face"
    raise scanner.unclear(f"No face of `{pool}` would {verb}.", (start, scanner.at), spellings)


def _check(pool: Pool) -> None:
    if pool.reroll is not None and not pool.reroll_once and pool.share(pool.reroll) == len(pool.faces):
        once = replace(pool, reroll_once=True)
        raise RuleError(f"`{pool}` rerolls every face, so it would never stop. `{once}` rerolls once.")
    may_never_stop = pool.explode and (pool.reroll or pool.faces[0] in pool.explode)
    if may_never_stop and pool.burst is not Burst.ONCE and pool.explosion_chance == 1:
        once = replace(pool, burst=Burst.ONCE)
        raise RuleError(f"`{pool}` explodes on every face, so it would never stop. `{once}` explodes once.")
    if pool.keep and not 1 <= pool.keep.count <= pool.count - pool.keep.drops:
        raise RuleError(f"`{pool}` must keep at least 1 die and no more than it rolls, as in `4d6kh3`.")
    if pool.botch is not None and (pool.hit is None or is_low(pool.hit) == is_low(pool.botch)):
        raise RuleError(
            "`f` subtracts from a count of the other end's dice, so it needs `t`, as in `5d10t8f1`."
        )
    if pool.only is not None and (pool.keep or pool.hit or pool.explode):
        raise RuleError("`keep` goes by faces alone, as in `3d8keep>4`, with no `k`, `t` or `!` beside it.")
    if pool.floor is not None and pool.ceiling is not None and pool.floor > pool.ceiling:
        raise RuleError(f"`{pool}` has its minimum above its maximum. Try `2d6mi2ma5`.")
