"""A table with scripted dice, for testing a ruleset with no server."""

import json
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import count
from typing import Any

from tabletop.rules import presence
from tabletop.rules.arrivals import Comes, Link
from tabletop.rules.automation.actions import offers_for
from tabletop.rules.automation.books import compile_book
from tabletop.rules.caching import per_value
from tabletop.rules.dice import Randomness, TypedFaces
from tabletop.rules.effects.schema import Effect
from tabletop.rules.explain import TABLE_RULES, Ref
from tabletop.rules.fight import Combatant, Fight
from tabletop.rules.light import Level
from tabletop.rules.lines import Headline, Note, RollLine, cited_rules
from tabletop.rules.odds import Odds, exact_odds
from tabletop.rules.offers import Command, Offer, Rulings, point_of
from tabletop.rules.ruleset import Blueprint, Ruleset
from tabletop.rules.runner import Result, drive, run
from tabletop.rules.schema import Schema
from tabletop.rules.tape import Question, Tape, Unattended
from tabletop.rules.world import MENTION_CLOSE, MENTION_OPEN, Actor, Item, World


@dataclass
class FlatTerrain:
    """Everyone stands on one line, at `positions`, with an optional wall across it. A place is "@X,0"."""

    positions: Mapping[Ref, float] = field(default_factory=dict)
    elevations: Mapping[Ref, float] = field(default_factory=dict)
    wall: float | None = None
    zones_at: float | None = None  # Where every zone lies, for `Play.crosses`.
    lighting: Mapping[Ref, Level] = field(default_factory=dict)  # Where each stands, if it is not bright.
    fog_at: float | None = None

    def light(self, ref: Ref) -> float | None:
        return self.lighting.get(ref)

    def fogged(self, a: Ref, b: Ref) -> bool | None:
        return self._between(self.fog_at, a, b)

    def distance(self, a: Ref, b: Ref) -> float | None:
        start, end = self._at(a), self._at(b)
        return None if start is None or end is None else abs(start - end)

    def x(self, ref: Ref) -> float | None:
        return self.positions.get(ref)

    def y(self, ref: Ref) -> float | None:
        return 0

    def screens(self, thing: Ref, a: Ref, b: Ref) -> bool | None:
        return self._between(self._at(thing), a, b)

    def crosses(self, zone: str, a: Ref, b: Ref) -> bool | None:
        return self._between(self.zones_at, a, b)

    def _at(self, ref: Ref) -> float | None:
        return point[0] if (point := point_of(ref)) else self.positions.get(ref)

    def _between(self, middle: float | None, a: Ref, b: Ref) -> bool | None:
        start, end = self._at(a), self._at(b)
        if middle is None or start is None or end is None:
            return None
        return (start - middle) * (end - middle) < 0

    def height(self, a: Ref, b: Ref) -> float | None:
        return self.elevations.get(a, 0) - self.elevations.get(b, 0) if self.positions else None

    def walled(self, a: Ref, b: Ref) -> bool | None:
        return self._between(self.wall, a, b)

    def bearing(self, a: Ref, b: Ref) -> float | None:
        known = a in self.positions and b in self.positions
        return (180 if self.positions[b] < self.positions[a] else 0) if known else None

    def clearance(self, ref: Ref, away_from: Ref) -> float | None:
        return None if self.wall is None else abs(self.wall - self.positions[ref])


