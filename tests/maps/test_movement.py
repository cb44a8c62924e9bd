"""A drag takes the game's move action, by distance, and never waits for anyone."""

import pytest

from tabletop.journal import undo
from tabletop.rules import Kind
from tests.maps.dungeon import Dungeon
from tests.maps.files import uvtt
from tests.support.copies import made_once
from tests.support.pages import text_of
from tests.systems.quantum.kit import character, item

GAMES = ["mutants", "mass", "quantum"]
# The cells in one move: 30 ft, the 7 yd of a blank sheet, and a Speed of 6.
STRIDE = {"mutants": 6, "mass": 3, "quantum": 6}


class Field:
    """Open ground, on the hero's turn. The hero is at x = 0.5 of one row, and the foe of the next."""

    def __init__(self, night, hero=None):
        self.night, self.map = night, Dungeon(night, uvtt(size=(40, 3)))
        if night.game.key == "quantum":
            pistols = (item("Sidearm", "main"), item("Sidearm", "off"))
            hero = hero or character(*pistols, base={"speed": 6, "hit_points": 20})
        self.hero = night.add(hero, hero=True, owner=night.player.member) if hero else night.hero("Wren")
        night.update(self.hero, name="Wren")
        self.foe = night.npc("Thug")
        self.map.place(self.hero, 0.5, 0.5)
        self.map.place(self.foe, 0.5, 1.5)
        night.gm.post("maps:show", self.map.id)
        night.start_fight(self.hero, self.foe)

    def walk(self, cells, who=None, seat=None):
        """Returns what the mover is told."""
        x, y = self.map.at(who or self.hero)
        return self.map.move(seat or self.night.player, who or self.hero, (x + cells, y))

    def left(self, who=None):
        world, ref = self.night.world(), str((who or self.hero).pk)
        return world.ruleset.allowance(world, ref, world.spent(ref)).left

    def press(self, offer, **more):
        response = self.night.player.post("combat:act", self.hero.pk, offer=offer, **more)
        assert response.status_code == 204, response.text

    def attacks(self):
        offers = self.night.game.offers(self.night.world(), str(self.hero.pk))
        return [offer.id for offer in offers if offer.kind is Kind.ATTACK]

    @property
    def questions(self):
        return [waiting.question["key"] for waiting in self.night.campaign.resolutions.all()]

    def log(self, seat):
        return text_of(seat.get("combat:table"))


field_of = made_once(Field)


@pytest.fixture
def mutants(game_night):
    return field_of(game_night("mutants"))


@pytest.mark.parametrize(
    ("game", "after_one", "moves"),
    [
        ("mutants", ("Standard",), 2),
        ("mass", ("Action",), 2),
        ("quantum", ("Standard", "Rapid", "Reaction"), 1),
    ],
)
def test_drags_add_up_and_are_paid_for_a_move_at_a_time(game_night, game, after_one, moves):
    field = field_of(game_night(game))
    assert (field.walk(1), field.walk(STRIDE[game] - 1), field.left()) == (None, None, after_one)
    if moves == 2:
        assert (field.walk(STRIDE[game]), field.left()) == (None, ())
    assert "Wren moves too far" in field.walk(2)
    assert (field.map.at(field.hero), field.questions) == ((2.5 + moves * STRIDE[game], 0.5), [])
    told = [
        "moves too far" in field.log(seat) for seat in (field.night.gm, field.night.player, field.night.other)
    ]
    assert told == [True, True, False]


def test_after_a_move_an_off_hand_attack_asks_the_gm(game_night):
    field = field_of(game_night("quantum"))
    field.walk(2)
    field.press(field.attacks()[1], target=field.foe.pk)
    assert field.questions == ["over"]


def test_a_move_with_no_action_left_is_flagged(mutants):
    mutants.press("aim")
    assert mutants.walk(1) == "Wren moves with no action left to do it."


def test_someone_immobilized_is_flagged(game_night):
    field = field_of(game_night("quantum"))
    field.night.gm.post("combat:conditions", field.hero.pk, kind="immobilized")
    assert field.walk(1) == "Wren moves, but is unable to."


def test_the_turn_order_shows_a_collapse_under_too_much_weight(game_night):
    field = Field(game_night("quantum"), character(item("Heavy Armor", "armor"), power=0))
    page = field.night.other.get("combat:table").text
    assert "Immobilized by weight" in page.partition(f'id="row-{field.hero.pk}"')[2].partition("</li>")[0]
    assert field.walk(1) == "Wren moves, but is unable to."


@pytest.mark.parametrize("game", GAMES)
def test_a_move_out_of_turn_is_flagged_and_takes_nothing_from_the_next(game_night, game):
    field = field_of(game_night(game))
    whole = field.left()
    field.night.gm.post("combat:end_turn")
    assert field.walk(20) == "Wren moves out of turn."
    field.night.gm.post("combat:end_turn")
    assert (field.left(), field.walk(1)) == (whole, None)


