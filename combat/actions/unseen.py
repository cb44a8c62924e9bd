"""Someone hidden inside a player's area, whom the GM may include once the action is over.

Asking first would pause the action, and so tell the player that there is someone to ask about.
"""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404
from pydantic import ValidationError

from combat.present.cards import CardWriter
from tabletop.campaigns.models import Role, Step
from tabletop.characters import mentions
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.maps import aiming, measure
from tabletop.rules import Actor, Command, Condition, Item, Ref, Refusal, Ruleset, Schema, World, runner
from tabletop.rules.lines import Line, RollLine, SumLine
from tabletop.rules.offers import Reach
from tabletop.rules.tape import Tape, Unattended
from tabletop.rules.world import Memo


class _Carried(Schema):
    ref: Ref
    name: str
    data: dict[str, Any]
    quantity: int
    slot: str


class _Action(Schema):
    """A command, with its actor as they were before they paid for it or used anything up."""

    command: Command
    version: int
    sheet: dict[str, Any]
    items: list[_Carried]
    conditions: dict[str, Condition]
    memory: dict[str, Memo]

    def actor(self, game: Ruleset, now: Actor) -> Actor:
        items = tuple(
            Item(one.name, game.load("item", one.data, self.version), one.quantity, one.slot, one.ref)
            for one in self.items
        )
        sheet = game.load("sheet", self.sheet, self.version)
        return Actor(now.ref, sheet, items, self.conditions, self.memory, now.hero, now.player, now.tags)


def for_the_card(loader: WorldLoader, played: Command) -> dict[str, Any]:
    """What a finished action's card keeps for the GM. The loader must not have saved the action yet."""
    unseen = aiming.unseen_beside(loader.characters[played.actor], played.targets) if played.area else []
    if not unseen:
        return {}
    actor = loader.world.actors[played.actor]
    action = _Action(
        command=played,
        version=loader.campaign.ruleset.version,
        sheet=actor.sheet.model_dump(mode="json"),
        items=[
            _Carried(
                ref=i.ref, name=i.name, data=i.data.model_dump(mode="json"), quantity=i.quantity, slot=i.slot
            )
            for i in actor.items
        ],
        conditions=dict(actor.conditions),
        memory=dict(actor.memory),
    )
    who = [{"id": str(character.pk), "name": character.name} for character in unseen]
    return {"unseen": secrecy.label({"who": who, "action": action.model_dump(mode="json")}, secrecy.GM)}


@command(Step.PLAY, allowed=Role.GM)
def include(tx: Tx, seq: int, character_id: UUID) -> str:
    """Play the action of a card again, and keep only what it does to this character."""
    ref, mark = str(character_id), f"{character_id} in {seq}"
    action = _action_for(tx, seq, ref)
    loader = WorldLoader(tx.campaign, [ref, action.command.actor])
    if not loader.characters.keys() >= {ref, action.command.actor} or loader.characters[ref].archived:
        raise Refusal("That character has been deleted.")
    character = loader.characters[ref]
    if tx.campaign.entries.filter(seq__gt=seq, undone=False, result=mark).exists():
        raise Refusal(f"{character.name} has been included already.")
    if character.reserved:
        raise Refusal(f"{character.name} is part of an action that waits for an answer. Answer it first.")

    terrain = measure.MapTerrain(tx.campaign, loader.characters, action.command.actor)
    try:
        result = _replay(loader.world_with_secrets, tx.campaign.ruleset, action, ref, terrain)
    except Refusal as refusal:
        raise Refusal(mentions.as_read_by(tx.viewer, str(refusal), loader.characters)) from None
    lines = [line for line in result.lines if _concerns(line, action.command.actor, ref)]
    card = CardWriter(loader, lines, action.command.model_copy(update={"targets": (ref,)})).card()
    fight = loader.world.fight
    tx.card(
        "resolution", card | {"round": fight.round if fight else None, "ruling": True}, character.played_by
    )
    loader.save(tx, replace(loader.world, actors={**loader.world.actors, ref: result.world.actors[ref]}))
    measure.apply_pushes(tx, [push for push in result.pushes if push.ref == ref], terrain)
    tx.describe(f"Include {character.name} in an area")
    return mark


def _action_for(tx: Tx, seq: int, ref: Ref) -> _Action:
    entry = tx.campaign.entries.filter(seq=seq, kind="resolution").first()
    unseen = secrecy.reveal(tx.viewer, entry.card).get("unseen") if entry else None
    if not entry or not unseen or all(one["id"] != ref for one in unseen["who"]):
        raise Http404
    if entry.undone:
        raise Refusal("That action has been undone.")
    try:
        return _Action.model_validate(unseen.get("action"))
    except ValidationError:
        raise Refusal("That action can no longer be played again.") from None


def _replay(
    world: World, game: Ruleset, action: _Action, ref: Ref, terrain: measure.MapTerrain
) -> runner.Result:
    """It cannot wait, since the actor would have to, so any question takes its default."""
    played = action.command
    before = replace(
        world, actors={**world.actors, played.actor: action.actor(game, world.actors[played.actor])}
    )
    # The first target stays, as the one on whom a blast is centred.
    targets = (*(first for first in played.targets[:1] if first in world.actors), ref)
    rulings = played.rulings.model_copy(update={"typed_dice": False})
    driver = Unattended(Tape(), runner.SYSTEM_RANDOM, terrain)
    driver.focus = ref
    again = played.model_copy(update={"targets": targets, "rulings": rulings, "reach": Reach.ANYWHERE})
    return runner.drive(before, again, driver)


def _concerns(line: Line, actor: Ref, ref: Ref) -> bool:
    if isinstance(line, RollLine):
        return line.by in (actor, ref)
    return line.total.about in (actor, ref, None) if isinstance(line, SumLine) else line.about == ref
