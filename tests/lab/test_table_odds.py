import random
from collections import Counter

import pytest

from tabletop.chat import presence
from tabletop.rules import registry
from tabletop.rules.duel import TARGET, stage_duel
from tabletop.rules.odds import exact_odds
from tabletop.rules.runner import drive
from tabletop.rules.tape import Tape, Unattended
from tests.load.markup import form_fields
from tests.support.pages import text_of


def bar_odds(seat, actor, target, **more):
    return text_of(seat.get("lab:odds", actor.pk, offer="quip", target=target.pk, **more))


@pytest.fixture
def cast(night):
    ada, rival = night.hero("Ada"), night.npc("Rival")
    night.start_fight(ada, rival)
    return ada, rival


def test_the_bar_follows_the_chosen_modifier(night, cast):
    assert bar_odds(night.gm, *cast) == "Falls flat 58% Flustered 42%"  # 15 of 36 throws beat 7.
    assert bar_odds(night.gm, *cast, bonus=2) == "Falls flat 28% Flustered 72%"  # 26 of 36 beat 5.


def test_players_get_odds_once_the_target_is_opened_or_the_campaign_allows(night, cast):
    assert bar_odds(night.player, *cast) == ""
    night.update(cast[1], open=True)
    assert "42%" in bar_odds(night.player, *cast)
    night.update(cast[1], open=False)
    night.edit(lambda tx: tx.update(tx.campaign, players_see_odds=True))
    assert "42%" in bar_odds(night.player, *cast)
    night.update(cast[1], hidden=True)
    assert bar_odds(night.player, *cast) == ""


def test_each_answer_shows_its_odds(night, cast, load_dice):
    ada, rival = cast
    night.gm.post("combat:end_turn")
    load_dice(6, 6)
    night.gm.post("combat:act", rival.pk, offer="quip", target=ada.pk)
    waiting = night.campaign.resolutions.get()
    assert (
        text_of(night.gm.get("lab:question_odds", waiting.pk))
        == "Retort: Falls flat 100% Take it: Flustered 100%"
    )
    assert text_of(night.player.get("lab:question_odds", waiting.pk)) == ""


def test_no_odds_route_tells_a_player_anything_about_a_closed_defence(game_night, load_dice):
    def answers(defense):
        night = game_night("mutants")
        hero, foe = (
            night.add(night.game.demo.heroes[0], hero=True, owner=night.player.member),
            night.npc("Foe", defense=defense),
        )
        night.start_fight(hero, foe)
        night.gm.post("combat:new_encounter", do="save", who=[hero.pk, foe.pk])
        encounter = night.campaign.encounters.get(state="prepared")
        offer = dict(form_fields(night.player.get("combat:bar").text, "act"))["offer"]
        seen = [night.player.get("lab:odds", who.pk, offer=offer, target=foe.pk) for who in (hero, foe)]
        load_dice(1)
        night.player.post("combat:act", hero.pk, offer=offer, target=foe.pk)
        waiting = night.campaign.resolutions.get()
        assert "%" in text_of(night.gm.get("lab:question_odds", waiting.pk))
        seen += [
            night.player.get("lab:question_odds", waiting.pk),
            night.player.get("lab:lab", target=foe.pk),
        ]
        seen += [night.player.get(route, encounter.pk) for route in ("lab:forecast", "lab:forecast_batch")]
        return [(response.status_code, text_of(response)) for response in seen]

    weak = answers(12)
    assert weak == answers(23)
    assert [status for status, _ in weak] == [200, 404, 200, 404, 404, 404]


@pytest.mark.parametrize(
    ("game", "numbers", "variants"),
    [
        ("mutants", {"attack": 8, "damage": 8, "defense": 17, "toughness": 6}, {"defense_roll": "attack"}),
        ("mass", {"pool": 7, "damage": 2, "armour": 1, "shields": 2, "health": 3, "again": 9}, {}),
        ("quantum", {"attack": 4, "armor": 9, "scale": 2}, {}),
    ],
)
@pytest.mark.slow
def test_real_resolutions_follow_the_odds(game, numbers, variants):
    world, command = stage_duel(registry.ruleset(game), numbers, variants)
    rng, attacks = random.Random(3), 1500
    seen = Counter(drive(world, command, Unattended(Tape(), rng)).outcomes[TARGET] for _ in range(attacks))
    odds = exact_odds(world, command).outcomes
    assert set(seen) <= set(odds)
    for outcome, chance in odds.items():
        assert abs(seen[outcome] - attacks * chance) < 4 * (attacks * chance * (1 - chance)) ** 0.5 + 1


def test_odds_say_when_they_leave_targets_out(game_night):
    night = game_night("mutants")
    ada = night.hero("Ada", powers=[{"name": "Spray", "effect": "blast", "rank": 1, "autofire": 1}])
    crowd = [night.npc(f"Thug {n}").pk for n in range(18)]
    night.start_fight(ada, *night.campaign.characters.filter(pk__in=crowd))
    offer = next(o for o in night.game.offers(night.world(), str(ada.pk)) if o.label == "Spray")
    shown = text_of(night.gm.get("lab:odds", ada.pk, offer=offer.id, target=crowd))
    assert "Odds are shown for the first 16 of 18." in shown


def test_the_gms_odds_are_folded_only_for_a_character_whose_player_is_online(night, cast):
    night.edit(lambda tx: tx.update(tx.campaign, players_see_odds=True))

    def odds_and_switch(seat):
        drawn = seat.get("combat:bar").text
        return 'class="odds"' in drawn, "odds-switch" in drawn

    assert odds_and_switch(night.gm) == (True, False)
    presence.report(night.player.viewer, "page", here=True)
    assert odds_and_switch(night.gm) == (True, True)
    assert odds_and_switch(night.player) == (True, False)
    night.player.post("combat:end_turn")
    assert odds_and_switch(night.gm) == (True, False)
