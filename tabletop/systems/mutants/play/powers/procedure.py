"""What a module declares to automate some powers or modifiers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from tabletop.rules import Command, Offer, Option, Ref
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.sheet.powers import Held
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


@dataclass(frozen=True, slots=True)
class Procedure:
    effects: tuple[Effect, ...] = ()
    # The modifiers that it carries out: on its own effects, or on any power if it has none.
    modifiers: tuple[str, ...] = ()
    actions: Mapping[str, Callable[[Play, Command], None]] = field(default_factory=dict)
    # The actions that count as using a power, whose key is their subject. Tiring and its like apply to them.
    uses: tuple[str, ...] = ()
    # In place of `effects`: its modifiers and offers are for every power that passes this test.
    suits: Callable[[Effect], bool] | None = None
    # Called for each power of its effects that a character holds, switched on or not.
    # With no effects, it is called for each power that has one of its modifiers.
    offers: Callable[[World, Ref, Held], Iterable[Offer]] | None = None
    # What a hit does, for an effect that the library marks as an attack.
    lands: Callable[[Play, Blow], None] | None = None
    # What to choose when attacking with such an effect.
    options: tuple[Option, ...] = ()
    # Offers for whoever has a condition of this kind, such as a victim's try at breaking free.
    condition_offers: Mapping[str, Callable[[World, Ref], Iterable[Offer]]] = field(default_factory=dict)
