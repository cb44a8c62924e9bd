"""Losing points of a trait, and getting them back."""

from collections.abc import Mapping
from typing import Any

from tabletop.rules import Ref
from tabletop.systems.mutants.content.citations import harm
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.dying import start_dying
from tabletop.systems.mutants.play.fading import faded
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import annotate
from tabletop.systems.mutants.sheet.powers import drained
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, Trait
from tabletop.systems.mutants.sheet.world import Play

_AT_ZERO = {Trait.STRENGTH: "helpless", Trait.DEXTERITY: "paralyzed"}


def drain(play: Play, ref: Ref, trait: Trait, points: int, fade: Mapping[str, Any] = {}) -> int:
    """Returns the points lost. `fade` is how they come back, if not one a round."""
    world = play.world
    if trait in ABILITIES:
        points = min(points, traits.score(world, ref, trait) or 0)
    if not points:
        return 0
    data = {"trait": trait.value, "points": drained(world, ref).get(trait, 0) + points, **fade}
    label = f"{trait.label} drained"
    play.add_condition(
        ref, "drained", rule=harm.DRAIN, key=f"drain.{trait}", label=label, data=data, quiet=True
    )
    tell_owner(play, harm.DRAIN, ref, f"loses {points} power point{'s' * (points != 1)} of {trait.label}.")
    if trait in ABILITIES and not traits.score(play.world, ref, trait):
        _debilitate(play, ref, trait)
    return points


def _debilitate(play: Play, ref: Ref, trait: Trait) -> None:
    say(play, harm.DEBILITATED, ref, "is debilitated.")
    if trait is Trait.CONSTITUTION:
        play.outcome(ref, "dying")
        start_dying(play, ref, harm.DEBILITATED)
        return
    kind = _AT_ZERO.get(trait, "unconscious")
    play.outcome(ref, "unconscious" if kind == "unconscious" else "overcome")
    play.add_condition(ref, kind, rule=harm.DEBILITATED, key=f"debilitated.{trait}")
    if trait is Trait.STRENGTH:
        play.add_condition(ref, "prone", rule=harm.DEBILITATED, quiet=True)


def restore(play: Play, ref: Ref, rounds: int) -> None:
    for trait, points in sorted(drained(play.world, ref).items()):
        data = faded(play.world.conditions(ref)[f"drain.{trait}"].data, rounds)
        if data["points"] < points:
            play.remove_condition(ref, f"debilitated.{trait}", rule=harm.DEBILITATED)
        if data["points"]:
            annotate(play, ref, f"drain.{trait}", **data)
        else:
            play.remove_condition(ref, f"drain.{trait}", rule=harm.DRAIN)
