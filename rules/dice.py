"""Where dice come from: the operating system, a seed, or a script."""

import os
import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, repeat


class Dice(ABC):
    @abstractmethod
    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""

    def rolls(self, count: int, sides: int = 6) -> tuple[int, ...]:
        roll = self.roll
        return tuple([roll(sides) for _ in range(count)])


class SystemDice(Dice):
    """Dice from the OS's random source. Bytes that would favour the low faces are thrown away."""

    def __init__(self, random_bytes: Callable[[int], bytes] = os.urandom) -> None:
        self._bytes: Iterator[int] = chain.from_iterable(map(random_bytes, repeat(4096)))
        self._faces: dict[int, Iterator[int]] = {}

    def roll(self, sides: int) -> int:
        while True:
            value, span = next(self._bytes), 256
            while span < sides:
                value, span = value << 8 | next(self._bytes), span << 8
            if value < span - span % sides:
                return value % sides + 1

    def rolls(self, count: int, sides: int = 6) -> tuple[int, ...]:
        """The same dice as `roll` gives, without a call for each."""
        if sides > 256 or count < 1:
            return super().rolls(count, sides)
        if not (faces := self._faces.get(sides)):
            # A byte that would favour the low faces becomes 0, and is passed over.
            table = [byte % sides + 1 if byte < 256 - 256 % sides else 0 for byte in range(256)]
            faces = self._faces[sides] = filter(None, map(table.__getitem__, self._bytes))
        return (next(faces),) if count == 1 else tuple(islice(faces, count))


class SeededDice(Dice):
    """Dice that fall the same way for the same seed."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class ScriptError(Exception):
    """Scripted dice were asked for a die that the script doesn't hold."""


class ScriptedDice(Dice):
    """Dice that show the given faces, in order."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self._faces = deque(faces)

    @property
    def remaining(self) -> int:
        return len(self._faces)

    def extend(self, faces: Iterable[int]) -> None:
        self._faces.extend(faces)

    def roll(self, sides: int) -> int:
        if not self._faces:
            raise ScriptError(f"The script has no face left for a d{sides}.")
        if not 1 <= self._faces[0] <= sides:
            raise ScriptError(f"A d{sides} can't show the script's next face, {self._faces[0]}.")
        return self._faces.popleft()
