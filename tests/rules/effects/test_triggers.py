import math
import random

import pytest

from tabletop.rules import Audience, Command, odds
from tabletop.rules.play import Push, Summons
from tabletop.rules.testing import FlatTerrain
from tests.rules.effects.brawl import table


def damage(amount, who="self", **more):
    return {"do": "damage", "what": "wounds", "amount": amount, "who": who, **more}


def give(condition, who="other", amount="", **duration):
    return {"do": "add_condition", "what": condition, "who": who, "amount": amount, "duration": duration}


def wounds(at):
    return tuple(at.sheet(ref).wounds for ref in ("ada", "bo", "foe"))


def conditions(at, ref):
    return [condition.label for condition in at.world.conditions(ref).values()]


def test_burning_hurts_each_turn_until_a_save_ends_it():
    branches = {"success": [{"do": "end_condition", "what": "burning"}], "failure": [damage(4)]}
    save = {"do": "check", "what": "reflex", "amount": 15, "branches": branches}
    at = table(
        {"trigger": "critical", "steps": [give("Burning")]},
        {"carrier": "condition", "key": "Burning", "trigger": "turn_start", "steps": [save]},
    )
    at.start_fight("ada", "foe")
    at.do("ada", "Strike", "foe", dice=[20])
    at.end_turn(dice=[14])
    assert (wounds(at), conditions(at, "foe")) == ((0, 0, 7), ["Burning"])
    at.end_turn()
    at.end_turn(dice=[15])
    assert (wounds(at), conditions(at, "foe")) == ((0, 0, 7), [])


@pytest.mark.parametrize(("face", "expected"), [(1, (1, 0, 0)), (11, (2, 0, 3)), (20, (6, 0, 3))])
def test_the_moments_of_an_attack(face, expected):
    at = table(
        {"trigger": "miss", "steps": [damage(1)]},
        {"trigger": "struck", "steps": [damage(2, "other")]},
        {"trigger": "hit", "when": "critical", "steps": [damage(4)]},
    )
    at.do("ada", "Strike", "foe", dice=[face])
    assert wounds(at) == expected


def test_going_down_sets_off_a_trigger_once():
    at = table({"trigger": "down", "steps": [damage(1), {"do": "say", "text": "Boom"}]}, foe={"wounds": 8})
    at.do("ada", "Strike", "foe", dice=[11])
    assert (wounds(at), at.text.count("Boom")) == ((0, 0, 12), 1)
    at.do("ada", "Strike", "foe", dice=[11])
    assert "Boom" not in at.text


def test_a_command_runs_only_so_many_steps():
    at = table(*[{"trigger": "miss", "steps": [damage(1)] * 20}] * 30)
    at.do("ada", "Strike", "foe", dice=[1])
    assert wounds(at) == (500, 0, 0)
    assert at.text.count("Rules stopped after 500 steps.") == 1


def test_a_secret_trigger_is_named_to_the_gm_alone():
    at = table(
        {
            "name": "Curse",
            "secret": True,
            "trigger": "miss",
            "steps": [damage(0, dice="1d4"), give("prone", "self")],
        }
    )
    at.do("ada", "Strike", "foe", dice=[1, 3])
    assert (wounds(at), conditions(at, "ada")) == ((3, 0, 0), ["Lying down"])
    told = [line for line in at.result.lines if getattr(line, "audience", None) is not Audience.GM]
    assert "Curse" not in repr(told) and "Curse" in at.text


def cast(at, *targets, **script):
    return at.do("ada", "Rule", *targets, **script)


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ({"lasts": "rounds", "count": 2}, 6),
        ({"lasts": "turn_start"}, 2),
        ({"lasts": "turn_end"}, 3),
        ({"lasts": "turn_end", "whose": "source"}, 4),
        ({"lasts": "minutes"}, 30),
        ({"fades": True}, 6),
    ],
)
def test_a_condition_ends_by_itself(duration, turns):
    at = table({"action": {}, "steps": [give("Hexed", amount=2, **duration)]})
    at.start_fight("ada", "bo", "foe")
    cast(at, "foe")
    for _ in range(turns):
        assert conditions(at, "foe")
        at.end_turn()
    assert not conditions(at, "foe")


def test_a_save_at_the_end_of_each_turn_ends_a_condition():
    at = table({"action": {}, "steps": [give("Hexed", lasts="save", check="reflex", difficulty="10 + 2")]})
    cast(at, "foe")
    at.start_fight("foe")
    at.end_turn(dice=[11])
    assert conditions(at, "foe") == ["Hexed"]
    at.end_turn(dice=[12])
    assert not conditions(at, "foe")


