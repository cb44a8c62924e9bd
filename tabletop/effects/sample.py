"""The exact odds of a game's typical attack, with and without the rule that is being written."""

from collections.abc import Iterator, Sequence
from typing import Any

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.recent import recent
from tabletop.campaigns.written_rules import own_conditions
from tabletop.effects.access import Rules
from tabletop.effects.editor import phrases
from tabletop.forms import tree
from tabletop.rules import Effect, Refusal, Ruleset
from tabletop.rules.automation.books import compile_book
from tabletop.rules.duel import stage_duel
from tabletop.rules.effects.language import ATTACK_TRIGGERS, Language
from tabletop.rules.effects.schema import CAMPAIGN, CHARACTER, CONDITION, Trigger
from tabletop.rules.effects.sentences import formula_words
from tabletop.rules.odds import Odds, exact_odds
from tabletop.ui.odds import paired_bars

RUN_BUDGET = 1000  # Lower than the lab's, since this runs at every change to the form.
_FOR_EVERYONE = {"carrier": CAMPAIGN, "key": "", "holder": "", "covers": "everyone", "aura": None}


def sample(rules: Rules, effect: Effect, replaces: str = "") -> dict[str, Any]:
    """Both sides have the campaign's other rules, as far as the viewer may read them."""
    others = [one for row, one in rules.readable.items() if row.approved and one.id != replaces]
    return compared(rules.campaign, rules.campaign.ruleset, effect, others, rules.language(effect))


def compared(
    campaign: Campaign, game: Ruleset, effect: Effect, others: Sequence[Effect], language: Language
) -> dict[str, Any]:
    if not (effect.change or effect.trigger in (*ATTACK_TRIGGERS, Trigger.DOWN)):
        return {"none": "" if effect.kind == "text" else "An attack does not set this rule off."}
    # Keeps alive the name of a condition that only this rule is written on.
    others = [*others, Effect(name="Sample", carrier=effect.carrier, key=effect.key)]
    variants = campaign.load_variants().model_dump()

    def odds(effects: Sequence[Effect]) -> Odds:
        """Most changes to the form leave one side as it was, or both."""
        asked = (compared, game, *(one.model_dump_json() for one in effects))
        return recent(campaign, asked, lambda: worked_out(effects))

    def worked_out(effects: Sequence[Effect]) -> Odds:
        staged = stage_duel(
            game, game.lab_numbers, variants, compile_book(game, effects, own_conditions(campaign))
        )
        return exact_odds(*staged, budget=RUN_BUDGET)

    given = effect.model_copy(update=_FOR_EVERYONE | {"situation": "", "active": True, "id": "sample"})
    assumed = list(_assumptions(effect, language))
    try:
        without = with_it = odds(others)
        for when, taken_as_true in _easier(effect.when, language):
            found = odds([*others, given.model_copy(update={"when": when})])
            if (found.outcomes, found.means) != (without.outcomes, without.means):
                with_it = found
                assumed += [
                    f"it counts as true that {formula_words(text, language)}" for text in taken_as_true
                ]
                break
    except Refusal:
        return {"none": "No exact odds can be given for the sample attack with this rule."}
    numbers = tree(game.quick_schema, game.quick_schema.model_validate(game.lab_numbers))
    tallies = [key for key in with_it.means | without.means if key not in ("rolls", "dice")]
    bars = paired_bars(game, [without, with_it])
    return {
        "bars": bars,
        "headline": next((bar for bar in bars if bar["change"] != "same"), None),  # A phone keeps it in view.
        "means": [
            (key, [f"{float(o.means.get(key, 0)):.2f}" for o in (without, with_it)]) for key in tallies
        ],
        "same": with_it is without,
        "numbers": [
            f"{node.label} {node.shown}" for node in numbers.children if node.step in game.lab_numbers
        ],
        "assumed": assumed,
    }


def _assumptions(effect: Effect, language: Language) -> Iterator[str]:
    if effect.carrier == CONDITION:
        yield f"both are {language.condition_label(effect.key)}, with none of its other effects"
    elif effect.carrier not in (CAMPAIGN, CHARACTER):
        yield f"both have the {language.carriers[effect.carrier].lower()}, at rank 1"
    elif effect.carrier == CHARACTER or effect.holder or effect.covers != "everyone" or effect.aura:
        yield "the rule covers both"
    if effect.situation:
        yield f"“{effect.situation}” is ticked"


def _easier(when: str, language: Language) -> Iterator[tuple[str, list[str]]]:
    """The rule's own `when`, and then ever less of it, each with the parts that are taken as true."""
    yield when, []
    clauses = phrases.clauses_of(when, language)
    if clauses and clauses.join == "and":
        # The game's facts about the action may hang on the dice, so they are the last to go.
        of_the_action = {fact.key for fact in language.vocabulary.action_facts}
        kept = tuple(part for part in clauses.parts if part.fact in of_the_action)
        if 0 < len(kept) < len(clauses.parts):
            yield str(clauses._replace(parts=kept)), [str(part) for part in clauses.parts if part not in kept]
    if when:
        yield "", [when]
