"""Turning the damage that Absorption has taken into healing or a boost."""

from tabletop.rules import Modifier
from tabletop.systems.mutants.content.citations.library import ABSORBING
from tabletop.systems.mutants.play.boosts import raise_trait
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.recovery import recovery_check, wounds
from tabletop.systems.mutants.play.wards import ABSORBED
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import Play

_TRAITS = {trait.label.casefold(): trait for trait in Trait}


def feed_absorbers(play: Play) -> None:
    for ref in list(play.world.remembering(ABSORBED)):
        memo, bruises = play.world.recall(ref, ABSORBED), play.world.sheet(ref).bruises
        play.forget(ref, ABSORBED)
        held = next((each for each in held_powers(play.world, ref) if each.key == memo["by"]), None)
        if held is None or play.world.has(ref, "dead", "destroyed"):
            continue
        feeds = held.power.detail.strip().casefold()
        if trait := _TRAITS.get(feeds):
            raise_trait(play, ref, trait, 2 * memo["points"], held.power)
        elif not feeds.startswith("heal"):
            tell_owner(
                play, ABSORBING, ref, "names no trait or healing under For, so the GM says what it feeds."
            )
        elif hurts := wounds(play.world, ref):
            recovery_check(play, ref, hurts[0], Modifier(memo["points"], ABSORBING))
        else:
            play.set(ref, "bruises", max(0, bruises - 1), rule=ABSORBING, label="Bruises")
