"""Growth and Shrinking."""

import pytest

from tabletop.rules.world import SPACE
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.play.throwing import heavy_load, lifting_strength
from tabletop.systems.mutants.sheet import traits
from tests.systems.mutants.builders import having, mark, someone, stat, table


def numbers(game):
    labels = ("Attack", "Defense", "Toughness", "Grapple", "Unarmed damage", "Speed")
    return tuple(stat(game, "hero", label) for label in labels)


def test_growth_8_is_huge_and_the_token_follows_each_change():
    game = table(someone(powers=[having("growth", 8, active=False)]))
    game.do("hero", "Power")
    assert numbers(game) == (-2, 8, 4, 16, 8, 40)
    assert (game.world.recall("hero", SPACE), traits.reach(game.world, "hero")) == (15, 10)
    game.do("hero", "Power", ranks="4")
    assert (numbers(game), game.world.recall("hero", SPACE)) == ((-1, 9, 2, 8, 4, 35), 10)
    mark(game, "hero", "unconscious")
    assert game.world.recall("hero", SPACE) is None


@pytest.mark.parametrize(
    ("options", "expected", "load"),
    [((), (4, 14, -3, -17, -5, 15), 0), (("Normal Strength",), (4, 14, -3, -12, 0, 30), 100)],
)
def test_shrinking_12_is_diminutive(options, expected, load):
    game = table(someone(powers=[having("shrinking", 12, *options)]))
    assert numbers(game) == expected
    assert heavy_load(lifting_strength(game.world, "hero")) == load
    assert RULESET.space(game.world, "hero") == 1


def test_full_power_leaves_no_size_between():
    game = table(someone(powers=[having("growth", 12, "Full Power", active=False)]))
    assert [choice.value for choice in game.offer("hero", "Power").options[0].choices] == ["12"]


def test_growth_counts_towards_the_limits_while_it_is_off():
    game = table(someone(power_level=1, powers=[having("growth", 8, active=False)]))
    assert "Strength modifier is 8; power level 1 allows 6." in RULESET.warnings(game.world, "hero")


def test_a_stat_block_prints_the_size_that_growth_gives():
    abilities = "Str 18, Dex 10, Con 14, Int 10, Wis 10, Cha 10"
    read = RULESET.stat_blocks.read(f"Titan\nPL 10\nSize: Large\n{abilities}\nPowers: Growth 4", {})
    game = table(read.blueprint)
    assert (RULESET.space(game.world, "hero"), game.sheet("hero").abilities.strength) == (10, 10)
