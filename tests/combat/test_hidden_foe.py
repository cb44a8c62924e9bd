"""The same play, with a hidden foe and without, shows a player the same."""

import json
import random
import re

import pytest
from django.db import transaction

from combat.models import Encounter
from tabletop.journal import live
from tabletop.rules import Kind, runner
from tests.support.gear import add, give, held
from tests.support.pages import text_of

pytestmark = pytest.mark.usefixtures("remembered_routes", "remembered_sign_ins")

# What counts the GM's commands, or is new in each run: log positions, CSRF tokens and encounters' ids.
COUNTERS = re.compile(r'(entry-|seq="|seq=)\d+|\b\w{64}\b')
IDS = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
STEPS = ["end"] * 4 + ["attack"] * 3 + ["delay", "act now", "condition", "remove"]


class Evening:
    """Seeded play by those who are seen. The hidden foe, if any, acts only on itself."""

    def __init__(self, night, cast, lurker, seed, monkeypatch, commit):
        self.night, self.lurker, self.seed, self.commit = night, lurker, seed, commit
        self.refs = [str(row.pk) for row in cast]
        self.rng, self.dice = random.Random(seed), random.Random()
        self.pushes, self.shown = [], []
        monkeypatch.setattr(runner.SYSTEM_RANDOM, "randint", self.dice.randint)
        monkeypatch.setattr(live, "send_from_thread", lambda group, push: self.pushes.append(push))

    def do(self, route, *args, **fields):
        about = [self.refs.index(ref) for ref in args if ref in self.refs]
        self.dice.seed(f"{self.seed} {len(self.shown)} {route} {about}")
        with self.commit(execute=True):
            status = self.night.gm.post(route, *args, **fields).status_code
            while waiting := self.night.campaign.resolutions.first():
                self.night.gm.post("combat:answer", waiting.pk, answer=waiting.question["default"])
        return status

    def play(self):
        hidden, surprised = [self.lurker] if self.lurker else [], self.rng.sample(self.refs, self.seed % 2)
        self.do("combat:new_encounter", do="ask", who=self.refs + hidden, hidden=hidden, surprised=surprised)
        self.look("line up")
        for ref in hidden + self.refs:
            self.do("combat:roll_initiative", ref)
        self.look("initiative")
        for place, ref in enumerate(self.refs):  # A tie would be rolled off with other dice.
            self.do("combat:adjust", ref, do="initiative", initiative=10 * place)
        for ref in hidden:
            self.do("combat:adjust", ref, do="initiative", initiative=10 * (self.seed % 5) - 5)
        self.pushes.clear()
        self.do("combat:begin")
        self.look("begin")
        # It ends on something seen, since a last round counts for everyone if only the foe acted in it.
        for name in (*self.rng.choices(STEPS, k=9), "condition"):
            self.step(name)
            self.look(name)
        self.do("combat:finish")
        self.look("finish")
        return self.shown

    def step(self, name):
        world = self.night.world()
        turn, seen = world.fight.turn, [ref for ref in world.fight.order if ref != self.lurker]
        other = self.rng.choice([ref for ref in seen if ref != turn])
        match name:
            case "attack":
                offer = next(o for o in world.ruleset.offers(world, turn) if o.kind is Kind.ATTACK)
                self.do("combat:act", turn, offer=offer.id, target=other)
            case "delay":
                self.do("combat:delay", turn)
            case "act now":
                self.do("combat:act_now", next((c.ref for c in world.fight.combatants if c.waiting), other))
            case "condition":
                self.do("combat:conditions", turn, kind="Marked", ends="turn_end", anchor=other, turns=3)
            case "remove" if len(seen) > 2:
                self.do("combat:adjust", other, do="remove")
            case _:
                self.do("combat:end_turn")

    def look(self, step):
        passed = False
        while (fight := self.night.campaign.fight) and self.lurker and fight["turn"] == self.lurker:
            self.do("combat:conditions", self.lurker, kind="Gloating", ends="turn_start")
            passed = self.do("combat:end_turn") == 204
        player, encounter = self.night.player, Encounter.objects.get().pk
        frames = [live.frame_for(player.viewer, push["frames"]) for push in self.pushes]
        self.pushes.clear()
        shown = {
            route: plain(player.get(f"combat:{route}").text) for route in ("bar", "prompts", "encounters")
        }
        # A turn that passes through the hidden foe's takes two cards, so only their words can match.
        table = player.get("combat:table")
        shown["table"], shown["roster"] = text_of(table), table.context["roster"]
        shown["recap"] = text_of(player.get("combat:recap", encounter))
        shown["frames"] = None if passed else news(frames)
        self.shown.append((step, shown))


def plain(markup):
    return " ".join(IDS.sub("ID", COUNTERS.sub("N", markup)).split())


def news(frames):
    """All that a step's frames say, without their numbers and repetitions."""
    parsed = [json.loads(frame) for frame in frames if frame]
    return {
        "topics": {topic for frame in parsed for topic in frame.get("topics", ())},
        "events": {json.dumps(event) for frame in parsed for event in frame.get("events", {}).items()},
        "content": {plain(frame["content"]) for frame in parsed if "content" in frame},
    }


@pytest.mark.parametrize(
    ("game", "seed"), [("wits", 0), ("wits", 1), ("wits", 2), ("mutants", 3), ("mass", 4), ("quantum", 7)]
)
@pytest.mark.any_database
def test_a_hidden_foe_changes_nothing_that_a_player_is_shown(
    game_night, monkeypatch, django_capture_on_commit_callbacks, game, seed
):
    night = game_night(game)
    cast = [night.hero("Ada"), night.npc("Rival"), night.hero("Bo", night.other), night.npc("Heckler")]
    if game == "wits":  # It rolls no initiative, and only the hidden foe is to tie with anyone.
        for wit, row in enumerate(cast):
            night.update(row, sheet=row.sheet | {"wit": wit})
    lurker, runs = str(night.npc("Lurker").pk), []
    for foe in (None, lurker):
        with transaction.atomic():
            runs.append(
                Evening(night, cast, foe, seed, monkeypatch, django_capture_on_commit_callbacks).play()
            )
            transaction.set_rollback(True)
    for (step, without), (_, beside) in zip(*runs, strict=True):
        if beside["frames"] is None or step == "initiative":
            without["frames"] = beside["frames"]
        for part in without:
            assert beside[part] == without[part], f"The {part} after {step}"


def test_making_and_equipping_a_hidden_foe_sends_a_player_nothing(
    night, monkeypatch, django_capture_on_commit_callbacks
):
    hero, pushes = night.hero("Ada"), []
    monkeypatch.setattr(live, "send_from_thread", lambda group, push: pushes.append(push))

    def told():
        frames = [live.frame_for(night.player.viewer, push["frames"]) for push in pushes]
        pushes.clear()
        return news(frames)["topics"]

    with django_capture_on_commit_callbacks(execute=True):
        lurker, crony = night.npc("Lurker", hidden=True), night.npc("Crony", hidden=True)
        fan = add(night, lurker)
        night.gm.post("equipment:item", fan.pk, path="quantity", value=2)
        give(night.gm, fan, crony, quantity=2)
    assert held(night, crony) == [("Lace fan", 2, "")]
    assert not told()

    for receiver in (hero, lurker, "stash", lurker):  # Its coming is noticed, and so is its going.
        with django_capture_on_commit_callbacks(execute=True):
            give(night.gm, night.campaign.items.get(archived=False), receiver, quantity=2)
        assert "item" in told()
