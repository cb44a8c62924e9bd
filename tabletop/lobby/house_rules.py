"""A campaign's switches: reading them for a page, and changing them."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from tabletop.campaigns.models import Campaign, Role, Step
from tabletop.forms import Applied, Edit, Node, tree
from tabletop.forms.differences import brief, differences
from tabletop.forms.shapes import Kind
from tabletop.journal import secrecy
from tabletop.journal.commands import command, field_command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal
from tabletop.rules.complaints import explain
from tabletop.rules.schema import SwitchKind

LOSSES_NAMED = 5


@dataclass(frozen=True)
class Switch:
    node: Node
    default: Node
    confirmed: bool

    @property
    def key(self) -> str:
        return self.node.step

    @property
    def group(self) -> str:
        return str(self.node.shape.extra.get("group", ""))

    @property
    def assumed(self) -> bool:
        return bool(self.node.shape.extra.get("kind") == SwitchKind.ASSUMED)

    @property
    def changed(self) -> bool:
        return bool(self.node.value != self.default.value)

    @property
    def reset_question(self) -> str:
        """What Reset asks first. Nothing, if it would only undo a click or a number."""
        if self.node.shape.is_field and self.node.shape.kind is not Kind.TEXT:
            return ""
        lost = list(differences(self.node, self.default.value, self.node.value))
        listed = [*lost[:LOSSES_NAMED], *["And more."] * (len(lost) > LOSSES_NAMED)]
        question = f"Reset {self.node.label}? This erases your changes. History can bring them back."
        return "\n".join([question, "", *listed])

    @property
    def unchecked(self) -> bool:
        """Our guess, which the GM has neither accepted nor replaced. An empty one has nothing to accept."""
        return self.assumed and not self.changed and not self.confirmed and self.node.value is not None


def switches(campaign: Campaign) -> list[Switch]:
    schema = campaign.ruleset.variants_schema
    defaults = tree(schema, schema())
    return [
        # The value is kept with its confirmation, so a default that an upgrade changes is asked about again.
        Switch(node, defaults.child(node.step), campaign.confirmed.get(node.step) == node.token)
        for node in tree(schema, campaign.load_variants()).children
    ]


@field_command(allowed=Role.GM)
def change(tx: Tx, edit: Edit) -> Applied:
    applied = edit.apply(tx.campaign.ruleset.variants_schema, tx.campaign.load_variants())
    if applied.summary:
        _store(tx, applied.data, applied.summary)
    return applied


@command(Step.EDIT, allowed=Role.GM)
def reset(tx: Tx, key: str) -> None:
    switch = _named(tx, key)
    if switch.changed:
        summary = f"{switch.node.label}: back to {brief(switch.default.shown or 'not set')}"
        _store(tx, switch.node.root_with(switch.default.value), summary)


@command(Step.EDIT, allowed=Role.GM)
def confirm(tx: Tx, key: str) -> None:
    """With no key, every assumed value that is still unchecked."""
    chosen = [_named(tx, key)] if key else switches(tx.campaign)
    accepted = {switch.key: switch.node.token for switch in chosen if switch.unchecked}
    tx.update(tx.campaign, confirmed=tx.campaign.confirmed | accepted)
    tx.describe(f"Confirm {chosen[0].node.label if key else 'the assumed values'}")


def _named(tx: Tx, key: str) -> Switch:
    for switch in switches(tx.campaign):
        if switch.key == key:
            return switch
    raise Refusal("This game has no such switch.")


def _store(tx: Tx, data: dict[str, Any], summary: str) -> None:
    game = tx.campaign.ruleset
    try:
        variants = game.variants_schema.model_validate(data)
    except ValidationError as error:
        raise Refusal(explain(error, game.variants_schema)) from None
    tx.update(
        tx.campaign, variants=variants.model_dump(mode="json", exclude_defaults=True), version=game.version
    )
    tx.say(f"House rules: {summary}", audience=secrecy.TABLE)
