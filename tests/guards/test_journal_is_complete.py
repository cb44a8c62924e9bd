"""Random evenings in every game: no write skips the journal, and undo walks all the way back."""

import random
from copy import copy

import pytest
from django.apps import apps
from django.db import connection

from tabletop.campaigns.models import CampaignRow, Step
from tabletop.campaigns.row_cache import read_campaign
from tabletop.characters.world_loader import PRESENT, WorldLoader
from tabletop.journal import undo
from tabletop.journal.changes import ABSENT, row_json, value_at, with_value
from tests.guards.trials import rolled_back, seeded_dice
from tests.support.cached import assert_cache_is_true

MODELS = [model for model in apps.get_models() if issubclass(model, CampaignRow)]


def as_json(rows):
    return {(row._meta.label_lower, str(row.pk)): row_json(row) for row in rows}


def own_row(campaign):
    [(key, row)] = as_json([campaign]).items()
    return {key: {column: value for column, value in row.items() if column not in ("seq", "revision")}}


def rows_of(campaign):
    rows = (row for model in MODELS for row in model.objects.filter(campaign=campaign))
    return own_row(campaign) | as_json(rows)


def replayed(state, entries):
    state = dict(state)
    for change in (change for entry in entries for change in entry.changes):
        key = (change["model"], change["id"])
        assert value_at(state.get(key, ABSENT), change["path"]) == change.get("before", ABSENT)
        state[key] = with_value(state.get(key), change["path"], change.get("after", ABSENT))
    return {key: row for key, row in state.items() if row is not ABSENT}


class Evening:
    def __init__(self, night, cast, rng):
        self.night, self.cast, self.rng = night, [row.pk for row in cast], rng
        self.tables, self.uncached = {}, {}
        self.campaign = night.campaign  # As of the last command.
        self.start = self.rows = self.read()[0]
        self.first_seq = self.seq = self.campaign.seq

    def read(self):
        """The rows, and a key that is equal only for equal rows.

        Every table is read at every step, but only contents that are new are made into instances.
        """
        rows = own_row(self.campaign)
        key = [repr(rows)]
        with connection.cursor() as cursor:
            for model in MODELS:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                if (stored := (model, *cursor.fetchall())) not in self.tables:
                    self.tables[stored] = as_json(model.objects.filter(campaign=self.campaign))
                rows |= self.tables[stored]
                key.append(id(self.tables[stored]))
        return rows, tuple(key)

    def post(self, route, *args, **data):
        status = self.night.gm.post(route, *args, **data).status_code
        assert status in (204, 404, 422)
        campaign = self.campaign = self.night.campaign
        expected = replayed(self.rows, campaign.entries.filter(seq__gt=self.seq).order_by("seq"))
        (self.rows, key), self.seq = self.read(), campaign.seq
        assert self.rows == expected, f"The rows differ by more or less than the entries, after {route}."

        assert row_json(read_campaign(campaign.pk)) == row_json(campaign)
        if key not in self.uncached:  # Undo comes back to rows that have been read.
            assert_cache_is_true(campaign)
            stored = copy(campaign)
            stored.revision = None
            self.uncached[key] = PRESENT.values(stored), WorldLoader(stored).world.actors
        assert (PRESENT.values(campaign), WorldLoader(campaign).world.actors) == self.uncached[key]
        return status

    def someone(self):
        return self.rng.choice(self.cast)

    def act(self, kind):
        world = WorldLoader(self.campaign, self.cast).world
        actor = world.fight.turn if world.fight and world.fight.turn else str(self.cast[0])
        offers = [offer for offer in world.ruleset.offers(world, actor) if kind in ("any", offer.kind)]
        if offers:
            victim = self.rng.choice([pk for pk in self.cast if str(pk) != actor])
            self.post("combat:act", actor, offer=self.rng.choice(offers).id, target=victim)

    def settle(self, how):
        for waiting in self.campaign.resolutions.all():
            answers = [value for value, _ in waiting.question["choices"]] or [waiting.question["default"]]
            self.post(f"combat:{how}", waiting.pk, answer=self.rng.choice(answers))

    def adjust(self, do):
        initiative = self.rng.randrange(50)
        self.post("combat:adjust", self.someone(), do=do, on="yes", initiative=initiative, group="pack")

    def for_one(self, route):
        fight = self.campaign.fight or {}
        waiting = [each["ref"] for each in fight.get("combatants", ()) if each.get("waiting")]
        fitting = {"combat:delay": fight.get("turn"), "combat:act_now": next(iter(waiting), None)}
        self.post(route, fitting.get(route) or self.someone())

    def condition(self, ends):
        kind = self.rng.choice(self.campaign.ruleset.conditions).key
        self.post("combat:conditions", self.someone(), kind=kind, ends=ends, anchor=self.someone())

    def bring_on(self, do):
        self.post("combat:new_encounter", do=do, who=self.rng.sample(self.cast, 2))

    def for_all(self, route):
        self.post(route, chapter="story")

    def take_back(self, then):
        newest = undo.next_undo(self.campaign)
        if newest and newest.seq > self.first_seq:
            self.post("combat:undo")
            if then == "redo":
                self.post("combat:redo")

    def try_each_action(self):
        """Everyone in turn takes each action that nobody has yet, and it is undone."""
        tried = set()
        for _ in self.cast:
            world = WorldLoader(self.campaign, self.cast).world
            actor = world.fight.turn
            for offer in world.ruleset.offers(world, actor):
                action = offer.label if offer.kind in ("attack", "power") else offer.action
                if action not in tried:
                    tried.add(action)
                    seq, victim = self.seq, next(pk for pk in reversed(self.cast) if str(pk) != actor)
                    self.post("combat:act", actor, offer=offer.id, target=victim)
                    if self.campaign.resolutions.exists():  # Play goes on while a question waits.
                        self.adjust("group")
                    self.settle("answer")
                    self.settle("cancel")
                    while (newest := undo.next_undo(self.campaign)) and newest.seq > seq:
                        assert self.post("combat:undo") == 204
            self.post("combat:end_turn")
            self.settle("answer")

    def undo_everything(self):
        steps = self.night.campaign.entries.filter(seq__gt=self.first_seq, step=Step.PLAY, undone=False)
        while steps.exists():
            assert self.night.gm.post("combat:undo").status_code == 204
        assert rows_of(self.night.campaign) == self.start


