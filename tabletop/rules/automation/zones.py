"""A zone on the map gives a condition to whoever stands in it. The host says who does."""

from tabletop.rules.automation import triggers
from tabletop.rules.automation.books import carried_by
from tabletop.rules.automation.durations import SECRET_ZONE, ZONE
from tabletop.rules.effects.schema import CONDITION, Trigger
from tabletop.rules.effects.vocabulary import Carried
from tabletop.rules.explain import UNSEEN_CAUSE, ZONES, Ref
from tabletop.rules.offers import Command
from tabletop.rules.play import Play


def set_zones(play: Play, command: Command) -> None:
    """The option `zones` has, for each character, the id and the condition of every zone that they are in.

    `passed` has those that they walked through on the way, in order.
    `secret` lists the ids of those that players do not know of.
    """
    for ref, zones in sorted(command.options["zones"].items()):
        stays = {zone: kind for zone, kind in zones.items() if zone in _held(play, ref)}
        for zone, kind in command.options.get("passed", {}).get(ref, ()):
            _stand_in(play, ref, stays | {zone: kind})
        _stand_in(play, ref, zones)


def _held(play: Play, ref: Ref) -> dict[str, tuple[str, str]]:
    """The key and the kind of the condition that each zone has given."""
    return {
        condition.data[ZONE]: (key, condition.kind)
        for key, condition in play.world.conditions(ref).items()
        if ZONE in condition.data
    }


def _stand_in(play: Play, ref: Ref, zones: dict[str, str]) -> None:
    held = _held(play, ref)
    for zone in sorted(held.keys() - zones.keys()):
        key, kind = held[zone]
        if key not in play.world.conditions(ref):  # Leaving another zone has ended it.
            continue
        secret = play.world.conditions(ref)[key].data.get(SECRET_ZONE)
        play.remove_condition(ref, key, rule=UNSEEN_CAUSE if secret else ZONES)
        _fire(play, Trigger.LEAVE_ZONE, ref, kind)
    for zone in sorted(zones.keys() - held.keys()):
        secret = zone in play.command.options.get("secret", ())
        data = {ZONE: zone, SECRET_ZONE: True} if secret else {ZONE: zone}
        play.add_condition(
            ref, zones[zone], rule=UNSEEN_CAUSE if secret else ZONES, key=f"zone.{zone}", data=data
        )
        _fire(play, Trigger.ENTER_ZONE, ref, zones[zone])


def _fire(play: Play, trigger: Trigger, ref: Ref, kind: str) -> None:
    triggers.fire(play, trigger, ref, only=carried_by(play.world, ref, [Carried(CONDITION, kind)]))
