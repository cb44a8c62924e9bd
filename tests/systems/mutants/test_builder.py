"""The builder: its archetypes, the mending of broken limits, alternate powers, and its pages."""

import json
import random
from dataclasses import replace
from importlib.resources import files

import pytest

from tabletop.forms import Edit
from tabletop.rules import Kind, Refusal
from tabletop.rules.schema import with_path
from tabletop.rules.testing import Table
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.variants import Variants
from tests.systems.mutants.builders import feat, gear, having, power, skill, someone, user_of

WRITTEN = json.loads(files("tabletop.systems.mutants.content").joinpath("archetypes.json").read_text())
PLANS = {each.blueprint.name: each.blueprint for each in RULESET.archetypes(Variants()).archetypes}

# The rules' prices for a rank, kept apart from the library's.
RATES = {
    1: "strike protection force_field impervious_toughness immovable speed immunity regeneration "
    "super_senses trip mind_shield",
    2: "blast dazzle stun snare paralyze mind_control telekinesis telepathy flight super_strength teleport "
    "healing create_object obscure",
    3: "growth nullify illusion",  # Of all powers; for sight and hearing.
    4: "mental_blast invisibility",
    5: "insubstantial",
}
RATE = {effect: rate for rate, effects in RATES.items() for effect in effects.split()}

# From the rules: the main attack's bonus (None with no roll) and rank, the defense bonus and Toughness.
TRADE_OFFS = {
    "Wrecker": (8, 12, 6, 14),
    "Firebrand": (8, 12, 8, 12),
    "Slipstream": (12, 8, 14, 6),
    "Mindbender": (None, 10, 8, 12),
    "Nightwatch": (12, 8, 13, 7),  # With Sneak Attack.
    "Ironclad": (10, 10, 8, 12),
    "Hexweaver": (10, 10, 8, 12),
    "Deadeye": (14, 6, 13, 7),
    "Skyscraper": (8, 12, 8, 12),
    "Phantom": (10, 10, 14, 6),
    "Lifeline": (10, 10, 8, 12),
    "Wildheart": (11, 9, 11, 9),
}


def price(power):
    options = [option["name"] for option in power.get("options", ())]
    extras = ("area" in power) + ("autofire" in power) + options.count("Affects Corporeal")
    extras += {"ranged": 1, "perception": 2}.get(power.get("range"), 0)  # Each began at touch.
    feats = len(options) - options.count("Affects Corporeal") + ("mighty" in power)
    on_some_ranks = power.get("impervious", 0) + power.get("penetrating", 0)
    return (RATE[power["effect"]] + extras) * power["rank"] + on_some_ranks + feats


def world_of(plan, **variants):
    return Table(RULESET, heroes={"it": plan}, variants=variants).world


def test_there_are_at_least_ten_archetypes():
    assert list(PLANS) == [each["name"] for each in WRITTEN] == list(TRADE_OFFS) and len(PLANS) >= 10


@pytest.mark.parametrize("written", WRITTEN, ids=lambda each: each["name"])
def test_each_archetype_spends_exactly_150_points_and_is_legal(written):
    sheet, plan = written["sheet"], PLANS[written["name"]]
    array = [price(each) for each in sheet["powers"] if "array" in each]
    spent = [
        sum(score - 10 for score in sheet["abilities"].values()),
        2 * (sheet["attack"] + sheet["defense"]) + sheet["fortitude"] + sheet["reflex"] + sheet["will"],
        sum(each["ranks"] for each in sheet["skills"]) / 4,
        sum(each.get("ranks", 1) for each in sheet["feats"]),
        sum(price(each) for each in sheet["powers"] if "array" not in each),
        max(array) + len(array) - 1 if array else 0,
    ]
    assert sum(spent) == 150
    assert plan.sheet == RULESET.load("sheet", sheet)
    report = RULESET.build_report(world_of(plan), "it")
    aim, rank, guard, toughness = TRADE_OFFS[plan.name]
    attack = f"{rank} of 10" if aim is None else f"{aim} + {rank} of 20"
    assert [gauge.reading for gauge in report.pinned] == ["0 left", attack, f"{guard} + {toughness} of 20"]
    assert report.problems == []


@pytest.mark.parametrize("plan", PLANS.values(), ids=list(PLANS))
def test_an_archetype_has_nothing_that_is_left_to_the_gm_and_its_attacks_play(plan):
    game = Table(RULESET, heroes={"it": plan}, npcs={"foe": user_of()})
    shown = RULESET.present(game.world, "it")
    assert [each["title"] for each in shown["powers"] if each["by_gm"] or not each["automated"]] == []
    assert [each["feat"].name for each in shown["feats"] if not each["automated"]] == []
    game.start_fight("it", "foe")
    start = game.world
    for offer in (offer for offer in RULESET.offers(start, "it") if offer.kind is Kind.ATTACK):
        game.world = start
        assert game.run(offer.command("it", ["foe"]), dice=random.Random(1), answers=None).completed


