"""Sheets and tables are free to edit, so the rules must cope with whatever their schemas allow."""

import random
from contextlib import suppress

import pytest

from tabletop.rules import Refusal
from tabletop.systems.quantum import RULESET
from tabletop.systems.quantum.sheet.vocabulary import Affects, Category, DamageType, Slot, Stat
from tabletop.systems.quantum.variants import Variants
from tests.systems.quantum.kit import character, item, plus, table

FRAMES = [row.name for row in Variants().proficiencies] + ["Oddity", "oddity ", "Unknown", ""]
MODIFICATIONS = [row.name for row in Variants().modifications] + ["Gizmo", "Unknown"]


def some(rng, **options):
    """About a third of these fields, each with one of its values."""
    return {name: rng.choice(list(values)) for name, values in options.items() if rng.random() < 0.35}


def any_character(rng):
    items = [
        item(
            rng.choice(FRAMES),
            rng.choice(["", *(slot.value for slot in Slot)]),
            *rng.sample(MODIFICATIONS, rng.randint(0, 2)),
            name=f"Item {n}",
            quantity=rng.randint(1, 2),
            **some(rng, category=Category, hands=(1, 2), damage_type=DamageType, ammo=(0, 1), raises=Stat),
            **some(rng, encumbrance=(0, 3), heals=(0, 5), discharged=(False, True), shots_fired=(0, 9)),
        )
        for n in range(6)
    ]
    return character(
        *items,
        ranks={name: rng.choice((1, 5, 10)) for name in rng.sample(FRAMES, 4)},
        perks=rng.sample([row.name for row in Variants().perks], 3),
        heroics=[row.name for row in Variants().heroics],
        reacts=True,
        **some(rng, power=(-3, 5), focus=(-9, 3), machine=(True,), damage=(199, 999), bound_machines=(1,)),
    )


def any_tables(rng):
    frame = some(rng, category=Category, hands=(0, 2), trait=("thrown", "machine", "charged"), ammo=(1,))
    gizmo = some(rng, to_type=DamageType, affects=Affects, hands=(1, 2), scale=(-3, 3), range=(-50,))
    gizmo |= some(rng, action=("Whirr",), action_draws=(True,), critical_condition=(" ", "Dazed"))
    return {
        **plus("proficiencies", {"name": "Oddity", **frame}, {"name": ""}),
        **plus("modifications", {"name": "Gizmo", **gizmo}, {"name": ""}),
    }


@pytest.mark.parametrize("seed", range(12))
def test_any_offer_to_any_build_completes_or_is_refused_in_words(seed):
    rng = random.Random(seed)
    at = table(any_character(rng), any_character(rng), apart=rng.choice((None, 1, 3)), **any_tables(rng))
    if seed % 2:
        at.start_fight("hero", "foe")
    for ref, other in [("hero", "foe"), ("foe", "hero")] * 10:
        offers = list(RULESET.offers(at.world, ref))
        assert len({offer.id for offer in offers}) == len(offers)
        offer = rng.choice([each for each in offers if each.action != "check"])
        raw = {
            option.key: rng.choice(option.choices).value
            for option in offer.options
            if option.widget == "select"
        }
        with suppress(Refusal):
            at.run(offer.command(ref, [other], raw), dice=rng, answers=None)
        labels = [total.label for total in RULESET.stats(at.world, ref)]
        assert len(set(labels)) == len(labels)
        assert (
            RULESET.present(at.world, ref)["pools"][0]["left"]
            == RULESET.status(at.world, ref).meters[0].value
        )
        assert all(warning.endswith(".") for warning in RULESET.warnings(at.world, ref))
    assert Variants.model_validate(at.world.variants.model_dump(mode="json")) == at.world.variants
