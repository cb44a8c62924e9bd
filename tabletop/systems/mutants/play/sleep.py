"""Sleep and Sedation, which change what being knocked out means."""

from tabletop.rules import Ref
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.sheet.world import Play, World

SEDATED = "sedated"
_OUT, _ASLEEP = "unconscious", "asleep"


def is_asleep(world: World, ref: Ref) -> bool:
    out = world.conditions(ref).get(_OUT)
    return out is not None and _ASLEEP in out.data and not world.has(ref, "dying")


def knockout_word(blow: Blow) -> str:
    """For the headline."""
    return "Asleep" if blow.power.has("Sleep") else "Unconscious"


def wake(play: Play, ref: Ref) -> bool:
    """Returns False for someone who is being kept under."""
    if play.world.has(ref, SEDATED):
        return False
    play.remove_condition(ref, _OUT, rule=library.WAKING)
    return True


def after_blow(play: Play, blow: Blow, before: World) -> None:
    """For a blow whose target is now unconscious."""
    ref, power = blow.target, blow.power
    if is_asleep(before, ref):
        if play.outcome_for(ref) in (_OUT, "dying") and not power.has("Sleep"):
            play.add_condition(ref, _OUT, rule=blow.rule, quiet=True)
        elif power.effect in DAMAGING and not power.has("Sleep"):
            wake(play, ref)
    elif power.options and not before.has(ref, _OUT) and play.outcome_for(ref) == _OUT:
        if power.has("Sleep"):
            rule = MODIFIERS["Sleep"].rule
            play.add_condition(ref, _OUT, rule=rule, label="Asleep", data={_ASLEEP: True}, quiet=True)
        if power.has("Sedation") and blow.power_key:
            rule = MODIFIERS["Sedation"].rule
            play.add_condition(ref, SEDATED, rule=rule, source=blow.attacker, data={"by": blow.power_key})
