"""Holds a player's change of gear to the game's limits, and puts what oversteps them to the GM."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypedDict, TypeVar
from uuid import UUID

from django.http import Http404
from pydantic import ConfigDict, TypeAdapter, ValidationError, validate_call

from equipment.access import visible_requests
from equipment.models import GearRequest, Item
from tabletop import rules
from tabletop.campaigns.models import Role, Step
from tabletop.characters import mentions
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal, Ruleset
from tabletop.rules.ruleset import ruleset_of

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

MOST_REQUESTS = 20  # From one player at a time.
OUTDATED = "That request no longer fits. Refuse it, and have the player ask again."
ACTIONS: dict[str, Callable[..., object]] = {}  # What a request may name. Each checks its own arguments.


class Asked(TypedDict):
    """A command's result when it changed nothing and asked the GM."""

    asked: str  # For the player to read.


def requestable(
    action: Callable[Concatenate[Tx, Arguments], Returned],
) -> Callable[Concatenate[Tx, Arguments], Returned]:
    """Let a request name this action. Its name and its arguments' names are then stored."""
    config = ConfigDict(arbitrary_types_allowed=True)
    ACTIONS[action.__name__] = validate_call(config=config)(action)
    return action


def limited(
    action: Callable[Concatenate[Tx, Arguments], Returned],
) -> Callable[Concatenate[Tx, Arguments], Returned | Asked]:
    """Run a command, and if the game objects to its result, take it back and ask the GM."""
    requestable(action)

    @wraps(action)
    def checked(tx: Tx, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned | Asked:
        if not applies(tx):
            return action(tx, *args, **kwargs)
        with tx.attempt():
            result = action(tx, *args, **kwargs)
            if not (reasons := _objections(tx)):
                return result
            tx.start_over()
        _, *arguments = inspect.signature(action).bind(tx, *args, **kwargs).arguments.items()
        if tx.campaign.gear_requests.filter(member=tx.viewer.member).count() >= MOST_REQUESTS:
            raise Refusal(f"{reasons} The GM has yet to answer your last {MOST_REQUESTS} requests.")
        request = ask(tx, action.__name__, dict(arguments), tx.entry.summary, reasons)
        tx.say(f"{request.member.name} asks the GM to allow: {request.summary}", audience=request.read_by)
        tx.describe(tx.entry.summary, step=Step.PLAY)
        return Asked(asked=f"{reasons} The GM has been asked.")

    return checked


def applies(tx: Tx) -> bool:
    """Whether anyone needs asking: the GM's own changes are rulings, and many games set no limits."""
    return not tx.viewer.is_gm and type(tx.campaign.ruleset).gear_limits is not Ruleset.gear_limits


def ask(tx: Tx, action: str, arguments: dict[str, Any], summary: str, reasons: str) -> GearRequest:
    """Asking twice for the same makes one request, so that a second click cannot double it."""
    stored = TypeAdapter(Any).dump_python(arguments, mode="json")
    for request in tx.campaign.gear_requests.filter(member=tx.viewer.member, action=action):
        if request.arguments == stored:
            return request
    return tx.create(
        GearRequest(
            member=tx.viewer.member, action=action, arguments=stored, summary=summary, reasons=reasons
        )
    )


@command(Step.PLAY, allowed=Role.GM)
def allow(tx: Tx, request_id: UUID) -> None:
    """Make the change as the GM, to things as they now stand."""
    request = _waiting(tx, request_id)
    tx.delete(request)
    if request.action not in ACTIONS or not isinstance(request.arguments, dict):
        raise Refusal(OUTDATED)
    try:
        ACTIONS[request.action](tx, **request.arguments)
    except (Http404, ValidationError):
        raise Refusal(OUTDATED) from None
    if not tx.entry.kind:
        tx.say(f"The GM allows: {request.summary}", audience=request.read_by)
    tx.card("note", secrecy.labelled_value(tx.entry.card) | {"ruling": True}, tx.entry.audience)


@command(Step.PLAY, allowed=Role.PLAYER)
def dismiss(tx: Tx, request_id: UUID) -> None:
    """The GM refuses a request, or its player withdraws it."""
    request = _waiting(tx, request_id)
    tx.delete(request)
    who = "The GM refuses" if tx.viewer.is_gm else f"{request.member.name} no longer asks"
    tx.say(f"{who}: {request.summary}", audience=request.read_by, ruling=tx.viewer.is_gm)


def _waiting(tx: Tx, request_id: UUID) -> GearRequest:
    request = visible_requests(tx.viewer).filter(pk=request_id).first()
    if request is None:
        raise Refusal("That request has already been settled.")
    return request


def _objections(tx: Tx) -> str:
    """What the game says of each character whose items this command has changed."""
    made = {change["id"] for change in tx.changes if not change["path"] and "before" not in change}
    changed = {str(row.pk): row for row in tx.changed(Item)}
    originals = [tx.original(row) for ref, row in changed.items() if ref not in made]
    holders = sorted({str(row.character_id) for row in (*changed.values(), *originals) if row.character_id})
    loader = WorldLoader(tx.campaign, holders)

    def said() -> Iterator[str]:
        for ref in holders:
            before = [item for item in loader.world.items(ref) if item.ref not in changed]
            was_carried = (row for row in originals if str(row.character_id) == ref and not row.archived)
            before += [row.load(tx.campaign.ruleset) for row in was_carried]
            yield from tx.campaign.ruleset.gear_limits(loader.world, ref, before)

    return mentions.as_read_by(tx.viewer, " ".join(dict.fromkeys(said())), loader.characters)


def beyond_limits(world: rules.World, ref: str) -> dict[str, Sequence[str]]:
    """A new character's items that need the GM, each with why, as if they were added one by one."""
    game, actor = ruleset_of(world), world.actors[ref]
    kept: list[rules.Item] = []
    found: dict[str, Sequence[str]] = {}
    for item in actor.items if any(game.gear_limits(world, ref, ())) else ():
        with_it = replace(world, actors={**world.actors, ref: replace(actor, items=(*kept, item))})
        if reasons := list(game.gear_limits(with_it, ref, kept)):
            found[item.ref] = reasons
        else:
            kept.append(item)
    return found
