"""The cases, and how much each does. `--set` changes any field."""

from typing import NamedTuple

CASES = (
    *("table", "turn", "capacity", "busy", "start", "jobs", "pictures", "lists", "large", "forecast"),
    *("crowd", "old", "rules", "weight", "odds", "sight", "likeness"),
)
COMPARED = ("turn", "capacity", "lists", "forecast")  # Their targets are set against another install.


class Size(NamedTuple):
    rounds: int = 300  # Moves at one table. Other samples are fractions of it.
    turns: int = 8  # In Chromium, on each tab.
    tables: int = 100  # In `busy`.
    seconds: float = 30  # Of `busy`, and of each step of `capacity`.
    pace: float = 10  # Seconds between one table's commands.
    steps: int = 5  # Of the search for capacity.
    first: int = 0  # Tables in its first step. With 0, a guess from what one table costs.
    starts: int = 5
    repeats: int = 5  # Of each page in `lists`, and of each attack's odds.
    games: int = 3  # That are forecast, Mutants & Masterminds first.
    whole_forecasts: int = 1  # With 0, only the first estimate.
    crowd: int = 200
    entries: int = 100_000
    characters: int = 500
    percent: int = 100  # Of the stated sizes in `jobs`, `pictures`, `lists` and `large`.
    patience: float = 600  # Seconds, after which a part of a case has failed.

    def share(self, whole):
        return max(1, whole * self.percent // 100)


SIZES = {
    "full": Size(),
    "quick": Size(rounds=100, turns=4, seconds=15, steps=4, starts=3, repeats=3, games=1, patience=240),
    "tiny": Size(
        **dict.fromkeys(("rounds", "turns", "steps", "first", "starts", "repeats", "games", "percent"), 1),
        tables=1,
        seconds=0.75,
        pace=0.25,
        whole_forecasts=0,
        crowd=8,
        entries=200,
        characters=40,
    ),
}
