"""A bar, a sheet or odds are fetched again when what they show has changed, and seldom otherwise."""

import json
import random
import re
from urllib.parse import urlencode

import pytest

from tabletop.characters import offers
from tabletop.journal import hooks, live
from tabletop.maps.actions import scenes
from tabletop.maps.models import Scene, Token
from tabletop.rules import runner
from tabletop.rules.automation.durations import LASTS
from tests.load.markup import elements, form_fields
from tests.load.page import outdates

pytestmark = pytest.mark.usefixtures("remembered_routes", "remembered_sign_ins")

BOOKKEEPING = re.compile(r' data-(?:live|seq)="[^"]*"')
# Out of sight in a closed menu, which is fetched when someone reaches for it.
OTHER_TARGETS = re.compile(r'<option value="[0-9a-f-]{36}">[^<]*</option>')
TARGET_BOXES = re.compile(r'<label class="check" id="bar-.*?</label>', re.S)
CUE = re.compile(r'<span data-next="([^"]*)".*?</span>')  # bar.js sets it from the turn order.
ROW = re.compile(r'<li id="row-([^"]+)".*?</li>', re.S)


def rows_in(markup):
    return {row[1]: row[0].replace(' hx-swap-oob="outerMorph"', "") for row in ROW.finditer(markup)}


def shown(markup):
    boxes = sorted(TARGET_BOXES.findall(markup))  # Their order is only a suggestion.
    if 'id="bar"' in markup:
        markup = OTHER_TARGETS.sub("", TARGET_BOXES.sub("", CUE.sub(r"cue of \1", markup)))
    return BOOKKEEPING.sub("", markup).split(), boxes


class Page:
    """Holds each fragment for as long as live.js would."""

    def __init__(self, seat, sheets):
        self.seat, self.sheets, self.held, self.asked, self.form = seat, sheets, {}, [], []
        self.rows = self._fresh_rows()
        self.hear([])

    def hear(self, frames):
        self.asked.clear()
        for content in (frame.get("content", "") for frame in frames):
            self.pushed = rows_in(content)
            self.rows = self.pushed if 'id="tracker"' in content else self.rows | self.pushed
        self.form = form_fields(self._keep("bar", frames), "act") or []
        if 'class="odds"' in self.held["bar"][1]:
            self._keep("odds", frames)
        else:
            self.held.pop("odds", None)
        for character in self.sheets:
            self._keep(character, frames)

    def check(self, step):
        assert list(self.rows.items()) == list(self._fresh_rows().items()), f"The turn order after {step}"
        offers.forget()  # They too are kept by what they read.
        for name in self.held.keys() - set(self.asked) | {"bar"}:
            fresh = self.seat.client.get(self._url(name)).text
            assert shown(self.held[name][1]) == shown(fresh), f"{self.seat.member}'s {name} after {step}"
            if cue := CUE.search(fresh):
                assert ("You are next" in cue[0]) == self._is_next(cue[1]), step

    def _is_next(self, ref):
        turns = [one for one, row in self.rows.items() if "aria-current" in row or "passed-over" not in row]
        return ref in turns and "aria-current" in self.rows[turns[turns.index(ref) - 1]]

    def _fresh_rows(self):
        return rows_in(live.first_paint(self.seat.viewer, "roster")["roster"])

    def _url(self, name):
        if name == "bar":
            return f"{self.seat.url('combat:bar')}?{urlencode(self.form)}"
        if name == "odds":
            aim = [pair for pair in self.form if pair[0] not in ("turn", "suggested")]
            return f"{self.seat.url('lab:odds', dict(self.form)['actor'])}?{urlencode(aim)}"
        return self.seat.url("characters:sheet_panel", name.pk) + "?open="

    def _keep(self, name, frames):
        url, markup = self.held.get(name, (None, ""))
        listening = elements(markup, " data-live=")[:1] or [{"data-live": "campaign character"}]
        aim_changed = name == "odds" and url != self._url(name)
        if not url or aim_changed or any(outdates(frame, *listening) for frame in frames):
            self.asked.append(name)
            self.held[name] = self._url(name), self.seat.client.get(self._url(name)).text
        return self.held[name][1]


