"""A zone on the map gives a condition to whoever stands in it. The host says who does."""

from tabletop.rules.automation import triggers
from tabletop.rules.automation.books import carried_by
from tabletop.rules.automation.durations import ZONE
from tabletop.rules.effects.schema import CONDITION, Trigger
from tabletop.rules.effects.vocabulary import Carried
from tabletop.rules.explain import ZONES, Ref
from tabletop.rules.offers import Command
from tabletop.rules.play import Play


def set_zones(play: Play, command: Command) -> None:
    """The option `zones` has, for each character, the id and the condition of every zone that they are in."""
    for ref, zones in sorted(command.options["zones"].items()):
        held = {
            condition.data[ZONE]: (key, condition.kind)
            for key, condition in play.world.conditions(ref).items()
            if ZONE in condition.data
        }
        for zone in sorted(held.keys() - zones.keys()):
            key, kind = held[zone]
            play.remove_condition(ref, key, rule=ZONES)
            _fire(play, Trigger.LEAVE_ZONE, ref, kind)
        for zone in sorted(zones.keys() - held.keys()):
            play.add_condition(ref, zones[zone], rule=ZONES, key=f"zone.{zone}", data={ZONE: zone})
            _fire(play, Trigger.ENTER_ZONE, ref, zones[zone])


def _fire(play: Play, trigger: Trigger, ref: Ref, kind: str) -> None:
    triggers.fire(play, trigger, ref, only=carried_by(play.world, ref, [Carried(CONDITION, kind)]))
