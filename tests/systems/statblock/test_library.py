"""The importer and the library."""

import pytest

from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS
from tabletop.systems.mutants.sheet.power_costs import paid_for
from tabletop.systems.mutants.sheet.schema import Power, PowerOption
from tabletop.systems.mutants.sheet.statblock import effects, powers, text
from tabletop.systems.mutants.sheet.vocabulary import Effect

HEAD = "Name: Test\nPL 10\nStr 14 Dex 10 Con 10 Int 10 Wis 10 Cha 10\nAttack +8, Defense +8\nPowers:\n"


def read(lines):
    return RULESET.stat_blocks.read(HEAD + lines, {})


def read_back(power):
    found = []
    assert powers.PowerList(found).read(*text.plain_lines(effects.to_text(power)), known_only=True)
    (printed,) = found
    return effects.to_sheet(printed, printed.rank)


@pytest.mark.parametrize(
    ("printed", "cost", "fields"),
    [
        ("Immunity 2 (disease, poison)", 2, {"detail": "disease, poison", "modifiers": ()}),
        (
            "Immunity 14 (life support, fire damage; Flaws: Limited)",
            7,
            {"detail": "life support, fire damage"},
        ),
        (
            "Super-Senses 6 (darkvision, blindsight [hearing])",
            6,
            {"detail": "darkvision, blindsight [hearing]"},
        ),
        ("Regeneration 5 (bruised 3, bonus 2)", 5, {"detail": "bruised 3, bonus 2"}),
        ("Illusion 6 (all senses)", 24, {"scope": "all"}),
        ("Illusion 6 (visual and auditory)", 18, {"scope": "three"}),
        ("Obscure (visual) 4", 8, {"scope": "sight", "detail": "visual"}),
        ("Dazzle 5 (all senses)", 20, {"senses": "all"}),
        ("\x1b[31mGrowth 2\x1b[0m", 6, {"effect": "growth"}),
        ("Morph 4 [12 pp]", 12, {"scope": "any"}),
        ("Nullify 8 (all magic powers)", 16, {"scope": "descriptor"}),
        ("Boost Strength 6", 6, {"effect": "boost", "trait": "strength"}),
        ("Teleport 8 (Accurate, Short-Range, Turnabout)", 17, {"modifiers": ()}),
        ("Summon 4 (Horde, Heroic; Power Feats: Progression 2)", 18, {"modifiers": ()}),
        ("Force Field 8 (Extras: Continuous)", 16, {"duration": "continuous"}),
        ("Blast 8 (Flaws: Action)", 8, {"action": "full"}),
        ("Stun 6 (Extras: Alternate Save [Will])", 12, {"save": "will"}),
        ("Blast 8 (Descriptors: fire, magic)", 16, {"descriptors": "fire, magic"}),
        ("Electrical Control 9", 18, {"effect": "electrical_control"}),
        ("Magic 8 (Blast 8, Snare 8, Stun 8)", 16 + 2, {"effect": "magic"}),
        ("Alternate Form 2 (Flight 2, Protection 2)", 10, {"effect": "alternate_form"}),
    ],
)
def test_a_printed_power_becomes_the_librarys(printed, cost, fields):
    held = read(printed).blueprint.sheet.powers
    assert {name: getattr(held[0], name) for name in fields} == fields
    assert sum(paid_for(held)) == cost


def test_every_scope_and_every_option_reads_back():
    written = [
        Power(effect=effect, rank=5, scope=scope.key) for effect in POWERS for scope in POWERS[effect].scopes
    ]
    for entry in (entry for entry in MODIFIERS.values() if not entry.field):
        effect = next(
            effect for effect in (*entry.powers, Effect.BLAST, Effect.FLIGHT) if entry.applies_to(effect)
        )
        full = PowerOption(
            name=entry.name, ranks=entry.most, covers=3 if entry.per_rank else None, detail="a line; (wet)"
        )
        written += [
            Power(effect=effect, rank=5, options=(each,)) for each in (PowerOption(name=entry.name), full)
        ]
    written.append(Power(rank=5, part_of="Wolf shape", form="Wolf"))
    assert [effects.to_text(power) for power in written if read_back(power) != power] == []


def test_the_summary_has_attacks_and_each_powers_cost_and_automation():
    found = read(
        "Blast 10 (Power Feats: Accurate, Subtle; Alternate Power: Stun 6 [Perception])\n"
        "Comprehend 2\nDevice 1 (Easy to Lose; Protection 5)"
    ).summary
    assert found["attacks"] == [
        {"name": "Blast", "bonus": 10, "save": "toughness", "dc": 25},
        {"name": "Stun", "bonus": None, "save": "fortitude", "dc": 16},
        {"name": "Unarmed", "bonus": 8, "save": "toughness", "dc": 17},
    ]
    verdicts = [(power["cost"], power["automated"], power["left_to_gm"]) for power in found["powers"]]
    assert verdicts == [(24 + 1, True, []), (4, False, []), (3, True, [])]
