import random
from dataclasses import replace

import pytest

from tabletop.rules import Number, Refusal, Select, Targets
from tabletop.rules.offers import Command
from tabletop.rules.testing import FlatTerrain, Table
from tabletop.systems.mass import RULESET
from tabletop.systems.mass.content.catalogue import stock

POWERS = tuple(stock(item.name) for item in RULESET.catalogue if item.data.kind == "power")


def pick(option, rng):
    if isinstance(option, Select):
        return rng.choice(option.choices).value
    return rng.randint(option.low, min(option.high, 6)) if isinstance(option, Number) else True


@pytest.mark.parametrize("seed", range(4))
def test_any_offer_with_any_options_is_refused_or_leaves_a_card_and_a_storable_world(seed):
    rng, demo = random.Random(seed), RULESET.demo
    heroes = {plan.name: replace(plan, items=plan.items + POWERS) for plan in demo.heroes}
    npcs = {plan.name: plan for plan in demo.foes}
    everyone = [*heroes, *npcs]
    terrain = FlatTerrain({ref: 2 * n for n, ref in enumerate(everyone)}) if seed % 2 else None
    game = Table(RULESET, heroes=heroes, npcs=npcs, terrain=terrain, variants={"core_damage": seed > 1})
    game.start_fight(*everyone)
    for step in range(150):
        ref = rng.choice(everyone)
        if step % 4 == 0:
            action = "table.finish" if step == 100 else "table.end_turn"
            if game.world.fight:
                game.run(Command(action=action), dice=rng, answers=None)
        if not (offers := list(RULESET.offers(game.world, ref))):
            continue
        offer = rng.choice(offers)
        targets = rng.sample(everyone, 1 if offer.targets is Targets.ONE else rng.randint(1, 2))
        options = {option.key: pick(option, rng) for option in offer.options if rng.random() < 0.3}
        try:
            assert game.run(offer.command(ref, targets, options), dice=rng, answers=None).lines
        except Refusal as refusal:
            assert str(refusal).endswith(".")
        assert all(0 <= meter.value <= meter.most for meter in RULESET.status(game.world, ref).meters)
        assert RULESET.present(game.world, ref)["health"]["left"] >= 0
