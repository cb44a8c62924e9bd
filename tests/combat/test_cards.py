"""What a card tells of a roll that concerns someone hidden."""

import pytest

from combat.present.cards import CardWriter
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.rules import Audience, Command, Die, Modifier, runner
from tabletop.rules.tape import Tape
from tests.fourth_system.tug_of_wits import QUIP, RULESET
from tests.support.pages import text_of


@pytest.fixture
def card_of(night, monkeypatch):
    """The card of an action with one roll, which is made by someone and names someone. Lurker is hidden."""
    cast = {"Ada": night.hero("Ada"), "Lurker": night.npc("Lurker", hidden=True), "Rival": night.npc("Rival")}
    night.start_fight(*cast.values())
    refs = {name: str(row.pk) for name, row in cast.items()}

    def card_of(actor, by, naming):
        def shout(play, command):
            label = f"Shout, {play.world.name(refs[naming])}"
            play.roll("shout", Die(6), by=refs[by], rule=QUIP, label=label, read=lambda roll: roll.total)

        monkeypatch.setitem(RULESET.actions, "shout", shout)
        loader, command = (
            WorldLoader(night.campaign),
            Command(action="shout", actor=refs[actor], label="Shout"),
        )
        writer = CardWriter(loader, runner.run(loader.world, command, Tape()).lines, command)
        return secrecy.label(writer.card(), secrecy.TABLE)

    return card_of


@pytest.mark.parametrize(
    ("actor", "by", "naming", "for_players"),
    [
        ("Ada", "Ada", "Rival", ["Shout, Rival"]),
        ("Ada", "Ada", "Lurker", []),
        ("Ada", "Lurker", "Ada", []),
        ("Lurker", "Ada", "Lurker", ["Shout, someone"]),
    ],
    ids=["at someone seen", "at a hidden bystander", "by a hidden bystander", "against a hidden attacker"],
)
def test_a_roll_gives_away_no_hidden_bystander(night, card_of, actor, by, naming, for_players):
    card = card_of(actor, by, naming)
    for seat, expected in ((night.player, for_players), (night.gm, [f"Shout, {naming}"])):
        shown = secrecy.reveal(seat.viewer, card)
        assert ["".join(roll["label"]) for roll in shown["rolls"]] == expected
        assert ["".join(table["title"]) for table in shown["working"]] == expected


@pytest.mark.parametrize(
    ("by", "modifiers", "for_players"),
    [
        ("Rival", (), "?"),
        ("Rival", (Modifier(-2, QUIP, audience=Audience.TABLE),), "?"),
        ("Rival", None, 4),
        ("Ada", (), 4),
    ],
    ids=["a bonus of +0", "+0 and a public penalty", "dice that take no bonus", "a player's own +0"],
)
def test_a_total_gives_away_no_bonus_of_zero(night, duel, monkeypatch, load_dice, by, modifiers, for_players):
    ref = str({"Ada": duel.ada, "Rival": duel.rival}[by].pk)

    def shout(play, command):
        play.roll("shout", Die(6), by=ref, rule=QUIP, modifiers=modifiers, read=lambda roll: roll.total)

    monkeypatch.setitem(RULESET.actions, "shout", shout)
    load_dice(4)
    loader, command = WorldLoader(night.campaign), Command(action="shout", actor=ref, label="Shout")
    card = CardWriter(loader, runner.run(loader.world, command, Tape()).lines, command).card()
    shown = secrecy.reveal(night.player.viewer, secrecy.label(card, secrecy.TABLE))
    assert shown["rolls"][0]["total"] == for_players
    assert ("sum" in shown["working"][0]) == (for_players != "?")


def test_a_defense_of_ten_is_as_secret_as_any_other(game_night, load_dice):
    night = game_night("mutants")
    ada, rival = night.hero("Ada"), night.npc("Rival", defense=10)
    night.update(ada, sheet=ada.sheet | {"hero_points": 0})
    night.start_fight(ada, rival)
    load_dice(2)
    night.player.post("combat:act", ada.pk, offer="attack:unarmed", target=rival.pk)
    assert "2 vs 10" in text_of(night.gm.get("combat:table"))
    assert "2 vs ?" in text_of(night.player.get("combat:table"))
