"""All that a game's vocabulary declares is wired in: each selector, fact and procedure.

The demo's characters try every offer. A game adds the scenes that this does not reach in
tests/systems/KEY/scenes.py, whose `scenes()` yields pairs of a `Table` and a command for it, or
None to look at its sheets.
"""

import random
from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import pytest

from tabletop.rules import Command, Effect, Kind, Refusal, Total, World, registry
from tabletop.rules.automation.books import compile_book, language_for
from tabletop.rules.effects.language import ATTACK_TRIGGERS
from tabletop.rules.fight import Combatant, Fight
from tabletop.rules.lines import RollLine, SumLine, cited_rules
from tabletop.rules.runner import drive
from tabletop.rules.tape import Tape, Unattended
from tabletop.rules.testing import FlatTerrain
from tests.guards.test_conformance import table_for

GAMES = [game for game in registry.rulesets() if game.outcomes and game.effect_vocabulary.selectors]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)


class Loaded:
    """Dice that are high for the first throws, and low from then on."""

    def __init__(self, high):
        self.high = high

    def randint(self, low, high):
        self.high -= 1
        return high if self.high >= 0 else min(high, low + 1)


class Scene(NamedTuple):
    world: World
    command: Command | None  # With none, the scene is everyone's sheet and action bar.
    terrain: FlatTerrain | None = None
    high: int = 1

    def result(self, book):
        world = replace(self.world, effects=book)
        return drive(world, self.command, Unattended(Tape(), Loaded(self.high), self.terrain))

    def seen(self, book):
        """Its card or its sheets, piece by piece."""
        if self.command is None:
            world, game = replace(self.world, effects=book), self.world.ruleset
            hooks = (game.stats, game.present, game.speed, game.status, lambda *at: list(game.offers(*at)))
            return (hook(world, ref) for ref in world.actors for hook in hooks)
        try:
            result = self.result(book)
        except Refusal:
            return []
        return [*result.lines, result.pushes, [actor.sheet for actor in result.world.actors.values()]]


@cache
def scenes(game):
    table = table_for(game, {})
    refs = list(table.world.actors)
    found = [Scene(table.world, None)]
    lined_up = replace(table.world, fight=Fight.of(Combatant(ref=ref) for ref in refs))
    found.append(Scene(lined_up, Command(action="table.begin")))
    table.start_fight(*refs, dice=random.Random(0), answers=None)
    tried = set()
    for ref in refs:
        for offer in game.offers(table.world, ref):
            if offer.kind is Kind.ATTACK or offer.id not in tried:
                tried.add(offer.id)
                command = offer.command(ref, [refs[-1] if table.world.actors[ref].hero else refs[0]])
                highs = (1, 4) if offer.kind is Kind.ATTACK else (1,)
                found += [Scene(table.world, command, high=high) for high in highs]
    if (Path(__file__).parents[1] / "systems" / game.key / "scenes.py").exists():
        for staged, command in import_module(f"tests.systems.{game.key}.scenes").scenes():
            found += [
                Scene(staged.world, command, staged.terrain, high)
                for high in ((0, 1, 4) if command else (0,))
            ]
    return found


def book_of(game, *effects):
    book = compile_book(game, [Effect.model_validate({"name": "Rule", **effect}) for effect in effects])
    assert not book.broken
    return book


def leaves(shown):
    if isinstance(shown, dict | list | tuple | Generator):
        for part in shown.values() if isinstance(shown, dict) else shown:
            yield from leaves(part)
    else:
        yield shown


def numbers(shown):
    """Results alone, so that a line which is listed and not counted changes nothing."""
    return (
        leaf.value
        if isinstance(leaf, Total)
        else leaf.total.value
        if isinstance(leaf, SumLine)
        else (leaf.dice, leaf.total, leaf.against and leaf.against.value)
        if isinstance(leaf, RollLine)
        else leaf
        for leaf in leaves(shown)
    )


def sums(shown):
    for leaf in leaves(shown):
        if isinstance(leaf, RollLine):
            yield from (leaf.modifiers, leaf.against.modifiers if leaf.against else ())
        elif isinstance(leaf, SumLine | Total):
            yield (leaf.total if isinstance(leaf, SumLine) else leaf).modifiers


@cache
def terms_with_every_selector_raised(game):
    """For each scene, the terms of each of its sums."""
    keys = [selector.key for selector in game.effect_vocabulary.selectors]
    book = book_of(game, *({"id": key, "change": key, "add": 1} for key in keys))
    return [list(sums(scene.seen(book))) for scene in scenes(game)]


def likeliest_first(game, key):
    cited = [
        any(term.rule.id == f"house.{key}" for terms in found for term in terms)
        for found in terms_with_every_selector_raised(game)
    ]
    ranked = sorted(
        zip(cited, scenes(game), strict=True), key=lambda pair: (not pair[0], not pair[1].command)
    )
    return [scene for _, scene in ranked]


@each_game
def test_adding_one_to_each_selector_shows_in_some_result(game):
    plain = cache(lambda place: list(numbers(scenes(game)[place].seen(book_of(game)))))
    places = {id(scene): place for place, scene in enumerate(scenes(game))}

    def shows(key):
        book = book_of(game, {"change": key, "add": 1})
        return any(
            changed != usual
            for scene in likeliest_first(game, key)
            for changed, usual in zip_longest(
                numbers(scene.seen(book)), plain(places[id(scene)]), fillvalue=...
            )
        )

    assert [selector.key for selector in game.effect_vocabulary.selectors if not shows(selector.key)] == []


