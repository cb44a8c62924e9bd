"""One attack between two quick NPCs, with no campaign behind it."""

from collections.abc import Mapping
from typing import Any

from tabletop.rules.automation.actions import offer_for, offers_for
from tabletop.rules.effects.book import NO_EFFECTS, EffectBook
from tabletop.rules.errors import Refusal
from tabletop.rules.offers import Command, Kind
from tabletop.rules.ruleset import Ruleset
from tabletop.rules.world import World

ATTACKER, TARGET = "attacker", "target"


def stage_duel(
    game: Ruleset,
    numbers: Mapping[str, Any],
    variants: Mapping[str, Any] | None = None,
    effects: EffectBook = NO_EFFECTS,
) -> tuple[World, Command]:
    """Raises pydantic's ValidationError for numbers or variants that do not fit the game."""
    duel = game.duel(game.quick_schema.model_validate(numbers))
    world: World = World(
        game,
        game.variants_schema.model_validate(variants or {}),
        {ATTACKER: duel.attacker.actor(ATTACKER), TARGET: duel.target.actor(TARGET)},
        effects=effects,
    )
    attacks = (offer for offer in offers_for(world, ATTACKER) if offer.kind is Kind.ATTACK)
    offer = offer_for(world, ATTACKER, duel.offer) if duel.offer else next(attacks, None)
    if offer is None:
        raise Refusal(f"A quick NPC has no attack in {game.name}, so there are no odds to work out.")
    return world, offer.command(ATTACKER, [TARGET], duel.options)
