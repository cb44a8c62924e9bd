"""A chase on a `Table` whose "hero" pursues its "foe", and the rules of the track that every game shares."""

import pytest

from tabletop.rules import Command, Refusal
from tabletop.rules.chases import track
from tabletop.rules.lines import Headline


def start(game, fleeing=("foe",), pursuing=("hero",), **options):
    if not game.world.fight:
        game.start_fight(*game.world.actors)
    options = {"fleeing": fleeing, **options}
    game.run(Command(action="table.start_chase", targets=(*pursuing, *fleeing), options=options))
    return game


def places(game):
    chase = track.current(game.world)
    return chase and {runner.ref: runner.at for runner in chase.runners}


def lay(game, at, hardness=0):
    game.run(Command(action="table.add_hazard", options={"name": "Ice", "at": at, "hardness": hardness}))


def end_round(game):
    """Returns the verdicts."""
    this = game.world.fight.round
    while game.world.fight.round == this:
        game.end_turn()
    return [(line.about, line.text) for line in game.result.lines if isinstance(line, Headline)]


def chances(game, ref, offer, **options):
    return game.odds(ref, offer, **options).chances


def check_the_track_switches(table, swift):
    """Each sets a game up from its variants. In `swift`, the hero has two or three times the foe's speed."""
    with pytest.raises(Refusal, match="switched off"):
        start(table())

    game = start(table(chases=True, chase_escape=3), lead=2)
    game.end_turn()
    game.do("foe", "Flee", how="pace")
    assert ("foe", "Gets away") in end_round(game)

    game = start(table(chases=True, chase_rounds=2))
    assert ("foe", "Gets away") not in end_round(game)
    assert ("foe", "Gets away") in end_round(game)
    assert places(game) is None

    for variants, lengths in (({}, 2), ({"chase_edge": 0}, 1)):
        game = start(swift(chases=True, **variants))
        game.do("hero", "Pursue", how="pace")
        assert places(game)["hero"] == lengths
