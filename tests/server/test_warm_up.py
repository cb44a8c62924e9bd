from tabletop.campaigns.models import Campaign
from tabletop.rules import runner
from tabletop.server.warm_up import warm_up


def test_each_game_in_use_is_played_once_and_a_missing_one_stops_nothing(transactional_db, monkeypatch):
    for game in ("gone", "mass", "mass", "quantum"):
        Campaign.objects.create(name=game, game=game)
    Campaign.objects.create(name="Over", game="mutants", archived=True)
    played, run = [], runner.run

    def noting(world, *args, **kwargs):
        run(world, *args, **kwargs)
        played.append(world.ruleset.key)

    monkeypatch.setattr(runner, "run", noting)
    warm_up()
    assert sorted(played) == ["mass", "quantum"]
