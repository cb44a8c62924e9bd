"""A game's own effects that come from its variants, and facts that follow a changed total."""

from dataclasses import replace
from functools import cache

import pytest

from tabletop.rules import Blueprint, CharacterFact, Effect, Schema, changeable
from tabletop.rules.testing import FlatTerrain, Table
from tests.rules.effects.brawl import Brawl, Sheet, number, table


class Variants(Schema):
    guard: int = 0


@cache
def guarded(variants):
    return (Effect(name="Guard", change="defense", add=variants.guard, cites="base"),)


class Guarded(Brawl):
    variants_schema = Variants
    effect_vocabulary = replace(
        Brawl.effect_vocabulary,
        character_facts=[
            CharacterFact(
                "guard", "guard", int, lambda *who: number(*who, "defense").value, after=["defense"]
            )
        ],
    )

    def effects_under(self, variants):
        return guarded(variants)


def guard_table(guard, *effects):
    return Table(
        Guarded(), heroes={"ada": Blueprint("", Sheet())}, variants={"guard": guard}, effects=effects
    )


def test_a_campaigns_variants_give_the_game_its_effects():
    world = guard_table(2).world
    assert number(world, "ada", "defense").value == 11 + 2
    assert number(replace(world, variants=Variants(guard=5)), "ada", "defense").value == 11 + 5
    assert changeable(world, "ada") == {"defense"}


def test_a_fact_can_follow_a_total_that_cannot_read_it():
    at = guard_table(2, {"name": "Bash", "change": "damage", "add": "self.guard"})
    assert number(at.world, "ada", "damage").value == 3 + 13
    with pytest.raises(ValueError, match="worked out from that number"):
        guard_table(2, {"name": "Loop", "change": "defense", "add": "self.guard"})


def test_steps_name_their_dice_label_their_conditions_and_tell_of_walls():
    steps = [
        {"do": "push", "who": "other", "dice": "1d6"},
        {"do": "add_condition", "who": "other", "what": "winded", "text": "Out of breath"},
    ]
    rule = {"name": "Shove", "trigger": "hit", "roll_key": "shove", "steps": steps}
    at = table(rule, terrain=FlatTerrain({"ada": 0, "foe": 5}, wall=7))
    at.do("ada", "Strike", "foe", dice=[15, 4])
    assert (at.result.tape.steps[-1].key, at.rolls[-1].label) == ("shove", "Shove")
    assert "foe is pushed into a wall" in at.text
    assert at.world.conditions("foe")["winded"].label == "Out of breath"
