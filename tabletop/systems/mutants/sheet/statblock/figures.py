"""What an item's one line has no words for, such as a vehicle's speed. It is printed after its notes."""

from pydantic import ValidationError

from tabletop.systems.mutants.gear.schema import Gear, GearKind

from .effects import one_line

MARK = "Figures: "
# Free text comes last, so that it may hold the separator.
FIELDS = (
    *("kind", "size", "strength", "speed", "toughness", "skill", "skill_bonus"),
    *("built", "travel", "seats", "fittings", "base_size", "rooms", "tech_level", "bought"),
    *("restricted", "supply", "single_use", "proficiency"),
)
LISTS = ("fittings", "rooms")
ON_THE_LINE = (GearKind.WEAPON, GearKind.ARMOUR, GearKind.SHIELD)


def with_figures(gear: Gear, usual: Gear) -> str:
    """Its notes, then each figure that differs from what its name alone would be read as."""
    said = ("kind", "toughness") if gear.kind in ON_THE_LINE else ()
    figures = [
        f"{field.replace('_', ' ')} = {_worded(getattr(gear, field))}"
        for field in FIELDS
        if field not in said and getattr(gear, field) != getattr(usual, field)
    ]
    return f"{gear.notes} {MARK}{'; '.join(figures)}".strip() if figures else gear.notes


def from_notes(gear: Gear) -> Gear:
    """Moves printed figures out of the notes. Any that do not make sense stay there, as text."""
    notes, mark, printed = gear.notes.rpartition(MARK)
    if not mark:
        return gear
    printed, named, proficiency = printed.partition("proficiency = ")
    fields: dict[str, object] = {"proficiency": "" if proficiency == "none" else proficiency} if named else {}
    for figure in filter(None, map(str.strip, printed.split(";"))):
        name, _, value = figure.partition(" = ")
        if name in LISTS:
            fields[name] = () if value == "none" else value.split()
        else:
            fields[name.replace(" ", "_")] = None if value == "none" else value
    if not fields or not set(fields) <= set(FIELDS):
        return gear
    try:
        return Gear.model_validate(gear.model_dump() | fields | {"notes": notes.strip()})
    except ValidationError:
        return gear


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        value = " ".join(value)
    return "none" if value in (None, "") else one_line(str(value))
