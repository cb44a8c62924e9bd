"""What a game gives the character builder: its steps, its archetypes' cards, and how a build stands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class BuildStep(NamedTuple):
    key: str
    title: str
    template: str  # It is given `Ruleset.present_step`, and the tags of a sheet work in it.


class Gauge(NamedTuple):
    """A budget or a limit."""

    label: str
    value: int
    most: int | None  # None if nothing limits it.
    text: str = ""  # In place of "VALUE of MOST".

    @property
    def over(self) -> bool:
        return self.most is not None and self.value > self.most

    @property
    def reading(self) -> str:
        if self.text or self.most is None:
            return self.text or str(self.value)
        return f"{self.value} {'over' if self.over else 'of'} {self.most}"


class Fix(NamedTuple):
    """A button that mends a problem by setting one field of the sheet."""

    label: str
    path: str
    value: object


class Problem(NamedTuple):
    text: str
    advice: str = ""  # How to mend it.
    step: str = ""  # The key of the step where that is done.
    fixes: Sequence[Fix] = ()


class BuildReport(NamedTuple):
    problems: Sequence[Problem] = ()
    pinned: Sequence[Gauge] = ()  # Up to three, which stay in sight.
    limits: Sequence[Gauge] = ()  # Listed with the problems.
    costs: Mapping[str, str] = {}  # What has been spent on each step, by its key.
