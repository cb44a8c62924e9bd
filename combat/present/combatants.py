"""Who is at the table, how they are doing, and whose turn it is."""

from typing import Any

from combat.present.recap import round_title
from tabletop.characters import conditions
from tabletop.characters.status import has_the_turn, status_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.secrecy import Labelled, label
from tabletop.rules.fight import Combatant


def in_order(loader: WorldLoader) -> list[str]:
    """The fight's order, or with no fight, everyone present."""
    if loader.world.fight:
        return list(loader.world.fight.order)
    rows = loader.characters.values()
    present = [row for row in rows if not row.archived and (row.hero or row.on_map or row.summoned)]
    return [str(row.pk) for row in sorted(present, key=lambda row: not row.hero)]


def combatant(loader: WorldLoader, ref: str) -> Labelled:
    world, row = loader.world, loader.characters[ref]
    status = status_of(world, ref)
    shown: dict[str, Any] = {
        "id": ref,
        "name": row.name,
        "face": row.face,
        "hero": row.hero,
        "friend": row.with_the_party,
        "owner": str(row.owner_id or ""),
        "status": status.label,
        "tone": status.tone.value,
        "down": status.down,
        "passed_over": not status.can_act,
        "chips": list(status.chips),
        "chip_icons": conditions.chip_icons(loader, status.chips),
        "conditions": conditions.chips(loader, ref),
        "detail": label(status.detail, row.read_by),
        "meters": label([list(meter) for meter in status.meters], row.read_by),
        "fullness": label(status.fullness, row.read_by),
        "concealed": label(
            "Hidden" if row.hidden else "Out of sight" if row.unseen and not row.hero else "", secrecy.GM
        ),
    }
    if world.fight and world.in_fight(ref):
        place = world.fight.combatant(ref)
        shown |= {
            "initiative": _initiative(loader, place),
            "acting": has_the_turn(world, ref),
            "surprised": place.surprised and (world.fight.surprise_round or not world.fight.turn),
            "waiting": {"": "", "delay": "Delaying", "ready": "Ready"}[place.waiting],
            "grouped": label(len(world.fight.slot(ref)) > 1, secrecy.GM),
        }
    return label(shown, row.seen_by)


def _initiative(loader: WorldLoader, place: Combatant) -> Labelled:
    """The card shows the die, so the total would give the modifier away."""
    readers = loader.characters[place.ref].read_by
    if not place.initiative:
        return label("–" if loader.world.ruleset.turn_order else "", readers)
    roller = loader.characters.get(place.initiative_of or place.ref)
    return label(
        str(place.initiative[0]), secrecy.narrowest(readers, roller.read_by if roller else secrecy.GM)
    )


def roster(loader: WorldLoader, readers: str | None = None, only: set[str] | None = None) -> Labelled:
    """With `readers`, it is for those players alone, and leaves out whoever none of them sees.

    With `only`, it has the heading and those characters' rows.
    """
    fight, rows = loader.world.fight, loader.characters
    turn_order = loader.world.ruleset.turn_order
    if not (turn_order or (fight and fight.turn)):
        heading = "Anyone can act"
    elif fight is None:
        heading = "Free play"
    elif fight.turn is None:
        heading = "Initiative"
    else:
        heading = round_title(fight.round)
    shown = {
        "whole": only is None,
        "fighting": fight is not None,
        "begun": bool(fight and fight.turn),
        "heading": heading,
        "turn_order": turn_order,
        "acting": [
            label(rows[ref].name, rows[ref].seen_by)
            for ref in (fight.acting if fight else ())
            if has_the_turn(loader.world, ref)
        ],
        "combatants": [
            combatant(loader, ref)
            for ref in in_order(loader)
            if (only is None or ref in only)
            and (readers is None or secrecy.narrowest(readers, rows[ref].seen_by))
        ],
    }
    return label(shown, secrecy.TABLE)
