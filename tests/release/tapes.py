"""Brawls as a release stores a paused action: each command with its tape, and what came of it.

Run as a script, it plays them in whichever Roundkeeper its interpreter has installed, and prints them.
"""

import json
import random
import typing
from contextlib import suppress
from enum import Enum
from importlib.metadata import entry_points

from tabletop.rules import Blueprint, Command, Item, Kind, Number, Refusal, Select, Targets
from tabletop.rules.lines import Headline, RollLine
from tabletop.rules.runner import run
from tabletop.rules.tape import Tape
from tabletop.rules.testing import FlatTerrain, Table

GAMES = ("mutants", "mass", "quantum")
SEEDS, TURNS = 400, 18


def game_called(key):
    return entry_points(group="roundkeeper.rulesets")[key].load()


def seated(game, saved, brawl):
    """The table at the start of a brawl, from stored JSON alone."""

    def blueprint(stored):
        items = (
            Item(name, game.load("item", data, saved["version"]), quantity, slot)
            for name, data, quantity, slot in stored["items"]
        )
        return Blueprint("", game.load("sheet", stored["sheet"], saved["version"]), tuple(items))

    table = Table(
        game,
        heroes={ref: blueprint(stored) for ref, stored in saved["heroes"].items()},
        npcs={ref: blueprint(stored) for ref, stored in saved["npcs"].items()},
        variants=game.load("variants", brawl["variants"], saved["version"]).model_dump(),
        terrain=FlatTerrain(),
    )
    table.start_fight(*brawl["order"], dice=random.Random(0), answers=None)
    return table


class NoDice:
    def randint(self, a, b):
        raise AssertionError(f"The rule throws a d{b} that is not on its tape.")


def replay(world, step):
    return run(world, Command.model_validate(step["command"]), Tape.from_json(step["tape"]), NoDice())


def changes(before, after):
    """The new values of whatever differs between two worlds, as one flat dict."""
    touched = [ref for ref, actor in after.actors.items() if actor is not before.actors[ref]]
    old, new = _state(before, touched), _state(after, touched)
    return {key: value for key, value in new.items() if value != old.get(key)}


def _state(world, refs):
    found = {"turn": world.fight and [world.fight.round, world.fight.turn]}
    for ref in refs:
        actor = world.actors[ref]
        found[f"{ref} conditions"] = sorted(condition.kind for condition in actor.conditions.values())
        found |= {f"{ref} {key}": value for key, value in actor.sheet.model_dump(mode="json").items()}
        for item in actor.items:
            found[f"{ref} {item.ref}"] = [item.slot, item.quantity, item.data.model_dump(mode="json")]
    return found


def told(result):
    return {
        "outcomes": result.outcomes,
        "rolls": sorted([line.by, line.total] for line in result.lines if isinstance(line, RollLine)),
        "headlines": [line.text for line in result.lines if isinstance(line, Headline)],
    }


def _stored(blueprint):
    sheet = blueprint.sheet.model_dump(mode="json")
    if "choose_defense" in sheet:  # Mass asks a defender only if they want to be asked.
        sheet["choose_defense"] = True
    items = [[i.name, i.data.model_dump(mode="json"), i.quantity, i.slot] for i in blueprint.items]
    return {"sheet": sheet, "items": items}


def _some_variants(game, rng):
    picked = dict(game.demo.variants) if rng.random() < 0.7 else {}
    for name, field in game.variants_schema.model_fields.items():
        kind = field.annotation
        if kind is bool:
            values = [True, False]
        elif isinstance(kind, type) and issubclass(kind, Enum):
            values = [member.value for member in kind]
        else:
            values = typing.get_args(kind) if typing.get_origin(kind) is typing.Literal else ()
        if values and rng.random() < 0.4:
            picked[name] = rng.choice(values)
    return picked


def _some_option(option, rng):
    if isinstance(option, Number):
        return rng.randint(option.low, min(option.high, option.low + 10))
    if isinstance(option, Select):
        return rng.choice(option.choices).value if option.choices else option.default
    return not option.default


def _some_command(world, rng):
    """Usually by whoever's turn it is, and often an attack."""
    actor = world.fight.turn if rng.random() < 0.9 else rng.choice(list(world.actors))
    offers = list(world.ruleset.offers(world, actor))
    attacks = [offer for offer in offers if offer.kind is Kind.ATTACK]
    action = rng.choice(sorted({offer.action for offer in offers}))
    pool = attacks if attacks and rng.random() < 0.4 else [each for each in offers if each.action == action]
    offer = rng.choice(pool)
    others = [ref for ref in world.actors if ref != actor]
    targets = rng.sample(others, 1 if offer.targets is Targets.ONE else rng.randint(1, 2))
    options = {each.key: _some_option(each, rng) for each in offer.options if rng.random() < 0.15}
    return offer.command(actor, targets, options)


def _answered(world, command, rng):
    result = run(world, command, Tape(), rng, FlatTerrain())
    while question := result.question:
        choices = [choice.value for choice in question.choices]
        reply = rng.choice([choices[0], *choices]) if choices else question.default
        result = run(world, command, result.tape.answered(question.key, reply), rng, FlatTerrain())
    return result


def _brawl(game, saved, seed):
    rng, refs = random.Random(seed), [*saved["heroes"], *saved["npcs"]]
    brawl = {"variants": _some_variants(game, rng), "order": rng.sample(refs, len(refs)), "steps": []}
    world = seated(game, saved, brawl).world
    for number in range(2 * TURNS):
        with suppress(Refusal, IndexError):  # Not allowed, or nothing is offered.
            command = Command(action="table.end_turn") if number % 2 else _some_command(world, rng)
            command = command.model_copy(update={"id": str(number)})
            result = _answered(world, command, rng)
            changed, world = changes(world, result.world), result.world
            step = {"command": command.model_dump(mode="json", exclude_defaults=True), "tape": result.tape}
            brawl["steps"].append(step | {"told": told(result), "changed": changed})
    return brawl


def _keys(step):
    """What is new about a tape: its action with each key, if it could have been stored."""
    steps = step["tape"].steps
    paused = any(each.kind == "answer" for each in steps)
    return {(step["command"]["action"] if paused else "", each.key) for each in steps}


def record(key):
    """The few brawls, of many, that between them have every key that any had."""
    game = game_called(key)
    saved = {
        "version": game.version,
        "heroes": {f"hero{n}": _stored(each) for n, each in enumerate(game.demo.heroes)},
        "npcs": {f"foe{n}": _stored(each) for n, each in enumerate(game.demo.foes)},
    }
    brawls = [_brawl(game, saved, seed) for seed in range(SEEDS)]
    keys = [set().union(*map(_keys, brawl["steps"])) for brawl in brawls]
    missing, kept = set().union(*keys), []
    while missing:
        best = max(range(SEEDS), key=lambda n: len(keys[n] & missing))
        kept.append(brawls[best])
        missing -= keys[best]
    return saved | {"brawls": kept}


if __name__ == "__main__":
    print(json.dumps({key: record(key) for key in GAMES}))
