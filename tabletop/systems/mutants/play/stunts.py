"""Power stunts: a power feat or an alternate power, for one encounter."""

from functools import partial

from tabletop.rules import Choice, Ref, Refusal, Tone, counted
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.rules.errors import Withdrawn
from tabletop.systems.mutants.content.citations import upkeep
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.content.power_effects import range_of
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.power_choice import Fitting, in_short
from tabletop.systems.mutants.play.powers.registry import is_modifier_automated
from tabletop.systems.mutants.play.turn import choose, switch_to
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.affordable import MOST_RANKS, SINGLE_POWERS, bought_with
from tabletop.systems.mutants.sheet.held import NOT_LISTED, Held
from tabletop.systems.mutants.sheet.held_changes import FEAT, GIVES, ON, STUNT, feat_ranks_on
from tabletop.systems.mutants.sheet.power_sets import holds_sets
from tabletop.systems.mutants.sheet.powers import held_power, held_powers, points_in
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Duration, Range
from tabletop.systems.mutants.sheet.world import Play, World

_RULE = upkeep.STUNT
_NEVER_MIND = Choice("none", "Never mind")
_NOT_STUNTS = ("Alternate Power", "Innate", "Metamorph")


def stuntable(world: World, ref: Ref) -> list[Held]:
    return [
        held
        for held in held_powers(world, ref)
        if held.place != NOT_LISTED
        and not (held.is_equipment or held.nullified or holds_sets(held.power))
        and held.power.lasts is not Duration.PERMANENT
    ]


def _ask(play: Play, key: str, ref: Ref, prompt: str, choices: list[Choice]) -> str:
    answer = play.ask(key, ref, [*choices, _NEVER_MIND], prompt=prompt, default=choices[0].value, rule=_RULE)
    if answer == _NEVER_MIND.value:
        raise Withdrawn(f"{play.world.name(ref)} thinks better of the stunt.")
    return answer


def _base(play: Play, ref: Ref) -> Held:
    powers = sorted(stuntable(play.world, ref), key=lambda held: -points_in(play.world, ref, held))
    if not powers:
        raise Refusal("A stunt needs a power that is not permanent.")
    if len(powers) == 1:
        return powers[0]
    choices = [
        Choice(held.key, f"{held.power.title}: {counted(points_in(play.world, ref, held), 'point')}")
        for held in powers
    ]
    return held_power(play.world, ref, _ask(play, "stunt.on", ref, "A stunt with which power?", choices))


def _fit(world: World, ref: Ref, points: int, power: Power) -> Power | None:
    """As high as the points go, and for what forces a save, the power level."""
    level, most = max(1, world.sheet(ref).power_level), MOST_RANKS
    if power.entry.attack and not power.area and range_of(power) is not Range.PERCEPTION:
        aim = traits.shared_attack(world, ref, range_of(power) is Range.TOUCH).value
        most = max(1, 2 * level - aim)
    elif power.entry.saves:
        most = level
    return bought_with(power, points, most)


def _feats(power: Power) -> list[Choice]:
    return [
        Choice(
            name,
            f"Power feat: {name}"
            + ("" if is_modifier_automated(name, power.effect) else " (left to the GM)"),
        )
        for name, entry in sorted(MODIFIERS.items())
        if entry.kind == "feat"
        and name not in _NOT_STUNTS
        and entry.applies_to(power.effect)
        and feat_ranks_on(power, name) < entry.most
    ]


def pull_stunt(play: Play, ref: Ref) -> None:
    world, base = play.world, _base(play, ref)
    points = points_in(world, ref, base)
    fit = partial(_fit, world.at_rest(ref), ref, points)
    fitted = (fit(power) for power in SINGLE_POWERS if power.lasts is not Duration.PERMANENT)
    powers = {power.effect.value: power for power in fitted if power}
    # Attacks are the usual stunts, so they lead.
    listed = sorted(powers.items(), key=lambda each: not each[1].entry.attack)
    choices = [*(Choice(key, in_short(power)) for key, power in listed), *_feats(base.power)]
    prompt = f"Which stunt? {base.power.title} pays for another power of up to {counted(points, 'point')}."
    picked = _ask(play, "stunt", ref, prompt, choices)
    data: dict[str, object]
    if picked in powers:
        power = Fitting(play, "stunt", ref, _RULE, fit).settled(powers[picked], ranges=True)
        own = {
            "name": f"{power.title} stunt",
            "descriptors": ", ".join(sorted(base.power.all_descriptors))[:200],
        }
        data = {GIVES: power.model_copy(update=own).model_dump(mode="json", exclude_defaults=True)}
        gained = f"{in_short(power)} in place of {base.power.title}"
    else:
        data, gained = {FEAT: picked}, f"{picked} on {base.power.title}"
    key = f"{STUNT}.{base.key}" + (f".{picked}" if FEAT in data else "")
    # An alternate stunt takes the place of the last one, with no switch back in between.
    play.remove_condition(ref, f"{STUNT}.{base.key}", rule=_RULE, quiet=True)
    switch_to(play, ref, held_power(play.world, ref, base.key))
    if GIVES in data:
        choose(play, ref, held_power(play.world, ref, base.key), on=True)
    data |= {ON: base.key, LASTS: Lasts.FIGHT.value}
    play.add_condition(ref, STUNT, rule=_RULE, key=key, data=data, quiet=True)
    tell_owner(play, _RULE, ref, f"gains {gained}.")
    play.headline("Power stunt", about=ref, tone=Tone.GOOD)
