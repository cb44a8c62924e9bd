"""Steps that many actions share: a note on the card and a one-round condition."""

from tabletop.rules import Audience, Ref, Rule, Tone, Until
from tabletop.rules.automation.books import RANK
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.systems.mutants.sheet.world import Play


def say(play: Play, rule: Rule, ref: Ref, text: str) -> None:
    """Tell the table what someone does."""
    play.note(rule, f"{play.world.name(ref)} {text}", about=ref, audience=Audience.TABLE)


def tell_owner(play: Play, rule: Rule, ref: Ref, text: str) -> None:
    """Say something that only those who may read the sheet should know."""
    play.note(rule, f"{play.world.name(ref)} {text}", about=ref, audience=Audience.OWNER)


def for_a_round(
    play: Play, ref: Ref, kind: str, rule: Rule, *, by: Ref | None = None, **data: object
) -> None:
    """A condition that lasts until the next turn of whoever caused it. Outside a fight there is none."""
    if play.world.in_fight(ref):
        play.add_condition(ref, kind, rule=rule, until=Until(ref=by or ref), source=by, data=data, quiet=True)


def for_the_fight(play: Play, ref: Ref, kind: str, rule: Rule, *, rank: int = 1, **data: object) -> None:
    """A condition that ends with its bearer's fight, or with the scene if they have none."""
    play.add_condition(ref, kind, rule=rule, data={**data, RANK: rank, LASTS: Lasts.FIGHT.value}, quiet=True)


def conclude(play: Play, words: str, about: Ref, tone: Tone = Tone.NEUTRAL) -> None:
    """The headline of a manoeuvre, which is also what its odds are of."""
    play.headline(words, about=about, tone=tone)
    play.chance(words)
