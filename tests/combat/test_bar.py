"""What the action bar suggests."""

import re

import pytest
from django.http import QueryDict
from django.utils.html import strip_tags

from combat.present.bar import bar
from tabletop.characters.world_loader import WorldLoader
from tabletop.rules import Blueprint
from tests.load.markup import form_fields
from tests.maps.dungeon import Dungeon
from tests.support.pages import text_of


def aimed_at(seat, picked=""):
    viewer = seat.viewer
    targets = bar(viewer, WorldLoader(viewer.campaign), QueryDict(picked))["form"]["targets"]
    return [target["name"] for target in targets if target["chosen"]]


def test_an_attack_is_never_aimed_at_a_friend_by_default(night):
    ada, bo = night.hero("Ada"), night.hero("Bo", night.other)
    assert aimed_at(night.player) == []
    night.start_fight(ada, bo, night.npc("Rival"))
    assert aimed_at(night.player) == ["Rival"]


def test_being_next_does_not_give_away_someone_hidden_in_between(night):
    ada, bo = night.hero("Ada"), night.hero("Bo", night.other)
    night.start_fight(night.npc("Rival"), night.npc("Lurker", hidden=True), ada, bo)
    assert "You are next" in text_of(night.player.get("combat:bar"))
    assert "Not your turn" in text_of(night.other.get("combat:bar"))


def test_being_next_passes_over_the_fallen(night):
    fallen = night.npc("Fallen")
    night.start_fight(night.npc("Rival"), fallen, night.hero("Ada"))
    assert "Not your turn" in text_of(night.player.get("combat:bar"))
    night.update(fallen, sheet=fallen.sheet | {"blushes": 2})
    assert "You are next" in text_of(night.player.get("combat:bar"))
    night.gm.post("combat:end_turn")
    assert "Your turn" in text_of(night.player.get("combat:bar"))


def test_the_gm_is_offered_the_end_of_a_fight_once_one_side_is_down(night, duel):
    assert "End the fight" not in text_of(night.gm.get("combat:bar"))
    night.update(duel.rival, sheet=duel.rival.sheet | {"blushes": 2})
    assert "End the fight" in text_of(night.gm.get("combat:bar"))
    assert "End the fight" not in text_of(night.player.get("combat:bar"))


def test_the_gm_is_led_through_a_group(night, load_dice):
    ada, first, second = night.hero("Ada"), night.npc("Heckler 1"), night.npc("Heckler 2")
    night.start_fight(ada, first, second)
    for heckler in (first, second):
        night.gm.post("combat:adjust", heckler.pk, do="group", group="Hecklers")
    night.player.post("combat:end_turn")
    assert "Next: Heckler 2" in text_of(night.gm.get("combat:bar"))
    load_dice(1, 1)
    night.gm.post("combat:act", second.pk, offer="quip", target=ada.pk)
    assert "Next:" not in text_of(night.gm.get("combat:bar"))
    night.update(first, sheet=first.sheet | {"blushes": 2})
    roster = night.player.get("combat:table").context["roster"]
    assert roster["acting"] == [who["name"] for who in roster["combatants"] if who["acting"]] == ["Heckler 2"]
    assert "You are next" in text_of(night.player.get("combat:bar"))


def test_only_the_gm_is_offered_the_conditions_dialog(night, duel):
    link = night.gm.url("combat:conditions", duel.ada.pk)
    assert link in night.gm.get("characters:sheet", duel.ada.pk).text
    assert link not in night.player.get("characters:sheet", duel.ada.pk).text


def test_a_new_turn_keeps_a_picked_target_and_suggests_the_nearest_afresh(night):
    dungeon, ada = Dungeon(night), night.hero("Ada")
    near, far = night.npc("Near"), night.npc("Far")
    for character, x in ((ada, 2.5), (near, 3.5), (far, 5.5)):
        dungeon.place(character, x, 2.5)
    night.gm.post("maps:show", dungeon.id)
    night.start_fight(ada, night.npc("Unplaced"), far, near)
    last_turn = f"actor={ada.pk}&options_for={ada.pk}&turn=earlier&target={far.pk}"
    assert aimed_at(night.player, last_turn) == ["Far"]
    assert aimed_at(night.player, f"{last_turn}&suggested=yes") == ["Near"]


def test_a_target_on_the_map_says_how_far_it_is(game_night):
    night = game_night("quantum")
    dungeon, ada = Dungeon(night), night.hero("Ada")
    for character, x in ((ada, 2.5), (night.npc("Near"), 3.5), (night.npc("Far"), 5.5)):
        dungeon.place(character, x, 2.5)
    night.gm.post("maps:show", dungeon.id)
    # With no fight, checks lead, and an attack is one click away.
    bar = night.player.get("combat:bar").text
    *_, attack = re.findall(r'data-offer="([^"]+)"', bar)
    assert 'name="target"' not in bar
    aiming = night.player.client.get(night.player.url("combat:bar"), {"options_for": ada.pk, "offer": attack})
    assert "Near ·\u200e 1 space Far ·\u200e 3 spaces" in text_of(aiming)


