"""What the table is not told: unseen actions, borrowed initiative and a called check's DC."""

import pytest

from tabletop.rules import Blueprint, Item, Kind, Targets, registry
from tabletop.rules.testing import Table
from tests.support.pages import text_of

TRAINED = [{"proficiency": "Light Melee", "levels": 9}]


def log(seat):
    return text_of(seat.get("combat:log"))


def on_stage(night, blueprint):
    """An NPC whom the players can see, on their own turn."""
    npc = night.add(blueprint)
    night.start_fight(npc, night.hero("Ada"))
    return npc


def spy(night):
    """Has a stowed knife that can be drawn unnoticed."""
    game = night.game
    granting = next(row for row in game.variants_schema().modifications if row.action == "Draw unnoticed")
    item = Item("Holdout", game.item_schema(frame="Light Melee", modifications=(granting.name,)))
    return on_stage(
        night, Blueprint("Spy", game.sheet_schema(training=TRAINED), (item,))
    ), f"granted:{granting.name}"


@pytest.mark.parametrize(("force", "words"), [("hit", "Drawn unnoticed"), ("miss", "Seen drawing")])
def test_an_npc_who_draws_unnoticed_is_announced_only_on_failing(game_night, force, words):
    night = game_night("quantum")
    npc, offer = spy(night)
    assert night.gm.post("combat:act", npc.pk, offer=offer, force=force).status_code == 204
    assert words in log(night.gm)
    assert ("Draw unnoticed" in log(night.player)) == (force == "miss")


def test_an_unseen_action_is_not_announced_while_it_waits(game_night):
    night = game_night("quantum")
    npc, offer = spy(night)
    night.gm.post("combat:end_turn")
    night.gm.post("combat:act", npc.pk, offer=offer)
    assert "out of turn" in text_of(night.gm.get("combat:prompts"))
    assert "Draw unnoticed" not in log(night.player)
    assert text_of(night.player.get("combat:prompts")) == ""


@pytest.mark.parametrize("hero", [False, True])
def test_fitting_a_modification_is_told_to_those_who_read_the_sheet(game_night, hero):
    night = game_night("quantum")
    item = Item("Holdout", night.game.item_schema(frame="Light Melee"))
    owner = night.add(
        Blueprint("Spy", night.game.sheet_schema(training=TRAINED), (item,)), hero=hero, on_map=True
    )
    assert night.gm.post("combat:act", owner.pk, offer=f"fit:{owner.items.get().pk}").status_code == 204
    assert "Fit a Modification" in log(night.gm)
    assert ("Fit a Modification" in log(night.player)) == hero


@pytest.mark.parametrize("key", ["mutants", "mass", "quantum"])
def test_all_bookkeeping_on_a_sheet_is_unseen(key):
    game = registry.ruleset(key)
    table = Table(game, npcs={"npc": game.demo.heroes[0]})
    offers = [o for o in game.offers(table.world, "npc") if (o.kind, o.targets) == (Kind.SHEET, Targets.NONE)]
    assert offers
    assert all(offer.command("npc").unseen for offer in offers)


@pytest.mark.parametrize(
    ("key", "offer", "options", "faces", "told"),
    [
        ("mutants", "check:stealth", {}, [1], False),
        ("mutants", "check:stealth", {"dc": 15}, [20], False),
        ("mutants", "check:stealth", {"dc": 15}, [1], True),
        ("mutants", "check:bluff", {"dc": 15}, [20], False),
        ("mutants", "check:notice", {"dc": 15}, [20], True),
        ("mutants", "opposed_check", {"mine": "stealth"}, [20, 1], False),
        ("mutants", "opposed_check", {"mine": "stealth"}, [1, 20], True),
        ("mass", "check", {"skill": "Stealth", "modifier": 5}, [9] * 12, False),
        ("mass", "check", {"skill": "Stealth", "modifier": 5}, [2] * 12, True),
        ("mass", "check", {"skill": "Fitness", "modifier": 5}, [9] * 12, True),
        ("quantum", "check:stealth", {"target": 5}, [10], False),
        ("quantum", "check:stealth", {"target": 10}, [1], True),
        ("quantum", "check:deception", {}, [1], False),
        ("quantum", "check:athletics", {}, [1], True),
    ],
)
def test_an_npcs_sneaking_or_lying_is_unseen_unless_it_fails(
    game_night, load_dice, key, offer, options, faces, told
):
    night = game_night(key)
    npc = on_stage(night, Blueprint("Spy", night.game.sheet_schema()))
    ada, before = night.campaign.characters.get(name="Ada"), log(night.player)
    load_dice(*faces)
    typed = {f"opt-{name}": value for name, value in options.items()}
    assert night.gm.post("combat:act", npc.pk, offer=offer, target=ada.pk, **typed).status_code == 204
    assert (log(night.player) != before) == told
    assert text_of(night.player.get("combat:prompts")) == ""


