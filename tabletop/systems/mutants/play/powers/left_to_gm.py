"""Using a power whose result the GM decides: its action is spent, and its check and saves are rolled."""

from collections.abc import Iterator

from tabletop.rules import (
    Audience,
    Choice,
    Command,
    Kind,
    Number,
    Offer,
    Option,
    Ref,
    Select,
    Targets,
    Toggle,
    Tone,
)
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.content.power_effects import PROFILES, figure
from tabletop.systems.mutants.play.checks import open_roll, with_effort
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.registry import is_automated
from tabletop.systems.mutants.play.rolls import check, saving_throw
from tabletop.systems.mutants.play.turn import spend_on, switch_to, use_up_push
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import template
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import Held, held_power, rank, rank_terms
from tabletop.systems.mutants.sheet.vocabulary import SAVES, Effect, Trait
from tabletop.systems.mutants.sheet.world import Play, World

_NO_SAVE = "none"
_SAVES = (Choice(_NO_SAVE, "No save"), *(Choice(save.value, save.label) for save in SAVES[1:]))
_CHECK = (
    Toggle("check", "Roll a power check", prominent=True),
    Number("dc", "DC of the check", 0, 100, hint="0 just rolls.", is_dc=True),
)


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    power = held.power
    if not held.usable:
        return
    aimed = power.entry.range != "personal" or power.effect is Effect.OTHER
    options: list[Option] = [*_CHECK]
    if aimed:
        usual = power.save or PROFILES[power.effect].save
        default = str(usual) if usual in SAVES[1:] else _NO_SAVE
        hint = f"DC {10 + rank(world, ref, held)}."
        options.append(Select("save", "Targets save with", _SAVES, default, hint, prominent=True))
    yield Offer(
        "use_power",
        power.title,
        Kind.POWER,
        subject=held.key,
        detail=f"{power.takes.phrase}, left to the GM",
        targets=Targets.ANY if aimed else Targets.NONE,
        options=options,
        area=template(power),
        through_walls=power.entry.range == "extended",
    )


def use_power(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    held = held_power(world, ref, command.subject)
    power, rule = held.power, held.power.entry.rule
    spend_on(play, ref, power.takes)
    switch_to(play, ref, held)
    say(play, rule, ref, f"uses {power.title}.")
    if amount := figure(power.effect, ranks := rank(world, ref, held)):
        play.note(rule, f"Rank {ranks}: {amount}.", about=ref, audience=Audience.OWNER)
    if command.flag("check") or command.number("dc"):
        _power_check(play, ref, held)
    if (save := command.choice("save")) not in ("", _NO_SAVE):
        dc = difficulty(10, library.LEFT_TO_GM, ref, *rank_terms(world, ref, held))
        for target in command.targets:
            total = traits.save(world, target, Trait(save)).against(ref)
            failed = saving_throw(play, target, total, dc, rule, rival=ref)
            text, tone = ("Fails the save", Tone.BAD) if failed else ("Resisted", Tone.NEUTRAL)
            play.headline(text, about=target, tone=tone)
            play.outcome(target, "hindered" if failed else "no_effect")
    play.note(library.LEFT_TO_GM, "The result is left to the GM.", about=ref, audience=Audience.TABLE)
    use_up_push(play, ref)


def _power_check(play: Play, ref: Ref, held: Held) -> None:
    rule = held.power.entry.rule
    total = with_effort(play, ref, traits.power_check(play.world, ref, held, "Power check"))
    if dc := play.command.number("dc"):
        made = check(play, ref, total, difficulty(dc, rule), rule, main=True)
        play.headline("Success" if made else "Failure", about=ref, tone=Tone.GOOD if made else Tone.BAD)
        if not made:
            play.outcome(ref, "miss")
    else:
        open_roll(play, ref, total, rule)


PROCEDURES = (
    Procedure(
        actions={"use_power": use_power},
        uses=("use_power",),
        suits=lambda effect: not is_automated(effect),
        offers=_offers,
    ),
    # Falls and speeds read its slow fall and sure footing for themselves.
    Procedure((Effect.SUPER_MOVEMENT,), uses=("use_power",), offers=_offers),
    # Prices and warnings read its ranks. Using it casts a spell that is not on the sheet.
    Procedure((Effect.MAGIC,), uses=("use_power",), offers=_offers),
)
