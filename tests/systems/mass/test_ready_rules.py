import pytest

from tabletop.rules import Command
from tabletop.systems.mass import RULESET
from tests.systems.mass.cast import mercenary, meter, misses, person, soldier, stat, successes, table, track

READY = {rule.name: rule for rule in RULESET.ready_rules}


def with_rule(name, *people, **more):
    return table(*people, effects=[READY[name]], **more)


def mark(game, ref, condition):
    game.run(Command(action="table.add_condition", subject=condition, targets=(ref,)))


def test_high_ground_adds_a_die_to_a_shot_when_it_is_ticked():
    game = with_rule("High ground")
    game.do("hero", "Assault rifle", "foe", dice=misses(6))
    game.do("hero", "Assault rifle", "foe", situation_has_the_high_ground=True, dice=misses(7))
    # Strength 2, less Defense 2, is a chance die.
    game.do("hero", "Unarmed", "foe", situation_has_the_high_ground=True, dice=[8])
    assert "Miss" in game.text


@pytest.mark.parametrize(("dots", "wounds", "penalty"), [(1, 7, 2), (2, 6, 0), (3, 5, 0), (3, 0, 0)])
def test_iron_stamina_takes_its_dots_off_the_wound_penalty(dots, wounds, penalty):
    hero = soldier(merits=[{"name": "iron Stamina", "dots": dots}], wounds={"bashing": wounds})
    game = with_rule("Iron stamina", hero)
    game.do("hero", "Assault rifle", "foe", dice=misses(6 - penalty))
    assert stat(game, "hero", "Speed") == 10 - penalty


def test_shields_recharge_in_good_cover_and_stop_at_their_rating():
    game = with_rule("Shields recharge in cover", mercenary(shields=6, shields_lost=3))
    game.start_fight("hero", "foe")
    left = [meter(game, "hero", "Shields")]
    game.do("hero", "take_cover", cover="full_cover")
    for _ in range(3):
        game.end_turn()
        game.end_turn()
        left.append(meter(game, "hero", "Shields"))
    assert left == [3, 5, 6, 6]


@pytest.mark.parametrize(
    ("hits", "armour", "resisted", "falls"),
    [
        (5, 3, successes(1, of=4), True),
        (5, 3, successes(2, of=4), False),
        (4, 3, [], False),
        (5, 7, [], False),
    ],
)
def test_an_exceptional_hit_that_wounds_knocks_down_unless_resisted(hits, armour, resisted, falls):
    game = with_rule("Knockdown", foe=mercenary(armour=armour))
    game.do("hero", "Assault rifle", "foe", dice=successes(hits, of=6) + resisted)
    assert game.world.has("foe", "prone") is falls


def test_burning_hurts_past_shields_each_turn_until_it_is_put_out():
    game = with_rule("Burning", foe=mercenary(armour=3, shields=6))
    game.start_fight("hero", "foe")
    mark(game, "foe", "Burning")
    game.end_turn(dice=successes(1, of=4))
    assert (track(game, "foe"), meter(game, "foe", "Shields")) == ("X", 6)
    game.end_turn()
    game.end_turn(dice=successes(2, of=4))
    assert track(game, "foe") == "X"
    assert not game.world.conditions("foe")


def test_medi_gel_takes_the_action_heals_two_and_runs_out():
    friend = person(wounds={"bashing": 1, "lethal": 2, "aggravated": 1})
    game = with_rule("Medi-gel", heroes={"friend": friend})
    game.start_fight("hero", "friend", "foe")
    game.do("hero", "Medi-gel", "friend")
    assert (track(game, "friend"), game.world.spent("hero")) == ("*X", ("instant",))
    game.end_fight()
    game.do("hero", "Medi-gel", "friend")
    assert track(game, "friend") == "*"
    assert game.offer("hero", "Medi-gel").detail == "0 of 2 left"
    game.new_chapter("night")
    assert game.offer("hero", "Medi-gel").detail == "2 of 2 left"
    with pytest.raises(LookupError):
        game.offer("foe", "Medi-gel")
