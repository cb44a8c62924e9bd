"""A wall between attacker and target, and someone hidden inside a player's template."""

from dataclasses import replace

import pytest

from tabletop.archive.bundles.container import UUID_TEXT
from tabletop.journal import log, undo
from tabletop.rules import Blueprint, Kind
from tests.maps.dungeon import Dungeon
from tests.support.copies import made_once
from tests.support.pages import text_of
from tests.systems.mutants.builders import user_of


def first_attack(night, character, *, area=False):
    offers = night.game.offers(night.world(character), str(character.pk))
    return next(offer.id for offer in offers if offer.kind is Kind.ATTACK and bool(offer.area) == area)


def questions(night):
    return [waiting.question["key"] for waiting in night.campaign.resolutions.all()]


@made_once
def either_side_of_the_door(night):
    dungeon = Dungeon.ambush(night)
    thug = night.npc("Thug")
    dungeon.place(thug, 6.5, 2.5)
    return dungeon, thug, {"offer": first_attack(night, thug), "target": dungeon.hero.pk}


@pytest.mark.parametrize("game", ["wits", "mutants", "mass", "quantum"])
def test_an_attack_through_a_wall_asks_the_gm_and_through_an_open_door_does_not(game_night, game):
    night = game_night(game)
    dungeon, thug, attack = either_side_of_the_door(night)
    assert "%" in night.gm.get("lab:odds", thug.pk, **attack).text
    night.gm.post("combat:act", thug.pk, **attack)
    assert questions(night) == ["table.wall"]
    night.gm.post("combat:answer", night.campaign.resolutions.get().pk, answer="no")
    assert "Called off" in text_of(night.gm.get("combat:table"))
    dungeon.gm("door", key=dungeon.door, open=True)
    assert night.gm.post("combat:act", thug.pk, **attack).status_code == 204
    assert "table.wall" not in questions(night)


def test_an_attack_that_the_gm_allows_through_a_wall_goes_on(game_night, load_dice):
    night = game_night("mutants")
    _, thug, attack = either_side_of_the_door(night)
    night.gm.post("combat:act", thug.pk, **attack)
    load_dice(1)
    night.gm.post("combat:answer", night.campaign.resolutions.get().pk, answer="yes")
    log = text_of(night.gm.get("combat:table"))
    assert (questions(night), "The GM allows it" in log, "Miss" in log) == ([], True, True)


def test_what_the_game_refuses_is_refused_before_the_gm_is_asked(game_night):
    night = game_night("quantum")
    dungeon, thug, attack = either_side_of_the_door(night)
    dungeon.place(thug, 9.5, 0.5)
    assert "Out of reach" in night.gm.post("combat:act", thug.pk, **attack).text
    assert questions(night) == []


class Blast:
    """A player's burst in the hall, over a foe whom they see and one who is hidden."""

    def __init__(self, night, blueprint, *, lurker_at=(1.5, 2.5)):
        self.night, self.map = night, Dungeon(night)
        self.hero = night.add(blueprint, hero=True, owner=night.player.member)
        self.foe, self.lurker = night.npc("Thug"), night.npc("Lurker", hidden=True)
        for character, at in ((self.hero, (5.5, 5.5)), (self.foe, (1.5, 1.5)), (self.lurker, lurker_at)):
            self.map.place(character, *at)
        night.gm.post("maps:show", self.map.id)
        night.start_fight(self.hero, self.foe)

    def throw(self):
        burst = {"shape": "burst", "origin": [1.5, 2], "towards": [0, 0], "size": 2 * self.map.scene.scale}
        caught = self.map.order(self.night.player, "aim", **burst).json()["result"]
        assert caught == [str(self.foe.pk)]
        attack = {"offer": first_attack(self.night, self.hero, area=True), "target": caught}
        assert self.night.player.post("combat:act", self.hero.pk, **attack).status_code == 204
        assert questions(self.night) == []
        self.seq = self.night.campaign.seq

    def include(self, seat=None):
        return (seat or self.night.gm).post("combat:include", self.seq, self.lurker.pk)


def fireball():
    return user_of("blast", 4, extras={"area": "burst"})


def test_the_gm_is_told_of_a_hidden_foe_in_a_template_and_includes_it_unnoticed(
    game_night, load_dice, pushed_to
):
    night = game_night("mutants")
    blast = Blast(night, fireball())
    load_dice(1, 20)
    blast.throw()
    told = text_of(night.gm.get("combat:table"))
    assert "Pat's template catches Lurker" in told
    assert "Lurker is in the area" in told
    unhurt = night.sheet(blast.lurker)
    assert blast.include(night.player).status_code == 404
    load_dice(1, 16)  # The Reflex save fails, and the Toughness save misses DC 19 by 3: a bruise.
    with pushed_to(night.player) as frames:
        assert blast.include().status_code == 204
    assert (frames, night.sheet(blast.lurker).bruises - unhurt.bruises) == ([], 1)
    assert "Lurker" not in night.player.get("combat:table").text


def test_a_players_card_is_the_same_with_a_hidden_foe_in_the_area_as_without(game_night, load_dice):
    cards = []
    for lurker_at in ((1.5, 2.5), (9.5, 2.5)):
        night = game_night("mutants")
        blast = Blast(night, fireball(), lurker_at=lurker_at)
        load_dice(1, 20)
        blast.throw()
        cards.append(log.cards_for(night.player.viewer, log.entries_for(night.player.viewer)))
    with_it, without = (UUID_TEXT.sub("", str([entry["card"] for entry in each])) for each in cards)
    assert with_it == without


def test_a_hidden_foe_is_included_once_and_the_grenade_is_not_thrown_again(game_night, load_dice):
    night = game_night("mass")
    grenade = next(item for item in night.game.catalogue if item.name == "Frag grenade")
    slot = night.game.slots[0].value
    blast = Blast(night, Blueprint("Wren", night.game.sheet_schema(), (replace(grenade, slot=slot),)))
    blast.throw()
    ref, lurker = str(blast.hero.pk), str(blast.lurker.pk)
    before = night.world()
    load_dice(10, *[8] * 9)
    assert blast.include().status_code == 204
    after = night.world()
    assert after.sheet(lurker) != before.sheet(lurker)
    assert (after.items(ref), after.spent(ref)) == (before.items(ref), before.spent(ref))
    assert after.sheet(str(blast.foe.pk)) == before.sheet(str(blast.foe.pk))
    assert "included already" in blast.include().text
    undo.undo(night.gm.viewer, None)
    assert night.sheet(blast.lurker) == before.sheet(lurker)
    undo.undo(night.gm.viewer, None)
    assert "has been undone" in blast.include().text


def test_a_burst_spreads_round_a_corner_with_no_question(game_night, load_dice):
    night = game_night("mutants")
    dungeon, thug, _ = either_side_of_the_door(night)
    dungeon.gm("door", key=dungeon.door, open=True)
    caster = night.add(fireball())
    dungeon.place(caster, 3.5, 2.5)
    dungeon.place(dungeon.foe, 6.5, 4.5)
    attack = {"offer": first_attack(night, caster, area=True)}
    load_dice(20, 20, 20, 20)
    done = night.gm.post("combat:act", caster.pk, target=[thug.pk, dungeon.foe.pk], **attack)
    assert (done.status_code, questions(night)) == (204, [])
    night.gm.post("combat:act", caster.pk, target=dungeon.foe.pk, **attack)
    assert questions(night) == ["table.wall"]
