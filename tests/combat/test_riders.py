"""Riders' tokens and the track, as the host keeps and shows them."""

import pytest

from combat.actions.turns import turn_token
from tabletop.rules import riding
from tests.maps.dungeon import Dungeon
from tests.support.copies import made_once
from tests.systems.mutants.builders import gear, someone


@pytest.fixture
@made_once
def ride(night):
    """Wren steers a pony, with Olu's hero behind her."""
    ride = Dungeon.ambush(night)
    ride.pony, ride.friend = night.npc("Pony"), night.hero("Friend", night.other)
    ride.place(ride.pony, 2.5, 2.5)
    ride.place(ride.friend, 1.5, 4.5)
    seats = {"carrier": ride.pony.pk, "driver": ride.hero.pk, "passenger": ride.friend.pk, "seats": 2}
    assert night.gm.post("combat:riders", **seats).status_code == 204
    return ride


def where(ride):
    return {ride.at(row) for row in (ride.pony, ride.hero, ride.friend)}


def test_all_move_with_the_driver_or_the_carrier_and_undo_takes_all_back(night, ride):
    assert where(ride) == {(2.5, 2.5)}
    ride.move(night.player, ride.hero, [4.5, 2.5])
    assert where(ride) == {(4.5, 2.5)}
    ride.move(night.gm, ride.pony, [4.5, 4.5])
    assert where(ride) == {(4.5, 4.5)}
    night.gm.post("combat:undo")
    assert where(ride) == {(4.5, 2.5)}


def test_a_passenger_who_is_dragged_away_gets_off(night, ride):
    ride.move(night.other, ride.friend, [4.5, 4.5])
    assert ride.at(ride.pony) == (2.5, 2.5)
    assert riding.riders_of(night.world(), str(ride.pony.pk)) == [str(ride.hero.pk)]


@pytest.mark.parametrize("fighting", [False, True])
def test_deleting_the_carrier_frees_its_riders(night, ride, fighting):
    if fighting:
        night.start_fight(ride.hero, ride.pony)
    night.gm.post("characters:delete", ride.pony.pk)
    assert not night.world().conditions(str(ride.hero.pk))


def test_a_rider_who_is_restored_after_the_carrier_has_gone_is_on_foot(night, ride):
    for route, row in (("delete", ride.friend), ("delete", ride.pony), ("restore", ride.friend)):
        night.gm.post(f"characters:{route}", row.pk)
    assert not night.world().conditions(str(ride.friend.pk))


def test_the_table_learns_how_a_van_with_a_hidden_driver_fares(game_night):
    night = game_night("mutants", chases=True, chase_rounds=1)
    hero, van, driver = night.hero("Ada"), night.hero("Van", role="object"), night.npc("Zyx", hidden=True)
    night.start_fight(hero, van, driver)
    night.gm.post("combat:riders", carrier=van.pk, driver=driver.pk, seats=1)
    night.gm.post("combat:chase", **{f"side-{hero.pk}": "pursues", f"side-{driver.pk}": "flees"})
    for _ in range(2):
        night.gm.post("combat:end_turn", turn=turn_token(night.campaign))
    shown = night.player.get("combat:table").text
    assert "Gets away" in shown and "Zyx" not in shown and str(driver.pk) not in shown


def test_a_vehicle_leaves_the_table_when_its_item_is_looted(game_night):
    night = game_night("mutants")
    thug = night.add(someone(gear("Car", slot="")))
    night.start_fight(thug)
    night.gm.post("combat:act", thug.pk, offer=f"bring_vehicle:{thug.items.get().pk}")
    assert len(night.world().fight.order) == 2
    night.gm.post("equipment:loot", thug.pk)
    assert list(night.world().actors) == [str(thug.pk)] and not night.world().conditions(str(thug.pk))
    night.gm.post("combat:undo")
    assert riding.driven_by(night.world(), str(thug.pk)) and thug.items.exists()