# An evening makes each of these moves once, in a shuffled order.
MOVES = {
    Evening.act: ["attack"] * 4 + ["any"] * 3,
    Evening.adjust: ["earlier", "later", "hidden", "remove", "initiative", "group"],
    Evening.for_one: ["combat:delay", "combat:act_now", "characters:delete"],
    Evening.condition: ["turn_end"] * 2,
    Evening.bring_on: ["reinforce", "roll"],
    Evening.for_all: ["combat:end_turn"] * 4 + ["combat:finish", "combat:new_chapter", "combat:redo"],
    Evening.take_back: ["go on", "redo"],
}
# One game is enough to show that PostgreSQL gives rows back as they were journalled.
OTHERS = [pytest.param(key, marks=pytest.mark.any_database) for key in ("mass", "quantum", "d20", "heist")]


@pytest.mark.parametrize("game", ["mutants", *OTHERS])
def test_random_commands_then_as_many_undos_restore_everything(game_night, remembered_sign_ins, game):
    night, rng = game_night(game), random.Random(game)
    demo = night.game.demo
    cast = [night.add(hero, hero=True, owner=night.player.member) for hero in demo.heroes[:2]]
    cast += [night.add(foe) for foe in demo.foes[:2]]
    night.start_fight(*cast)
    moves = [(move, argument) for move, arguments in MOVES.items() for argument in arguments]
    for seed in range(1 if night.game.definition else 2):
        with rolled_back(night), seeded_dice(f"{game} {seed}"):
            evening = Evening(night, cast, rng)
            for move, argument in rng.sample(moves, len(moves)):
                move(evening, argument)
                if how := rng.choice(["answer", "answer", "answer", "cancel", None]):
                    evening.settle(how)
            evening.undo_everything()
    with seeded_dice(game):
        Evening(night, cast, rng).try_each_action()
