"""House rules that are written as effects: the ready ones, and this game's vocabulary."""

from fractions import Fraction

import pytest

from tabletop.rules import Audience, Command, Effect
from tabletop.rules.automation.books import compile_book
from tabletop.rules.duel import stage_duel
from tabletop.rules.odds import exact_odds
from tabletop.rules.testing import FlatTerrain, Table
from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import (
    bonus,
    feat,
    kinds,
    mark,
    next_round,
    power,
    someone,
    stat,
    strike,
    user_of,
    victim,
)

READY = {rule.name: rule for rule in RULESET.ready_rules}


def under(*rules, hero=None, foe=None, at=None, **variants):
    """A name stands for a ready rule."""
    return Table(
        RULESET,
        heroes={"hero": hero or user_of(), "ally": someone()},
        npcs={"foe": foe or victim()},
        effects=[READY[rule] if isinstance(rule, str) else {"name": "Rule", **rule} for rule in rules],
        terrain=at and FlatTerrain(at),
        variants=variants,
    )


def give(game, ref, kind):
    game.run(Command(action="table.add_condition", subject=kind, targets=(ref,)))


def dc(game):
    return game.rolls[-1].against.value


@pytest.mark.parametrize(
    ("rules", "bruises", "expected"),
    [
        (1, 0, "miss 9/20, no_effect 3/20, bruised 41/400, stunned 1/8, staggered 1/8, unconscious 19/400"),
        (2, 1, "miss 1/2, no_effect 9/80, bruised 37/400, stunned 9/80, staggered 9/80, unconscious 7/100"),
    ],
)
def test_exact_odds_with_doubled_criticals_and_a_cornered_target(rules, bruises, expected):
    effects = [
        Effect(name="Brutal", change="damage", multiply="2", when="critical"),
        Effect(name="Cornered", change="defense", add="1", when="self.bruises > 0"),
    ]
    numbers = {"attack": 10, "damage": 10, "defense": 20, "toughness": 10, "bruises": bruises}
    odds = exact_odds(*stage_duel(RULESET, numbers, effects=compile_book(RULESET, effects[:rules])))
    assert odds.outcomes == {key: Fraction(chance) for key, chance in map(str.split, expected.split(", "))}


# The ready rules


@pytest.mark.parametrize(
    ("effect", "ally", "total"), [("strike", 10, 12), ("strike", -5, 10), ("blast", 10, 10)]
)
def test_flanking_needs_a_melee_attack_and_an_ally_opposite(effect, ally, total):
    game = under("Flanking", hero=user_of(effect), at={"hero": 0, "foe": 5, "ally": ally})
    strike(game, 1)
    assert bonus(game.rolls[0]) == total


def test_flanking_is_ticked_when_there_is_no_map():
    game = under("Flanking")
    assert strike(game, 8) == "miss"
    assert strike(game, 8, 15, situation_flanking=True) == "no_effect"


def test_brutal_criticals_double_the_damage_bonus_with_its_five():
    game = under("Brutal criticals")
    strike(game, 19, 15)
    assert dc(game) == 15 + 10
    strike(game, 20, 20)
    assert dc(game) == 15 + 2 * (10 + 5)


def test_cornered_raises_defense_from_the_first_bruise():
    game = under("Cornered")
    assert strike(game, 10, 14) == "bruised"
    assert stat(game, "foe", "Defense") == 21
    assert strike(game, 10) == "miss"


def test_burning_hurts_each_round_until_a_reflex_save():
    game = under("Burning")
    game.start_fight("hero", "foe")
    give(game, "foe", "Burning")
    for bruises in (1, 2):
        game.end_turn(dice=[14, 8])
        assert (dc(game), game.sheet("foe").bruises) == (19, bruises)
        game.end_turn()
    game.end_turn(dice=[15])
    assert kinds(game) == set()


@pytest.mark.parametrize(
    ("notes", "die", "alight"), [("Flame", 20, True), ("Flame", 19, False), ("Firearm", 20, False)]
)
def test_fire_catches_on_a_critical_hit_with_fire(notes, die, alight):
    game = under("Fire catches", "Burning", hero=user_of(extras={"notes": notes}))
    strike(game, die, 20)
    assert ("Burning" in kinds(game)) is alight


