import pytest

from tabletop.rules import Refusal
from tests.systems.mass.cast import misses, offered, person, state, successes, table, track


def dying():
    return person(wounds={"lethal": 7})


def test_bashing_in_the_last_box_rolls_unpenalised_stamina_each_turn():
    game = table(foe=person(wounds={"bashing": 7}))
    game.start_fight("hero", "foe")
    game.end_turn(dice=[8, 2])
    assert game.world.is_acting("foe")
    game.end_turn()
    game.end_turn(dice=misses(2))
    assert (state(game, "foe"), game.world.is_acting("hero")) == ("Out cold", True)
    game.do("foe", "rest", amount=15, unit="minutes", answers=["yes"])
    assert state(game, "foe") == "Badly hurt"


def test_the_dying_lose_a_box_every_twenty_turns_and_cannot_act():
    game = table(foe=dying())
    game.start_fight("hero", "foe")
    for _ in range(19):
        game.end_turn()
    assert track(game, "foe") == "XXXXXXX"
    game.end_turn()
    assert track(game, "foe") == "*XXXXXX"
    assert "Unarmed" not in offered(game, "foe")


def test_untreated_minutes_kill_but_the_gm_is_asked_first():
    game = table(dying())
    game.do("hero", "rest", amount=3, unit="minutes")
    assert track(game, "hero") == "***XXXX"
    game.do("hero", "rest", answers=["no"])
    assert state(game, "hero") == "Dying"
    game.do("hero", "rest", answers=["yes"])
    assert state(game, "hero") == "Dead"


def test_first_aid_needs_a_success_for_each_wound_and_new_damage_undoes_it():
    game = table(person(dexterity=3, intelligence=4, skills={"Medicine": 2}), dying())
    game.do("hero", "first_aid", "foe", dice=successes(5, of=5))
    assert state(game, "foe") == "Dying"
    game.do("hero", "first_aid", "foe", hospital=True, dice=successes(2, of=6))
    game.do("foe", "rest")
    assert (state(game, "foe"), track(game, "foe")) == ("In a coma", "XXXXXXX")
    with pytest.raises(Refusal, match="not bleeding"):
        game.do("hero", "first_aid", "foe")
    game.do("foe", "take_damage")
    assert state(game, "foe") == "Dying"


def test_wounds_heal_from_the_right_and_spare_time_carries_over():
    game = table(person(wounds={"aggravated": 1, "lethal": 1, "bashing": 2}))
    for amount, unit, expected in [
        (29, "minutes", "*X/"),
        (1, "minutes", "*X"),
        (47, "hours", "*X"),
        (1, "hours", "*"),
        (6, "days", "*"),
        (1, "days", ""),
    ]:
        game.do("hero", "rest", amount=amount, unit=unit)
        assert track(game, "hero") == expected
