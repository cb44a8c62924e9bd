"""Summon, Duplication, Minions and Sidekick: who comes, who plays them, and when they go."""

import pytest

from tabletop.forms.edits import Edit
from tabletop.rules import Refusal, links
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.sheet.point_totals import points
from tests.systems.mutants.builders import (
    feat,
    fight,
    having,
    kinds,
    mark,
    offered,
    power,
    someone,
    table,
    user_of,
    victim,
)


def summoner(*options, rank=4, **fields):
    return someone(powers=[having("summon", rank, *options, detail="Wolf")], **fields)


def here(game):
    return list(links(game.world))


def test_a_summoned_minion_is_legal_joins_the_fight_and_has_its_makers_player():
    game = fight(summoner())
    game.do("hero", "Power")
    assert game.world.spent("hero") == ("standard",)
    assert game.sheet("Wolf").minion and game.world.in_fight("Wolf")
    assert game.world.actors["Wolf"].player == game.world.actors["hero"].player
    assert points(game.world, "Wolf").value <= 60 and not RULESET.warnings(game.world, "Wolf")
    assert "Power" not in offered(game, "hero")
    game.do("hero", "Give orders")
    assert game.world.spent("hero") == ("standard", "move")


@pytest.mark.parametrize(
    "ending",
    [
        lambda game: game.do("hero", "Power: dismiss"),
        lambda game: game.do("hero", "Stop Power"),
        lambda game: game.do("hero", "switch_power", power="power-0"),
        lambda game: mark(game, "hero", "unconscious"),
        lambda game: mark(game, "Wolf", "unconscious"),
    ],
)
def test_it_leaves_when_the_power_ends_or_it_is_downed(ending):
    game = fight(summoner())
    game.do("hero", "Power")
    ending(game)
    assert "Wolf" not in game.world.actors and not game.world.in_fight("Wolf")
    assert "Stop Power" not in offered(game, "hero")


def test_a_continuous_summon_outlasts_its_maker():
    game = table(someone(powers=[having("summon", 4, detail="Wolf", duration="continuous")]))
    game.do("hero", "Power")
    mark(game, "hero", "unconscious")
    assert here(game) == ["Wolf"]


def test_an_npcs_summons_leave_with_it_when_a_fight_with_no_map_ends():
    game = table(victim(), summoner())
    game.start_fight("foe", "hero")
    game.do("foe", "Power")
    game.end_fight()
    assert here(game) == []


def test_progression_allows_five_and_horde_brings_them_at_once():
    game = table(summoner(("Progression", 2), "Horde", "Heroic"))
    game.do("hero", "Power")
    assert len(here(game)) == 5 and game.sheet("Wolf 5").role == "standard"
    game.do("hero", "Power: dismiss", who="Wolf 2")
    assert len(here(game)) == 4 and "Power" in offered(game, "hero")


def test_the_prepared_sheet_is_used_and_one_over_budget_is_flagged():
    game = table(summoner("General Type", rank=1))
    game.do("hero", "Power", called="Bear", prepare=True)
    assert here(game) == [] and list(game.prepared) == ["Bear"]
    game.prepared["Bear"] = someone(attack=10, power_level=5)
    game.do("hero", "Power", called="Bear")
    assert game.sheet("Someone").minion and "is built on 20 points, and may have 15" in game.text


def test_the_gm_plays_a_hostile_summon():
    game = table(summoner("Hostile"))
    game.do("hero", "Power")
    assert game.world.actors["Wolf"].player == ""


def test_sacrifice_turns_a_hit_on_the_minion():
    game = table(summoner("Sacrifice", hero_points=1), user_of())
    game.do("hero", "Power")
    game.do("foe", "Power", "hero", dice=[10, 1], answers=["yes"])
    assert (game.sheet("hero").hero_points, kinds(game, "hero"), here(game)) == (0, set(), [])


def test_feedback_makes_the_maker_save_too():
    game = table(summoner("Feedback"), user_of(rank=2))
    game.do("hero", "Power")
    game.do("foe", "Power", "Wolf", dice=[10, 19, 16])  # DC 17.
    assert game.sheet("hero").bruises == 1


@pytest.mark.parametrize(("rank", "attack"), [(10, 10), (5, 5)])
def test_a_duplicate_has_no_duplication_or_hero_points_and_is_held_to_the_rank(rank, attack):
    powers = [having("duplication", rank), power("blast", 10, name="Ray")]
    game = table(someone(attack=10, hero_points=2, powers=powers))
    game.do("hero", "Power")
    copy = game.sheet("hero 2")
    assert (copy.power_level, copy.attack, copy.hero_points, copy.minion) == (rank, attack, 0, True)
    assert [(each.title, each.rank) for each in copy.powers] == [("Ray", attack)]


def test_absorption_healing_gives_a_recovery_check():
    game = table(someone(injuries=2, powers=[having("duplication", 10, "Absorption Healing")]))
    game.do("hero", "Power")
    game.do("hero", "Power: dismiss", dice=[10])
    assert game.sheet("hero").injuries == 1


def test_ranks_of_minions_buy_numbers_and_they_stay_when_their_boss_falls():
    game = table(someone(feats=[feat("Minions", 4, "Goon")]))
    game.do("hero", "Call Goon", steps="2")
    mark(game, "hero", "unconscious")
    assert len(here(game)) == 5 and points(game.world, "Goon").value <= 30


def test_a_sidekick_is_no_minion_and_comes_once():
    game = table(someone(attack=10, feats=[feat("Sidekick", 3, "Pip")]))
    game.do("hero", "Call Pip")
    assert game.sheet("Pip").role == "standard" and links(game.world)["Pip"].kept
    assert "Call Pip" not in offered(game, "hero")


def test_a_name_is_checked():
    with pytest.raises(Refusal, match="at most 60"):
        table(summoner("Broad Type")).do("hero", "Power", called="x" * 61)


def test_removing_powers_above_a_summon_leaves_its_creature():
    flights = [power("flight", 1, name=name) for name in ("Wings", "Jets")]
    game = fight(someone(powers=[*flights, having("summon", 4, detail="Wolf")]))
    game.do("hero", "Power")
    for _ in flights:
        sheet = game.sheet("hero")
        applied = Edit("powers.0", operation="remove").apply(type(sheet), sheet)
        assert "erial" not in applied.summary
        game.world = game.world.with_value("hero", "sheet", type(sheet).model_validate(applied.data))
    game.end_turn()
    assert here(game) == ["Wolf"]
