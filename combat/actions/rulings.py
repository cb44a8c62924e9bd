"""The GM sets conditions, hands out points and turns the page."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from combat import access
from combat.actions.resolving import Run
from combat.actions.turns import run_table_action
from equipment.consequences import recall_loans
from tabletop.campaigns.models import Role, Step
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Command, Moment, Refusal, Until
from tabletop.rules.schema import get_path, with_path

CHAPTERS = {Moment.NIGHT: "game night", Moment.MISSION: "mission", Moment.STORY: "story"}


@command(Step.PLAY, allowed=Role.GM)
def add_condition(
    tx: Tx, character_id: UUID, words: str, ends: str = "", anchor: str = "", turns: int = 1
) -> None:
    """`words` names one of the game's conditions, or else is kept as a reminder with no effect."""
    loader = WorldLoader(tx.campaign, [character_id])
    character, world = access.seen(tx.viewer, loader, character_id), loader.world
    known = (c.key for c in world.ruleset.conditions if words.casefold() in (c.key, c.label.casefold()))
    kind, until = next(known, words), None
    if ends:
        ref = str(access.seen(tx.viewer, loader, anchor or character_id).pk)
        first = world.end_of_next_turn(ref) if ends == Moment.TURN_END else Until(ref=ref)
        until = first.model_copy(update={"turns": first.turns + turns - 1}).model_dump(mode="json")
    tx.describe(f"Give {character.name} the condition {world.ruleset.condition_label(kind)}")
    run_table_action(
        tx, loader, "add_condition", subject=kind, targets=[str(character.pk)], options={"until": until}
    )


@command(Step.PLAY, allowed=Role.GM)
def remove_condition(tx: Tx, character_id: UUID, key: str) -> None:
    loader = WorldLoader(tx.campaign, [character_id])
    character = access.seen(tx.viewer, loader, character_id)
    held = character.conditions.get(key, {})
    tx.describe(f"End {held.get('label', 'a condition')} on {character.name}")
    run_table_action(tx, loader, "remove_condition", actor=str(character.pk), subject=key)


@command(Step.PLAY, allowed=Role.GM)
def award(tx: Tx, character_ids: Sequence[str], path: str, amount: int, reason: str = "") -> None:
    loader = WorldLoader(tx.campaign)
    points = dict(loader.world.ruleset.awards).get(path)
    if points is None:
        raise Refusal("This game has no such points.")
    if not character_ids or not amount:
        raise Refusal("Pick who gets the points, and an amount other than 0.")
    actors = dict(loader.world.actors)
    names: list[str | secrecy.Labelled] = []
    for ref in dict.fromkeys(access.targets(tx.viewer, loader, character_ids)):
        actors[ref] = with_path(actors[ref], f"sheet.{path}", get_path(actors[ref].sheet, path) + amount)
        names += [", ", loader.characters[ref].mention]
    loader.save(tx, replace(loader.world, actors=actors))
    why = f" ({reason})" if reason else ""
    tx.say(f"{points} {amount:+} for ", *names[1:], f"{why}.", audience=secrecy.TABLE, ruling=True)


@command(Step.PLAY, allowed=Role.GM)
def new_chapter(tx: Tx, chapter: str) -> None:
    if chapter not in CHAPTERS:
        raise Refusal("Begin a new game night, mission or story.")
    remembering = tx.campaign.characters.filter(archived=False).exclude(memory={})
    loader = WorldLoader(tx.campaign, remembering.values_list("pk", flat=True))
    title = f"A new {CHAPTERS[Moment(chapter)]} begins"
    heroes = [ref for ref, character in loader.characters.items() if character.hero]
    tx.describe(title)
    begin = Command(action="table.new_chapter", subject=chapter, targets=tuple(heroes), label=title)
    Run(tx, loader, begin, rulings=recall_loans(tx, Moment(chapter))).start()