@each_game
def test_each_rolled_selector_can_be_rolled_twice(game):
    def doubles(key):
        book = book_of(game, {"change": key, "roll_twice": "better"})
        lines = (line for scene in likeliest_first(game, key) if scene.command for line in scene.seen(book))
        return any(isinstance(line, RollLine) and "better of two" in line.dice for line in lines)

    assert [
        each.key for each in game.effect_vocabulary.selectors if each.rolled and not doubles(each.key)
    ] == []


@each_game
def test_no_sum_takes_a_change_twice(game):
    for found in terms_with_every_selector_raised(game):
        for terms in found:
            counts = Counter(
                (term.rule.id, term.about, term.label) for term in terms if term.rule.id.startswith("house.")
            )
            assert [key for key, count in counts.items() if count > 1] == []


@each_game
def test_each_fact_about_a_character_is_read_as_its_type(game):
    for world in {id(scene.world): scene.world for scene in scenes(game)}.values():
        for fact in game.effect_vocabulary.character_facts:
            for ref in world.actors:
                value = fact.read(world, ref)
                assert type(value) in ((bool,) if fact.type is bool else (int, float)), fact.key


@each_game
def test_each_fact_about_an_action_holds_in_some_scene(game):
    words, effects = game.effect_vocabulary, []
    for fact in words.action_facts:
        rule = {"id": fact.key, "when": fact.key if fact.type is bool else f"{fact.key} != 0"}
        keys = [each.key for each in words.selectors]
        effects += [{**rule, "change": key, "add": 1} for key in keys if key in (fact.known_for or keys)]
        moments = [each for each in ATTACK_TRIGGERS if each in (fact.known_for or ATTACK_TRIGGERS)]
        moments = [each for each in moments if each in language_for(game).triggers]
        effects += [{**rule, "trigger": each, "steps": [{"do": "say", "text": "Yes."}]} for each in moments]
    book = book_of(game, *effects)
    lines = (line for scene in scenes(game) if scene.command for line in scene.seen(book))
    cited = {rule.id for line in lines for rule in cited_rules(line)}
    assert [fact.key for fact in words.action_facts if f"house.{fact.key}" not in cited] == []


@each_game
def test_each_attack_sets_off_a_hit_or_a_miss(game):
    say = [{"do": "say", "text": "Yes."}]
    book = book_of(game, *({"id": moment, "trigger": moment, "steps": say} for moment in ("hit", "miss")))
    fired = set()
    for scene in scenes(game):
        command = scene.command
        offers = game.offers(scene.world, command.actor) if command and command.actor else ()
        if any(
            o.kind is Kind.ATTACK and (o.action, o.subject) == (command.action, command.subject)
            for o in offers
        ):
            for high in (0, scene.high):
                if lines := scene._replace(high=high).seen(book):
                    cited = {rule.id for line in lines for rule in cited_rules(line)} & set(book.rules)
                    assert cited, command.label
                    fired |= cited
    assert fired == set(book.rules)


def perform(world, step, cost=""):
    """The first hero takes one step, on themselves, with low dice."""
    action = {"id": "it", "action": {"targets": "self", "cost": cost}, "steps": [step]}
    command = Command(action="table.use_effect", actor="hero0", subject="house.it")
    result = Scene(world, command, high=0).result(book_of(world.ruleset, action))
    assert result.completed
    return result


def has_rolled(result):
    return any(isinstance(line, RollLine) for line in result.lines)


@each_game
def test_each_check_is_rolled_and_gives_one_of_the_degrees(game):
    words, world = game.effect_vocabulary, table_for(game, {}).world
    branches = {degree.value: [{"do": "say", "text": "A degree."}] for degree in words.degrees}
    for check in words.checks:
        result = perform(world, {"do": "check", "what": check.key, "amount": 2, "branches": branches})
        assert has_rolled(result), check.key
        assert result.lines[-1].text == "A degree.", check.key


@each_game
def test_each_kind_of_damage_hurts_and_each_kind_of_healing_treats_some_of_it(game):
    words, wounded = game.effect_vocabulary, []
    for kind in words.damage:
        # The first hero may have none of it to lose, such as spell slots.
        for world in (table_for(game, {}).world, *(scene.world for scene in reversed(scenes(game)))):
            if perform(world, {"do": "damage", "what": kind.key, "amount": 30}).world.actors != world.actors:
                break
        after = [perform(world, {"do": "damage", "what": kind.key, "amount": n}).world for n in (1, 4, 8, 30)]
        assert any(each.actors != world.actors for each in after), kind.key
        wounded += after
    for kind in words.healing:
        results = ((each, perform(each, {"do": "heal", "what": kind.key, "amount": 5})) for each in wounded)
        assert any(has_rolled(after) or after.world.actors != each.actors for each, after in results), (
            kind.key
        )


@each_game
def test_each_resource_changes_and_each_cost_is_paid(game):
    words, table = game.effect_vocabulary, table_for(game, {})
    for resource in words.resources:
        after = [
            perform(table.world, {"do": "resource", "what": resource.path, "amount": n}) for n in (1, -1)
        ]
        assert after[0].world.sheet("hero0") != after[1].world.sheet("hero0"), resource.path
    table.start_fight(*table.world.actors, dice=random.Random(0), answers=None)
    for cost in words.costs:
        paid = perform(table.world, {"do": "say", "text": "Done."}, cost.value).world
        if words.pay:
            assert paid.actors != table.world.actors, cost.value
        else:
            assert paid.spent("hero0") == (cost.value,)
