"""What is kept about a character while play changes them."""

import gc
import pickle
import weakref
from dataclasses import replace
from itertools import cycle, islice

import pytest

from tabletop.lab.simulation import Series
from tabletop.rules import Blueprint, Condition, World, caching, per_cast, per_character, registry, steady
from tabletop.rules.fight import Combatant, Fight
from tabletop.rules.schema import Cache
from tabletop.rules.testing import Table
from tabletop.rules.world import Memo
from tests.rules.effects.brawl import Brawl, Sheet, number


class Counted(Brawl):
    counters = ("wounds",)


def world_with(*effects):
    return Table(Counted(), heroes={"ada": Blueprint("", Sheet())}, effects=effects).world


def shy(**fields):
    return {"shy": Condition(kind="shy", label="Shy", **fields)}


token = per_character(lambda world, ref: object())


@steady("defense", memos=["braced"])
def defense(world, ref):
    return number(world, ref, "defense").value + world.recall(ref, "braced", 0)


@pytest.mark.parametrize(
    ("path", "value", "kept"),
    [
        ("sheet.wounds", 2, True),
        ("sheet.luck", 2, False),
        ("sheet.feats", {"Dodge": 1}, False),
        ("conditions", shy(), False),
    ],
)
def test_a_result_outlives_a_change_only_to_a_counter(path, value, kept):
    world = world_with()
    assert (token(world, "ada") is token(world.with_value("ada", path, value), "ada")) == kept


def test_a_state_is_known_again_by_whatever_way_it_was_reached():
    world = world_with()
    one = world.with_value("ada", "sheet.luck", 2).with_value("ada", "conditions", shy(data={"rank": 1}))
    other = world.with_value("ada", "conditions", shy(data={"rank": 1})).with_value("ada", "sheet.wounds", 1)
    other = other.with_value("ada", "sheet.luck", 3).with_value("ada", "sheet.luck", 2)
    assert token(one, "ada") is token(other, "ada")
    for differing in (shy(data={"rank": 2}), shy(data={"rank": 1}, source="ada")):
        assert token(one.with_value("ada", "conditions", differing), "ada") is not token(one, "ada")


def test_results_are_freed_with_their_sheet_and_never_travel_with_it():
    world = world_with()
    result = weakref.ref(per_character(lambda world, ref: {world.sheet(ref).luck})(world, "ada"))
    assert result() == {1}
    assert pickle.loads(pickle.dumps(world.sheet("ada"))) == world.sheet("ada") == Sheet()
    del world
    gc.collect()
    assert result() is None


def test_a_steady_number_follows_effects_that_read_a_counter_or_the_round():
    hurt = world_with({"name": "Hurt", "change": "defense", "add": "-self.wounds"})
    assert [defense(hurt.with_value("ada", "sheet.wounds", n), "ada") for n in (0, 2, 3)] == [11, 9, 8]
    wary = world_with({"name": "Wary", "change": "defense", "add": "round"})
    assert [defense(wary.with_fight(Fight(round=n)), "ada") for n in (1, 2)] == [12, 13]


def test_a_steady_number_follows_its_memos_and_the_written_rules():
    world = world_with()
    braced = (world.with_memory("ada", {"braced": Memo(value=n)}) for n in (2, 4))
    ruled = replace(world, effects=world_with({"name": "Tough", "change": "defense", "add": "1"}).effects)
    assert [defense(each, "ada") for each in (world, *braced, ruled, world)] == [11, 13, 15, 12, 11]


def test_what_a_world_knows_of_everyone_follows_each_change():
    game = registry.ruleset("mutants")
    world = World(
        game, game.variants_schema(), {ref: Blueprint(ref, game.sheet_schema()).actor(ref) for ref in "ba"}
    )
    of_cast, shy = per_cast(lambda world: object()), Condition(kind="shy", label="Shy", source="b")
    first, memos = of_cast(world), {"seen": Memo(value=1)}
    assert (world.remembering("seen"), world.caused_by("b")) == ([], [])

    for same in (
        world.with_memory("a", memos),
        world.with_value("a", "sheet.bruises", 1),
        world.with_fight(None),
    ):
        assert of_cast(same) is first
    changed = world.with_value("a", "conditions", {"shy": shy})
    for other in (changed, world.with_value("a", "items", ()), world.with_variants(game.variants_schema())):
        assert of_cast(other) is not first
    assert changed.caused_by("b") == [("a", "shy", shy)]

    seen = world.with_memory("a", memos)
    for told in (seen, world.with_value("a", "memory", memos), world.with_actors(seen.actors)):
        assert told.remembering("seen") == ["a"]
    assert seen.with_memory("a", {}).remembering("seen") == []


@pytest.mark.parametrize("key", ["mutants", "mass", "quantum"])
def test_fights_go_the_same_when_nothing_is_kept_between_worlds(key, monkeypatch):
    game = registry.ruleset(key)
    cast = [(plan, True) for plan in game.demo.heroes] + [
        (plan, False) for plan in islice(cycle(game.demo.foes), 4)
    ]
    actors = {str(n): plan.actor(str(n), hero=hero) for n, (plan, hero) in enumerate(cast)}
    world = World(game, game.variants_schema(), actors, Fight.of(Combatant(ref=ref) for ref in actors))
    cached = list(map(Series([world], 1).fight, range(2)))
    monkeypatch.setattr(caching, "_results_for", lambda world, ref: world._cache.setdefault(ref, Cache()))
    assert list(map(Series([replace(world)], 1).fight, range(2))) == cached
