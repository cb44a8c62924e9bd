"""The real sheet, card and odds of sample characters, in a game that need not be saved yet."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from combat.present.cards import CardWriter
from tabletop.campaigns.access import Viewer
from tabletop.characters import present
from tabletop.characters.models import Character
from tabletop.characters.sheet import BUILD, PLAY, Sheet
from tabletop.characters.world_loader import WorldLoader
from tabletop.effects.sample import compared
from tabletop.journal import secrecy
from tabletop.rules import Blueprint, Command, Item, Refusal, Ruleset, Targets, World
from tabletop.rules.automation.actions import offers_for
from tabletop.rules.automation.books import language_for
from tabletop.rules.chases.manoeuvres import MANOEUVRES, NO_GROUND
from tabletop.rules.definitions.problems import bounds
from tabletop.rules.definitions.schema import ITEM, Definition, Field, Roll
from tabletop.rules.fight import Combatant, Fight
from tabletop.rules.odds import exact_odds
from tabletop.rules.runner import Result, run
from tabletop.rules.schema import get_path, with_path
from tabletop.ui.odds import percent
from tabletop.ui.tags import draw

ACTOR, TARGET = str(UUID(int=1)), str(UUID(int=2))
RUN_BUDGET = 1000  # Lower than the lab's, since this runs at every change to the form.
THROWS = 8  # In search of a card on which something happens.
SAMPLE_RANK = 2  # Of a trait that starts at nothing, so that a pool has dice.


class _SampleLoader(WorldLoader):
    """Characters who are in no campaign's rows."""

    def __init__(self, viewer: Viewer, game: Ruleset, cast: dict[str, Blueprint]) -> None:
        self.campaign = viewer.campaign
        self.characters = {
            ref: Character(id=UUID(ref), campaign=self.campaign, name=one.name, hero=ref == ACTOR)
            for ref, one in cast.items()
        }
        actors = {ref: one.actor(ref, hero=ref == ACTOR) for ref, one in cast.items()}
        self._world: World = World(game, game.variants_schema(), actors)

    @property
    def world(self) -> World:
        return self._world

    @property
    def world_with_secrets(self) -> World:
        return self._world


class _SampleSheet(Sheet):
    @cached_property
    def numbers(self) -> dict[str, Any] | None:
        labelled = present.numbers(self.character, self.world, offers_for(self.world, ACTOR))
        revealed: dict[str, Any] = secrecy.reveal(self.viewer, labelled)
        return revealed


