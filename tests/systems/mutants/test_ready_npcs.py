"""The ready-made NPCs are legal, and can do all that they are offered."""

import random
from contextlib import suppress

import pytest

from tabletop.rules import Kind, Refusal
from tabletop.rules.testing import Table
from tabletop.systems.mutants import RULESET
from tests.guards.test_conformance import play
from tests.systems.mutants.builders import user_of

NPCS = RULESET.ready_npcs()
each_npc = pytest.mark.parametrize("plan", [npc.blueprint for npc in NPCS], ids=lambda plan: plan.name)


def test_there_are_thirty_with_distinct_names_and_five_are_villains_with_many_powers():
    names = [plan.name for plan in (*(npc.blueprint for npc in NPCS), *RULESET.demo.foes)]
    assert len(NPCS) >= 30 and len(set(names)) == len(names)
    villains = [npc.blueprint.sheet for npc in NPCS if npc.group == "Villains"]
    assert len(villains) == 5 and all(len(sheet.powers) >= 6 for sheet in villains)


@each_npc
def test_each_is_within_the_limits_and_the_budgets_that_bind_a_hero(plan):
    assert RULESET.warnings(Table(RULESET, heroes={"it": plan}).world, "it") == []


@each_npc
def test_each_has_only_feats_of_the_library_and_no_field_that_they_need_is_empty(plan):
    feats = RULESET.present(Table(RULESET, npcs={"it": plan}).world, "it")["feats"]
    assert [each["feat"].name for each in feats if each["lacks"] or not each["rule"]] == []


@each_npc
def test_each_attack_and_power_plays_to_its_end(plan):
    game = Table(RULESET, heroes={"hero": user_of()}, npcs={"it": plan})
    game.start_fight("it", "hero")
    start, played = game.world, 0
    for offer in RULESET.offers(start, "it"):
        if offer.kind is Kind.ATTACK or (offer.kind is Kind.POWER and offer.subject):
            game.world = start
            with suppress(Refusal):  # As Leadership is, with nobody to rally.
                played += game.run(
                    offer.command("it", ["hero"]), dice=random.Random(1), answers=None
                ).completed
    assert played


@pytest.mark.parametrize("group", dict.fromkeys(npc.group for npc in NPCS))
def test_each_group_gets_through_the_conformance_brawl(group):
    npcs = {npc.blueprint.name: npc.blueprint for npc in NPCS if npc.group == group}
    game = Table(RULESET, heroes={"hero": RULESET.demo.heroes[0], "other": user_of()}, npcs=npcs)
    assert list(play(game, seed=0, turns=2 * len(npcs) + 4))
    for ref in game.world.actors:
        ids = [offer.id for offer in RULESET.offers(game.world, ref)]
        assert len(ids) == len(set(ids))


def test_the_library_finds_them_by_any_word_and_adds_one_with_its_gear(game_night):
    night = game_night("mutants")

    def found(words):
        listed = night.gm.get("characters:npcs", q=words).context["ready"]
        return {npc["blueprint"].name: npc["held"] for npc in listed}

    for _ in range(2):
        night.gm.post("characters:add_npc", ready_made="Patrol officer")
    assert found("POLICE taser") == {"Patrol officer": 2}
    assert len(found("villains")) == 5 and not found("no such thing")
    officer = night.campaign.characters.get(name="Patrol officer")
    assert officer.items.filter(name="Taser", slot="equipped").exists()
