"""The procedures of powers, found by what a character holds, and what they leave to the GM."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib import import_module

from tabletop.rules import Command, Offer, Ref, Same
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS, RULE_KEYS
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.sheet.power_costs import charges
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

# Each has a tuple named PROCEDURES. They are imported on first use, so they may import the rest of `play`.
MODULES = [
    "basics",
    "durations",
    "use",
    "left_to_gm",
    "upgrading",
    "boost",
    "nullify",
    "deflect",
    "immunity",
    "regeneration",
    "forms",
    "sharing",
    "summoning",
    "resizing",
    "teleport",
    "telekinesis",
    "objects",
    "hiding",
    "illusion",
    "minds",
    "bodies",
    "healing",
    "environment",
    "travel",
    "reversing",
    "sedation",
    "triggered",
    "luck_control",
    "parting",
    "remote",
]


@cache
def procedures() -> tuple[Procedure, ...]:
    return tuple(each for name in MODULES for each in import_module(f"{__package__}.{name}").PROCEDURES)


@cache
def procedures_of(effect: Effect) -> tuple[Procedure, ...]:
    return tuple(each for each in procedures() if effect in each.effects)


@cache
def _offering(effect: Effect, modifiers: tuple[str, ...]) -> tuple[Procedure, ...]:
    general = (each for each in procedures() if not each.effects and set(each.modifiers) & set(modifiers))
    suited = (each for each in procedures() if each.suits and not each.modifiers and each.suits(effect))
    return tuple(each for each in (*procedures_of(effect), *general, *suited) if each.offers)


@cache
def _watching(condition: str) -> tuple[Procedure, ...]:
    return tuple(each for each in procedures() if condition in each.condition_offers)


def power_actions() -> dict[str, Callable[[Play, Command], None]]:
    return {key: action for each in procedures() for key, action in each.actions.items()}


def power_offers(world: World, ref: Ref) -> Iterator[Offer]:
    for held in held_powers(world, ref):
        for each in _offering(held.power.effect, tuple(option.name for option in held.power.options)):
            yield from each.offers(world, ref, held) if each.offers else ()
    kinds = [condition.kind for condition in world.conditions(ref).values()]
    for offers in dict.fromkeys(each.condition_offers[kind] for kind in kinds for each in _watching(kind)):
        yield from offers(world, ref)


@cache
def is_automated(effect: Effect) -> bool:
    """Whether an attack profile, a procedure or a shipped effect carries this power out."""
    return POWERS[effect].attack or bool(procedures_of(effect)) or POWERS[effect].does in RULE_KEYS


@cache
def is_modifier_automated(name: str, effect: Effect | None = None) -> bool:
    """Whether a procedure carries this modifier out: on that power, or with none given, on some power."""
    able = [each for each in procedures() if name in each.modifiers]
    if effect is None:
        return bool(able)

    def covers(each: Procedure) -> bool:
        if each.suits:
            return each.suits(effect)
        return effect in each.effects if each.effects else is_automated(effect)

    return MODIFIERS[name].applies_to(effect) and any(map(covers, able))


def modifiers_left_to_gm(power: Power) -> tuple[str, ...]:
    """Those of its extras, flaws, feats and drawbacks that change only its price."""
    return _left_to_gm(Same(power))


@lru_cache(maxsize=512)
def _left_to_gm(same: Same[Power]) -> tuple[str, ...]:
    power = same.value
    return tuple(
        charge.label
        for charge in charges(power)
        if charge.entry is None or not is_modifier_automated(charge.entry.name, power.effect)
    )
