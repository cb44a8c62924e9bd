"""The chance die, which is rolled when a pool has no dice left."""

from collections.abc import Mapping
from dataclasses import dataclass

from tabletop.rules import Face, Randomness, Throw

SIDES = 10


@dataclass(frozen=True, slots=True)
class ChanceDie:
    """Not a `Pool` of one: a rote chance die is rerolled even after it succeeds."""

    rote: bool = False
    rerolls_one: bool = True
    enough: int = 0  # As for `Pool`.

    @property
    def count(self) -> int:
        return 1

    def __str__(self) -> str:
        return "a chance die, rote" if self.rote else "a chance die"

    def throw(self, rng: Randomness) -> Throw:
        faces: list[Face] = []
        pending = [""]
        for origin in pending:
            value = rng.randint(1, SIDES)
            marks = [origin] if origin else []
            if value == SIDES:
                marks += ["success", "exploded"]
                pending.append("extra")
            if self.rote and not origin and (value > 1 or self.rerolls_one):
                pending.append("reroll")
                if value < SIDES:
                    marks.append("dropped")
            faces.append(Face(value, SIDES, tuple(marks)))
        return Throw(sum("success" in face.marks for face in faces), tuple(faces))

    def weights(self) -> Mapping[int, int]:
        enough = max(self.enough, 30)
        # Each is the chance of k successes, times 10 ** (k + 2).
        if self.rote:
            rerolled = 9 if self.rerolls_one else 8
            ways = [9 * rerolled + 81 * k for k in range(enough)]
            ways[0] += 0 if self.rerolls_one else 10
        else:
            ways = [90] * enough
        weights = {k: count * SIDES ** (enough - k) for k, count in enumerate(ways)}
        return weights | {enough: SIDES ** (enough + 2) - sum(weights.values())}
