"""A written rule reaches whatever plays or shows, and a secret one reaches no player."""

import pytest

from tabletop.characters import present
from tabletop.journal import secrecy
from tabletop.rules import GM_RULING, Effect, Kind, Modifier, Movement, Offer, Total, changes
from tests.maps.dungeon import Dungeon
from tests.rules.effects.brawl import BASE, BRAWL, number
from tests.support.pages import text_of
from tests.support.written import log_of, write


def odds(seat, duel, **more):
    return text_of(seat.get("lab:odds", duel.ada.pk, offer="strike", target=duel.foe.pk, **more))


def strike(seat, duel, **more):
    return seat.post("combat:act", duel.ada.pk, offer="strike", target=duel.foe.pk, **more)


def test_a_sheet_has_a_rules_line_and_its_button_and_only_the_gms_has_a_secret_one(night, monkeypatch):
    monkeypatch.setattr(BRAWL, "stats", lambda world, ref: [number(world, ref, "defense")])
    ada = night.hero("Ada")
    write(night, "Nimble", change="defense", add=2)
    write(night, "Doomed", change="defense", add=-5, secret=True)
    write(night, "Rally", action={"targets": "self"}, steps=[{"do": "say", "text": "To me!"}])
    theirs, gms = (text_of(seat.get("characters:sheet", ada.pk)) for seat in (night.player, night.gm))
    assert "Defense 13" in theirs and "Nimble" in theirs and "Rally" in theirs and "Doomed" not in theirs
    assert "Defense 8" in gms and "Doomed" in gms


def test_a_total_that_tells_of_a_closed_foe_is_withheld(night, duel):
    total = Total("Attack", (Modifier(1, BASE), Modifier(2, GM_RULING, reads=(str(duel.foe.pk),))))

    def shown():
        duel.foe.refresh_from_db()
        labelled = present.total(total, duel.ada, {str(duel.foe.pk): duel.foe})
        return secrecy.reveal(night.player.viewer, labelled)

    assert shown() is None
    night.update(duel.foe, open=True)
    assert shown()["value"] == 3


def test_a_tick_box_moves_the_odds_and_a_secret_rule_only_the_gms(night, duel):
    night.update(duel.foe, open=True)
    write(night, change="attack", add=2, situation="High ground")
    write(night, change="attack", add=-4, secret=True)
    write(night, change="attack", add=1, situation="Under the eclipse", secret=True)
    bar = text_of(night.player.get("combat:bar"))
    assert "High ground" in bar and "eclipse" not in bar
    assert odds(night.player, duel).startswith("Miss 50%")
    assert odds(night.player, duel, **{"opt-situation_high_ground": "on"}).startswith("Miss 40%")
    assert odds(night.player, duel, **{"opt-situation_under_the_eclipse": "on"}).startswith("Miss 50%")
    assert odds(night.gm, duel).startswith("Miss 70%")


def test_odds_do_not_give_away_the_aura_of_a_hidden_foe(night):
    ada, foe, lurker = night.hero("Ada"), night.npc("Ogre"), night.npc("Lurker", hidden=True)
    night.start_fight(ada, foe, lurker)
    night.update(foe, open=True)
    aura = {"carrier": "character", "key": str(lurker.pk), "aura": 30, "reaches": "enemies"}
    write(night, change="attack", add=-2, **aura)
    player, gm = (
        text_of(seat.get("lab:odds", ada.pk, offer="strike", target=foe.pk))
        for seat in (night.player, night.gm)
    )
    assert (player[:8], gm[:8]) == ("Miss 50%", "Miss 60%")


def test_a_secret_action_is_not_named_on_the_players_card(night, duel):
    rule = write(
        night,
        "Soul drain",
        secret=True,
        action={"uses": 1},
        steps=[{"do": "damage", "what": "wounds", "who": "other", "amount": 2}],
    )
    offer = f"table.use_effect:house.{rule.pk.hex}"
    assert night.player.post("combat:act", duel.ada.pk, offer=offer, target=duel.foe.pk).status_code >= 400
    night.gm.post("combat:act", duel.foe.pk, offer=offer, target=duel.ada.pk)
    night.gm.post("combat:act", duel.foe.pk, offer=offer, target=duel.ada.pk)
    night.gm.post("combat:answer", night.campaign.resolutions.get().pk, answer="yes")  # With no use left.
    assert night.sheet(duel.ada).wounds == 4
    assert "Soul drain" in log_of(night.gm)
    assert "Soul drain" not in log_of(night.player) and rule.pk.hex not in log_of(night.player)


def test_a_called_check_keeps_a_secret_tick_box_with_the_gm(night, monkeypatch):
    def try_luck(play, command):
        play.set(
            command.actor, "wounds", number(play.world, command.actor, "defense", play=play).value, rule=BASE
        )

    monkeypatch.setattr(BRAWL, "offers", lambda world, ref: [Offer("luck", "Luck", Kind.CHECK)])
    monkeypatch.setitem(BRAWL.actions, "luck", try_luck)
    ada = night.hero("Ada")
    write(night, change="defense", add=1, situation="Rested")
    write(night, change="attack", add=2, when="flanking")
    write(night, change="defense", add=4, situation="Under the eclipse", secret=True)
    form = text_of(night.gm.get("combat:call"))
    assert "eclipse" in form and "Rested" not in form
    night.gm.post("combat:call", offer="luck", who=ada.pk, **{"opt-situation_under_the_eclipse": "on"})
    asked = night.player.get("combat:prompts").content.decode()
    assert "Rested" in asked and "eclipse" not in asked and "Flanking" not in asked
    night.player.post(
        "combat:answer_call", night.campaign.check_calls.get().pk, **{"opt-situation_rested": "on"}
    )
    assert night.sheet(ada).wounds == 11 + 1 + 4