@pytest.mark.parametrize("level", [6, 8, 13, 20])
def test_at_another_level_they_are_scaled_and_legal_and_say_so(level):
    variants = world_of(someone(), power_level=level).variants
    offered = RULESET.archetypes(variants)
    assert RULESET.new_sheet(variants).power_level == level
    assert "written for level 10 and scaled" in offered.note and len(offered.archetypes) >= 10
    for archetype in offered.archetypes:
        world = world_of(archetype.blueprint)
        points, _, guard = RULESET.build_report(world, "it").pinned
        assert RULESET.warnings(world, "it") == []
        assert points.most == 15 * level and guard.value >= 0.75 * 2 * level
        assert ("to spend" in archetype.highlights[-1]) == (points.value < points.most)


def test_those_that_do_not_fit_a_level_are_left_out():
    offered = RULESET.archetypes(Variants(power_level=1))
    assert "not fit" in offered.note or "None of the archetypes fits" in offered.note
    assert all(RULESET.warnings(world_of(each.blueprint), "it") == [] for each in offered.archetypes)


@pytest.mark.parametrize(
    ("plan", "step", "fixes"),
    [
        (user_of("blast", 12), "powers", ["Power to 10", "Attack to 8"]),
        (user_of("mental_blast", 11), "powers", ["Power to 10"]),
        (someone(attack=10, abilities={"strength": 33}), "combat", ["Attack to 9", "Strength to 31"]),
        (
            someone(defense=9, powers=[power("force_field", 9)], feats=[feat("Dodge Focus", 3)]),
            "combat",
            ["Defense to 8", "Power to 8", "Dodge Focus to 2"],
        ),
        (someone(will=14, abilities={"wisdom": 14}), "combat", ["Will to 13", "Wisdom to 12"]),
        (someone(abilities={"charisma": 42}), "abilities", ["Charisma to 40"]),
        (someone(skills=[skill("bluff", 1), skill("notice", 17)]), "skills", ["Notice to 15"]),
        (someone(feats=[feat("Luck", 7)]), "feats", ["Luck to 5"]),
        (someone(feats=[feat("Evasion", 3)]), "feats", []),
        (someone(gear("Sword")), "gear", []),
        (
            someone(power_level=1, attack=2, will=6, abilities={"charisma": 14}, skills=[skill("bluff", 6)]),
            "",
            ["Bluff to 2", "Will to 5", "Charisma to 13"],
        ),
    ],
)
def test_a_broken_limit_says_how_to_mend_it_and_each_fix_is_enough(plan, step, fixes):
    world = world_of(plan)
    (problem,) = RULESET.build_report(world, "it").problems
    assert [problem.text] == RULESET.warnings(world, "it") and problem.advice
    assert (problem.step, [fix.label for fix in problem.fixes]) == (step, [f"Lower {fix}" for fix in fixes])
    for fix in problem.fixes:
        mended = replace(plan, sheet=with_path(plan.sheet, fix.path, fix.value))
        assert RULESET.warnings(world_of(mended), "it") == []


def with_alternate(plan, effect, path="powers.0"):
    return replace(plan, sheet=RULESET.sheet_operations["alternate"](world_of(plan), "it", path, effect))


@pytest.mark.parametrize(
    ("effect", "rank"),
    [("stun", 12), ("strike", 12), ("mental_blast", 6), ("mind_control", 10), ("teleport", 10)],
)
def test_an_alternate_has_the_best_rank_that_the_points_and_limits_allow_and_costs_one(effect, rank):
    plan = with_alternate(user_of("blast", 12, attack=8), effect)
    shown = [(each.effect, each.rank, each.array, each.active) for each in plan.sheet.powers]
    assert shown == [("blast", 12, "Power", True), (effect, rank, "Power", False)]
    report = RULESET.build_report(world_of(plan), "it")
    assert (report.costs["powers"], report.problems) == ("25 pp", [])


def test_a_second_alternate_joins_the_array_and_a_namesake_starts_its_own():
    plan = someone(powers=[power("blast", 5), power("flight", 2)])
    plan = with_alternate(with_alternate(with_alternate(plan, "stun"), "snare"), "speed", "powers.1")
    assert [each.array for each in plan.sheet.powers] == ["Power", "Power 2", "Power", "Power", "Power 2"]


def test_linked_powers_join_an_array_together_and_pool_their_points():
    plan = with_alternate(
        someone(powers=[having("strike", 4, "Linked"), having("stun", 4, "Linked")]), "blast"
    )
    assert [(each.array, each.rank) for each in plan.sheet.powers] == [
        ("Power", 4),
        ("Power", 4),
        ("Power", 6),
    ]


@pytest.mark.parametrize(
    ("path", "effect", "reason"),
    [
        ("attack", "stun", "Only a power"),
        ("powers.0", "no such thing", "does not fit"),
        ("powers.0", "mental_blast", "does not fit"),
        ("powers.1", "stun", "is permanent"),
    ],
)
def test_an_alternate_that_cannot_be_is_refused(path, effect, reason):
    with pytest.raises(Refusal, match=reason):
        with_alternate(someone(powers=[power("blast", 1), power("protection", 5)]), effect, path)


