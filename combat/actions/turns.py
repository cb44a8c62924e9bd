"""Moves the turn on, and changes who stands where."""

from typing import Any
from uuid import UUID

from combat import access
from combat.actions.resolving import Run
from tabletop.campaigns.models import Campaign, Role, Step, topic_of
from tabletop.characters.access import plays
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Command, Refusal
from tabletop.rules.fight import Fight

ADJUSTABLE = {"initiative": "{}'s initiative", "group": "{}'s group", "surprised": "whether {} is surprised"}


def turn_token(campaign: Campaign) -> str:
    """Names the current turn without saying whose it is."""
    fight = campaign.fight
    return topic_of((campaign.pk, fight["round"], fight["turn"])) if fight else ""


def running(loader: WorldLoader) -> Fight:
    if loader.world.fight is None:
        raise Refusal("No fight is running.")
    return loader.world.fight


def run_table_action(tx: Tx, loader: WorldLoader, name: str, **fields: Any) -> None:
    Run(tx, loader, Command(action=f"table.{name}", **fields)).start()


@command(Step.PLAY, allowed=Role.GM)
def begin(tx: Tx) -> None:
    tx.describe("Begin the fight")
    run_table_action(tx, WorldLoader(tx.campaign), "begin")


@command(Step.PLAY, allowed=Role.PLAYER)
def roll_initiative(tx: Tx, character_id: UUID) -> None:
    loader = WorldLoader(tx.campaign)
    character = access.played(tx.viewer, loader, character_id)
    tx.describe(f"{character.name} rolls initiative")
    run_table_action(tx, loader, "roll_initiative", targets=[str(character.pk)])


@command(Step.PLAY, allowed=Role.PLAYER, optimistic=True)
def end_turn(tx: Tx, seen_turn: str = "") -> None:
    """With the token of the turn that the page showed, two people's clicks end one turn and not two."""
    if seen_turn and seen_turn != turn_token(tx.campaign):
        raise Refusal("That turn has already ended.")
    loader = WorldLoader(tx.campaign)
    acting = [loader.characters[ref] for ref in running(loader).acting]
    if not tx.viewer.is_gm and not any(plays(tx.viewer, character) for character in acting):
        raise Refusal("It is not your turn.")
    tx.describe(f"End turn: {acting[0].name}" if acting else "End turn")
    run_table_action(tx, loader, "end_turn")


@command(Step.PLAY, allowed=Role.PLAYER)
def wait(tx: Tx, character_id: UUID, how: str, trigger: str = "") -> None:
    loader = WorldLoader(tx.campaign)
    character = access.played(tx.viewer, loader, character_id)
    tx.describe(f"{character.name} {'delays' if how == 'delay' else 'readies an action'}")
    run_table_action(tx, loader, "wait", actor=str(character.pk), options={"how": how, "trigger": trigger})


@command(Step.PLAY, allowed=Role.PLAYER)
def act_now(tx: Tx, character_id: UUID) -> None:
    loader = WorldLoader(tx.campaign)
    character = access.played(tx.viewer, loader, character_id)
    tx.describe(f"{character.name} acts now")
    run_table_action(tx, loader, "act_now", actor=str(character.pk))


@command(Step.PLAY, allowed=Role.GM)
def adjust(tx: Tx, character_id: UUID, what: str, value: object) -> None:
    loader, character = _combatant(tx, character_id)
    tx.describe(f"Change {ADJUSTABLE[what].format(character.name)}")
    run_table_action(tx, loader, f"set_{what}", actor=str(character.pk), options={what: value})


@command(Step.PLAY, allowed=Role.GM)
def shift(tx: Tx, character_id: UUID, *, earlier: bool) -> None:
    """One place up or down the order, a group counting as one."""
    loader, character = _combatant(tx, character_id)
    fight, ref = running(loader), str(character.pk)
    leaders = list(dict.fromkeys(fight.slot(member)[0] for member in fight.order))
    place = leaders.index(fight.slot(ref)[0])
    if place == (0 if earlier else len(leaders) - 1):
        raise Refusal(f"{character.name} is already {'first' if earlier else 'last'}.")
    ahead_of = leaders[place - 1 : place] if earlier else leaders[place + 2 : place + 3]
    tx.describe(f"Move {character.name} in the order")
    run_table_action(tx, loader, "reorder", actor=ref, targets=ahead_of)


@command(Step.PLAY, allowed=Role.GM)
def set_hidden(tx: Tx, character_id: UUID, *, hidden: bool) -> None:
    _, character = _combatant(tx, character_id)
    tx.update(character, hidden=hidden)
    if hidden:
        tx.describe(f"Hide {character.name}")
    else:
        tx.say(character.mention, " appears.", audience=character.seen_by)


@command(Step.PLAY, allowed=Role.GM)
def set_open(tx: Tx, character_id: UUID, *, opened: bool) -> None:
    _, character = _combatant(tx, character_id)
    tx.update(character, open=opened)
    news = "'s numbers are now open to everyone." if opened else "'s numbers are now secret."
    tx.say(character.mention, news, audience=character.seen_by if opened else secrecy.GM, ruling=True)


@command(Step.PLAY, allowed=Role.GM)
def remove(tx: Tx, character_id: UUID) -> None:
    loader, character = _combatant(tx, character_id)
    tx.describe(f"Remove {character.name} from the fight")
    run_table_action(tx, loader, "leave", targets=[str(character.pk)])


def _combatant(tx: Tx, character_id: UUID) -> tuple[WorldLoader, Character]:
    loader = WorldLoader(tx.campaign, [character_id])
    return loader, access.seen(tx.viewer, loader, character_id)
