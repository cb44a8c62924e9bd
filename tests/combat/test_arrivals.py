"""What the host does for a rule that brings a character in, resizes one or lays a zone."""

import pytest

from tests.maps.dungeon import Dungeon


@pytest.fixture
def night(game_night):
    return game_night("mutants")


def use(night, hero, offer, **options):
    fields = {f"opt-{key}": value for key, value in options.items()}
    return night.player.post("combat:act", hero.pk, offer=f"{offer}:power-0", **fields)


def on_the_map(night, **power):
    hero, dungeon = night.hero("Wren", powers=[power]), Dungeon(night)
    dungeon.place(hero, 2.5, 2.5)
    night.gm.post("maps:show", dungeon.id)
    return hero, dungeon


def test_a_player_summons_their_own_npc_and_never_the_gms_and_undo_takes_it_back(night):
    night.npc("Wolf", attack=19)
    hero = night.hero("Wren", powers=[{"effect": "summon", "rank": 2, "detail": "Wolf"}])
    night.start_fight(hero)
    use(night, hero, "summon")
    wolf = night.campaign.characters.get(summoned=True)
    assert (wolf.owner, wolf.in_fight, night.sheet(wolf).attack) == (night.player.member, True, 2)
    use(night, hero, "dismiss")
    assert len(night.world().fight.order) == 1
    night.gm.post("combat:undo")
    assert night.world().in_fight(str(wolf.pk))
    night.gm.post("combat:undo")
    assert list(night.world().actors) == [str(hero.pk)]


def test_a_created_object_lifts_no_fog(night):
    hero, dungeon = on_the_map(night, effect="create_object", rank=2)
    dungeon.place(night.npc("Lurker"), 9.5, 2.5)
    use(night, hero, "create_object", place="@4.5,2.5")
    dungeon.place(night.campaign.characters.get(name="Wall"), 8.5, 2.5)
    assert "Lurker" not in dungeon.names(night.player)


def test_a_token_grows_and_undo_shrinks_it(night):
    hero, dungeon = on_the_map(night, effect="growth", rank=8, active=False)
    use(night, hero, "resize")
    assert dungeon.scene.tokens.get().size == 3
    night.gm.post("combat:undo")
    assert dungeon.scene.tokens.get().size == 1


def test_a_zone_gives_its_condition_until_the_power_stops(night):
    hero, dungeon = on_the_map(night, effect="obscure", rank=1)
    assert "off the edge" in use(night, hero, "obscure", place="@99,2").content.decode()
    use(night, hero, "obscure", place="@2.5,2.5")
    assert night.world().has(str(hero.pk), "obscured")
    use(night, hero, "stop_power")
    assert not night.world().conditions(str(hero.pk)) and not dungeon.scene.zones
