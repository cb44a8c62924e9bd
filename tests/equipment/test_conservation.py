"""Random play in each game, against a ledger of what was issued and what was used up."""

import random
from collections import Counter

import pytest

from tabletop.rules import runner
from tabletop.systems.mass.content.catalogue import stock
from tests.support.gear import carrying, give
from tests.systems.mutants.builders import feat, gear
from tests.systems.quantum.kit import item

GRENADE = "Fragmentation grenade"
GAMES = {
    "quantum": (
        {},
        [item("Thrown", "main", quantity=3), item("Blade", quantity=2), item("", name="Salve", heals=8)],
        {},
    ),
    "mass": ({}, [stock("Frag grenade", "hand", 2), stock("Combat knife", quantity=2)], {}),
    "mutants": (
        {"reassign_equipment": True},
        [gear(GRENADE), gear(GRENADE), gear("Knife")],
        {"feats": [feat("Equipment", 10)]},
    ),
}
USED_UP = {"Salve", "Frag grenade", GRENADE}
ISSUED = "Commlink"


class Evening:
    def __init__(self, night, items, sheet, rng):
        self.night, self.rng = night, rng
        self.heroes = [carrying(night, *items, name=name, **sheet) for name in ("Ada", "Bo")]
        self.foe = carrying(night, name="Target")
        self.ledger = {0: self.owned()}  # What there should be after each step, by its seq.
        self.done = Counter()

    def owned(self):
        """All that is carried, stashed, lying on the floor, or there to be restored."""
        counts = Counter()
        for row in self.night.campaign.items.all():
            if not (row.archived and row.spent):
                counts[row.name] += row.quantity
        return counts

    def expected(self):
        standing = self.night.campaign.entries.filter(step="play", undone=False).values_list("seq", flat=True)
        return self.ledger[max(self.ledger.keys() & {0, *standing})]

    def step(self, move):
        """A move returns what it adds to the ledger and takes from it, if the server lets it happen."""
        before, seq = self.expected(), self.night.campaign.seq
        difference = move() or {}
        if self.night.campaign.seq > seq:
            self.done[move.__name__] += 1
            if move.__name__ not in ("undo", "redo"):
                after = Counter(before)
                after.update(difference)
                self.ledger[self.night.campaign.seq] = +after
        assert self.owned() == self.expected(), move.__name__

    def post(self, route, *args, seat=None, **data):
        assert (seat or self.night.gm).post(route, *args, **data).status_code in (204, 422)

    def some_item(self, **which):
        rows = self.night.campaign.items.filter(**which).order_by("name", "created")
        return self.rng.choice(list(rows or self.night.campaign.items.order_by("name", "created")))

    def act(self, hero, offer, **data):
        self.post("combat:act", hero.pk, offer=offer, **data)
        while waiting := self.night.campaign.resolutions.first():
            self.post("combat:answer", waiting.pk, answer=waiting.question["default"])

    def throw_or_use(self):
        hero = self.rng.choice(self.heroes)
        offers = self.night.game.offers(self.night.world(), str(hero.pk))
        carried = set(hero.items.values_list("name", flat=True))
        found = [
            (offer, name)
            for offer in offers
            for name in sorted(carried)
            if name in offer.label and offer.action in ("attack", "use", "pick_up")
        ]
        if not found:
            return None
        offer, name = self.rng.choice(found)
        aim = {"target": self.foe.pk, "opt-throw": "on"} if offer.action == "attack" else {}
        self.act(hero, offer.id, **aim)
        return {name: -1} if name in USED_UP else None

    def draw(self):
        if entry := self.night.campaign.catalogue.filter(name=ISSUED).first():
            self.act(self.rng.choice(self.heroes), "draw", **{"opt-item": entry.pk})
        return {ISSUED: 1}

    def mission(self):
        issued = self.expected()[ISSUED]
        self.post("combat:new_chapter", chapter="mission")
        return {ISSUED: -issued}

    def give(self):
        seat, taker = (
            self.rng.choice([self.night.gm, self.night.player]),
            self.rng.choice(["stash", *self.heroes]),
        )
        reply = give(seat, self.some_item(archived=False), taker, quantity=self.rng.choice(["", 1]))
        assert reply.status_code in (204, 422)

    def allow(self):
        if request := self.night.campaign.gear_requests.first():
            self.post("equipment:allow", request.pk)

    def equip(self):
        slot = self.rng.choice(self.night.game.slots[:2]).value
        self.post("equipment:equip", self.some_item(archived=False, slot="").pk, slot=slot)

    def split(self):
        self.post("equipment:split", self.some_item(archived=False, quantity__gt=1).pk, quantity=1)

    def join(self):
        self.post("equipment:join", self.some_item(archived=False, slot="").pk)

    def delete(self):
        self.post("equipment:delete", self.some_item(archived=False).pk)

    def restore(self):
        self.post("equipment:restore", self.some_item(archived=True).pk)

    def undo(self):
        self.post("combat:undo")

    def redo(self):
        self.post("combat:redo")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.any_database
def test_random_play_with_undo_makes_and_loses_nothing(game_night, monkeypatch, game):
    variants, items, sheet = GAMES[game]
    rng = random.Random(1)
    monkeypatch.setattr(runner.SYSTEM_RANDOM, "randint", rng.randint)
    evening = Evening(game_night(game, **variants), items, sheet, rng)
    moves = "throw_or_use " * 4 + "give give restore restore undo undo draw mission allow equip split join"
    moves = [getattr(evening, name) for name in f"{moves} delete redo".split()]
    for _ in range(3):
        for move in rng.sample(moves, len(moves)):
            evening.step(move)
    assert evening.done.keys() >= {"throw_or_use", "give", "mission", "delete", "restore", "undo"}
    while evening.night.gm.post("combat:undo").status_code == 204:
        assert evening.owned() == evening.expected()
    assert evening.owned() == evening.ledger[0]
