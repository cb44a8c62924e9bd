from tabletop import demo
from tabletop.campaigns.access import seat
from tabletop.campaigns.models import Campaign
from tabletop.characters.world_loader import WorldLoader


def test_each_game_gets_one_campaign_that_waits_on_the_players_turn(db):
    gm, player = demo.install()
    assert demo.install() == (gm, player)
    assert sorted(Campaign.objects.values_list("game", flat=True)) == ["mass", "mutants", "quantum"]
    for campaign in Campaign.objects.all():
        stage = WorldLoader(campaign)
        acting = stage.characters[stage.world.fight.turn]
        assert acting.owner == seat(campaign.pk, player.user_id).member
        assert campaign.characters.filter(hero=True, in_fight=True, on_map=True).count() == 4
        assert campaign.characters.filter(hero=False, in_fight=True).exists()
        assert not campaign.resolutions.exists()
