"""Points added to a trait, and which traits a Boost, Drain or Transfer reaches."""

from tabletop.rules import Choice, Ref, counted
from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.fading import fade_of, faded
from tabletop.systems.mutants.sheet.conditions import annotate
from tabletop.systems.mutants.sheet.powers import BOOSTED
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, SAVES, Trait
from tabletop.systems.mutants.sheet.world import Play

_GROUPS = (ABILITIES, (Trait.ATTACK, Trait.DEFENSE), SAVES[1:], (Trait.POWERS,))
_EVERY_TRAIT = tuple(trait for group in _GROUPS for trait in group)
TRAIT_CHOICES = tuple(Choice(trait.value, trait.label) for trait in _EVERY_TRAIT if trait is not Trait.POWERS)


def traits_of(power: Power, picked: str = "") -> tuple[Trait, ...]:
    """`picked` is for a power that works on any one trait."""
    match power.chosen_scope:
        case "any" if picked:
            return (Trait(picked),)
        case "group":
            return next((group for group in _GROUPS if power.trait in group), (power.trait,))
        case "powers":
            return (Trait.POWERS,)
        case "all":
            return _EVERY_TRAIT
    return (power.trait,)


def raise_trait(play: Play, ref: Ref, trait: Trait, points: int, power: Power) -> bool:
    """Returns False if an earlier boost is still as strong."""
    only = power.detail.strip() if trait is Trait.POWERS and power.chosen_scope == "one" else ""
    key = f"boost.{trait}.{only.casefold()}" if only else f"boost.{trait}"
    earlier = play.world.conditions(ref).get(key)
    if points <= (earlier.data.get("points", 0) if earlier else 0):
        tell_owner(play, countering.BOOST, ref, f"gains no more {only or trait.label}: boosts do not add up.")
        return False
    data = {"trait": trait.value, "points": points, "only": only, **fade_of(power)}
    play.add_condition(
        ref, BOOSTED, rule=countering.BOOST, key=key, label=f"{trait.label} boosted", data=data, quiet=True
    )
    tell_owner(
        play, countering.BOOST, ref, f"gains {counted(points, 'power point')} of {only or trait.label}."
    )
    return True


def fade_boosts(play: Play, ref: Ref, rounds: int) -> None:
    for key, boost in sorted(play.world.conditions(ref).items()):
        if boost.kind != BOOSTED or not boost.data:
            continue
        data = faded(boost.data, rounds)
        if not data["points"]:
            play.remove_condition(ref, key, rule=countering.FADING)
            continue
        annotate(play, ref, key, **data)
        if data["points"] != boost.data["points"]:
            left = f"{counted(data['points'], 'boosted point')} of {Trait(data['trait']).label}"
            tell_owner(play, countering.FADING, ref, f"has {left} left.")
