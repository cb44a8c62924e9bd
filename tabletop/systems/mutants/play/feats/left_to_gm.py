"""Using a feat whose result the GM decides: a card, and any checks that it calls for."""

from tabletop.rules import Command, Tone
from tabletop.systems.mutants.content.feat_library import FeatEntry, Use
from tabletop.systems.mutants.play.checks import COVERT, bonus_for, open_roll, with_effort
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.world import Play


def use_feat(entry: FeatEntry, use: Use, play: Play, command: Command) -> None:
    ref, rule = command.actor, entry.rule
    play.set_unseen(any(skill in COVERT for skill in use.checks))
    if use.action:
        spend(play, ref, use.action)
    say(play, rule, ref, f"uses {entry.name}. What comes of it is left to the GM.")
    base = use.dc if use.by_points else command.number("dc")
    dc = difficulty(base, rule, None, *nonzero(public(command.number("points"), rule, "Power points")))
    for place, skill in enumerate(use.checks):
        total = with_effort(play, ref, bonus_for(play.world, ref, command.choice(f"skill{place}") or skill))
        if not base:
            open_roll(play, ref, total, rule)
        elif not check(play, ref, total, dc, rule, main=True):
            play.headline("Failure", about=ref, tone=Tone.BAD)
            return
    if use.checks and base:
        play.headline("Success", about=ref, tone=Tone.GOOD)
