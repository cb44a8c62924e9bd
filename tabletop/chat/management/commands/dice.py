import json
import re
import secrets
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tabletop.rules import notation

SIGNED_ROLL = re.compile(r"-+(?:[\d(.{ ]|[dD][\d%fF(]|floor|ceil|round|abs)")
SHIELD = "\0"  # No argument can hold it. Behind it, argparse takes "-1d4" for a value and not an option.


class Command(BaseCommand):
    help = "Roll dice, and give the least, greatest and mean result."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "expression",
            nargs="+",
            type=lambda word: word.removeprefix(SHIELD),
            help='for example "4d6kh3" or "1d20+5 # attack"',
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--dialect",
            type=str.lower,
            choices=[key for key in notation.DIALECTS if key],
            help="read every spelling as that tabletop does",
        )
        parse_args = parser.parse_args

        def parse_shielded(args: Sequence[str]) -> Namespace:
            return parse_args([SHIELD + word if SIGNED_ROLL.match(word) else word for word in args])

        parser.parse_args = parse_shielded  # type: ignore[method-assign,assignment]

    def handle(self, *args: str, **options: Any) -> None:
        try:
            formula = notation.parse(" ".join(options["expression"]), options["dialect"] or "")
            roll = notation.roll(formula, secrets.SystemRandom())
        except notation.NotationError as error:
            raise CommandError(str(error)) from error
        figures = notation.statistics(formula)
        self.stdout.write(json.dumps(as_data(roll, figures)) if options["json"] else as_table(roll, figures))


def plain(value: notation.Number | None) -> int | float | None:
    return value if value is None or isinstance(value, int) else float(value)


def rounded(mean: float | None) -> float | None:
    return None if mean is None else round(mean, 6) or 0.0  # never -0.0


def as_data(roll: notation.Roll, figures: notation.Statistics) -> dict[str, object]:
    return {
        "total": plain(roll.total),
        "min": plain(figures.minimum),
        "max": plain(figures.maximum),
        "mean": rounded(figures.mean),
        "unknown": figures.unknown,
        "expression": roll.formula.expression,
        "comment": roll.formula.comment,
        "understood": notation.describe(roll.formula),
        "notes": roll.formula.notes,
        "terms": [
            {
                "text": term.text,
                "label": term.label,
                "total": plain(term.total),
                "faces": [{"value": plain(face.value), "marks": face.marks} for face in term.faces],
            }
            for term in roll.terms
        ],
    }


def as_table(roll: notation.Roll, figures: notation.Statistics) -> str:
    def end(name: str, value: notation.Number | None) -> str:
        if value is None:
            return "not calculated" if name in figures.unknown else "no limit"
        return notation.format_number(value)

    def die(face: notation.Face) -> str:
        return notation.format_number(face.value) + (f" ({', '.join(face.marks)})" if face.marks else "")

    mean = rounded(figures.mean)
    rows = [
        ("Roll", notation.describe(roll.formula)),
        *(("Note", note) for note in roll.formula.notes),
        ("Comment", roll.formula.comment),
        *(("Dice", f"{term.text}: {', '.join(map(die, term.faces)) or 'none'}") for term in roll.terms),
        ("Total", notation.format_number(roll.total)),
        ("Minimum", end("min", figures.minimum)),
        ("Maximum", end("max", figures.maximum)),
        ("Mean", "not calculated" if mean is None else str(mean)),
    ]
    return "\n".join(f"{name:<9}{value}" for name, value in rows if value)
