"""Who notices a power that is not plain to see."""

from collections.abc import Iterable

from tabletop.rules import Ref, Rule, Total
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.play.powers.placing import secret_roll
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.senses import same_side, with_the_party
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import Play, World

_SUBTLE_DC = 20


def watchers(world: World, ref: Ref, among: Iterable[Ref]) -> list[Ref]:
    """Those of the other side who could notice anything."""
    awake = (one for one in among if not is_down(world, one) and world.sheet(one).role != "object")
    return [one for one in awake if not same_side(world, ref, one)]


def notice_at(play: Play, ref: Ref, at: Ref) -> Stat:
    feet = (play.distance(ref, at) if at else None) or 0
    far = nonzero(public(-int(feet // 10), library.NOTICING, "Distance"))
    return skill_bonus(play.world, ref, SkillName.NOTICE).plus(*far)


def who_notices(play: Play, checks: Iterable[Stat], dc: Total, rule: Rule) -> list[Ref]:
    return [check.ref for check in checks if secret_roll(play, check, dc, rule, "Notice") >= 0]


def use_subtly(play: Play, power: Power) -> None:
    """An NPC's card is kept from the party if none of them notices, unless someone is being hurt."""
    world, ref, rule = play.world, play.command.actor, MODIFIERS["Subtle"].rule
    noticed: list[Ref] = []
    if power.ranks_of("Subtle") < 2:
        checks = {one: notice_at(play, one, ref) for one in watchers(world, ref, sorted(world.actors))}
        aimed_at = [checks.pop(one) for one in play.command.targets if one in checks]
        keenest = sorted(checks.values(), key=lambda check: -check.value)[:1]
        noticed = who_notices(play, (*aimed_at, *keenest), difficulty(_SUBTLE_DC, rule), rule)
    names = ", ".join(map(world.name, noticed)) or "nobody"
    play.note(rule, f"The power is Subtle, and is noticed by {names}.", about=ref)
    if not (noticed or with_the_party(world, ref) or power.effect in DAMAGING):
        play.set_unseen(True)
