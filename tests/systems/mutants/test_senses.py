"""Concealment, Obscure, Super-Senses and Illusion."""

from fractions import Fraction

import pytest

from tabletop.rules import Audience, links
from tabletop.rules.lines import Note
from tabletop.rules.world import OUT_OF_SIGHT
from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import (
    bonus,
    fight,
    having,
    kinds,
    offered,
    power,
    someone,
    table,
    user_of,
    victim,
)

RAY = power("blast", 10, name="Ray")


def watcher(senses="", ranks=4):
    """Hits Defense 10 on anything but a 1."""
    return someone(attack=10, powers=[RAY, power("super_senses", ranks, name="Senses", detail=senses)])


def lost(game):
    """The share of hits that concealment takes."""
    return 1 - (1 - game.odds("hero", "Ray", "foe").outcomes["miss"]) / Fraction(19, 20)


@pytest.mark.parametrize(
    ("cloak", "senses", "share"),
    [
        (having("concealment", 2), "", 0.5),
        (having("concealment", 2, "Partial"), "", 0.2),
        (having("concealment", 2, detail="hearing"), "", 0),
        (having("concealment", 2, active=False), "", 0),
        (having("concealment", 2), "infravision", 0),
        (having("concealment", 4), "infravision", 0.5),
        (having("invisibility", 1, scope="all"), "blindsight", 0),
        (having("invisibility", 1), "darkvision, blindsight", 0.5),  # The ranks pay only for the first.
        (having("concealment", 10), "blindsight", 0.5),
        (having("concealment", 10), "tremorsense", 0),
    ],
)
def test_concealment_counts_unless_an_accurate_sense_gets_through(cloak, senses, share):
    assert float(lost(table(watcher(senses), someone(powers=[cloak])))) == share


def test_an_unseen_attacker_has_2_more_against_no_dodge_and_passive_then_ends():
    game = table(someone(powers=[RAY, having("concealment", 4, "Passive")]), victim())
    assert "Concealed" in RULESET.status(game.world, "hero").chips
    game.do("hero", "Ray", "foe", dice=[2])
    assert (bonus(game.rolls[0]), game.rolls[0].against.value) == (2, 15)
    assert RULESET.status(game.world, "hero").chips == ()


def test_blending_fails_on_a_second_move():
    game = fight(someone(powers=[having("concealment", 4, "Blending")]))
    chips = []
    for _ in range(2):
        game.do("hero", "Move")
        chips.append(RULESET.status(game.world, "hero").chips)
    assert chips == [("Concealed",), ()]


def test_a_perception_power_needs_the_gms_leave_against_the_unseen():
    game = table(user_of("mental_blast"), someone(powers=[having("invisibility", 1)]))
    game.do("hero", "Power", "foe", answers=["no"])
    assert "cannot perceive" in game.text


@pytest.mark.parametrize(("die", "unseen"), [(19, True), (20, False)])
def test_someone_concealed_is_sensed_on_notice_20(die, unseen):
    game = table(victim(), someone(powers=[having("invisibility", 1)]))
    assert game.do("foe", "Power: go unnoticed", "hero", dice=[die]).unseen is unseen


@pytest.mark.parametrize(
    ("effect", "senses", "share"),
    [("darkness_control", "", 0.5), ("darkness_control", "darkvision", 0), ("obscure", "darkvision", 0.5)],
)
def test_with_no_map_those_picked_are_obscured_until_it_ends(effect, senses, share):
    game = table(watcher(senses), someone(powers=[having(effect, 2, scope="sight")]))
    game.do("foe", "Power", "hero")
    assert lost(game) == share
    game.do("foe", "Stop Power")
    assert kinds(game, "hero") == set()


def test_on_a_map_obscure_is_a_zone_that_moves_and_ends():
    game = table(someone(powers=[having("obscure", 3)]), feet=30)
    [(first, zone)] = game.do("hero", "Power", place="@40,0").zones.items()
    assert zone == ("@40,0", 25, "obscured")
    moved = game.do("hero", "Power", place="@80,0").zones
    assert moved.pop(first) is None
    assert game.do("hero", "Stop Power").zones == dict.fromkeys(moved)


@pytest.mark.parametrize(("die", "surprised"), [(14, True), (15, False)])
def test_danger_sense_avoids_surprise_on_notice_15(die, surprised):
    game = table(watcher("danger sense"))
    game.start_fight("foe", "hero", surprised=["hero"], dice=[die])
    assert game.world.fight.surprise_round is surprised