def test_a_player_starts_from_an_archetype_and_only_they_and_the_gm_can_build(game_night):
    night = game_night("mutants", power_level=8)
    assert "Choose Firebrand" in night.player.get("characters:archetypes").text
    reply = night.player.post("characters:add_hero", archetype="Firebrand")
    hero = night.campaign.characters.get()
    assert reply["HX-Redirect"] == night.player.url("characters:builder", hero.pk)
    assert (hero.owner, night.sheet(hero).power_level) == (night.player.member, 8)
    for step in RULESET.build_steps:
        assert "Within every limit" in night.player.get("characters:builder", hero.pk, step=step.key).text
    assert night.player.get("characters:builder", hero.pk, step="no such step").status_code == 404
    assert night.player.post("characters:add_hero", archetype="No such hero").status_code == 404
    assert night.other.get("characters:builder", hero.pk).status_code == 404
    edit = {"operation": "alternate", "path": "powers.3", "value": "teleport"}
    assert night.other.post("characters:fields", hero.pk, **edit).json()["result"] == "invalid"
    assert night.sheet(hero) == hero.load_sheet()


def test_an_alternate_is_one_edit_which_the_history_tells_and_the_gm_can_take_back(game_night):
    night = game_night("mutants")
    hero = night.add(user_of("blast", 10), hero=True, owner=night.player.member)
    night.player.post("characters:fields", hero.pk, operation="alternate", path="powers.0", value="stun")
    history = night.player.get("characters:history", hero.pk).context["events"][0]
    assert history["lines"] == ["Powers › Power › Array: nothing → Power", "Powers: added Stun"]
    night.gm.post("combat:undo", seq=history["seq"])
    assert night.sheet(hero) == user_of("blast", 10).sheet


@pytest.mark.parametrize(
    ("on", "removed", "left_on"), [(0, 0, ["snare"]), (0, 1, ["blast"]), (2, 2, ["blast"]), (None, 0, [])]
)
def test_an_array_that_loses_its_active_power_switches_to_the_next(on, removed, left_on):
    effects = ("blast", "snare", "stun")
    powers = [power(effect, 5, array="Kit", active=place == on) for place, effect in enumerate(effects)]
    sheet = someone(powers=[*powers, power("flight", 1, active=False)]).sheet
    applied = Edit(f"powers.{removed}", operation="remove").apply(type(sheet), sheet)
    assert [each["effect"] for each in applied.data["powers"] if each["active"]] == left_on
    assert applied.summary.count("removed") == 1 and "added" not in applied.summary


def test_every_step_draws_a_construct_with_things_that_the_library_lacks(game_night):
    night = game_night("mutants")
    odd = someone(
        abilities={"strength": None, "constitution": None},
        powers=[power("alternate_form", 2), power("other", 4, name="<Odd>", part_of="Power")],
        feats=[feat("<Knack>"), feat("")],
        skills=[skill("other", 2), skill("language", 1)],
    )
    row = night.add(odd)
    pages = [night.gm.get("characters:builder", row.pk, step=step.key).text for step in RULESET.build_steps]
    shown = " ".join(pages)
    assert "&lt;Odd&gt;" in shown and "&lt;Knack&gt;" in shown and "<Odd>" not in shown
    assert "Paid for by Power" in shown and "no budget" in shown


def test_a_game_with_no_builder_sends_its_addresses_to_the_list_and_the_sheet(game_night):
    night = game_night("wits")
    hero = night.hero("Ada")
    assert night.player.get("characters:archetypes").url == night.player.url("characters:list")
    assert night.gm.get("characters:builder", hero.pk).url == night.gm.url("characters:sheet", hero.pk)
    assert "builder" not in night.player.get("characters:list").text


def test_the_same_alternate_taken_again_is_numbered():
    plan = user_of("blast", 10)
    for _ in range(3):
        plan = with_alternate(plan, "snare")
    assert [each.title for each in plan.sheet.powers[1:]] == ["Snare", "Snare 2", "Snare 3"]


def test_choosing_again_at_once_can_replace_the_first_choice_but_never_one_that_was_changed(game_night):
    night = game_night("mutants")
    party = night.campaign.characters.filter(archived=False).order_by("name")
    night.player.post("characters:add_hero", archetype="Wrecker")
    first = party.get()
    assert f'name="instead_of" value="{first.pk}"' in night.player.get("characters:archetypes").text
    night.player.post("characters:add_hero", archetype="Firebrand", instead_of=first.pk)
    second = party.get()
    night.other.post("characters:add_hero", archetype="Deadeye", instead_of=second.pk)
    night.player.post("characters:fields", second.pk, path="identity", value="Ada")
    night.player.post("characters:add_hero", archetype="Phantom", instead_of=second.pk)
    assert [hero.name for hero in party] == ["Deadeye", "Firebrand", "Phantom"]


def test_the_builder_leaves_the_power_level_and_earned_points_to_the_gm(game_night):
    night = game_night("mutants")
    hero = night.hero("Ada")
    for seat, offered in ((night.player, False), (night.gm, True)):
        shown = seat.get("characters:builder", hero.pk).text
        assert [f'data-path="{path}"' in shown for path in ("power_level", "earned_points")] == [offered] * 2
