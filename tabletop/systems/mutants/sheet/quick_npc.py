"""Building an NPC from a handful of numbers, and reading those numbers off a character."""

from tabletop.rules import Blueprint, Ref, Schema
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import UNARMED, attack_bonus, attacks, effect_rank, threat
from tabletop.systems.mutants.sheet.defense import defense
from tabletop.systems.mutants.sheet.schema import MOST_HARM, Adjustment, Power, Sheet
from tabletop.systems.mutants.sheet.validation import at_rest
from tabletop.systems.mutants.sheet.vocabulary import SAVES, Effect, Trait, flag, number
from tabletop.systems.mutants.sheet.world import World


class Quick(Schema):
    attack: int = number(0, "Attack bonus", -20, 99)
    damage: int = number(0, "Damage bonus", -5, 99)
    defense: int = number(10, "Defense", -10, 109, "The total, such as 14.")
    toughness: int = number(0, "Toughness", -20, 99)
    fortitude: int = number(0, "Fortitude", -20, 99)
    reflex: int = number(0, "Reflex", -20, 99)
    will: int = number(0, "Will", -20, 99)
    bruises: int = number(0, "Bruises", 0, MOST_HARM)
    impervious: int = number(0, "Impervious", 0, 99)
    threat: int = number(20, "Threat from", 2, 20)
    ranged: bool = flag("Ranged attack")
    minion: bool = flag("Minion")


def quick_npc(name: str, numbers: Quick) -> Blueprint:
    powers = [
        Power(
            name="Shot" if numbers.ranged else "Strike",
            effect=Effect.BLAST if numbers.ranged else Effect.STRIKE,
            rank=max(0, numbers.damage),
            improved_critical=20 - numbers.threat,
        )
    ]
    if numbers.toughness > 0:
        powers.append(Power(effect=Effect.PROTECTION, rank=numbers.toughness))
    if numbers.impervious:
        powers.append(Power(effect=Effect.IMPERVIOUS_TOUGHNESS, rank=numbers.impervious))
    # No power has a negative rank.
    shortfalls = {Trait.TOUGHNESS: numbers.toughness, Trait.DAMAGE: numbers.damage}
    pairs = (numbers.attack + numbers.damage, numbers.defense - 10 + numbers.toughness)
    sheet = Sheet(
        power_level=min(40, max(1, (max(pairs) + 1) // 2)),
        role="minion" if numbers.minion else "standard",
        attack=numbers.attack,
        defense=numbers.defense - 10,
        fortitude=numbers.fortitude,
        reflex=numbers.reflex,
        will=numbers.will,
        powers=tuple(powers),
        adjustments=tuple(
            Adjustment(trait=trait, value=value, reason="Quick NPC")
            for trait, value in shortfalls.items()
            if value < 0
        ),
        hero_points=0,
        bruises=numbers.bruises,
    )
    return Blueprint(name, sheet)


def quick_numbers(world: World, ref: Ref) -> Quick:
    """Any character, boiled down to their strongest attack and their defences at rest."""
    bruises, world = world.sheet(ref).bruises, at_rest(world, ref)
    best = next(iter(attacks(world, ref)), UNARMED)
    numbers = {
        "attack": attack_bonus(world, ref, best).value,
        "damage": effect_rank(world, ref, best).value,
        "defense": defense(world, ref).value,
        **{save.value: traits.save(world, ref, save).value for save in SAVES},
        "impervious": traits.impervious(world, ref),
        "threat": threat(world, ref, best),
        "bruises": bruises,
    }
    limits = Quick.model_json_schema()["properties"]
    bounded = {key: max(limits[key]["minimum"], min(limits[key]["maximum"], n)) for key, n in numbers.items()}
    return Quick(**bounded, ranged=not best.melee, minion=world.sheet(ref).minion)
