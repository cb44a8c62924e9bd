"""The one standard action that a body shares with its separated parts."""

from tabletop.rules import Moment, Ref, links
from tabletop.systems.mutants.sheet.world import Play

LIMB = "limb"  # What a part's link says that it was made as.
_USED_BY = "shared action"  # A memo on the body: who has had it this round.


def share_action(play: Play, ref: Ref, cost: str) -> None:
    world = play.world
    if not (brought := links(world)):
        return
    bodies = {part: link.maker for part, link in brought.items() if link.data.get("made") == LIMB}
    body = bodies.get(ref, ref)
    if body not in bodies.values() or body not in world.actors or not world.in_fight(ref):
        return
    if cost == "move" and "move" not in world.spent(ref):  # A second move takes the standard action.
        return
    if world.recall(body, _USED_BY, ref) != ref:
        play.ask_permission(ref, "shares a standard action that has been used this round.")
    play.remember(body, _USED_BY, ref, until=Moment.ROUND_START)
