"""A character takes one of their offers."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from combat import access
from combat.actions.resolving import Run
from combat.forms import Intent
from combat.models import CheckCall, Privacy
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Role, Step
from tabletop.characters import mentions
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Command, Kind, Offer, Refusal, Select, Toggle
from tabletop.rules.automation.actions import USE, situations_in, tick_boxes
from tabletop.rules.automation.facts import SITUATION
from tabletop.rules.explain import UNSEEN_CAUSE
from tabletop.rules.offers import Rulings
from tabletop.rules.wording import length


def command_for(viewer: Viewer, loader: WorldLoader, character_id: UUID | str, intent: Intent) -> Command:
    """Checks that this viewer may do this, to those targets, just now."""
    ref = str(access.played(viewer, loader, character_id).pk)
    offer = access.offer(viewer, loader, ref, intent.offer)
    targets = access.targets(viewer, loader, intent.targets)
    if not viewer.is_gm and intent.rulings != Rulings():
        raise Refusal("Only the GM can make a ruling.")
    blind = intent.visibility == Privacy.BLIND
    command = offer.command(
        ref,
        targets,
        intent.options,
        distance=intent.distance,
        rulings=intent.rulings,
        blind=blind,
        private=intent.visibility != Privacy.TABLE,
        hide_dc=intent.hide_dc,
        own_modifier=intent.own_modifier,
    )
    if offer.action == USE and offer.gm_only:  # The label goes on everybody's card.
        command = command.model_copy(update={"label": UNSEEN_CAUSE.title})
    if not viewer.is_gm and _overrules_map(loader, command):
        raise Refusal("The map gives the distance. Only the GM can overrule it.")
    return command


def _overrules_map(loader: WorldLoader, command: Command) -> bool:
    on_map = all(loader.characters[ref].on_map for ref in (command.actor, *command.targets))
    return command.distance is not None and bool(command.targets) and on_map


@command(Step.PLAY, allowed=Role.PLAYER, optimistic=True)
def act(tx: Tx, character_id: UUID, intent: Intent) -> None:
    _act(tx, character_id, intent)


def _act(tx: Tx, character_id: UUID, intent: Intent, ticked: Mapping[str, bool] = {}) -> None:
    """`ticked` are the situations that the GM has set, of which the player may not know."""
    loader = WorldLoader(tx.campaign, [character_id])
    command = command_for(tx.viewer, loader, character_id, intent)
    command = command.model_copy(update={"options": {**ticked, **command.options}})
    character, rulings = loader.characters[command.actor], []
    if character.owner_id not in (None, tx.viewer.member.pk):
        rulings.append(f"The GM acts for {loader.world.name(command.actor)}.")
    if _overrules_map(loader, command):
        rulings.append(
            f"The GM sets the distance at {length(command.distance or 0, loader.world.ruleset.unit)}."
        )
    label = mentions.as_read_by(secrecy.View(is_gm=True), command.label, loader.characters)
    tx.describe(f"{character.name}: {label}")
    Run(tx, loader, command, intent.visibility, rulings).start()


@command(Step.PLAY, allowed=Role.GM)
def call_for_check(tx: Tx, character_ids: Sequence[str], intent: Intent) -> None:
    if not character_ids:
        raise Refusal("Pick who rolls.")
    loader, label = WorldLoader(tx.campaign), ""
    for ref in access.targets(tx.viewer, loader, character_ids):
        character = loader.characters[ref]
        offer = next((o for o in access.offers(tx.viewer, loader, ref) if o.id == intent.offer), None)
        if offer is None or offer.kind is not Kind.CHECK:
            raise Refusal(f"{character.name} cannot make that check.")
        checked = offer.command(ref, raw=intent.options).options  # Refused now, and not to the player.
        options = {key: str(value) for key, value in checked.items() if key in intent.options}
        label = _called_name(offer, options)
        call = CheckCall(
            offer=offer.id, label=label, options=options, visibility=intent.visibility, hide_dc=intent.hide_dc
        )
        call.character = character
        call.toggles = [[o.key, o.label] for o in players_toggles(loader, ref, offer)]
        tx.create(call)
    asked = secrecy.widest(*(loader.characters[ref].played_by for ref in character_ids))
    tx.say(f"The GM calls for {label}.", audience=asked if intent.visibility else secrecy.TABLE)


def players_toggles(loader: WorldLoader, ref: str, offer: Offer) -> list[Toggle]:
    """Those of a called check that are left to whoever rolls. A secret rule's tick box is not."""
    known = {box.key for box in tick_boxes(loader.world, ref)}
    toggles = (option for option in offer.options if isinstance(option, Toggle) and option.prominent)
    return [toggle for toggle in toggles if toggle.key in known or not toggle.key.startswith(SITUATION)]


def _called_name(offer: Offer, options: Mapping[str, str]) -> str:
    """With what the GM picked, such as the attribute and skill of a pool."""
    picks = [
        dict(option.choices)[options[option.key]]
        for option in offer.options
        if isinstance(option, Select)
        and option.prominent
        and options.get(option.key, option.default) != option.default
    ]
    return f"{offer.label} ({' + '.join(picks)})" if picks else offer.label


@command(Step.PLAY, allowed=Role.PLAYER)
def answer_call(tx: Tx, call_id: UUID, toggled: Mapping[str, str]) -> None:
    call = tx.get(CheckCall, call_id)
    options = call.options | {key: toggled[key] for key, _ in call.toggles if key in toggled}
    _act(
        tx,
        call.character_id,
        Intent(call.offer, options=options, visibility=call.visibility, hide_dc=call.hide_dc),
        situations_in(call.options),
    )
    tx.delete(call)


@command(Step.PLAY, allowed=Role.GM)
def withdraw_call(tx: Tx, call_id: UUID) -> None:
    call = tx.get(CheckCall, call_id)
    tx.describe(f"Stop asking {call.character.name} for {call.label}")
    tx.delete(call)
