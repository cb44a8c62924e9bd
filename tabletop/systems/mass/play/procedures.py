"""What an effect's steps can do, each through the game's own rules."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules import CheckProcedure, Choice, Procedure, Ref, Resource, Rule
from tabletop.systems.mass.play import checks, damage, recovery, turn, willpower
from tabletop.systems.mass.play.pools import EXCEPTIONAL, grade, roll_pool
from tabletop.systems.mass.play.purposes import skill_selector
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.schema import Attribute
from tabletop.systems.mass.sheet.world import Play
from tabletop.systems.mass.variants import DRAFT_SKILLS

MOST_NEEDED = 100  # Odds count a pool's successes this far.
DEGREES = (
    Choice("success_exceptional", "an exceptional success"),
    Choice("success", "a success"),
    Choice("failure", "a failure"),
)
COSTS = (
    Choice(turn.INSTANT, "The turn's action"),
    Choice("willpower", "1 Willpower"),
    Choice("instant_willpower", "The turn's action and 1 Willpower"),
)
RESOURCES = (
    Resource(
        "willpower_spent",
        "spent Willpower",
        most=lambda world, ref: min(99, traits.willpower(world, ref).value),
    ),
    Resource("experience", "experience", most=lambda world, ref: 9999),
)


def pay(play: Play, ref: Ref, cost: str) -> None:
    turn.require_awake(play.world, ref)
    willpower.spend(play, ref, int("willpower" in cost))
    if turn.INSTANT in cost:
        turn.take_action(play, ref)


def _check(attribute: str, skill: str, play: Play, ref: Ref, needed: int, rule: Rule) -> str:
    attribute, needed = (
        attribute or checks.usual_attribute(play.world, skill),
        max(1, min(needed, MOST_NEEDED)),
    )

    def read(successes: int) -> int:
        """Odds need not tell apart the numbers that lead to the same thing."""
        return max(step for step in (0, 1, needed, max(needed, EXCEPTIONAL)) if step <= successes)

    def verdict(successes: int) -> str:
        return grade(successes if successes >= needed else 0)

    pool, label = checks.pool_for(play.world, ref, attribute, skill), checks.title(attribute, skill)
    if needed > 1:
        label += f", needing {needed}"
    successes = roll_pool(play, ref, pool, label, rule, main=False, enough=needed, verdict=verdict, read=read)
    return (
        "failure" if successes < needed else "success" if successes < EXCEPTIONAL else "success_exceptional"
    )


def _checks() -> Iterator[CheckProcedure]:
    pairs = (
        (Attribute.STAMINA, Attribute.RESOLVE),
        (Attribute.RESOLVE, Attribute.COMPOSURE),
        (Attribute.WITS, Attribute.COMPOSURE),
        (Attribute.DEXTERITY, Attribute.WITS),
        (Attribute.STRENGTH, Attribute.STAMINA),
    )
    rolled = [
        *((one.value, one.title(), one, "") for one in Attribute),
        *((f"{a}_{b}", checks.title(a, checks.SECOND + b), a, checks.SECOND + b) for a, b in pairs),
        *((skill_selector(skill.name), skill.name, "", skill.name) for skill in DRAFT_SKILLS),
    ]
    for key, label, attribute, skill in rolled:
        yield CheckProcedure(key, label, partial(_check, attribute, skill), "successes needed")


def _hurt(kind: Wound, direct: bool, play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None) -> None:
    damage.strike(play, ref, damage.hazard(play, ref, amount, kind, direct=direct, by=by))


def _heal(worst: Wound, play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None) -> None:
    recovery.heal(play, ref, amount, worst, rule)


def _recharge(play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None) -> None:
    world = play.world
    lost = min(world.sheet(ref).shields_lost, traits.shield_rating(world, ref).value)
    play.set(ref, "shields_lost", max(0, lost - amount), rule=rule)
    damage.note_shields(play, ref, traits.shields(world, ref), traits.shields(play.world, ref), rule)


def _shield(armoured: bool, play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None) -> None:
    damage.raise_shields(play, ref, amount, rule, armoured=armoured)


def _drain(play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None) -> None:
    damage.drain_shields(play, ref, min(amount, traits.shields(play.world, ref)))


CHECKS = tuple(_checks())
DAMAGE = (
    *(Procedure(kind.value, f"{kind} damage", partial(_hurt, kind, False)) for kind in Wound),
    *(
        Procedure(f"direct_{kind}", f"{kind} damage, past shields and armour", partial(_hurt, kind, True))
        for kind in Wound
    ),
    Procedure("shields", "damage to shields alone", _drain),
)
HEALING = (
    Procedure("bashing", "bashing", partial(_heal, Wound.BASHING)),
    Procedure("lethal", "bashing or lethal", partial(_heal, Wound.LETHAL)),
    Procedure("aggravated", "of any wound", partial(_heal, Wound.AGGRAVATED)),
    Procedure("shields", "of their suit's shields", _recharge),
    Procedure("power_shields", "as shields from a power", partial(_shield, False)),
    Procedure("armoured_power_shields", "as armoured shields from a power", partial(_shield, True)),
)