def initiatives(seat):
    return {
        who["name"]: who.get("initiative") for who in seat.get("combat:table").context["roster"]["combatants"]
    }


@pytest.mark.parametrize("hidden", [True, False])
def test_acting_now_does_not_give_away_the_initiative_of_an_npc(night, hidden):
    ada = night.hero("Ada")
    night.start_fight(ada, night.npc("Lurker", hidden=hidden), night.hero("Bo", night.other))
    night.player.post("combat:delay", ada.pk)
    night.player.post("combat:act_now", ada.pk)
    assert (initiatives(night.gm)["Ada"], initiatives(night.player)["Ada"]) == ("20", None)
    night.gm.post("combat:adjust", ada.pk, do="initiative", initiative=25)
    assert initiatives(night.player)["Ada"] == "25"


def test_acting_now_shows_the_initiative_of_a_friend(night):
    ada = night.hero("Ada")
    night.start_fight(ada, night.hero("Bo", night.other))
    night.player.post("combat:delay", ada.pk)
    night.player.post("combat:act_now", ada.pk)
    assert initiatives(night.player) == {"Ada": "10", "Bo": "10"}


def test_joining_a_hidden_foes_group_does_not_give_away_its_initiative(night):
    ada, lurker, bo = night.hero("Ada"), night.npc("Lurker", hidden=True), night.hero("Bo", night.other)
    night.start_fight(ada, lurker, bo)
    for who in (lurker, bo):
        night.gm.post("combat:adjust", who.pk, do="group", group="Traitors")
    assert (initiatives(night.gm)["Bo"], initiatives(night.other)["Bo"]) == ("20", None)


def test_a_tie_with_a_hidden_foe_is_settled_out_of_sight(night):
    ada, lurker = night.hero("Ada", wit=3), night.npc("Lurker", wit=3)
    night.gm.post("combat:new_encounter", do="roll", who=[ada.pk, lurker.pk], hidden=lurker.pk)
    assert ("Roll-off" in log(night.gm), "Roll-off" in log(night.player)) == (True, False)


def test_the_gm_is_warned_that_players_read_an_encounters_name(night):
    assert "Players see this name" in text_of(night.gm.get("combat:new_encounter"))
    night.gm.post("combat:new_encounter", do="save", name="Overdraft lurks", who=night.hero("Ada").pk)
    assert "Players see an encounter's name once you start it" in text_of(night.gm.get("combat:encounters"))


@pytest.mark.parametrize("hide", [False, True])
@pytest.mark.parametrize(
    ("key", "offer", "options"),
    [
        ("mutants", "check:notice", {"opt-dc": 73}),
        ("mutants", "check:notice", {"opt-dc": 73, "opt-take": "10"}),
        ("mutants", "save:will", {"opt-dc": 73}),
        ("quantum", "check:perception", {"opt-target": 73}),
    ],
)
def test_a_called_check_can_hide_its_dc_alone(game_night, load_dice, key, offer, options, hide):
    night = game_night(key)
    ada = night.hero("Ada")
    assert "Hide the" in text_of(night.gm.get("combat:call", offer=offer))
    night.gm.post("combat:call", offer=offer, who=ada.pk, **options, **({"hide_dc": "on"} if hide else {}))
    load_dice(9)
    night.player.post("combat:answer_call", night.campaign.check_calls.get().pk)
    assert "73" in log(night.gm)
    for seat in (night.player, night.other):
        assert "Failure" in log(seat)
        assert ("73" in log(seat)) != hide
