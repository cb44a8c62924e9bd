"""Changing a campaign's game. No character or item is touched: values that have no field are kept."""

from collections.abc import Iterator
from functools import partial

from equipment import catalogue
from tabletop.campaigns.models import Campaign, Role, Step
from tabletop.campaigns.written_rules import stored
from tabletop.designer import changes, removal, things, uses
from tabletop.designer.changes import Change, Draft
from tabletop.designer.things import Data, Kind
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal, registry
from tabletop.rules.definitions.schema import Definition
from tabletop.rules.wording import counted

UP, DOWN, DUPLICATE = "up", "down", "duplicate"


class Outdated(Refusal):
    """What the GM was shown is no longer what would happen."""


def game_of(campaign: Campaign) -> Data:
    if campaign.ruleset.definition is None:
        raise Refusal(f"{campaign.ruleset.name} is not a game that can be redesigned.")
    return dict(campaign.ruleset.definition)


@command(Step.EDIT, allowed=Role.GM)
def save(tx: Tx, draft: Draft, over: str = "") -> None:
    _apply(tx, changes.put(game_of(tx.campaign), draft, over), draft.kind)


@command(Step.EDIT, allowed=Role.GM)
def arrange(tx: Tx, kind: Kind, address: str, how: str) -> None:
    game = game_of(tx.campaign)
    if kind.settings or how not in (UP, DOWN, DUPLICATE):
        raise Refusal("That cannot be moved or copied.")
    thing = things.find(game, kind, address)
    if how == DUPLICATE:
        _apply(tx, changes.duplicate(game, thing), kind)
    else:
        _apply(tx, changes.move(game, thing, -1 if how == UP else 1), kind)


@command(Step.EDIT, allowed=Role.GM)
def remove(tx: Tx, kind: Kind, address: str, seen: str) -> None:
    """`seen` is the stamp of what the GM was told would go with it."""
    game = game_of(tx.campaign)
    if kind.settings:
        raise Refusal("That cannot be removed.")
    thing = things.find(game, kind, address)
    after, also = removal.remove(tx.campaign.ruleset, thing)
    if seen != things.stamp([thing.data, also]):
        raise Outdated("The game has changed since you looked. This is what would happen now.")
    others = f", which changed {counted(len(also), 'other place')}" if also else ""
    _apply(tx, Change(dict(after.definition or {}), f"Removed {thing.mention}{others}"), kind)


@command(Step.EDIT, allowed=Role.GM)
def replace(tx: Tx, game: Data, seen: str) -> None:
    """`seen` is the stamp of the two games that the GM compared."""
    if seen != things.stamp([game_of(tx.campaign), game]):
        raise Outdated("The game has changed since you looked. This is what would happen now.")
    _apply(tx, Change(game, f"Replaced the game with {game['name']}"), things.KINDS["about"])
    with tx.in_bulk():
        for item in catalogue.missing(tx.campaign) if tx.changes else ():
            catalogue.create_entry(tx, item)


@command(Step.EDIT, allowed=Role.GM)
def take_catalogue(tx: Tx) -> None:
    """Make the campaign's catalogue the one that the game comes with. Hidden entries are left out."""
    game, entries = game_of(tx.campaign), list(_entries(tx.campaign))
    summary = f"Put the catalogue's {counted(len(entries), 'item')} in the game"
    # A ready character's item takes from the catalogue whatever it does not state.
    listed = {entry["name"]: entry.get("values", {}) for entry in game.get("catalogue", ())}
    lost = {name: listed[name] for name in listed.keys() - {entry["name"] for entry in entries}}
    for part in ("heroes", "npcs"):
        game[part] = [
            ready
            | {
                "items": [
                    one | {"values": lost.get(one["name"], {}) | one.get("values", {})}
                    for one in ready.get("items", ())
                ]
            }
            for ready in game.get(part, ())
        ]
    _apply(tx, Change(game | {"catalogue": entries}, summary), things.KINDS["about"])


def _entries(campaign: Campaign) -> Iterator[Data]:
    shown = campaign.catalogue.filter(archived=False, hidden=False).order_by("created", "name")
    for name, entry in {entry.name: entry for entry in shown}.items():
        yield {"name": name, "values": things.values_of(entry.load(campaign.ruleset).data)}


def _apply(tx: Tx, change: Change, kind: Kind) -> None:
    campaign, before = tx.campaign, game_of(tx.campaign)
    after = changes.shaped(change, kind, partial(registry.shaped, campaign.game)).definition
    if after == before:
        return
    tx.update(campaign, definition=after)
    old, new = Definition.model_validate(before), Definition.model_validate(after)
    with tx.in_bulk():
        for row in campaign.written_rules.all():  # Deleted ones too, since they can be restored.
            if (mended := uses.mended(effect := row.load(), old, new)) != effect:
                tx.update(row, effect=stored(mended))
    tx.describe(change.summary)
