"""Seeded random sets of rules, in every game: they replay, undo, keep their secrets and have whole odds."""

import json
import random
from contextlib import suppress

import pytest

from tabletop.campaigns.models import Step, WrittenRule
from tabletop.characters.world_loader import WorldLoader
from tabletop.rules import Command, Kind, Refusal, Targets, World, registry, runner
from tabletop.rules.automation.actions import USE, offers_for
from tabletop.rules.automation.books import compile_book
from tabletop.rules.fight import Combatant, Fight
from tabletop.rules.odds import TooManyBranches, exact_odds
from tabletop.rules.tape import Tape, Unattended
from tests.guards.test_journal_is_complete import rows_of
from tests.support.random_rules import CONDITIONS, SECRET, RuleMaker

SEEDS = 12
pytestmark = pytest.mark.parametrize("game", ["mutants", "mass", "quantum"])


def an_offer(world, ref, rng):
    """An attack, or now and then a written action."""
    offers = list(offers_for(world, ref))
    attacks = [one for one in offers if one.kind is Kind.ATTACK and one.targets is not Targets.NONE]
    written = [one for one in offers if one.action == USE]
    return rng.choice(written if written and rng.random() < 0.3 else attacks[:2] or [None])


def test_any_rules_replay_and_give_odds_that_sum_to_one(game):
    game, summed = registry.ruleset(game), 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        book = compile_book(game, RuleMaker(game, rng).rules(14))
        assert not book.broken
        actors = {
            "a": rng.choice(game.demo.heroes).actor("a", hero=True),
            "b": rng.choice(game.demo.foes).actor("b"),
        }
        fight = Fight.of([Combatant(ref=ref) for ref in actors])
        world = World(game, game.variants_schema(), actors, fight, effects=book)

        def played(world, command, rng=rng, seed=seed):
            first = runner.drive(world, command, Unattended(Tape(), rng))
            again = runner.run(world, command, Tape.from_json(json.loads(json.dumps(first.tape))), rng=None)
            assert (again.lines, again.world) == (first.lines, first.world), seed
            for actor in first.world.actors.values():
                game.sheet_schema.model_validate(actor.sheet.model_dump(mode="json"))
            return first.world

        world = played(world, Command(action="table.give_condition", subject=CONDITIONS[0], targets=("a",)))
        world = played(world, Command(action="table.begin"))
        for turn in range(4):
            ref = world.fight.turn
            if offer := an_offer(world, ref, rng):
                command = offer.command(ref, ["b" if ref == "a" else "a"], {"situation_rule_3": "on"})
                with suppress(Refusal):  # The game's own, such as for being stunned.
                    after = played(world, command)
                    if offer.kind is Kind.ATTACK and turn < 2:
                        with suppress(TooManyBranches):
                            assert sum(exact_odds(world, command, budget=400).outcomes.values()) == 1, seed
                            summed += 1
                    world = after
            world = played(world, Command(action="table.end_turn"))
    assert summed >= SEEDS


def seen_by_the_player(night, hero, foe):
    seat = night.player
    attack = next((o.id for o in offers_for(night.world(), str(hero.pk)) if o.kind is Kind.ATTACK), "")
    pages = [
        seat.get("combat:bar"),
        seat.get("combat:prompts"),
        seat.get("combat:offers", hero.pk),
        seat.get("combat:held", foe.pk),
        seat.get("characters:sheet_panel", hero.pk),
        seat.get("lab:odds", hero.pk, offer=attack, target=foe.pk),
    ]
    assert {page.status_code for page in pages} == {200}
    return [page.text.replace(f'data-seq="{night.campaign.seq}"', "") for page in pages]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.any_database
def test_any_rules_keep_their_secrets_and_undo(game_night, monkeypatch, game, seed):
    night, rng = game_night(game), random.Random(f"{game} {seed}")
    monkeypatch.setattr(runner.SYSTEM_RANDOM, "randint", rng.randint)
    hero = night.add(night.game.demo.heroes[seed], hero=True, owner=night.player.member)
    foe = night.add(night.game.demo.foes[0], open=True)
    night.start_fight(hero, foe)
    rows = [WrittenRule(effect=one.model_dump(mode="json")) for one in RuleMaker(night.game, rng).rules(20)]
    secret = [row for row in rows if row.effect["secret"]]
    night.edit(lambda tx: [tx.create(row) for row in rows if row not in secret])
    without = seen_by_the_player(night, hero, foe)
    night.edit(lambda tx: [tx.create(row) for row in secret])
    assert secret and seen_by_the_player(night, hero, foe) == without
    start, seq = rows_of(night.campaign), night.campaign.seq

    def post(route, *args, **data):
        assert night.gm.post(route, *args, **data).status_code in (204, 422)
        while waiting := night.campaign.resolutions.first():
            assert SECRET not in night.player.get("combat:prompts").text
            assert (
                night.gm.post("combat:answer", waiting.pk, answer=waiting.question["default"]).status_code
                == 204
            )

    post("combat:conditions", hero.pk, kind=CONDITIONS[0])
    for _ in range(6):
        world = WorldLoader(night.campaign).world_with_secrets
        if offer := an_offer(world, ref := world.fight.turn, rng):
            post("combat:act", ref, offer=offer.id, target=(foe if ref == str(hero.pk) else hero).pk)
        post("combat:end_turn")
    shown = "".join([*seen_by_the_player(night, hero, foe), night.player.get("combat:log").text])
    shown += json.dumps(night.player.catch_up(seq))
    assert [word for word in (SECRET, SECRET.lower(), *(row.pk.hex for row in secret)) if word in shown] == []

    assert rows_of(night.campaign) != start
    while night.campaign.entries.filter(seq__gt=seq, step=Step.PLAY, undone=False).exists():
        assert night.gm.post("combat:undo").status_code == 204
    assert rows_of(night.campaign) == start
