import html
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from tabletop.lab import experiments, workers
from tabletop.lab.simulation import Series, chance, mean_rounds
from tabletop.lab.tactics import tactic
from tabletop.rules import Blueprint, Refusal, registry
from tabletop.rules.fight import Combatant, Fight
from tabletop.rules.testing import Table
from tests.fourth_system.tug_of_wits import RULESET, Sheet
from tests.support.pages import text_of
from tests.systems.mass.cast import soldier


def test_a_switch_is_shown_beside_the_campaigns_rules(night):
    shown = text_of(night.gm.get("lab:lab", rule="encore"))
    assert "Encore: A No, B Yes." in shown
    assert "Flustered 41.67% 72.22% +30.56" in shown  # 15 and 26 of 36.
    assert "Dice for each attack 2.00 2.00" in shown
    assert night.campaign.variants == {}


def test_the_curve_runs_over_a_number_of_the_campaigns_own_characters(night):
    ada, rival = night.hero("Ada", wit=1), night.npc("Rival")
    chosen = {"source": "campaign", "attacker": ada.pk, "target": rival.pk, "dial": f"{rival.pk}.sheet.poise"}
    rows = dict(night.gm.get("lab:lab", **chosen).context["result"]["curve"]["rows"])
    assert (rows[2][0], rows[7][0], rows[12][0]) == ("100.00%", "58.33%", "2.78%")


def test_the_odds_of_a_page_share_one_limit(night, monkeypatch):
    made = experiments.with_quick_numbers
    monkeypatch.setattr(experiments, "with_quick_numbers", lambda *args: replace(made(*args), runs_left=20))
    shown = text_of(night.gm.get("lab:lab", rule="encore"))
    assert "Flustered 41.67% 72.22%" in shown
    assert "There is no curve: its points together can go more than 5,000 ways" in shown


def test_core_damage_makes_a_heavy_weapon_more_accurate(game_night):
    query = {"compare": 1, "b-core_damage": "on", "n-pool": 3, "n-damage": 2, "n-armour": 0}
    [miss, *_] = game_night("mass").gm.get("lab:lab", **query).context["result"]["bars"]
    assert miss["percents"] == ["34.30%", "16.81%"]  # 0.7 cubed, and to the fifth.


@pytest.mark.parametrize("game", ["mutants", "mass", "quantum"])
@pytest.mark.any_database
def test_the_lab_opens_on_every_switch_and_on_the_demo_cast(game_night, game):
    night = game_night(game)
    night.add(night.game.demo.heroes[0], hero=True)
    night.add(night.game.demo.foes[0])
    switch = next(iter(night.game.variants_schema.model_fields))
    for query in ({"rule": switch}, {"source": "campaign"}):
        assert night.gm.get("lab:lab", **query).context["result"]["curve"]


def duel_world():
    table = Table(
        RULESET, heroes={"ada": Blueprint("", Sheet(wit=1))}, npcs={"foe": Blueprint("", Sheet(blushes=0))}
    )
    return replace(table.world, fight=Fight.of([Combatant(ref="ada"), Combatant(ref="foe")]), catalogue=tuple)


def played(series, numbers):
    return sum((series.fight(number)[0] for number in numbers), Counter())


@pytest.mark.slow
def test_a_forecast_of_a_duel_agrees_with_its_closed_form():
    """Each needs two hits and Ada goes first, so she wins if her second comes no later than her foe's."""

    def second_hit_on(round_number, hit):
        return (round_number - 1) * hit**2 * (1 - hit) ** (round_number - 2)

    ada, foe, rounds = Fraction(21, 36), Fraction(15, 36), range(2, 70)
    both = {(a, f): second_hit_on(a, ada) * second_hit_on(f, foe) for a in rounds for f in rounds}
    wins = sum(likelihood for (a, f), likelihood in both.items() if a <= f)
    length = sum(likelihood * min(pair) for pair, likelihood in both.items())

    tally = played(Series([duel_world()], seed=1), range(1000))
    assert tally["fights"] == 1000
    assert chance(tally, "wins").low < wins < chance(tally, "wins").high
    assert chance(tally, "ada").low < 1 - wins < chance(tally, "ada").high
    assert mean_rounds(tally).low < length < mean_rounds(tally).high


def test_a_seed_gives_the_same_fights_however_they_are_cut_up():
    def elsewhere(seed, numbers):
        return workers.POOL.play(f"duel {seed}", Series([duel_world()], seed), numbers, 600)[0]

    whole = played(Series([duel_world()], 5), range(40))
    assert whole == elsewhere(5, range(13)) + elsewhere(5, range(13, 40)) != elsewhere(6, range(40))


def test_a_worker_that_fails_is_replaced():
    with pytest.raises(Refusal, match="could not be played to its end"):
        workers.POOL.play("no fight", Series([replace(duel_world(), fight=None)], 1), range(1), 600)
    workers.POOL.warm_up()
    assert workers.POOL.play("duel 1", Series([duel_world()], 1), range(3), 600)[0]["fights"] == 3


def test_the_interval_is_wilsons():
    # Newcombe's worked example: 81 of 263 gives 0.2553 to 0.3662.
    estimate = chance(Counter(fights=263, wins=81), "wins")
    assert (round(estimate.low, 4), round(estimate.high, 4)) == (0.2553, 0.3662)