class Sample:
    def __init__(self, viewer: Viewer, ruleset: Ruleset) -> None:
        self.viewer, self.ruleset = viewer, ruleset
        self.game = Definition.model_validate(ruleset.definition)
        self.heroes = ruleset.demo.heroes if self.game.heroes and ruleset.demo else ()
        self.npcs = [ready.blueprint for ready in ruleset.ready_npcs()]

    def _made_up(self, name: str) -> Blueprint:
        """With a row in every list, and an item of every kind."""
        values = _filled(self.game.fields)
        for field in self.game.fields.values():
            if field.kind == "list":
                values[field.stored_as] = [_filled(self.game.fields_of(field.key))]
        items = tuple(
            self._equipped(
                Item(
                    kind.label,
                    self.ruleset.load("item", _filled(self.game.fields_of(ITEM)) | {"kind": kind.key}),
                )
            )
            for kind in self.game.item_kinds
        )
        return Blueprint(name, self.ruleset.load("sheet", values), items)

    def _equipped(self, item: Item) -> Item:
        slots = (slot for kind in self.game.item_kinds if kind.key == item.data.kind for slot in kind.slots)
        return replace(item, slot=next(slots, ""))

    def sheet(self, *, building: bool, name: str = "") -> dict[str, Any]:
        """Of the ready character with this name, or else of the first hero."""
        named = (one for one in (*self.heroes, *self.npcs) if one.name == name)
        who = next(named, None) or next(iter(self.heroes), None) or self._made_up("Sample hero")
        loader = _SampleLoader(self.viewer, self.ruleset, {ACTOR: who})
        sheet = _SampleSheet(
            self.viewer, loader.characters[ACTOR], view=BUILD if building else PLAY, loader=loader
        )
        sheet.editable = False
        layout = render_to_string(self.ruleset.sheet_template, sheet.context | sheet.context["present"])
        return {"who": sheet.context["character"], "layout": sheet.with_names(layout)}

    def _actors(self, roll: Roll) -> Iterator[Blueprint]:
        yield from (*self.heroes, *self.npcs[:20])
        yield (made_up := self._made_up("Sample hero"))
        for item in [one for one in self.ruleset.catalogue if one.data.kind == roll.source][:20]:
            yield replace(made_up, items=(self._equipped(item),))

    def roll(self, roll: Roll) -> dict[str, Any]:
        target = next(iter(self.npcs), None) or self._made_up("Sample foe")
        why = "No sample character is offered this roll, so there is no card to show."
        for actor in self._actors(roll):
            loader = _SampleLoader(self.viewer, self.ruleset, {ACTOR: actor, TARGET: target})
            for offer in offers_for(loader.world, ACTOR):
                if offer.action == "roll" and offer.subject.partition(".")[0] == roll.key:
                    command = offer.command(ACTOR, [] if offer.targets is Targets.NONE else [TARGET])
                    try:
                        return self._card(loader, command, roll) | self._odds(loader.world, command)
                    except Refusal as refusal:
                        why = f"The sample character cannot take it. {refusal}"
                    break
        return {"none": why}

    def chase(self) -> dict[str, Any]:
        """How often each manoeuvre that takes a check comes off, against someone just as fast."""
        who = next(iter(self.heroes), None) or self._made_up("Sample hero")
        world = _SampleLoader(self.viewer, self.ruleset, {ACTOR: who, TARGET: who}).world
        fight = Fight(combatants=(Combatant(ref=ACTOR), Combatant(ref=TARGET)), round=1, turn=ACTOR)
        start = Command(action="table.start_chase", targets=(ACTOR, TARGET), options={"fleeing": [TARGET]})
        bars = []
        try:
            world = run(replace(world, fight=fight), start).world
            for how in ("push", "shortcut"):
                command = Command(action="table.chase", actor=ACTOR, options={"how": how})
                failing = exact_odds(world, command, budget=RUN_BUDGET).chances.get(NO_GROUND, Fraction(0))
                bars.append(_bar(MANOEUVRES[how].label, 1 - failing))
        except Refusal as refusal:
            return {"none": f"The sample character cannot try it. {refusal}"}
        return {"bars": bars}

    def rule(self, path: str) -> dict[str, Any]:
        """The odds of a typical attack with and without the game's own rule at this path."""
        effect = get_path(self.game, path)
        without = self.ruleset.shape(with_path(self.game, f"{path}.active", False).stored())
        return compared(self.viewer.campaign, without, effect, (), language_for(without, [effect]))

    def _card(self, loader: _SampleLoader, command: Command, roll: Roll) -> dict[str, SafeString]:
        good = {one.key for one in roll.outcomes if one.success}

        def succeeds(result: Result) -> bool:
            return not good or any(key.rpartition(".")[2] in good for key in result.outcomes.values())

        # The seeds are fixed, so that the card holds still while the GM types.
        for seed in range(THROWS):
            if succeeds(result := run(loader.world, command, rng=Random(seed))):
                break
        card = secrecy.reveal(self.viewer, CardWriter(loader, result.lines, command).card())
        context = {"card": card, "entry": {}, "campaign_id": self.viewer.campaign.pk, "gm": True}
        return {"card": draw("cards/resolution.html", context)}

    def _odds(self, world: World, command: Command) -> dict[str, Any]:
        try:
            odds = exact_odds(world, command, budget=RUN_BUDGET)
        except Refusal:
            return {"none": "This can go too many ways for a preview to give exact odds."}
        labels = dict(self.ruleset.outcomes)
        bars = [_bar(labels[key], chance) for key, chance in reversed(odds.outcomes.items())]
        damage = odds.means.get("damage")
        return {"bars": bars, "damage": damage and f"{float(damage):.2f}"}


def _bar(label: str, chance: Fraction) -> dict[str, str]:
    return {"label": label, "percent": percent(chance, places=2), "width": f"{float(chance) * 100:.2f}"}


def _filled(fields: dict[str, Field]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field in (field for field in fields.values() if field.default is None):
        if field.kind == "dice":
            values[field.stored_as] = "1d6"
        elif field.kind in ("number", "dots"):
            least, most = bounds(field)
            values[field.stored_as] = max(least, min(SAMPLE_RANK, most))
    return values
