"""Who is in a fight, in what order, and whose turn it is."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Literal

from tabletop.rules.errors import Refusal
from tabletop.rules.explain import Ref
from tabletop.rules.schema import Schema

SURPRISE_ROUND = 0
_REF = attrgetter("ref")


class Combatant(Schema):
    ref: Ref
    initiative: tuple[int, ...] = ()  # The total, then tie-breakers. Empty until rolled.
    initiative_of: Ref = ""  # Whose it was, if it was taken over. It is as secret as their own.
    group: str = ""  # Combatants with one group name stand together and share a turn.
    surprised: bool = False
    waiting: Literal["", "delay", "ready"] = ""
    trigger: str = ""  # What a readied action is waiting for.

    @property
    def lent_initiative(self) -> dict[str, object]:
        """The fields that give another combatant this one's initiative."""
        return {"initiative": self.initiative, "initiative_of": self.initiative_of or self.ref}


class Fight(Schema):
    combatants: tuple[Combatant, ...] = ()
    round: int = 1
    turn: Ref | None = None  # None while initiative is still being rolled.

    @classmethod
    def of(cls, combatants: Iterable[Combatant]) -> "Fight":
        """Not yet begun, with each group standing together."""
        groups: dict[str, list[Combatant]] = {}
        for combatant in combatants:
            groups.setdefault(combatant.group or combatant.ref, []).append(combatant)
        return cls(combatants=tuple(member for group in groups.values() for member in group))

    @property
    def order(self) -> tuple[Ref, ...]:
        return tuple(map(_REF, self.combatants))

    @property
    def begun(self) -> bool:
        return self.turn is not None

    @property
    def surprise_round(self) -> bool:
        return self.round == SURPRISE_ROUND

    @property
    def acting(self) -> tuple[Ref, ...]:
        turn = self.turn
        return () if turn is None else self.slot(turn)

    def includes(self, ref: Ref) -> bool:
        return ref in map(_REF, self.combatants)

    def combatant(self, ref: Ref) -> Combatant:
        for combatant in self.combatants:
            if combatant.ref == ref:
                return combatant
        raise Refusal("That character is not in this fight.")

    def slot(self, ref: Ref) -> tuple[Ref, ...]:
        """Everyone who shares this combatant's turn."""
        group = self.combatant(ref).group
        return tuple(other.ref for other in self.combatants if other.group == group) if group else (ref,)

    def sits_out(self, ref: Ref) -> bool:
        return self.surprise_round and self.combatant(ref).surprised

    def changed(self, ref: Ref, **fields: object) -> "Fight":
        updated = self.combatant(ref).model_copy(update=fields)
        return self.lined_up(*(updated if other.ref == ref else other for other in self.combatants))

    def on_turn_of(self, ref: Ref) -> "Fight":
        return Fight(combatants=self.combatants, round=self.round, turn=ref)

    def lined_up(self, *combatants: Combatant) -> "Fight":
        return Fight(combatants=combatants, round=self.round, turn=self.turn)

    def without(self, *refs: Ref) -> "Fight":
        return self.lined_up(*(other for other in self.combatants if other.ref not in refs))

    def moved(self, ref: Ref, before: Ref | None) -> "Fight":
        """Put a combatant, with its group, ahead of another or else last."""
        slot = self.slot(ref)
        if before in slot:
            return self
        rest = self.without(*slot)
        index = len(rest.combatants) if before is None else rest.order.index(rest.slot(before)[0])
        return self.lined_up(*rest.combatants[:index], *map(self.combatant, slot), *rest.combatants[index:])

    def placed(self, ref: Ref, initiative: tuple[int, ...]) -> "Fight":
        """Give a combatant and its group an initiative. Nobody else moves."""
        slot = self.slot(ref)
        movers = [
            self.combatant(member).model_copy(
                update={"initiative": initiative, "initiative_of": "" if member == ref else ref}
            )
            for member in slot
        ]
        rest = [other for other in self.combatants if other.ref not in slot]
        slower = next((other for other in rest if other.initiative < initiative), None)
        index = [*map(_REF, rest)].index(self.slot(slower.ref)[0]) if slower else len(rest)
        return self.lined_up(*rest[:index], *movers, *rest[index:])