@pytest.mark.parametrize("game", ["mutants", "mass", "quantum"])
@pytest.mark.any_database
def test_a_forecast_runs_in_another_process_and_changes_nothing(game_night, short_batches, game):
    night = game_night(game)
    cast = [night.add(hero, hero=True) for hero in night.game.demo.heroes]
    cast += [night.add(foe) for foe in night.game.demo.foes]
    night.gm.post("combat:new_encounter", do="save", who=[row.pk for row in cast], together="on")
    seq = night.campaign.seq
    first = night.gm.get("lab:forecast_batch", night.campaign.encounters.get().pk)
    assert "Simulation" in text_of(first)
    assert f"{cast[0].name} goes down" in text_of(first)
    assert night.gm.client.get(first.context["next"]).context["played"] > first.context["played"]
    assert night.campaign.seq == seq


def test_a_forecast_needs_two_sides(night):
    night.gm.post("combat:new_encounter", do="save", who=night.hero("Ada").pk)
    assert (
        b"one hero and one foe"
        in night.gm.get("lab:forecast_batch", night.campaign.encounters.get().pk).content
    )


def test_a_game_with_a_single_outcome_has_a_lab_too(night, monkeypatch):
    only = RULESET.outcomes[-1]
    monkeypatch.setattr(RULESET, "outcomes", [only])
    monkeypatch.setitem(RULESET.actions, "quip", lambda play, command: play.outcome(command.target, only.key))
    assert f"{only.label} 100.00%" in text_of(night.gm.get("lab:lab"))


def forecast(night, *cast):
    """Batch after batch, as the page asks for them."""
    night.gm.post("combat:new_encounter", do="save", who=[row.pk for row in cast])
    page = night.gm.get("lab:forecast_batch", night.campaign.encounters.get().pk, seed=1)
    while not page.context["finished"]:
        page = night.gm.client.get(page.context["next"])
    return page


@pytest.mark.any_database
def test_a_whole_forecast_with_a_stowed_gun_agrees_with_the_answer_by_hand(game_night):
    """Any hit kills, and either goes first half the time. Ada spends her first turn drawing."""
    night = game_night("mass")
    armed = night.game.quick_npc("Ada", night.game.quick_schema(pool=3, damage=20))
    ada = night.add(replace(armed, items=(replace(armed.items[0], name="Rifle", slot=""),)), hero=True)
    page = forecast(night, ada, night.npc("Thug", pool=2, damage=20))

    she_misses, he_misses = 0.7**3, 0.7**2
    from_her_first_shot = (1 - she_misses) / (1 - she_misses * he_misses)
    wins = 100 * from_her_first_shot * (he_misses + he_misses**2) / 2  # 28.8%
    rows = dict(page.context["rows"])
    assert "1000 of 1000 fights played" in text_of(page)
    for title, expected in (("The party wins", wins), ("Ada goes down", 100 - wins)):
        assert float(rows[title][0]["low"]) < expected < float(rows[title][0]["high"])
    assert "Ada Rifle 100% (Draw Rifle first) Thug Gun 100%" in text_of(page)


@pytest.mark.parametrize("game", ["mass", "quantum"])
def test_a_forecast_draws_a_weapon_only_if_it_beats_what_is_in_hand(game):
    game = registry.ruleset(game)
    armed = game.quick_npc("", game.quick_schema())
    stowed = tuple(replace(item, slot="") for item in armed.items)
    at = Table(
        game,
        heroes={"ready": replace(armed, items=armed.items + stowed), "caught": replace(armed, items=stowed)},
        npcs={"foe": armed},
    )
    assert tactic(at.world, "ready").draw is None
    assert tactic(at.world, "caught").draw.action == "draw"
    assert tactic(at.world, "caught").attack.label == tactic(at.world, "ready").attack.label


def test_both_sets_of_rules_go_on_to_a_forecast(night):
    night.gm.post("combat:new_encounter", do="save", name="Tea", who=night.hero("Ada").pk)
    for query in ({"rule": "encore"}, {"compare": 1, "b-encore": "on"}):
        link = re.search(r'href="([^"]*)"[^>]*>Tea<', night.gm.get("lab:lab", **query).text)[1]
        rules = night.gm.client.get(html.unescape(link)).context["rules"]
        assert [side.variants.encore for side in rules.values] == [False, True]


def test_the_lab_takes_the_options_of_a_real_heros_attack(game_night):
    night = game_night("mass")
    ada, foe = night.add(soldier(), hero=True), night.npc("Thug")
    chosen = {"source": "campaign", "attacker": ada.pk, "target": foe.pk}
    single = night.gm.get("lab:lab", **chosen)
    assert "Fire mode" in text_of(single)
    burst = night.gm.get(
        "lab:lab", **chosen, options_of=single.context["options_of"], **{"opt-mode": "short"}
    )
    for_another = night.gm.get("lab:lab", **chosen, options_of="another attack", **{"opt-mode": "short"})
    one, more, other = (
        float(dict(p.context["result"]["means"])["dice"][0]) for p in (single, burst, for_another)
    )
    assert (more, other) == (one + 1, one)  # A short burst adds one die.