def test_a_clever_setup_keeps_the_better_of_two_dice():
    game = under("Clever setup")
    assert strike(game, 3) == "miss"
    assert strike(game, 3, 12, 15, situation_clever_setup=True) == "no_effect"
    assert (
        game.odds("hero", "Power", "foe", situation_clever_setup=True).outcomes["miss"]
        == Fraction(9, 20) ** 2
    )


@pytest.mark.parametrize(("die", "left"), [(15, 1), (14, 2)])
def test_catching_your_breath_heals_bruises_once_a_fight(die, left):
    game = under("Catch your breath", hero=someone(bruises=3))
    game.start_fight("hero", "foe")
    game.do("hero", "Catch your breath", dice=[die])
    assert (game.sheet("hero").bruises, game.world.spent("hero")) == (left, ("standard",))
    next_round(game)
    game.do("hero", "Catch your breath", answers=["no"])
    assert game.sheet("hero").bruises == left
    with pytest.raises(LookupError):
        game.offer("foe", "Catch your breath")


def test_only_a_hero_who_goes_down_earns_a_point():
    game = under("Down but not out", foe=user_of())
    game.do("foe", "Power", "hero", dice=[10, 2])
    assert "unconscious" in kinds(game, "hero")
    mark(game, "foe", "unconscious")
    assert (game.sheet("hero").hero_points, game.sheet("foe").hero_points) == (1, 0)


# The vocabulary


def test_a_limit_comes_after_the_options_of_the_attack():
    game = under({"change": "attack", "at_most": 11}, {"change": "defense", "at_most": 21})
    strike(game, 1, stance="aggressive", cover="good")
    assert (bonus(game.rolls[0]), dc(game)) == (11, 21)


def test_the_sheet_and_the_bar_count_only_the_facts_that_they_know():
    rules = [
        {"change": "damage", "add": n, "when": when}
        for n, when in ((1, "melee"), (2, "ranged"), (4, "other.wounded"))
    ]
    game = under(*rules, foe=victim(bruises=1))
    assert (stat(game, "hero", "Power damage"), game.offer("hero", "Power").detail) == (
        11,
        "+10, Toughness DC 26",
    )
    strike(game, 10, 20)
    assert dc(game) == 30


def test_the_attack_bonus_reaches_grapples_and_attack_rolls_do_not():
    game = under({"change": "attack_bonus", "add": 1}, {"change": "attack", "add": 2})
    assert [stat(game, "hero", label) for label in ("Attack", "Power attack", "Grapple")] == [13, 13, 11]


def test_a_feat_of_the_gms_own_counts_its_ranks_on_what_it_was_taken_for():
    rule = {"carrier": "feat", "key": "Signature Move", "change": "damage", "add": "rank", "when": "using"}
    game = under(rule, hero=user_of(feats=[feat("signature move", 2, "Power"), feat("Signature Move ", 1)]))
    assert (stat(game, "hero", "Power damage"), stat(game, "hero", "Unarmed damage")) == (13, 0)


def test_a_rule_on_an_alternate_power_counts_for_the_attack_that_switches_to_it():
    powers = [power("blast", 10, name="Bolt", array="A"), power("strike", 6, array="A")]
    rules = [
        {"carrier": "power", "key": key, "change": "attack", "add": "rank"} for key in ("Power", "Blast")
    ]
    game = under(*rules, hero=someone(powers=powers))
    strike(game, 1)
    assert bonus(game.rolls[0]) == 6


def test_a_resistance_reads_the_descriptor_of_the_attack():
    rule = {"change": "impervious", "add": 11, "when": "cold"}
    assert strike(under(rule, hero=user_of(extras={"notes": "Ice"})), 10) == "no_effect"
    assert strike(under(rule), 10, 14) == "bruised"


@pytest.mark.parametrize(
    ("die", "said"), [(15, "success"), (11, "failure"), (10, "failure_5"), (5, "failure_10")]
)
@pytest.mark.parametrize("check", ["will", "climb"])
def test_a_steps_check_has_the_games_degrees(check, die, said):
    branches = {key: [{"do": "say", "text": key}] for key, _ in RULESET.effect_vocabulary.degrees}
    step = {"do": "check", "what": check, "amount": 15, "branches": branches}
    game = under({"action": {"targets": "self"}, "steps": [step]})
    game.do("hero", "Rule", dice=[die])
    assert game.text.splitlines()[-1] == said


