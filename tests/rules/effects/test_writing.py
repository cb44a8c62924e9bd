"""What a GM is told about a rule: its sentence, or what is wrong with it."""

import pytest

from tabletop.rules import Effect
from tabletop.rules.automation.books import compile_book, language_for
from tabletop.rules.effects.problems import problems
from tabletop.rules.effects.sentences import sentence
from tests.rules.effects.brawl import BRAWL

ADD = {"change": "attack", "add": 1}
SAY = {"do": "say", "text": "Hello"}


def written(**fields):
    effect = Effect.model_validate({"name": "Rule", **fields})
    return effect, language_for(BRAWL, [effect])


def nested(depth):
    return (
        [{"do": "ask", "what": "gm", "text": "?", "branches": {"yes": nested(depth - 1)}}] if depth else [SAY]
    )


@pytest.mark.parametrize(
    ("fields", "path", "words"),
    [
        ({"change": "atack", "add": 1}, "change", "Did you mean attack?"),
        ({"change": "attack"}, "add", "Say how it changes"),
        (ADD | {"when": "self.wonds > 0"}, "when", "Did you mean self.wounds?"),
        (ADD | {"when": "self.wounds"}, "when", "is a number, where yes or no is needed"),
        (ADD | {"add": "self.hero"}, "add", "is yes or no, where a number is needed"),
        (ADD | {"when": "self.wounds = 1"}, "when", "write == and not ="),
        (ADD | {"when": "critical"}, "when", "not known at that point"),
        (ADD | {"add": "1+" * 100 + "1"}, "add", "200 characters at most"),
        (ADD | {"add": "9 ** 9"}, "add", "may hold numbers"),
        (ADD | {"add": "'a' * 9"}, "add", "may hold numbers"),
        (ADD | {"add": "self.wounds.real"}, "add", "may hold numbers"),
        (ADD | {"add": "len(rank)"}, "add", "may hold numbers"),
        (ADD | {"add": "1e999"}, "add", "1,000 at most"),
        (ADD | {"add": "1 / 0"}, "add", "divides by zero"),
        ({"change": "defense", "roll_twice": "better"}, "roll_twice", "No dice are rolled"),
        (ADD | {"carrier": "feat"}, "key", "Say which one"),
        (ADD | {"trigger": "hit"}, "change", "one rule for each"),
        ({"trigger": "hit"}, "steps", "at least one step"),
        ({"trigger": "hit", "steps": [SAY] * 21}, "steps", "20 steps at most"),
        ({"trigger": "hit", "steps": nested(4)}, "steps", "3 deep at most"),
        ({"trigger": "turn_start", "steps": [SAY | {"who": "other"}]}, "steps.0.who", "no opponent"),
        (
            {"trigger": "hit", "steps": [{"do": "heal", "what": "wounds", "dice": "99d6"}]},
            "steps.0.dice",
            "1 to 10",
        ),
        (
            {"trigger": "hit", "steps": [{"do": "end_condition", "what": "prne"}]},
            "steps.0.what",
            "mean prone?",
        ),
    ],
)
def test_a_bad_rule_is_refused_at_its_field(fields, path, words):
    [problem] = problems(*written(**fields))
    assert problem.path == path
    assert words in problem.message


def test_a_stored_rule_that_no_longer_fits_is_set_aside():
    book = compile_book(BRAWL, [written(change="gone", add=1)[0], written(**ADD)[0]])
    assert (len(book.compiled), [effect.change for effect, _ in book.broken]) == (1, ["gone"])


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"text": "Be kind."}, "Be kind."),
        (
            {"change": "attack", "add": 2, "when": "flanking"},
            "Add 2 to attack when the character is flanking.",
        ),
        (
            {
                "change": "defense",
                "add": -1,
                "covers": "npcs",
                "when": "self.wounds > 0 and not other.is_prone",
            },
            "For NPCs, subtract 1 from defense when the character's number of wounds is more than 0 "
            "and the opponent does not have the condition Lying down.",
        ),
        (
            {
                "action": {"cost": "action", "targets": "allies", "range": 30},
                "steps": [
                    {
                        "do": "add_condition",
                        "who": "other",
                        "what": "Inspired",
                        "duration": {"lasts": "rounds"},
                    }
                ],
            },
            "An action, on all allies within 30 ft: the target gains the condition Inspired for 1 round.",
        ),
    ],
)
def test_a_rule_in_plain_words(fields, expected):
    assert sentence(*written(**fields)) == expected


def test_the_difficulty_of_a_duration_is_checked_even_when_no_save_ends_it():
    step = {"do": "add_condition", "what": "prone", "duration": {"difficulty": "'a' * 9"}}
    effect = Effect(name="Trip", trigger="hit", steps=[step])
    assert [problem.path for problem in problems(effect, language_for(BRAWL))] == [
        "steps.0.duration.difficulty"
    ]