def test_the_recap_is_offered_between_fights(night, duel):
    link = night.player.url("combat:recap", night.campaign.encounters.get().pk)
    assert link not in night.player.get("combat:bar").text
    night.gm.post("combat:finish")
    assert link in night.player.get("combat:bar").text


def leading(seat):
    buttons = re.findall(r'<button[^>]*class="primary[^>]*>(.*?)</button>', seat.get("combat:bar").text, re.S)
    return [strip_tags(button).strip() for button in buttons]


@pytest.mark.parametrize("game", ["mutants", "quantum"])
def test_end_turn_leads_once_the_standard_action_is_spent(game_night, load_dice, game):
    night = game_night(game)
    ada, rival = night.hero("Ada"), night.npc("Rival")
    if game == "mutants":  # Or the miss would wait for an answer.
        night.update(ada, sheet=ada.sheet | {"hero_points": 0})
    night.start_fight(ada, rival)
    assert leading(night.player) == ["Attack"]
    viewer = night.player.viewer
    attack = bar(viewer, WorldLoader(viewer.campaign), QueryDict())["form"]["id"]
    load_dice(1)
    night.player.post("combat:act", ada.pk, offer=attack, target=rival.pk)
    assert "Left: Move" in text_of(night.player.get("combat:bar"))
    assert leading(night.player) == ["End turn"]


def test_the_bar_carries_its_characters_health(game_night):
    night = game_night("mutants")
    ada = night.hero("Ada")
    night.update(ada, sheet=ada.sheet | {"bruises": 1})
    shown = text_of(night.player.get("combat:bar"))
    assert "1 bruise" in shown and "Health" not in shown


def test_typed_dice_and_who_sees_a_roll_outlast_a_change_of_actor(night):
    ada, rival = night.hero("Ada"), night.npc("Rival")
    night.start_fight(ada, rival)
    picked = QueryDict(f"options_for={rival.pk}&actor={ada.pk}&typed_dice=on&visibility=gm&bonus=2")
    viewer = night.gm.viewer
    kept = bar(viewer, WorldLoader(viewer.campaign), picked)["form"]["kept"]
    assert (kept["typed_dice"], kept["visibility"], kept["bonus"]) == ("on", "gm", "")


@pytest.mark.parametrize(
    ("game", "offer"),
    [
        ("mutants", "Healing"),
        ("mutants", "First aid"),
        ("mutants", "Aid an ally"),
        ("mass", "First aid"),
        ("mass", "Teamwork"),
    ],
)
def test_a_helpful_action_suggests_the_friend_who_is_hurt(game_night, game, offer):
    night = game_night(game)
    powers = {"powers": [{"name": "Healing", "effect": "healing", "rank": 5}]} if game == "mutants" else {}
    medic, well, hurt = night.hero("Medic", **powers), night.hero("Well"), night.hero("Hurt")
    night.update(hurt, conditions={"out": {"kind": "unconscious", "label": "Unconscious"}})
    night.start_fight(medic, night.npc("Thug"), well, hurt)
    world = night.world()
    chosen = next(o for o in night.game.offers(world, str(medic.pk)) if o.label.startswith(offer))
    form = night.player.get("combat:offer", medic.pk, offer=chosen.id).context["form"]
    assert [target["name"] for target in form["targets"] if target["chosen"]] == ["Hurt"]


def test_a_target_is_not_carried_between_helping_and_attacking(game_night):
    night = game_night("mutants")
    ada, friend, thug = night.hero("Ada"), night.hero("Friend"), night.npc("Thug")
    night.start_fight(ada, thug, friend)

    def aimed_at(offer, before, target):
        picked = {"actor": ada.pk, "options_for": ada.pk, "offer": offer, "options_of": before}
        picked["turn"] = dict(form_fields(night.player.get("combat:bar").text, "act"))["turn"]
        form = form_fields(night.player.get("combat:bar", target=target.pk, **picked).text, "act")
        return [row.name for row in (ada, friend, thug) if ("target", str(row.pk)) in form]

    assert aimed_at("attack:unarmed", "aid", friend) == ["Thug"]
    assert aimed_at("aid", "attack:unarmed", thug) == ["Friend"]
    assert aimed_at("attack:unarmed", "feint", friend) == ["Friend"]


def test_an_object_takes_no_turns_and_is_not_down_until_it_is_destroyed(game_night):
    night = game_night("mutants")
    ada, door = night.hero("Ada"), night.add(Blueprint("Door", night.game.sheet_schema(role="object")))
    night.start_fight(ada, door)
    night.gm.post("combat:end_turn")
    assert night.campaign.fight["turn"] == str(ada.pk)
    page = night.gm.get("combat:table").context
    assert (page["roster"]["combatants"][1]["down"], page["bar"]["decided"]) == (False, False)
    night.gm.post("combat:finish")
    recap = text_of(night.player.get("combat:recap", night.campaign.encounters.get().pk))
    assert ("Door Unhurt" in recap, "went down" in recap) == (True, False)
