"""Finding who has Luck Control, without reading every sheet for every roll of a fight."""

from tabletop.rules import Moment, Ref
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.modes import has_mode
from tabletop.systems.mutants.sheet.powers import working
from tabletop.systems.mutants.sheet.senses import is_unseen, same_side
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

_LUCKY = "luck controllers"


def enlist(play: Play, ref: Ref) -> None:
    if working(play.world, ref, Effect.LUCK_CONTROL) and ref not in (
        known := play.world.recall(None, _LUCKY, [])
    ):
        play.remember(None, _LUCKY, [*known, ref], until=Moment.ENCOUNTER_END)


def controllers(world: World, ref: Ref, mode: str, *, friendly: bool) -> list[Ref]:
    """Those who could put this use of it to work on `ref`."""
    if not (known := world.recall(None, _LUCKY) if world.fight else sorted(world.actors)):
        return []
    return [
        one
        for one in known
        if one != ref and one in world.actors and working(world, one, Effect.LUCK_CONTROL)
        if has_mode(world, one, Effect.LUCK_CONTROL, mode) and same_side(world, one, ref) == friendly
        if not (is_down(world, one) or is_unseen(world, ref, by=one))
    ]
