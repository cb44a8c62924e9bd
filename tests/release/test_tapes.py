"""A paused action is replayed from its tape, so today's rules must want the same keys in the same order."""

import pytest

from tests.release import saved, tapes


@pytest.mark.parametrize("key", tapes.GAMES)
def test_every_tape_still_fits_and_ends_as_it_did(release, key):
    game, recorded = tapes.game_called(key), saved.read(release / "tapes.json.gz")[key]
    assert recorded["brawls"]
    for number, brawl in enumerate(recorded["brawls"]):
        world = tapes.seated(game, recorded, brawl).world
        for step in brawl["steps"]:
            where = f"Brawl {number}: {step['command']} on {step['tape']}"
            result = tapes.replay(world, step)
            changed, world = tapes.changes(world, result.world), result.world
            assert result.question is None, where
            assert saved.differences(step["told"], tapes.told(result)) == [], where
            assert changed.keys() == step["changed"].keys(), where
            assert saved.differences(step["changed"], changed) == [], where
