from dataclasses import replace

import pytest

from tabletop.rules import Refusal
from tabletop.rules.fight import Combatant, Fight
from tests.systems.mass.cast import meter, misses, next_round, offered, person, successes, table

DRAMATIC = "Fail dramatically"


def roll(game, dice, who="hero", **options):
    game.do(who, "check", dice=dice, **{"attribute": "wits", **options})
    return game.rolls[0]


def test_an_untrained_skill_costs_nothing():
    game = table(person(intelligence=3))
    assert roll(game, misses(3), attribute="usual", skill="Science").label == "Intelligence + Science"


def test_two_attributes_and_a_specialty():
    game = table(person(composure=3, specialties=[{"skill": "Empathy", "name": "Lies"}]))
    assert roll(game, misses(6), skill="attribute.composure", specialty=True).label == "Wits + Composure"


@pytest.mark.parametrize(("faces", "count"), [([1], 0), ([9], 0), ([10, 9], 1), ([10, 10, 8], 2)])
def test_a_chance_die_needs_tens_even_with_8_again_and_its_one_is_a_plain_failure(faces, count):
    game = table()
    assert roll(game, faces, modifier=-2, again="8").total == count
    assert "Dramatic" not in game.text


@pytest.mark.parametrize(
    ("rerolls_one", "faces", "count"),
    [(False, [1], 0), (True, [1, 10, 3], 1), (True, [5, 5], 0), (True, [10, 4, 10, 4], 2)],
)
def test_a_rote_chance_die(rerolls_one, faces, count):
    assert roll(table(rote_rerolls_one=rerolls_one), faces, modifier=-5, rote=True).total == count


@pytest.mark.parametrize(("again", "faces", "count"), [("9", [9, 7, 7], 1), ("8", [8, 7, 8, 7], 2)])
def test_9_and_8_again_leave_success_at_8(again, faces, count):
    assert roll(table(), faces, again=again).total == count


def test_an_exploded_die_must_succeed_by_itself_and_is_marked():
    line = roll(table(), [10, 3, 7])
    assert (line.total, line.throw.faces[-1].marks) == (1, ("extra",))


def test_rote_rerolls_every_first_failure_once_but_no_failed_explosion():
    line = roll(table(), [7, 1, 10, 4, 5], rote=True)
    assert line.total == 1
    assert ["reroll" in face.marks for face in line.throw.faces] == [False, False, True, True, False]


@pytest.mark.parametrize(("count", "verdict"), [(4, "Success"), (5, "Exceptional success")])
def test_five_successes_are_exceptional(count, verdict):
    assert roll(table(), successes(count, of=6), modifier=4).verdict == verdict


def test_willpower_adds_three_dice_before_the_chance_die_once_a_turn():
    game = table()
    game.start_fight("hero", "foe")
    roll(game, misses(2), modifier=-3, willpower=True)
    assert meter(game, "hero", "Willpower") == 3
    with pytest.raises(LookupError):
        roll(game, [], willpower=True)
    next_round(game)
    roll(game, misses(5), willpower=True)


def test_vice_virtue_sleep_and_the_end_of_a_story_restore_willpower():
    game = table(person(willpower_spent=4))
    game.do("hero", "indulge", how="vice")
    with pytest.raises(Refusal):
        game.do("hero", "indulge", how="vice")
    game.do("hero", "end_scene")
    game.do("hero", "indulge", how="vice")
    game.do("hero", "rest", amount=8, sleep=True)
    assert meter(game, "hero", "Willpower") == 3
    game.do("hero", "indulge", how="virtue")
    assert meter(game, "hero", "Willpower") == 4
    roll(game, misses(5), willpower=True)
    game.new_chapter("story")
    assert meter(game, "hero", "Willpower") == 4


@pytest.mark.parametrize(("reward", "willpower", "experience"), [("willpower", 3, 0), ("experience", 2, 1)])
def test_a_dramatic_failure_pays_once_the_gm_agrees(reward, willpower, experience):
    game = table(person(willpower_spent=2), dramatic_failure=reward)
    roll(game, misses(2))
    game.do("hero", DRAMATIC, answers=["yes"])
    assert game.questions[0].who is None
    assert (meter(game, "hero", "Willpower"), game.sheet("hero").experience) == (willpower, experience)


def test_a_refused_dramatic_failure_is_not_used_up():
    game = table(person(willpower_spent=2))
    roll(game, misses(2))
    game.do("hero", DRAMATIC, answers=["no"])
    assert meter(game, "hero", "Willpower") == 2
    roll(game, misses(2))
    assert DRAMATIC in offered(game, "hero")


