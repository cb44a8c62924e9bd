"""Second-edition stat blocks, read by their labels whatever the layout, and written back."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from tabletop.rules import Choice, Ref, Refusal, World, registry
from tabletop.rules.complaints import explain
from tabletop.rules.ruleset import ReadStatBlock

from .record import ABILITIES, TITLES, TOTALS, StatBlock


class StatBlocks:
    """The ruleset's hook. It imports its parts when used, since a fight never needs their patterns."""

    def read(self, text: str, answers: Mapping[str, str]) -> ReadStatBlock:
        from tabletop.systems.mutants.sheet.layout import verdicts

        from . import builder, kit, questions, reader

        try:
            block = reader.read(text)
        except reader.UnreadableError as error:
            raise Refusal(str(error)) from None
        doubts = questions.doubts(block)
        summary = block.summary()
        questions.take_answers(block, doubts, answers)
        game = registry.ruleset("mutants")
        try:
            blueprint, bent = builder.build(game, block)
        except ValidationError as error:
            raise Refusal(f"A sheet cannot hold this stat block: {explain(error)}") from None
        warnings = [*(doubt.reason for doubt in doubts), *block.warnings, *bent]
        attacks = verdicts.attacks_of(builder.rested(game, kit.armed(blueprint)), builder.IT)
        summary |= {"powers": [power.summary() for power in block.powers], "attacks": attacks}
        summary |= _for_the_preview(block, [verdicts.in_words(attack) for attack in attacks])
        summary["suggestions"] = {doubt.key: doubt.suggestion for doubt in doubts}
        return ReadStatBlock(blueprint, summary, warnings, [Choice(d.key, d.reason) for d in doubts])

    def write(self, world: World, ref: Ref, name: str) -> str:
        from . import writer

        return writer.write(world, ref, name)


def _for_the_preview(block: StatBlock, attacks: list[str]) -> dict[str, Any]:
    def shown(key: str) -> str:
        if key not in block.numbers:
            return "none" if key in block.absent else "?"
        is_bonus = key in TOTALS and key != "defense"
        return f"{block.numbers[key]:{'+' if is_bonus else ''}}".replace("-", "−")

    def ranked(name: str, rank: int | None) -> str:
        return name if rank is None else f"{name} {rank}"

    powers = [kin for power in block.powers for kin in power.family()]
    named = [
        (ranked(p.name, p.rank) if p.effect in ("", p.name) else f"{p.name} ({ranked(p.effect, p.rank)})")
        + " [left to the GM]" * (p.verdict.get("automated") is False and not (p.contents or p.alternates))
        for p in powers
    ]
    return {
        "headline": [
            (TITLES[key].removesuffix(" bonus"), shown(key)) for key in ("power_level", *ABILITIES, *TOTALS)
        ],
        "lists": [
            ("Skills", [ranked(skill.title, skill.ranks) for skill in block.skills]),
            ("Feats", [ranked(feat.title, None if feat.ranks == 1 else feat.ranks) for feat in block.feats]),
            ("Powers", named),
            ("Attacks", attacks),
            ("Drawbacks", block.drawbacks),
        ],
    }


STAT_BLOCKS = StatBlocks()
