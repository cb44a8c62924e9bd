"""The stated limits of a roll, and how one is refused."""

from dataclasses import dataclass

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_FACES = 10_000
MAX_EXTRA_DICE = 10_000
MAX_DIGITS = 30


@dataclass
class Allowance:
    """The dice used so far. Rolls that are given the same allowance share the limits."""

    of: str = "roll"  # What a refusal calls them all.
    dice: int = 0
    extra_dice: int = 0
    rerolls: int = 0


class NotationError(ValueError):
    """A roll that is refused: what is wrong, where (an index into the text), and what to try."""

    def __init__(self, problem: str, position: int, hint: str) -> None:
        super().__init__(f"{problem} at position {position + 1}. {hint}")
        self.problem = problem
        self.position = position
        self.hint = hint