def test_a_hidden_runner_leaves_no_mark_on_a_players_track(game_night):
    night = game_night("mutants", chases=True)
    hero, thief, shadow = night.hero("Ada"), night.npc("Thief"), night.npc("Zyx Shadow", hidden=True)
    night.start_fight(hero, thief, shadow)
    sides = {f"side-{hero.pk}": "pursues", f"side-{thief.pk}": "flees", f"side-{shadow.pk}": "pursues"}
    night.gm.post("combat:chase", lead=4, **sides)
    night.gm.post("combat:chase_ruling", do="move", runner=shadow.pk, at=3)
    night.gm.post("combat:chase_ruling", do="hazard", name="<b>Ice", at=2)
    assert "Gap 1" in night.gm.get("combat:table").text
    for shown in (night.player.get("combat:table").text, night.player.catch_up()["content"]):
        assert "Gap 4" in shown and "&lt;b&gt;Ice" in shown
        assert "Zyx" not in shown and str(shadow.pk) not in shown


def test_a_drivers_token_has_the_speed_of_the_vehicle(game_night):
    night = game_night("mutants")
    ride = Dungeon.ambush(night)
    cart = night.hero("Cart", speed=80)
    night.gm.post("combat:riders", carrier=cart.pk, driver=ride.hero.pk, seats=1)
    assert ride.state(night.player)["tokens"][str(ride.hero.pk)]["speed"] == 80


@pytest.mark.parametrize(("hidden", "words"), [(True, "Gains 2 lengths"), (False, "Gains 1 length")])
def test_a_hidden_runner_does_not_set_the_pace(game_night, hidden, words):
    night = game_night("mutants", chases=True)
    hero, slow, swift = (
        night.hero("Ada", speed=60),
        night.npc("Thief"),
        night.add(someone(speed=60), hidden=hidden),
    )
    night.start_fight(hero, slow, swift)
    sides = {f"side-{hero.pk}": "pursues", f"side-{slow.pk}": "flees", f"side-{swift.pk}": "flees"}
    assert night.gm.post("combat:chase", **sides).status_code == 204
    picked = {"offer": "table.chase", "opt-how": "pace"}
    assert words in night.player.get("lab:chances", hero.pk, **picked).text
    night.player.post("combat:act", hero.pk, **picked)
    assert words in night.player.get("combat:table").text


@pytest.mark.parametrize("offer", ["slam", "throw_object"])
def test_a_manoeuvre_that_does_damage_shows_the_odds_of_each_outcome(game_night, offer):
    night = game_night("mutants")
    hero, foe = night.hero("Ada", attack=20), night.add(someone())
    night.start_fight(hero, foe)
    assert (
        night.gm.url("lab:chances", hero.pk)
        in night.gm.get("combat:bar", actor=hero.pk, options_for=hero.pk, offer=offer).text
    )
    shown = night.gm.get("lab:chances", hero.pk, offer=offer, target=foe.pk).text
    assert "Miss <b>5%" in shown and "Unconscious" in shown


def test_all_aboard_cross_the_same_trap_and_the_gm_seats_and_unseats_from_the_map(night, ride):
    key = ride.gm("draw_zone", kind="trap", shape="box", frame={"at": [3.5, 2.5]})["key"]
    ride.gm("change_zone", key=key, condition="Snared")
    ride.move(night.player, ride.hero, [5.5, 2.5])
    assert all("Snared" in night.world().conditions(str(row.pk)) for row in (ride.hero, ride.friend))

    assert night.gm.post("combat:mount", rider=ride.hero.pk).status_code == 204
    assert ride.at(ride.hero) != ride.at(ride.pony)
    assert night.gm.post("combat:mount", rider=ride.foe.pk, carrier=ride.friend.pk).status_code == 204
    seat = ride.state(night.player)["tokens"][str(ride.foe.pk)]["rides"]
    assert (seat, ride.at(ride.foe)) == ({"on": str(ride.pony.pk), "steers": True}, (3.5, 2.5))
    night.gm.post("combat:mount", rider=ride.pony.pk)
    assert len({ride.at(row) for row in (ride.pony, ride.friend, ride.foe)}) == 3