@pytest.mark.parametrize("press_first", [True, False])
@pytest.mark.parametrize(
    ("game", "offer", "options", "cells", "left"),
    [
        ("mutants", "move", {}, 6, ("Standard",)),
        ("mutants", "move", {"opt-all_out": "on"}, 24, ()),
        ("mass", "run", {}, 7, ()),
    ],
)
def test_a_move_on_the_bar_and_its_drag_are_paid_for_once(
    game_night, game, offer, options, cells, left, press_first
):
    field = field_of(game_night(game))
    if press_first:
        field.press(offer, **options)
        assert field.walk(cells) is None
    else:
        field.walk(cells)
        field.press(offer, **options)
    assert (field.left(), field.questions) == (left, [])


def test_a_charge_pays_for_the_drag_before_it_and_counts_its_own_run(mutants, load_dice):
    mutants.map.place(mutants.foe, 12.5, 0.5)
    mutants.walk(3)
    load_dice(15, 20)
    mutants.press(mutants.attacks()[0], target=mutants.foe.pk, **{"opt-charge": "on"})
    assert (mutants.questions, mutants.map.at(mutants.hero)) == ([], (11.5, 0.5))
    assert mutants.walk(-2) == "Wren moves too far: 65 of 60 ft."


def test_undo_and_the_gms_reset_each_give_the_move_back(mutants):
    mutants.walk(8)
    undo.undo(mutants.night.gm.viewer, None)
    assert mutants.left() == ("Standard", "Move")
    mutants.walk(8)
    mutants.map.gm("adjust", characters=[mutants.hero.pk], moved=0)
    assert mutants.left() == ("Standard", "Move")
    assert (mutants.walk(6), mutants.left()) == (None, ("Standard",))


def test_a_delay_does_not_renew_a_move(mutants):
    mutants.walk(6)
    mutants.night.player.post("combat:delay", mutants.hero.pk)
    mutants.night.player.post("combat:act_now", mutants.hero.pk)
    assert (mutants.walk(1), mutants.left()) == (None, ())


def test_the_gm_repositions_for_nothing_but_pays_for_a_foe_on_its_turn(mutants):
    gm = mutants.night.gm
    assert (mutants.walk(20, seat=gm), mutants.walk(20, mutants.foe, gm)) == (None, None)
    assert (mutants.walk(6), mutants.left()) == (None, ("Standard",))
    gm.post("combat:end_turn")
    assert (mutants.walk(-6, mutants.foe, gm), mutants.left(mutants.foe)) == (None, ("Standard",))


def test_a_groups_turn_does_not_count_the_moves_of_its_fallen(mutants, pushed_to):
    """The map's "Moved 0 of 30 ft" is that of a token in `acting`."""
    night, fallen, standing = mutants.night, mutants.foe, mutants.night.npc("Brute")
    mutants.map.place(standing, 0.5, 2.5)
    night.gm.post("combat:finish")
    night.start_fight(mutants.hero, fallen, standing)
    for member in (fallen, standing):
        night.gm.post("combat:adjust", member.pk, do="group", group="Pack")
    night.gm.post("combat:end_turn")
    assert set(mutants.map.state(night.gm)["acting"]) == {str(fallen.pk), str(standing.pk)}
    with pushed_to(night.gm) as frames:
        night.update(fallen, conditions={"out": {"kind": "unconscious", "label": "Out"}})
    [frame] = frames
    assert frame["events"]["map"]["acting"] == [str(standing.pk)]
    assert '<p class="now">Brute</p>' in frame["content"] and "aria-current" not in frame["content"]
    assert mutants.walk(3, fallen, night.gm) is None


def test_a_hidden_tokens_move_its_cost_and_its_flag_reach_no_player(mutants, pushed_to):
    night = mutants.night
    night.update(mutants.foe, hidden=True)
    night.gm.post("combat:end_turn")
    with pushed_to(night.player) as frames:
        assert "too far" in mutants.walk(20, mutants.foe, night.gm)
        assert mutants.left(mutants.foe) == ()
        mutants.map.gm("adjust", characters=[mutants.foe.pk], moved=0)
    assert frames == []


def test_a_campaign_can_make_moving_free(mutants):
    mutants.night.gm.post("campaigns:settings", name="Free", free_movement="on")
    assert (mutants.walk(30), mutants.left()) == (None, ("Standard", "Move"))


def test_moving_is_free_in_a_game_that_does_not_price_it(night):
    field = field_of(night)
    whole = field.left()
    assert (field.walk(30), field.left()) == (None, whole)
