"""A campaign's written rules, compiled for the kernel."""

import json
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from tabletop.campaigns import row_cache
from tabletop.campaigns.models import Campaign, WrittenRule
from tabletop.rules import Effect, Ruleset
from tabletop.rules.automation.books import compile_book
from tabletop.rules.effects.book import NO_EFFECTS, EffectBook
from tabletop.rules.effects.schema import CONDITION


class Books(NamedTuple):
    whole: EffectBook  # For playing an action, and for the GM's eyes.
    public: EffectBook  # Without the secret rules.


def stored(effect: Effect) -> dict[str, Any]:
    """As a row holds it. Its id is the row's, and only a game's own effects cite a rule."""
    return effect.model_dump(mode="json", exclude_defaults=True, exclude={"id", "cites", "roll_key"})


def own_conditions(campaign: Campaign, variants: Any = None) -> tuple[str, ...]:
    """Those that the GM has added to the game's tables. Give `variants` if they are loaded already."""
    game = campaign.ruleset
    names = game.names_under(variants or campaign.load_variants()).get(CONDITION, ())
    shipped = {words.casefold() for kind in game.conditions for words in (kind.key, kind.label)}
    return tuple(name for name in names if name.casefold() not in shipped)


def books_of(campaign: Campaign, variants: Any = None) -> Books:
    """The rules in force: those that are approved and not deleted."""
    texts = row_cache.cached(campaign, WrittenRule, _in_force)
    return (
        _compiled(campaign.ruleset, texts, own_conditions(campaign, variants))
        if texts
        else Books(NO_EFFECTS, NO_EFFECTS)
    )


def _in_force(campaign: Campaign) -> tuple[tuple[UUID, str], ...]:
    rows = campaign.written_rules.filter(approved=True, archived=False).order_by("created", "id")
    return tuple(rows.values_list("id", Cast("effect", TextField())))


# Keyed by content, so it cannot go stale after an undo or a change in another process.
@lru_cache(maxsize=128)
def _compiled(game: Ruleset, texts: tuple[tuple[UUID, str], ...], named: tuple[str, ...]) -> Books:
    effects = [WrittenRule(id=key, effect=json.loads(text)).load() for key, text in texts]
    whole = compile_book(game, effects, named)
    return Books(whole, whole.without_secrets())
