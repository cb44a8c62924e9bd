"""Takedown Attack: a free melee attack after dropping a foe."""

from tabletop.rules import Moment, Ref
from tabletop.systems.mutants.content.citations import combat
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.sheet.attack_stats import Attack
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.world import Play, World

_EARNED = "takedown"  # Whose turn it was earned in.
_USED = "takedown this round"
_STEP = 5


def _qualifies(attack: Attack) -> bool:
    return attack.melee and attack.power.area is None


def is_free(world: World, ref: Ref, attack: Attack) -> bool:
    if not (earned := world.recall(ref, _EARNED)):
        return False
    # An older memo says only that it was earned.
    return world.fight is not None and earned in (True, world.fight.turn or True) and _qualifies(attack)


def free_step(world: World, ref: Ref) -> int:
    """Feet that may be moved before the free attack."""
    return _STEP if feat_ranks(world, ref, FeatName.TAKEDOWN_ATTACK) > 1 else 0


def use(play: Play, ref: Ref) -> None:
    play.forget(ref, _EARNED)
    say(play, combat.TAKEDOWN, ref, "attacks again for free.")


def earn(play: Play, before: World, attack: Attack) -> None:
    """Once a round, and any number of times for dropping minions."""
    ref, fight = play.command.actor, before.fight
    if not (
        fight
        and _qualifies(attack)
        and feat_ranks(before, ref, FeatName.TAKEDOWN_ATTACK)
        and before.in_fight(ref)
    ):
        return
    dropped = [t for t in play.command.targets if is_down(play.world, t) and not is_down(before, t)]
    if not any(before.sheet(target).minion for target in dropped):
        if not dropped or before.recall(ref, _USED):
            return
        play.remember(ref, _USED, True, until=Moment.ROUND_START)
    play.remember(ref, _EARNED, fight.turn, until=Moment.TURN_END)
    say(play, combat.TAKEDOWN, ref, "may make a free melee attack on another foe within reach.")