def test_a_steps_lethal_damage_injures_and_is_no_attack():
    step = {"do": "damage", "who": "other", "what": "lethal", "amount": 5}
    game = under({"action": {}, "steps": [step]}, {"change": "damage", "add": 3})
    game.do("hero", "Rule", "foe", dice=[9])
    assert (dc(game), game.sheet("foe").injuries) == (20, 1)


@pytest.mark.parametrize(
    ("hero", "name", "dice", "options", "said"),
    [
        (user_of(), "Power", [15, 17], {"concealment": "partial"}, "miss"),
        (user_of(), "Grapple", [2], {}, "miss"),
        (user_of(), "Grapple", [15, 1, 20], {}, "hit"),
        (user_of("mental_blast"), "Power", [20], {}, "hit"),
        (user_of(extras={"area": "burst"}), "Power", [1, 20], {}, "hit"),
        (user_of(extras={"area": "burst"}), "Power", [20], {}, "miss"),
    ],
)
def test_every_kind_of_attack_ends_in_a_hit_or_a_miss(hero, name, dice, options, said):
    rules = [{"trigger": moment, "steps": [{"do": "say", "text": moment}]} for moment in ("hit", "miss")]
    game = under(*rules, hero=hero, foe=victim(feats=[feat("Evasion")]))
    game.do("hero", name, "foe", dice=dice, **options)
    assert [line for line in game.text.splitlines() if line in ("hit", "miss")] == [said]


def test_resting_runs_down_a_condition_that_lasts_for_game_time():
    step = {"do": "add_condition", "what": "Inspired", "duration": {"lasts": "minutes", "count": 2}}
    game = under({"action": {"targets": "self"}, "steps": [step]})
    game.do("hero", "Rule")
    for left in ({"Inspired"}, set()):
        game.do("hero", "rest", length="minute")
        assert kinds(game, "hero") == left


def test_a_secret_change_to_a_score_keeps_the_modifier_secret():
    game = under({"change": "strength", "add": -4, "secret": True})
    game.do("hero", "Strength check", dice=[10])
    assert [(term.value, term.audience) for term in game.rolls[0].modifiers] == [(-2, Audience.GM)]


def test_written_rules_leave_power_level_limits_and_quick_numbers_alone():
    game = under({"change": "attack_bonus", "add": 5}, {"change": "damage", "add": 5})
    assert list(RULESET.warnings(game.world, "hero")) == []
    assert RULESET.quick_numbers(game.world, "hero").damage == 10


@pytest.mark.parametrize(
    "rule", [{"when": "other.minion"}, {"when": "flanking"}, {"situation": "Uphill"}, {"aura": 10}]
)
def test_a_number_of_the_character_alone_refuses_a_rule_that_could_never_apply(rule):
    with pytest.raises(ValueError, match="Only facts about the character can decide speed"):
        under({"change": "speed", "add": 5, **rule})


# The game's own effects


@pytest.mark.parametrize(
    ("conditions", "feet"),
    [(["slowed"], 15), (["blinded", "entangled", "slowed"], 15), (["slowed", "grappled"], 0)],
)
def test_only_the_worst_condition_slows(conditions, feet):
    game = under()
    for kind in conditions:
        give(game, "hero", kind)
    assert RULESET.speed(game.world, "hero") == feet


def test_a_typed_label_is_not_the_games_condition_of_that_name():
    game = under()
    give(game, "foe", "Charging")
    give(game, "foe", "Stunned")
    assert stat(game, "foe", "Defense") == 20
    give(game, "foe", "stunned")
    assert stat(game, "foe", "Defense") == 20 - 5 - 2


@pytest.mark.parametrize(("secret", "words"), [(False, "a damage bonus below 37"), (True, "that")])
def test_a_secret_rules_impervious_toughness_is_not_given_as_a_number(secret, words):
    game = under({"change": "impervious", "add": 37, "secret": secret})
    strike(game, 19)
    assert f"is Impervious to {words}." in game.text
