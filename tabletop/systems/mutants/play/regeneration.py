"""Recovering sooner than others do."""

from tabletop.rules import Ref
from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.recovery import ailments, recovery_check
from tabletop.systems.mutants.sheet.powers import working
from tabletop.systems.mutants.sheet.regeneration import FASTEST, regenerating
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

# The rounds between checks, from the slowest to the last three, which differ only in the action taken.
_INTERVALS = (14_400, 3_000, 600, 200, 50, 10, 1, 1, 1)


def suffers(world: World, ref: Ref, kind: str) -> bool:
    if kind == "bruised":
        return bool(world.sheet(ref).bruises) and not world.has(ref, "dead", "destroyed")
    return kind in ailments(world, ref)


def regenerate(play: Play, ref: Ref, kind: str, times: int = 1) -> None:
    if not times or not suffers(play.world, ref, kind):
        return
    say(play, countering.REGENERATION, ref, "regenerates.")
    if kind == "bruised":
        left = max(0, play.world.sheet(ref).bruises - times)
        play.set(ref, "bruises", left, rule=countering.REGENERATION, label="Bruises")
        return
    # Each failure adds 1, so this ends long before a day's rounds do.
    for _ in range(times):
        recovery_check(play, ref, kind)
        if not suffers(play.world, ref, kind):
            return


def start_turn(play: Play, ref: Ref) -> None:
    if not working(play.world, ref, Effect.REGENERATION):
        return
    ranks = regenerating(play.world, ref)
    for kind, fastest in FASTEST.items():
        # Someone unconscious has nothing else to spend the round on.
        if ranks.get(kind, 0) >= (1 if kind == "unconscious" else fastest):
            regenerate(play, ref, kind)


def time_passes(play: Play, ref: Ref, rounds: int) -> None:
    if not working(play.world, ref, Effect.REGENERATION):
        return
    ranks = regenerating(play.world, ref)
    for kind, fastest in FASTEST.items():
        if rank := min(fastest, ranks.get(kind, 0)):
            regenerate(play, ref, kind, rounds // _INTERVALS[rank - fastest - 1])
