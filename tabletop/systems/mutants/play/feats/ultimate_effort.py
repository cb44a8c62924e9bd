"""Ultimate Effort: a hero point in place of the die."""

from tabletop.rules import Total
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.hero_points import agrees_to_pay
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.powers import feat_ranks, feats_held
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.world import Play

RULE = feat_rule(FeatName.ULTIMATE_EFFORT)


def takes_twenty(play: Play, roll: Stat, *, main: bool = False) -> Total | None:
    """The result that stands in for a roll, if its owner has the feat for it and pays."""
    if FeatName.ULTIMATE_EFFORT not in feats_held(roll.world, roll.ref) or play.command.rulings.force:
        return None
    label = "Attack" if "attack" in roll.selectors else roll.own.label
    names = (*(label + suffix for suffix in ("", " save", " check")), *roll.using)
    if not feat_ranks(roll.world, roll.ref, FeatName.ULTIMATE_EFFORT, *names):
        return None
    if not agrees_to_pay(play, roll.ref, RULE, f"is about to roll {label}.", "count it as 20", roll.other):
        return None
    terms = play.roll_terms(roll.in_play(play).modifiers, main=main)
    return Total(f"{label}, counting as 20", (public(20, RULE), *terms), roll.ref)
