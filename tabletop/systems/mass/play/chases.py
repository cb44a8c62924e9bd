"""The roll that a chase calls for."""

from tabletop.rules import Audience, Modifier, Ref, riding
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.play.checks import pool_for, title, usual_attribute
from tabletop.systems.mass.play.pools import roll_pool
from tabletop.systems.mass.sheet.world import Play


def chase_check(play: Play, ref: Ref, hardness: int, main: bool) -> bool:
    world = play.world
    skill = "Piloting" if riding.driven_by(world, ref) else "Fitness"
    attribute = usual_attribute(world, skill)
    lost = {
        cite.CHASE_PACE: world.variants.chase_penalty,
        cite.CHASE_STEP: hardness * world.variants.chase_step,
    }
    penalty = [Modifier(-dice, rule, audience=Audience.TABLE) for rule, dice in lost.items() if dice]
    pool = pool_for(world, ref, attribute, skill).plus(penalty)
    label = title(attribute, skill)
    return roll_pool(play, ref, pool, label, cite.CHASE, main=main, read=lambda hits: min(hits, 1)) > 0
