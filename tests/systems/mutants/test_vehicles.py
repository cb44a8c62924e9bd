"""Vehicles, headquarters, Wealth and technology levels."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tabletop.rules import Command, Item, Refusal, riding
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.gear.pricing import price
from tabletop.systems.mutants.gear.schema import Gear, Supply
from tabletop.systems.mutants.play.wealth import wealth
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.point_totals import equipment_held, points
from tests.systems.mutants.builders import (
    bonus,
    feat,
    gear,
    headlines,
    kinds,
    offered,
    power,
    skill,
    someone,
    stat,
    table,
    user_of,
    victim,
)


def built(**fields):
    return Gear(kind="vehicle", built=True, **fields)


def driving(name="Car", foe=None, changes=None, **more):
    """Drive +4, at the wheel."""
    hero = someone(gear(name, slot="", **changes or {}), skills=[skill("drive", 4)], attack=10)
    game = table(hero, foe, **more)
    game.do("hero", f"Bring in {name}")
    return game


def owned(game):
    return game.world.items("hero")[0].data


@pytest.mark.parametrize(
    ("size", "cost", "strength", "toughness", "defense", "as_a_base"),
    [
        ("medium", 0, 10, 5, 10, 1),
        ("large", 1, 20, 7, 9, 2),
        ("huge", 2, 30, 9, 8, 3),
        ("gargantuan", 3, 40, 11, 6, 4),
        ("colossal", 4, 50, 13, 2, 5),
        ("awesome", 5, 60, 15, -2, 6),
    ],
)
def test_what_each_size_costs_and_gives(size, cost, strength, toughness, defense, as_a_base):
    game = table(someone(Item("It", built(size=size))))
    game.do("hero", "Bring in It")
    assert (price(owned(game)), game.sheet("It").abilities.strength) == (cost, strength)
    assert (stat(game, "It", "Toughness"), stat(game, "It", "Defense")) == (toughness, defense)
    assert price(Gear(kind="headquarters", base_size=size)) == as_a_base


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("Motorcycle", 0 + 1 + 3 + 5),  # Size, Strength, Toughness, movement; then features and powers.
        ("Car", 1 + 1 + 1 + 5),
        ("Van", 2 + 1 + 0 + 5),
        ("Helicopter", 2 + 0 + 0 + 10),
        ("Sports car", 1 + 1 + 1 + 6 + 2),
        ("Getaway car", 1 + 1 + 3 + 6 + 3),
        ("Armoured truck", 2 + 2 + 4 + 4 + 1),
        ("Bus", 3 + 1 + 0 + 4),
        ("Speedboat", 1 + 1 + 0 + 5),
        ("Team jet", 3 + 1 + 1 + 14 + 2 + 16),
        ("Safe house", 0 + 0 + 3),  # Size, Toughness, features.
        ("Converted warehouse", 1 + 1 + 6),
        ("Team tower", 2 + 2 + 11),
    ],
)
def test_the_ready_ones_take_their_price_from_the_owners_points(name, cost):
    assert equipment_held(table(someone(gear(name))).world, "hero", Supply.PERSONAL) == cost


def test_another_way_of_moving_is_an_alternate_power():
    assert price(built(speed=5, travel="air", powers=[power("swimming", 5, array="Movement")])) == 10 + 1


def test_a_tiny_headquarters_gives_a_point_back():
    assert price(Gear(kind="headquarters", base_size="tiny", rooms=["gym", "pool"])) == 1


def test_a_vehicle_with_a_typed_price_keeps_it():
    assert price(Gear(kind="vehicle", size="huge", speed=5, cost=22)) == 22


@pytest.mark.parametrize("name", ["Getaway car", "Team jet", "Team tower"])
def test_a_stat_block_reads_back_with_the_same_design(name):
    item = gear(name, slot="")
    game = table(someone(Item("Mine", item.data)))
    read = RULESET.stat_blocks.read(RULESET.stat_blocks.write(game.world, "hero", "Someone"), {})
    (back,) = read.blueprint.items
    assert RULESET.describe_item(back, game.world.variants) == RULESET.describe_item(
        item, game.world.variants
    )


@pytest.mark.parametrize("speed", [0, 30, 50])
def test_a_stat_block_reads_back_with_the_same_ground_speed(speed):
    written = RULESET.stat_blocks.write(table(someone(speed=speed)).world, "hero", "Someone")
    read = RULESET.stat_blocks.read(written, {}).blueprint
    assert (read.sheet.speed, read.sheet.powers, read.notes) == (speed, (), "")


def test_the_owner_has_its_weapons_only_while_aboard_and_never_its_other_powers():
    armed = [*gear("Team jet").data.powers, *built(powers=[power("protection", 3)]).powers]
    game = driving("Team jet", changes={"powers": tuple(armed)})
    assert "Nose cannon" in offered(game, "hero") and "Nose cannon" not in offered(game, "Team jet")
    assert (stat(game, "hero", "Toughness"), traits.speed(game.world, "hero")) == (0, 30)
    game.do("hero", "Get off")
    assert "Nose cannon" not in offered(game, "hero")


def test_a_passenger_fires_its_weapons_until_it_breaks():
    game = driving("Team jet", someone(attack=6), {"notes": "Stolen"}, crash_riders=False)
    game.do("foe", "table.board:Team jet")
    assert "Stolen" not in repr(game.world.conditions("foe"))
    game.do("foe", "Nose cannon", "hero", dice=[15, 20])
    assert (bonus(game.rolls[0]), game.rolls[1].against.value) == (6, 15 + 8)
    game.do("hero", "Control check", dice=[1, 1], answers=["yes"])  # 13 against DC 22.
    assert "Nose cannon" in offered(game, "foe")
    game.do("hero", "Control check", dice=[1, 1], answers=["yes"])
    assert "Nose cannon" not in offered(game, "foe") + offered(game, "hero")


def test_a_vehicle_that_is_not_on_the_table_arms_nobody():
    assert "Nose cannon" not in offered(table(someone(gear("Team jet"))), "hero")


@pytest.mark.parametrize(("variants", "riders"), [({}, ["hero", "foe"]), ({"crash_riders": False}, [])])
def test_in_a_crash_each_rider_saves_against_half_the_speed_rank(variants, riders):
    game = driving(**variants)
    game.do("foe", "table.board:Car")
    game.do("hero", "Control check", dice=[1, 20, *[19] * len(riders)])
    assert [(line.by, line.against.value) for line in game.rolls[2:]] == [(ref, 15 + 2) for ref in riders]


def test_a_vehicle_joins_its_drivers_fight_and_takes_no_turn():
    game = driving()
    game.start_fight("hero", "foe")
    assert game.rolls == []  # Not even for initiative.
    assert game.world.in_fight("Car")
    game.end_turn()
    game.end_turn()
    assert game.world.is_acting("hero")


def test_a_passenger_takes_the_wheel_only_if_the_driver_lets_them():
    game = driving()
    game.do("foe", "table.board:Car")
    game.do("foe", "table.take_control:Car", answers=["no"])
    assert riding.driver_of(game.world, "Car") == "hero"
    game.do("foe", "table.take_control:Car", answers=["yes"])
    assert riding.driver_of(game.world, "Car") == "foe"
    assert riding.riders_of(game.world, "Car") == ["hero", "foe"]


@pytest.mark.parametrize(
    ("variants", "dc", "faces"),
    [
        ({}, "15", {"In control": 10, "Fails": 4, "Crashes": 6}),
        ({}, "5", {"In control": 20}),
        ({"crash_margin": "10"}, "20", {"In control": 5, "Fails": 9, "Crashes": 6}),
    ],
)
def test_the_odds_of_a_control_check(variants, dc, faces):
    odds = driving(**variants).odds("hero", "Control check", dc=dc).chances
    assert odds == {words: Fraction(count, 20) for words, count in faces.items()}


def test_damage_stays_with_the_item_and_comes_back_with_the_vehicle():
    game = driving(crash_riders=False)
    game.do("hero", "Control check", dice=[1, 11])  # Toughness 8 against DC 15 + speed rank 5.
    assert headlines(game) == ["Crashes", "Damaged"]
    game.do("hero", "Put away Car")
    assert "Car" not in game.world.actors and kinds(game, "hero") == set()
    game.do("hero", "Bring in Car")
    game.do("hero", "Control check", dice=[1, 12])  # Enough only for one that is undamaged.
    assert owned(game).injuries == 2


def test_a_broken_vehicle_stops_and_a_destroyed_one_drops_its_riders():
    game = driving(foe=user_of(), knockback=False, crash_riders=False)
    game.do("hero", "Control check", dice=[1, 2])
    assert (owned(game).state, traits.speed(game.world, "Car")) == ("broken", 0)
    assert "Ram" not in offered(game, "hero")
    game.do("foe", "Power", "Car", dice=[15, 2], lethal=True)
    assert riding.carrier_of(game.world, "hero") is None
    game.do("hero", "Put away Car")
    with pytest.raises(Refusal, match="destroyed"):
        game.do("hero", "Bring in Car")


@pytest.mark.parametrize(("accelerated", "damage"), [(False, 7 + 5 + 2), (True, 7 + 5 + 4)])
def test_a_ram_is_a_slam_and_the_vehicle_saves_against_half(accelerated, damage):
    game = driving(foe=victim(20), knockback=False)
    game.do("hero", "Ram", "foe", dice=[15, 19, 19], accelerated=accelerated)
    saves = [line for line in game.result.lines if getattr(line, "label", "") == "Toughness save"]
    assert [(line.by, line.against.value) for line in saves] == [
        ("foe", 15 + damage),
        ("Car", 15 + damage // 2),
    ]


def test_the_vehicle_follows_its_item():
    game = driving()
    (item,) = game.world.items("hero")

    def edit(*items):
        hero = replace(game.world.actors["hero"], items=items)
        game.world = game.world.with_actors({**game.world.actors, "hero": hero})
        game.run(Command(action="table.settle"))

    edit(replace(item, data=item.data.model_copy(update={"toughness": 12})))
    assert stat(game, "Car", "Toughness") == 12
    edit()
    assert "Car" not in game.world.actors


@pytest.mark.parametrize(
    ("sheet", "bonus", "spent"),
    [
        ({}, 8, 0),
        ({"wealth_start": 4}, 4, -1),
        ({"wealth_start": 0}, 0, -2),
        ({"feats": [feat("Benefit", 2, "Wealth")]}, 16, 2),
        ({"feats": [feat("Benefit", 1, "Security clearance")]}, 8, 1),
        ({"skills": [skill("profession", 5)]}, 10, 2),
    ],
)
def test_the_wealth_bonus_and_its_price(sheet, bonus, spent):
    world = table(someone(**sheet), wealth=True).world
    assert (wealth(world, "hero").value, points(world, "hero").value) == (bonus, spent)


def shop(game, name):
    return next(c.value for c in game.offer("hero", "buy").options[0].choices if c.label.startswith(name))


@pytest.mark.parametrize(("variants", "lost"), [({}, 2), ({"wealth_step": 3}, 5)])
def test_buying_is_a_check_against_10_and_the_price(variants, lost):
    game = table(someone(), wealth=True, **variants)
    game.do("hero", "buy", item=shop(game, "Shotgun"), dice=[12])  # +8 against DC 21.
    assert not game.world.items("hero")
    game.do("hero", "buy", item=shop(game, "Shotgun"), dice=[13], answers=["yes"])
    assert owned(game).bought and equipment_held(game.world, "hero", Supply.PERSONAL) == 0
    assert wealth(game.world, "hero").value == 8 - lost


def test_with_no_wealth_nothing_can_be_bought():
    game = table(someone(wealth_start=0), wealth=True)
    with pytest.raises(Refusal, match="no Wealth"):
        game.do("hero", "buy", item=shop(game, "Commlink"))


@pytest.mark.parametrize(
    ("variants", "own", "attack"),
    [
        ({}, None, 0),
        ({"tech_levels": True}, None, -4),
        ({"tech_levels": True}, 8, 0),
        ({"tech_levels": True, "tech_level": 7}, None, -2),
        ({"tech_levels": True, "tech_penalty": 3}, None, -6),
    ],
)
def test_gear_ahead_of_its_user_is_harder_to_use(variants, own, attack):
    game = table(someone(gear("Blaster pistol", tech_level=8), tech_level=own), **variants)
    assert stat(game, "hero", "Blaster pistol attack") == attack


@pytest.mark.parametrize(("variants", "dc"), [({}, 25), ({"tech_surcharge": 1}, 21)])
def test_gear_ahead_of_the_setting_is_harder_to_buy(variants, dc):
    game = table(someone(), wealth=True, tech_levels=True, **variants)
    game.world = replace(game.world, catalogue=lambda: (gear("Blaster pistol", tech_level=7),))
    assert game.offer("hero", "buy").options[0].choices[0].label == f"Blaster pistol (DC {dc})"