class Table:
    """Characters are named by their keys. Every run is also checked to replay, and to be storable."""

    def __init__(
        self,
        game: Ruleset,
        *,
        heroes: Mapping[Ref, Blueprint] | None = None,
        npcs: Mapping[Ref, Blueprint] | None = None,
        variants: Mapping[str, Any] | None = None,
        terrain: FlatTerrain | None = None,
        effects: Iterable[Effect | Mapping[str, Any]] = (),
    ) -> None:
        book = compile_book(game, [Effect.model_validate(effect) for effect in effects])
        for effect, problem in book.broken:
            raise ValueError(f"{effect.name}: {problem}")
        actors = {ref: plan.actor(ref, hero=True) for ref, plan in (heroes or {}).items()}
        actors |= {ref: plan.actor(ref) for ref, plan in (npcs or {}).items()}
        catalogue = cache(partial(_with_refs, tuple(game.catalogue)))
        self.game = game
        self.terrain = terrain
        self.world: World = World(
            game,
            game.variants_schema.model_validate(variants or {}),
            actors,
            catalogue=catalogue,
            effects=book,
        )
        self.questions: list[Question] = []  # Those of the latest command.
        self.result = Result(self.world, [], Tape())
        self.prepared: dict[str, Blueprint] = {}  # By name, for `Play.bring_in`.
        self._commands = 0
        self._storable: dict[Ref, Actor] = {}  # Actors are frozen, so each needs checking only once.

    def sheet(self, ref: Ref) -> Any:
        return self.world.sheet(ref)

    def offer(self, actor: Ref, name: str) -> Offer:
        """The offer with this id or label."""
        others = []
        for offer in offers_for(self.world, actor):
            if name in (offer.id, offer.label):
                return offer
            others.append(offer.id)
        raise LookupError(f"{actor} is not offered {name!r}, only {others}.")

    def command(
        self,
        actor: Ref,
        name: str,
        *targets: Ref,
        distance: float | None = None,
        rulings: Rulings | None = None,
        **options: object,
    ) -> Command:
        offer = self.offer(actor, name)
        if unknown := set(options) - {option.key for option in offer.options}:
            raise LookupError(f"{offer.id} has no option {sorted(unknown)}.")
        return offer.command(actor, targets, options, distance=distance, rulings=rulings or Rulings())

    def do(
        self,
        actor: Ref,
        name: str,
        *targets: Ref,
        dice: Iterable[int] | Randomness = (),
        answers: Sequence[str] = (),
        **options: Any,
    ) -> Result:
        """Take an offer. Scripted faces and answers must be used up exactly."""
        return self.run(self.command(actor, name, *targets, **options), dice=dice, answers=answers)

    def odds(self, actor: Ref, name: str, *targets: Ref, **options: Any) -> Odds:
        return exact_odds(self.world, self.command(actor, name, *targets, **options), terrain=self.terrain)

    def start_fight(self, *order: Ref, surprised: Iterable[Ref] = (), **script: Any) -> Result:
        """Begin with initiative already settled in this order."""
        caught = set(surprised)
        combatants = tuple(
            Combatant(ref=ref, initiative=(10 * (len(order) - n),), surprised=ref in caught)
            for n, ref in enumerate(order)
        )
        self.world = replace(self.world, fight=Fight(combatants=combatants))
        return self.run(Command(action="table.begin"), **script)

    def end_turn(self, **script: Any) -> Result:
        return self.run(Command(action="table.end_turn"), **script)

    def end_fight(self, **script: Any) -> Result:
        return self.run(Command(action="table.finish"), **script)

    def new_chapter(self, moment: str, **script: Any) -> Result:
        heroes = tuple(ref for ref, actor in self.world.actors.items() if actor.hero)
        return self.run(Command(action="table.new_chapter", subject=moment, targets=heroes), **script)

    def equip(self, ref: Ref, item_name: str, slot: str) -> Result:
        item = next(item for item in self.world.items(ref) if item.name == item_name)
        return self.run(Command(action="table.equip", actor=ref, subject=item.ref, options={"slot": slot}))

    def run(
        self, command: Command, *, dice: Iterable[int] | Randomness = (), answers: Sequence[str] | None = ()
    ) -> Result:
        """With `answers=None`, every question takes its default."""
        self._commands += 1
        command = command.model_copy(update={"id": str(self._commands)})
        rng = TypedFaces(dice) if isinstance(dice, Iterable) else dice
        replies, self.questions = list(answers or ()), []
        result = run(self.world, command, Tape(), rng, self.terrain)
        while question := result.question:
            self.questions.append(question)
            if answers is not None and not replies:
                raise AssertionError(f"No answer is scripted for: {_plain(question.prompt)}")
            reply = question.default if answers is None else replies.pop(0)
            result = run(self.world, command, result.tape.answered(question.key, reply), rng, self.terrain)
        if replies or (isinstance(rng, TypedFaces) and rng.left):
            raise AssertionError(f"Left over: answers {replies}, dice {getattr(rng, 'left', [])}.")
        self._check(command, result)
        self.world, self.result = result.world, result
        if result.arrivals:
            self._bring_in(result)
        while leaving := tuple(presence.leavers(self.world)):
            self._follow(Command(action="table.depart", targets=leaving))
            staying = {ref: actor for ref, actor in self.world.actors.items() if ref not in leaving}
            self.world = self.world.with_actors(staying)
        return self.result

    def _bring_in(self, result: Result) -> None:
        """Each is known by its name, numbered from the second onwards. A double's name is its maker's."""
        links, groups = {}, {}
        for by, arrival in result.arrivals:
            plan = Blueprint(arrival.name or by, arrival.sheet, arrival.items)
            if arrival.comes is not Comes.NEW:
                plan = self.prepared.setdefault(plan.name, plan)
            if arrival.comes is Comes.LATER:
                continue
            names = (f"{plan.name} {n}" if n > 1 else plan.name for n in count(1))
            ref = next(name for name in names if name not in self.world.actors)
            actor = replace(plan.actor(ref), player=self.world.actors[by].player if arrival.played else "")
            self.world = self.world.with_actors({**self.world.actors, ref: actor})
            links[ref] = Link(by, dict(arrival.data), arrival.comes is Comes.ITSELF)._asdict()
            if arrival.fights and self.world.in_fight(by):
                groups[ref] = ""
            if self.terrain and (at := self.terrain._at(arrival.at or by)) is not None:
                self.terrain.positions = {**self.terrain.positions, ref: at}
        self._follow(
            Command(action="table.arrive", targets=tuple(links), options={"links": links, "groups": groups})
        )

    def _follow(self, command: Command) -> None:
        """As the host does after a run: with dice of its own, default answers, and lines on the same card."""
        after = drive(self.world, command, Unattended(Tape(), random.Random(0), self.terrain))
        self.world = after.world
        self.result = replace(self.result, world=after.world, lines=[*self.result.lines, *after.lines])

    @property
    def cited(self) -> set[str]:
        """The ids of the rules on the latest card."""
        return {rule.id for line in self.result.lines for rule in cited_rules(line)}

    @property
    def rolls(self) -> list[RollLine]:
        return [line for line in self.result.lines if isinstance(line, RollLine)]

    @property
    def text(self) -> str:
        """The latest card's headlines and notes."""
        lines = self.result.lines
        return _plain("\n".join(line.text for line in lines if isinstance(line, Headline | Note)))

    def _check(self, command: Command, result: Result) -> None:
        stored = Tape.from_json(json.loads(json.dumps(result.tape)))
        if run(self.world, command, stored, random.Random(0)).world != result.world:
            raise AssertionError("The same tape gave a different world.")
        books = (self.game.rules, TABLE_RULES, self.world.effects.rules)
        cited = {rule.id for line in result.lines for rule in cited_rules(line)}
        if missing := [key for key in cited if not any(key in book for book in books)]:
            raise AssertionError(f"Cited but not in the ruleset: {sorted(missing)}.")
        for actor in result.world.actors.values():
            if actor is self._storable.get(actor.ref):
                continue
            if not all(map(_is_storable, (actor.sheet, *(item.data for item in actor.items)))):
                raise AssertionError(f"{actor.ref} would not be the same once saved.")
            for kept in (*actor.memory.values(), *actor.conditions.values()):
                if not _is_storable(kept):
                    raise AssertionError(f"{kept!r} is not plain JSON: use lists and text keys.")
            self._storable[actor.ref] = actor


@per_value
def _is_storable(data: Schema) -> bool:
    return type(data).model_validate(data.model_dump(mode="json")) == data


def _with_refs(items: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(replace(item, ref=f"catalogue-{n}") for n, item in enumerate(items))


def _plain(text: str) -> str:
    return text.replace(MENTION_OPEN, "").replace(MENTION_CLOSE, "")
