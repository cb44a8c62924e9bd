"""Real attacks in each game, with the distance taken from the tokens."""

from tabletop.journal import undo
from tests.maps.dungeon import Dungeon
from tests.maps.files import uvtt
from tests.support.pages import text_of


class Range:
    """A shooter and a target so many cells apart, with a wall at x = 38."""

    def __init__(self, night, cells, shooter, target=None):
        self.night = night
        self.map = Dungeon(night, uvtt(size=(40, 3), walls=[[(38, 0), (38, 3)]]))
        self.shooter, self.target = night.npc("Shooter", **shooter), night.npc("Target", **(target or {}))
        self.map.place(self.shooter, 35.5 - cells, 1.5)
        self.map.place(self.target, 35.5, 1.5)
        night.gm.post("maps:show", self.map.id)
        night.start_fight(self.shooter, self.target)

    def attack(self, **more):
        offer = next(iter(self.night.game.offers(self.night.world(), str(self.shooter.pk))))
        return self.night.gm.post(
            "combat:act", self.shooter.pk, offer=offer.id, target=self.target.pk, **more
        )

    @property
    def log(self):
        return text_of(self.night.gm.get("combat:table"))


def test_mutants_lose_two_for_each_full_range_increment(game_night, load_dice):
    # A rank 3 blast has increments of 30 ft, and 13 cells are 65 ft.
    shot = Range(game_night("mutants"), 13, {"ranged": True, "damage": 3})
    load_dice(1)
    shot.attack()
    assert "Range, 65 ft assumed −4" in shot.log


def test_a_knocked_back_mutant_stops_at_the_wall_and_undo_brings_them_back(game_night, load_dice):
    shot = Range(game_night("mutants"), 1, {"attack": 10, "damage": 12})
    load_dice(15, 1)
    shot.attack()
    assert "knocked back 10 ft into a wall" in shot.log
    assert shot.map.at(shot.target) == (37.5, 1.5)
    undo.undo(shot.night.gm.viewer, None)
    assert shot.map.at(shot.target) == (35.5, 1.5)


def test_someone_already_at_the_wall_is_knocked_into_it(game_night, load_dice):
    shot = Range(game_night("mutants"), 1, {"attack": 10, "damage": 12, "ranged": True})
    shot.map.place(shot.target, 37.5, 1.5)
    load_dice(15, 1)
    shot.attack()
    assert "is knocked into a wall" in shot.log


def test_mass_neighbours_are_at_point_blank(game_night):
    shot = Range(game_night("mass"), 1, {})
    shot.attack()
    assert "point-blank" in shot.log.lower().rpartition("shooter → target")[2].partition("acting")[0]


def test_quantum_state_refuses_a_shot_beyond_range_unless_the_gm_sets_the_distance(game_night):
    shot = Range(game_night("quantum"), 7, {"range": 6})
    assert "7 spaces away" in shot.attack().text
    assert shot.attack(distance=6).status_code == 204
    assert "The GM sets the distance at 6" in shot.log