@pytest.mark.parametrize(
    ("lasts", "ending"),
    [
        ("fight", lambda at: at.end_fight()),
        ("scene", lambda at: at.run(Command(action="table.end_scene"))),
        ("scene", lambda at: at.new_chapter("night")),
        ("minutes", lambda at: at.run(Command(action="table.pass_time", options={"minutes": 1}))),
        ("sustained", lambda at: at.do("ada", "Stop sustaining", answers=None)),
        ("sustained", lambda at: at.do("foe", "Strike", "ada", dice=[11], answers=None)),
    ],
)
def test_a_condition_ends_with_its_cause(lasts, ending):
    at = table({"action": {}, "steps": [give("Hexed", lasts=lasts)]}, wounds=9)
    at.start_fight("ada", "foe")
    cast(at, "bo" if lasts != "fight" else "foe")
    at.end_turn()
    assert conditions(at, "bo") + conditions(at, "foe") == ["Hexed"]
    ending(at)
    assert conditions(at, "bo") + conditions(at, "foe") == []


def test_an_action_reaches_allies_in_range_and_counts_its_cost_and_uses():
    action = {"cost": "action", "targets": "allies", "range": 30, "uses": 1}
    at = table(
        {"action": action, "steps": [give("Inspired", lasts="rounds")]},
        terrain=FlatTerrain({"ada": 0, "foe": 5, "bo": 35}),
    )
    at.start_fight("ada", "bo", "foe")
    cast(at)
    assert [conditions(at, ref) for ref in ("ada", "bo", "foe")] == [["Inspired"], [], []]
    assert at.offer("ada", "Rule").detail == "0 of 1 left"
    cast(at, answers=["yes", "no"])
    assert [question.key for question in at.questions] == ["over", "effect.uses"]
    at.end_fight()
    assert at.offer("ada", "Rule").detail == "1 of 1 left"


@pytest.mark.parametrize(("answer", "luck"), [("yes", 3), ("no", 0)])
def test_a_question_branches_and_a_resource_stays_in_bounds(answer, luck):
    branches = {key: [{"do": "resource", "what": "luck", "amount": n}] for key, n in (("yes", 9), ("no", -9))}
    ask = {"do": "ask", "what": "player", "text": "Pray?", "branches": branches}
    at = table({"action": {"targets": "self"}, "steps": [ask]})
    cast(at, answers=[answer])
    assert (at.questions[0].who, at.sheet("ada").luck) == ("ada", luck)


def test_moves_and_summons_are_handed_to_the_host():
    steps = [{"do": how, "who": "other", "amount": 30} for how in ("push", "pull", "teleport")]
    at = table(
        {"action": {}, "steps": [*steps, {"do": "summon", "what": "Wolf"}]},
        terrain=FlatTerrain({"ada": 0, "foe": 20}),
    )
    result = cast(at, "foe", dice=random.Random(0))
    assert result.pushes == [Push("foe", "ada", 30), Push("foe", "ada", -15), Push("foe", "ada", -math.inf)]
    assert result.summons == [Summons("Wolf", "ada")]


def test_a_zone_gives_its_condition_and_fires_on_the_way_in_and_out():
    on_fire = {"carrier": "condition", "key": "Flames"}
    at = table(
        on_fire | {"trigger": "enter_zone", "steps": [damage(2)]},
        on_fire | {"trigger": "leave_zone", "steps": [damage(1)]},
    )
    seen = []
    for zones in ({"z": "Flames"}, {"z": "Flames"}, {}):
        at.run(Command(action="table.set_zones", options={"zones": {"ada": zones}}))
        seen.append((at.sheet("ada").wounds, conditions(at, "ada")))
    assert seen == [(2, ["Flames"]), (2, ["Flames"]), (3, [])]


def test_a_game_with_no_powers_refuses_a_rule_that_waits_for_one():
    with pytest.raises(ValueError, match="never comes in this game"):
        table({"trigger": "power_works", "steps": [damage(1)]})


@pytest.mark.parametrize("step", [damage(0, dice="10d100"), {"do": "check", "what": "reflex", "amount": 11}])
def test_odds_give_up_after_a_few_runs_of_rules_that_fork_without_end(step, monkeypatch):
    at, runs, drive = table(*[{"trigger": "hit", "steps": [step] * 20}] * 30), [], odds.drive
    monkeypatch.setattr(odds, "drive", lambda *run: runs.append(1) or drive(*run))
    with pytest.raises(odds.TooManyBranches):
        at.odds("ada", "Strike", "foe")
    assert len(runs) < 50