def test_players_hear_of_a_rule_only_if_it_is_or_was_public(night, duel, pushed_to):
    with pushed_to(night.player) as frames:
        rule = write(night, change="attack", add=1, secret=True)
        night.update(rule, archived=True)
    assert frames == []
    for secret in (False, True):
        with pushed_to(night.player) as frames:
            night.update(rule, effect=rule.effect | {"secret": secret})
        assert "rules" in frames[0]["topics"] and "Ogre" in frames[0]["content"]


def test_only_the_gm_is_told_that_a_secret_rule_forbids_a_move(night, monkeypatch):
    def movement(world, ref):
        return Movement(
            changes(world, ref, "damage").apply(Total("Speed", (Modifier(20, BASE),))).value, "", free=1
        )

    monkeypatch.setattr(BRAWL, "movement", movement)
    dungeon = Dungeon.ambush(night)
    night.start_fight(dungeon.hero, dungeon.foe)
    write(night, change="damage", add=-15, secret=True)
    assert dungeon.move(night.player, dungeon.hero, [2.5, 2.5]) is None
    assert "By a secret rule, Wren moves too far: 15 of 5 ft." in text_of(log_of(night.gm))
    assert "too far" not in log_of(night.player)


def test_a_players_own_modifier_counts_and_is_on_the_card_as_theirs(night, duel, load_dice):
    assert "own_bonus" in night.player.get("combat:bar").content.decode()
    load_dice(9)
    strike(night.player, duel, own_bonus=2, own_label="<b>uphill</b>")
    assert night.sheet(duel.foe).wounds == 3
    for seat in (night.gm, night.other):
        assert "Player's modifier +2: <b>uphill</b>" in text_of(log_of(seat))
        assert "Ruling" not in log_of(seat)


@pytest.mark.parametrize(("face", "wounds"), [(15, 3 + 2), (20, 3 * 2 + 2)])
def test_the_gms_ruling_on_damage_comes_after_every_rule(night, duel, load_dice, face, wounds):
    write(night, change="damage", multiply=2, when="critical")
    assert strike(night.player, duel, damage=2).status_code >= 400
    load_dice(face)
    strike(night.gm, duel, damage=2)
    assert night.sheet(duel.foe).wounds == wounds


def misses(page):
    return page.context["result"]["bars"][0]["percents"]


def test_the_lab_has_each_written_or_ready_rule_on_in_one_set_and_off_in_the_other(night, monkeypatch):
    ready = Effect(name="Flanking", change="attack", add="2", when="flanking")
    monkeypatch.setattr(BRAWL, "ready_rules", [ready])
    rule = write(night, "Keen", change="attack", add=1)
    page = night.gm.get("lab:lab", rule=f"house.{rule.pk.hex}")
    assert misses(page) == ["45.00%", "50.00%"]
    assert "Keen: A on, B off." in text_of(page)

    keen, flanking = page.context["rules"].written[0].key, page.context["rules"].ready[0].key
    query = {"listed": f"{keen}.{flanking}", "on-in-b": [keen, flanking], "opt-situation_flanking": "on"}
    assert misses(night.gm.get("lab:lab", **query)) == ["50.00%", "35.00%"]
    night.hero("Ada"), night.npc("Ogre")
    assert misses(night.gm.get("lab:lab", source="campaign", **query)) == ["50.00%", "35.00%"]


def test_a_forecast_plays_written_rules_in_another_process(night):
    cast = [night.hero("Ada", attack=-50), night.npc("Ogre", attack=50)]
    smite = [{"do": "damage", "what": "wounds", "amount": 10}]
    rule = write(night, trigger="turn_start", covers="npcs", steps=smite, secret=True)
    night.gm.post("combat:new_encounter", do="save", who=[row.pk for row in cast])
    page = night.gm.get("lab:forecast_batch", night.campaign.encounters.get().pk, rule=f"house.{rule.pk.hex}")
    with_it, without = dict(page.context["rows"])["The party wins"]
    assert (with_it["value"], without["value"]) == ("100.0", "0.0")


def test_a_rules_page_leads_the_gm_to_the_lab_with_that_rule_switched(night):
    rule = f"house.{write(night, change='attack', add=1).pk.hex}"
    assert f"?rule={rule}" in night.gm.get("combat:rule", rule).text
    assert "?rule=" not in night.player.get("combat:rule", rule).text


def test_a_written_action_has_its_own_tick_box_and_no_other(night, duel):
    write(night, change="attack", add=2, when="flanking")
    rule = write(night, action={}, situation="They can hear", steps=[{"do": "say", "text": "To me!"}])
    rally = text_of(
        night.player.get("combat:offer", duel.ada.pk, offer=f"table.use_effect:house.{rule.pk.hex}")
    )
    strike = text_of(night.player.get("combat:offer", duel.ada.pk, offer="strike"))
    assert ("They can hear" in rally, "Flanking" in rally) == (True, False)
    assert ("They can hear" in strike, "Flanking" in strike) == (False, True)