def deceived(*options, **script):
    game = table(user_of(), someone(powers=[having("illusion", 5, *options, scope="sight")]))
    assert game.do("foe", "Power", called="Dragon", **script).unseen
    return game


def told(game):
    return [line.audience for line in game.result.lines if isinstance(line, Note) and "illusion" in line.text]


def test_an_npcs_illusion_takes_no_harm_and_is_saved_against_in_secret():
    game = deceived()
    game.do("hero", "Power", "Dragon", dice=[10, 14])
    assert (game.rolls[1].audience, told(game), kinds(game, "Dragon")) == (Audience.GM, [], set())
    assert not any(label.startswith("Warn") for label in offered(game, "hero"))
    game.do("hero", "Power", "Dragon", dice=[10, 15])
    assert told(game) == [Audience.PLAYER]
    game.do("hero", "Power", "Dragon", dice=[10])


def test_a_warning_gives_the_others_a_save_at_4_more():
    game = deceived()
    friend = victim().actor("friend", hero=True)
    game.world = game.world.with_actors({**game.world.actors, "friend": friend})
    game.do("hero", "Power", "Dragon", dice=[10, 15])
    game.do("hero", "warn:Dragon", dice=[11])
    assert "friend sees through Dragon" in game.text


def test_one_subject_fools_nobody_else():
    game = deceived("One Subject", subject="foe")
    game.do("hero", "Power", "Dragon", dice=[10])
    assert told(game) == [Audience.PLAYER]


def test_an_illusion_cannot_attack_and_a_new_one_replaces_it():
    game = deceived()
    assert not {"Unarmed", "Grapple", "Trip"} & set(offered(game, "Dragon"))
    game.do("foe", "Power", called="Door", thing=True)
    assert list(links(game.world)) == ["Door"]


def test_an_illusion_ends_when_no_action_is_left_to_concentrate():
    game = deceived(thing=True)
    game.start_fight("foe", "hero")
    game.do("foe", "Move", all_out=True)
    game.end_turn()
    assert not links(game.world)


def out_of_sight(game):
    return bool(game.world.recall("foe", OUT_OF_SIGHT))


@pytest.mark.parametrize(
    ("cloak", "senses", "switch", "gone"),
    [
        (having("concealment", 2), "", True, True),
        (having("concealment", 2), "", False, False),
        (having("concealment", 2, "Partial"), "", True, False),
        (having("concealment", 2), "infravision", True, False),
    ],
)
def test_the_party_loses_sight_of_a_foe_whom_none_of_them_perceives(cloak, senses, switch, gone):
    assert out_of_sight(fight(watcher(senses), someone(powers=[cloak]), concealed_tokens=switch)) is gone


@pytest.mark.parametrize("how", ["attack", "choice", "notice"])
def test_a_concealed_foe_is_given_away_until_their_next_turn(how):
    hero = someone(skills=[{"name": "notice", "ranks": 20}])
    game = fight(hero, someone(powers=[RAY, having("concealment", 2)]))
    game.end_turn()
    if how == "choice":
        game.do("foe", "Power: give away where")
    elif how == "attack":
        game.do("foe", "Ray", "hero", dice=[1])
    else:
        game.do("foe", "Power: go unnoticed", "hero", dice=[20])
    game.end_turn()
    assert not out_of_sight(game)
    game.end_turn()
    assert out_of_sight(game)


@pytest.mark.parametrize(("at", "senses", "share"), [(20, "", 0.5), (60, "", 0), (20, "darkvision", 0)])
def test_darkness_hides_a_target_on_its_far_side(at, senses, share):
    game = table(watcher(senses), someone(powers=[power("darkness_control", 1)]), feet=40)
    game.terrain.zones_at = at
    game.do("foe", "Power", place=f"@{at},0")
    assert float(lost(game)) == share


@pytest.mark.parametrize(
    ("light", "share"),
    [(power("light_control", 4), 0), (power("environmental_control", 4, scope="light"), 0.2)],
)
def test_light_lifts_darkness(light, share):
    game = table(watcher(), someone(powers=[power("darkness_control", 4, name="Night"), light]))
    game.do("foe", "Night")
    assert float(lost(game)) == 0.5
    game.do("foe", "Power")
    assert float(lost(game)) == share