def test_a_dramatic_failure_is_once_a_story_for_each_player():
    game = table(heroes={"second": person(), "friend": person()})
    actors = game.world.actors
    game.world = replace(game.world, actors={**actors, "second": replace(actors["second"], player="hero")})
    for who in ("hero", "second", "friend"):
        roll(game, misses(2), who)
    game.do("hero", DRAMATIC, answers=["yes"])
    assert [DRAMATIC in offered(game, who) for who in ("hero", "second", "friend")] == [False, False, True]
    game.new_chapter("story")
    roll(game, misses(2))
    assert DRAMATIC in offered(game, "hero")


def test_only_a_heros_latest_failure_can_be_made_dramatic():
    game = table()
    roll(game, misses(2), "foe")
    roll(game, misses(2))
    roll(game, [8, 2])
    assert DRAMATIC not in offered(game, "hero") + offered(game, "foe")
    game = table(dramatic_failure="off")
    roll(game, misses(2))
    assert DRAMATIC not in offered(game, "hero")


def test_teamwork_adds_the_helpers_successes_to_one_roll_and_a_botch_costs_four():
    game = table(heroes={"a": person(wits=5), "b": person()})
    game.do("a", "assist", "hero", dice=successes(5, of=5))
    game.do("b", "assist", "hero", dice=misses(2))
    game.do("b", DRAMATIC, answers=["yes"])
    roll(game, misses(2 + 5 - 4))
    roll(game, misses(2))


@pytest.mark.parametrize(("theirs", "winner"), [(0, "hero"), (1, None), (2, "foe")])
def test_a_contest_goes_to_more_successes(theirs, winner):
    game = table(foe=person(strength=3))
    game.do("hero", "contest", "foe", their_attribute="strength", dice=[8, 2, *successes(theirs, of=3)])
    last = game.result.lines[-1]
    assert (last.text, last.about) == (("Wins the contest", winner) if winner else ("A tie", "hero"))


def test_a_resisted_roll_loses_the_trait_without_its_wound_penalty():
    game = table(foe=person(resolve=3, wounds={"bashing": 6}, choose_defense=True))
    game.do("hero", "resisted", "foe", resistance="resolve", modifier=6, dice=misses(5), answers=["no"])
    game.do("hero", "resisted", "foe", resistance="resolve", modifier=6, dice=misses(3), answers=["yes"])


def test_an_extended_action_adds_up_and_failure_only_costs_time():
    game = table()
    game.do("hero", "extended", goal=3, dice=[8, 8])
    game.do("hero", "carry_on", dice=misses(2))
    assert "2 of 3 successes after roll 2" in game.text
    game.do("hero", "carry_on", dice=[8, 2])
    assert game.text.endswith("Task complete")
    assert "Extended action" in offered(game, "hero")


def test_an_extended_action_can_be_capped_or_given_up():
    game = table()
    game.do("hero", "extended", limited=True, dice=[8, 8])
    game.do("hero", "carry_on", dice=[8, 8])
    assert game.text.endswith("Out of tries")
    game.do("hero", "extended", dice=[8, 8])
    game.do("hero", "abandon")
    assert "Extended action" in offered(game, "hero")


def test_failing_to_notice_an_ambush_marks_a_combatant_surprised():
    game = table()
    game.world = replace(game.world, fight=Fight(combatants=(Combatant(ref="hero"), Combatant(ref="foe"))))
    game.do("hero", "notice_ambush", dice=misses(4))
    game.do("foe", "notice_ambush", dice=successes(1, of=4))
    assert [one.surprised for one in game.world.fight.combatants] == [True, False]


def test_archetypes_on_skills():
    roll(table(person("Omni-tool")), misses(3), skill="Interfacing")
    roll(table(person("Omni-tool", archetype="engineer")), misses(4), skill="Interfacing")
    assert roll(table(person(archetype="infiltrator")), [9, 2, 8], skill="Stealth").total == 2


def test_the_skill_list_is_the_campaigns():
    hero = person("Light pistol", skills={"Guns": 4, "Firearms": 1})
    game = table(hero, skills=[{"name": "Guns", "group": "physical", "use": "firearm"}])
    game.do("hero", "Light pistol", "foe", dice=misses(6))
    roll(game, misses(3), skill="Firearms")
    assert "Firearms is not on this campaign's skill list." in game.game.warnings(game.world, "hero")