class Evening:
    def __init__(self, night, monkeypatch, capture, seed=0):
        self.night, self.capture, self.dice, self.pushes = night, capture, random.Random(seed), []
        monkeypatch.setattr(runner.SYSTEM_RANDOM, "randint", random.Random(seed).randint)
        monkeypatch.setattr(live, "_send", lambda campaign, push: self.pushes.append(push["frames"]))
        demo, seats = night.game.demo, (night.player, night.other)
        heroes = zip(self.dice.sample(demo.heroes, 2), seats, strict=True)
        self.heroes = [night.add(hero, hero=True, owner=seat.member) for hero, seat in heroes]
        self.foes = [night.add(foe) for foe in self.dice.choices(demo.foes, k=3)]
        self.cast = [self.heroes[0], *self.foes[:2], self.heroes[1], self.foes[2]]
        self.scene = Scene(name="Yard", width=12, height=12)
        scenes.create(night.gm.viewer, None, self.scene)
        tokens = [
            Token(scene=self.scene, character=who, x=4.5 + n % 2, y=4.5 + n // 2)
            for n, who in enumerate(self.cast)
        ]
        night.edit(lambda tx: [tx.create(token) for token in tokens])
        scenes.show(night.gm.viewer, None, self.scene.pk)
        night.edit(lambda tx: tx.update(tx.campaign, players_see_odds=True))
        night.start_fight(*self.cast)
        self.pages = [
            Page(night.player, self.heroes[:1]),
            Page(night.other, self.heroes[1:]),
            Page(night.gm, []),
        ]

    def do(self, step, *args):
        with self.capture(execute=True):
            getattr(self, step)(*args)
        for page in self.pages:
            texts = (live.frame_for(page.seat.viewer, frames) for frames in self.pushes)
            page.hear([json.loads(text) for text in texts if text])
        self.pushes.clear()

    def post(self, route, *args, **data):
        assert self.night.gm.post(route, *args, **data).status_code in (204, 404, 422)

    def someone(self):
        return self.dice.choice(self.cast)

    def act(self, kind=None, target=None):
        world = self.night.world(*self.cast)
        actor = world.fight.turn if world.fight and world.fight.turn else str(self.someone().pk)
        offers = [one for one in self.night.game.offers(world, actor) if kind in (None, one.kind)]
        if offers:
            offer = offers[0] if target else self.dice.choice(offers)
            self.post("combat:act", actor, offer=offer.id, target=(target or self.someone()).pk)
        while waiting := self.night.campaign.resolutions.first():
            answer = "yes" if "yes" in dict(waiting.question["choices"]) else waiting.question["default"]
            if self.night.gm.post("combat:answer", waiting.pk, answer=answer).status_code != 204:
                self.post("combat:cancel", waiting.pk)

    def attack(self, target=None):
        self.act("attack", target)

    def end_turn(self):
        self.post("combat:end_turn")

    def move(self, who=None):
        path = [[self.dice.randrange(12) + 0.5, self.dice.randrange(12) + 0.5]]
        order = {"scene": str(self.scene.pk), "paths": {str((who or self.someone()).pk): path}}
        hooks.socket_handlers()["map.move"](self.night.gm.viewer, order)

    def fly(self):
        token = self.scene.tokens.get(character=self.someone())
        self.night.update(token, elevation=token.elevation + 30)

    def condition(self):
        kind = self.dice.choice(self.night.game.conditions).key
        self.post(
            "combat:conditions", self.someone().pk, kind=kind, ends="turn_end", anchor=self.someone().pk
        )

    def sustain(self):
        held = {
            "kind": "glowing",
            "label": "Glowing",
            "source": str(self.heroes[1].pk),
            "data": {LASTS: "sustained"},
        }
        self.night.update(self.foes[0], conditions={"glow": held})

    def fell(self):
        self.night.update(
            self.dice.choice(self.foes), conditions={"out": {"kind": "unconscious", "label": "Out"}}
        )

    def adjust(self):
        do = self.dice.choice(["earlier", "later", "initiative", "group", "open", "surprised"])
        self.post("combat:adjust", self.someone().pk, do=do, on="yes", initiative=7, group="pack")

    def hide(self):
        foe = self.dice.choice(self.foes)
        foe.refresh_from_db()
        self.night.update(foe, hidden=not foe.hidden)

    def wait(self):
        fight = self.night.campaign.fight
        self.post("combat:delay", (fight and fight["turn"]) or self.someone().pk)

    def stow(self):
        if items := list(
            self.night.campaign.items.filter(character__hero=True).exclude(slot="").order_by("name")
        ):
            self.night.update(self.dice.choice(items), slot="")

    def undo(self):
        self.post("combat:undo")

    def finish_or_start(self):
        if not (fight := self.night.campaign.fight):
            self.post("combat:new_encounter", do="roll", who=[one.pk for one in self.cast])
        else:
            self.post("combat:finish" if fight["turn"] else "combat:begin")


STEPS = "attack end_turn end_turn act move fly condition sustain fell adjust hide wait stow undo"


@pytest.fixture
def evening_of(game_night, monkeypatch, django_capture_on_commit_callbacks):
    return lambda game, seed=0: Evening(
        game_night(game), monkeypatch, django_capture_on_commit_callbacks, seed
    )


@pytest.mark.parametrize(("game", "seed"), [("mutants", 0), ("mass", 1), ("quantum", 2)])
@pytest.mark.any_database
def test_a_page_that_asks_for_nothing_has_what_a_fresh_load_would_give(evening_of, game, seed, rounds=1):
    evening, steps = evening_of(game, seed), STEPS.split()
    for _ in range(rounds):
        for step in [*evening.dice.sample(steps, len(steps)), "finish_or_start", "finish_or_start"]:
            evening.do(step)
            for page in evening.pages:
                page.check(step)


@pytest.mark.parametrize("game", ["mutants", "mass", "quantum"])
@pytest.mark.any_database
def test_a_bystander_asks_for_nothing_during_a_turn(evening_of, game):
    evening = evening_of(game, seed=1)
    bystander = Page(evening.night.other, evening.heroes[1:])
    evening.pages = [bystander]
    target = dict(bystander.form)["target"]
    victim = next(foe for foe in evening.foes if str(foe.pk) != target)
    for step in (("attack", victim), ("move", evening.heroes[0]), ("end_turn",)):
        evening.do(*step)
        assert bystander.asked == [], step
    while str(evening.heroes[1].pk) not in evening.night.world().fight.acting:
        assert bystander.asked == [], "Only the turn order tells them that they are next."
        evening.do("end_turn")
    assert "bar" in bystander.asked


def test_a_bar_follows_the_size_of_a_shared_pool_and_nothing_else_of_an_ally(evening_of):
    evening = evening_of("mass", seed=1)
    night, leader = evening.night, next(h for h in evening.night.game.demo.heroes if h.sheet.talents.command)
    ally = night.add(leader, hero=True)
    bystander = Page(night.other, evening.heroes[1:])
    evening.pages, evening.change = [bystander], lambda row, columns: night.update(row, **columns)
    assert "Command dice" in bystander.held["bar"][1]
    for row, columns in (
        (ally.items.filter(quantity__gt=1).first(), {"quantity": 1}),
        (ally, {"sheet": ally.sheet | {"vice": "Sloth"}}),
    ):
        evening.do("change", row, columns)
        assert bystander.asked == [], columns
    evening.do("change", ally, {"sheet": ally.sheet | {"talents": ally.sheet["talents"] | {"command": 1}}})
    assert "bar" in bystander.asked
    bystander.check("the pool shrank")


def test_a_fold_is_drawn_once_it_has_been_opened(game_night):
    night = game_night("mutants")
    ada = night.hero("Ada")
    closed = night.player.get("characters:sheet_panel", ada.pk, open="").text
    opened = night.player.get("characters:sheet_panel", ada.pk, open="standing").text
    page = night.player.get("characters:sheet", ada.pk).text
    assert ['data-folded="standing"' in one for one in (closed, opened, page)] == [True, False, False]
    assert ['data-path="standing' in one for one in (closed, opened, page)] == [False, True, True]
    assert elements(opened, " data-live=")[0]["hx-get"].endswith("?open=standing")


def test_an_end_of_turn_draws_only_the_two_whom_it_passes_between(evening_of):
    evening = evening_of("mutants")
    evening.do("end_turn")
    assert set(evening.pages[-1].pushed) == {str(one.pk) for one in evening.cast[:2]}
