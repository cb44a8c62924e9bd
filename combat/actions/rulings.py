"""The GM sets conditions, hands out points and turns the page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from combat import access
from combat.actions.resolving import Run
from combat.actions.turns import run_table_action
from combat.forms import MINUTES_IN, Dose
from equipment.consequences import recall_loans
from tabletop.campaigns.models import Role, Step
from tabletop.characters.conditions import language_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Command, Moment, Refusal, counted
from tabletop.rules.effects.schema import Lasts
from tabletop.rules.schema import get_path, with_path

CHAPTERS = {Moment.NIGHT: "game night", Moment.MISSION: "mission", Moment.STORY: "story"}


@command(Step.PLAY, allowed=Role.GM)
def add_condition(tx: Tx, character_id: UUID, dose: Dose, anchor: str = "") -> dict[str, Any]:
    """A kind that neither the game nor a rule knows is kept as a reminder with no effect.

    `anchor` is whose turns are counted, or who sustains it. The picker offers the result again.
    """
    loader = WorldLoader(tx.campaign, [character_id])
    character, language = access.seen(tx.viewer, loader, character_id), language_of(loader)
    if dose.ends is Lasts.SAVE and all(check.key != dose.check for check in language.vocabulary.checks):
        raise Refusal("Pick the save that ends it.")
    if dose.ends is Lasts.SAVE and not dose.difficulty:
        raise Refusal("Say how hard the save is.")
    if dose.fades and not dose.rank:
        raise Refusal("Give it a rank to fade from.")
    kind = language.condition_key(dose.kind)
    options: dict[str, Any] = {
        "duration": {"lasts": dose.ends.value, "count": dose.turns, "check": dose.check, "fades": dose.fades},
        "rank": dose.rank,
        "difficulty": dose.difficulty,
    }
    if anchor and dose.ends in (Lasts.TURN_START, Lasts.TURN_END, Lasts.SUSTAINED):
        role = "source" if dose.ends is Lasts.SUSTAINED else "anchor"
        options[role] = str(access.seen(tx.viewer, loader, anchor).pk)
    tx.describe(f"Give {character.name} the condition {language.condition_label(kind)}")
    run_table_action(tx, loader, "give_condition", subject=kind, targets=[str(character.pk)], options=options)
    return {"dose": dose.model_dump(mode="json") | {"kind": kind}}


@command(Step.PLAY, allowed=Role.GM)
def pass_time(tx: Tx, amount: int, unit: str) -> None:
    title = f"{counted(amount, unit)} {'passes' if amount == 1 else 'pass'}"
    tx.describe(title)
    options = {"minutes": amount * MINUTES_IN[unit]}
    run_table_action(tx, with_conditions(tx), "pass_time", label=title, options=options)


@command(Step.PLAY, allowed=Role.GM)
def end_scene(tx: Tx) -> None:
    tx.describe("End the scene")
    run_table_action(tx, with_conditions(tx), "end_scene", label="The scene ends")


def with_conditions(tx: Tx) -> WorldLoader:
    """Time passes for those who are away from the party too."""
    affected = tx.campaign.characters.filter(archived=False).exclude(conditions={})
    return WorldLoader(tx.campaign, affected.values_list("pk", flat=True))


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
    remembering = tx.campaign.characters.filter(archived=False).exclude(memory={}, conditions={})
    loader = WorldLoader(tx.campaign, remembering.values_list("pk", flat=True))
    title = f"A new {CHAPTERS[Moment(chapter)]} begins"
    heroes = [ref for ref, character in loader.characters.items() if character.hero]
    tx.describe(title)
    begin = Command(action="table.new_chapter", subject=chapter, targets=tuple(heroes), label=title)
    Run(tx, loader, begin, rulings=recall_loans(tx, Moment(chapter))).start()
