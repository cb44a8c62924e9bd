"""A watched world must serve a ruleset that was written for a plain one."""

from dataclasses import replace

import pytest

from tabletop.characters.reads import Reads
from tabletop.rules import Condition, registry
from tabletop.rules.world import Actor, World

USES = {
    "or": lambda held: held | {},
    "reflected or": lambda held: {} | held,
    "copy": lambda held: held.copy(),
    "reversed": lambda held: list(reversed(held)),
    "reversed values": lambda held: list(reversed(held.values())),
    "reversed items": lambda held: list(reversed(held.items())),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_watched_conditions_do_what_a_dict_does_and_count_as_read(use):
    game, reads = registry.ruleset("wits"), Reads()
    held = {kind: Condition(kind=kind, label=kind) for kind in ("dazed", "prone")}
    ada = Actor("ada", game.sheet_schema(), conditions=held)
    world = World(game, game.variants_schema(), {"ada": ada})
    assert use(reads.watch(world).conditions("ada")) == use(held)
    assert reads.values_in(world) != reads.values_in(world.with_actors({"ada": replace(ada, conditions={})}))
