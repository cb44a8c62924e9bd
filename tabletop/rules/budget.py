"""The action budget: the actions that a turn holds, and what is left of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Allowance(NamedTuple):
    """What is left of a turn, as the action bar shows it."""

    left: tuple[str, ...]  # In words, such as ("Standard", "Move").
    over: bool
    main_spent: bool = False  # What is left, if anything, is too little for an ordinary attack.


class Movement(NamedTuple):
    """What moving a token costs. Drags add up during a turn, and are paid for a whole move at a time."""

    distance: float  # Of one move, in the game's units. 0 for someone who cannot move.
    cost: str  # Of each move, as given to `Play.spend`. Empty if there are none but the free ones.
    free: int = 0  # The moves that a turn holds besides its actions.
    splits: bool = True  # Whether a move may go on after an action that interrupted it.


@dataclass(frozen=True, slots=True)
class ActionBudget:
    """The actions in one character's turn, and which of them each cost takes."""

    # How many there are of each kind, by the name that players read.
    actions: Mapping[str, int]
    # The kinds that a cost given to `Play.spend` takes. A cost that is not here takes one of the first kind.
    costs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The kind that pays when another has run out, as in {"Move": "Standard"}.
    substitutes: Mapping[str, str] = field(default_factory=dict)
    # The kind that an ordinary attack needs. The bar suggests ending the turn once it is gone.
    main: str = ""
    # Whether an overdraft that the GM has allowed leaves the other kinds free to spend.
    forgives: bool = False

    def left(self, spent: Sequence[str]) -> dict[str, int]:
        """How many of each kind remain after these costs. An overdraft is below 0."""
        left = dict(self.actions)
        for cost in spent:
            for kind in self.costs[cost] if cost in self.costs else (next(iter(left)),):
                left[self.substitutes.get(kind, kind) if left[kind] <= 0 else kind] -= 1
        return left

    def allowance(self, spent: Sequence[str]) -> Allowance:
        left = self.left(spent)
        over = min(left.values()) < 0
        if over and self.forgives:
            before = self.left(spent[:-1])
            over = any(count < min(0, before[kind]) for kind, count in left.items())
        words: tuple[str, ...] = ()
        for kind, count in left.items():
            words += (kind,) * count
        return Allowance(words, over, bool(self.main) and left[self.main] <= 0)


ONE_ACTION = ActionBudget({"Action": 1})
