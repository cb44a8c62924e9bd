"""Equipping and stowing by the game's own rule, and what doing so would change."""

from typing import Any

from equipment.models import Item
from tabletop.characters import present
from tabletop.characters.models import Character
from tabletop.journal import secrecy
from tabletop.rules import Audience, Command, Kind, Refusal, Ruleset, Total, World, runner
from tabletop.rules.automation.actions import USE, offers_for
from tabletop.rules.ruleset import ruleset_of


def after_move(world: World, item: Item, slot: str, command_id: str = "") -> World:
    """The world with this item in that slot, or stowed. Raises the game's Refusal."""
    command = Command(
        action="table.equip",
        actor=str(item.character_id),
        subject=str(item.pk),
        options={"slot": slot},
        id=command_id,  # The rest of a stack gets its own id from this.
    )
    result = runner.run(world, command)
    if result.question:
        raise Refusal(f"{item.name} has to be readied from the table, where questions can be answered.")
    return result.world


def slot_label(game: Ruleset, slot: str) -> str:
    return next((choice.label for choice in game.slots if choice.value == slot), slot or "Stowed")


def previews(world: World, character: Character, item: Item) -> secrecy.Labelled:
    """Each place that the item could go, with what would change or why it cannot."""
    game, ref = ruleset_of(world), str(character.pk)
    places = [*game.slots_for(world, ref, world.item(ref, str(item.pk))), ""]
    found = []
    for slot in places:
        if slot == item.slot:
            continue
        preview: dict[str, Any] = {"slot": slot, "label": slot_label(game, slot)}
        try:
            preview |= _compared(world, after_move(world, item, slot), character, str(item.pk))
        except Refusal as refusal:
            preview["refusal"] = str(refusal)
        found.append(preview)
    return secrecy.label(found, character.read_by)


def _compared(before: World, after: World, character: Character, moved: str) -> dict[str, Any]:
    game, ref = ruleset_of(before), str(character.pk)
    old, new = ({stat.label: stat for stat in game.stats(world, ref)} for world in (before, after))
    stats = [
        {
            "label": label,
            "before": present.total(old[label], character) if label in old else None,
            "after": present.total(new[label], character) if label in new else None,
        }
        for label in {**old, **new}
        if label not in old or label not in new or old[label].value != new[label].value
    ]
    slots = {item.ref: item.slot for item in before.items(ref)}
    displaced = [
        {"name": item.name, "to": slot_label(game, item.slot)}
        for item in after.items(ref)
        if item.ref != moved and item.slot != slots.get(item.ref, "")
    ]
    had, has = (_attacks(world, ref) for world in (before, after))
    warned = game.warnings(before, ref)
    return {
        "stats": stats,
        "drawbacks": _drawbacks(old, new),
        "displaced": displaced,
        "gained": [attack for attack in has if attack not in had],
        "lost": [attack for attack in had if attack not in has],
        "warnings": [warning for warning in game.warnings(after, ref) if warning not in warned],
    }


def _drawbacks(old: dict[str, Total], new: dict[str, Total]) -> list[str]:
    """The rules that would begin to lower a number, by title."""

    def penalties(stats: dict[str, Total]) -> list[str]:
        terms = (term for stat in stats.values() for term in stat.modifiers)
        return [term.rule.title for term in terms if term.value < 0 and term.audience is not Audience.GM]

    borne = set(penalties(old))
    return [title for title in dict.fromkeys(penalties(new)) if title not in borne]


def _attacks(world: World, ref: str) -> list[str]:
    """With the actions that written rules give."""
    offers = (offer for offer in offers_for(world, ref) if not offer.gm_only)
    return [offer.label for offer in offers if offer.kind is Kind.ATTACK or offer.action == USE]
