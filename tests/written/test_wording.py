"""Sentences read well in each game's own words."""

import pytest

from tabletop.rules import Effect
from tabletop.rules.automation.books import language_for
from tabletop.rules.effects.sentences import sentence
from tabletop.systems import mass, mutants, quantum


def healing(what, amount, **more):
    return {"trigger": "critical", "steps": [{"do": "heal", "what": what, "amount": amount}], **more}


@pytest.mark.parametrize(
    ("game", "fields", "words"),
    [
        (mutants, healing("bruises", 1), "lands a critical hit: the character heals 1 bruise."),
        (mutants, healing("injuries", 2), "heals 2 injuries."),
        (mutants, healing("bruises", 1, when="self.bruises > 2"), "number of bruises is more than 2"),
        (mutants, healing("bruises", 1, when="not other.can_dodge"), "the opponent cannot dodge"),
        (quantum, healing("hit_points", 1), "heals 1 Hit Point."),
        (mass, healing("bashing", 1), "After the character hits with an exceptional success:"),
    ],
)
def test_a_sentence_has_the_games_words_and_good_grammar(game, fields, words):
    assert words in sentence(Effect(name="Rule", **fields), language_for(game.RULESET))
