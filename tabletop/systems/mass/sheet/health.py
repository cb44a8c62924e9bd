"""The health track: three kinds of wound in a row of boxes, the worst on the left."""

from enum import StrEnum

from pydantic import Field

from tabletop.rules import Schema

MOST_BOXES = 99


class Wound(StrEnum):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"

    @property
    def letter(self) -> str:
        return self.name[0]

    @property
    def mark(self) -> str:
        return "/X*"[self.severity]

    @property
    def severity(self) -> int:
        return _MILDEST_FIRST.index(self)


_MILDEST_FIRST = tuple(Wound)


class Wounds(Schema):
    bashing: int = Field(0, title="Bashing wounds", ge=0, le=MOST_BOXES)
    lethal: int = Field(0, title="Lethal wounds", ge=0, le=MOST_BOXES)
    aggravated: int = Field(0, title="Aggravated wounds", ge=0, le=MOST_BOXES)

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def in_order(self) -> list[Wound]:
        return [kind for kind in reversed(_MILDEST_FIRST) for _ in range(getattr(self, kind))]

    @property
    def lightest(self) -> Wound | None:
        if self.bashing:
            return Wound.BASHING
        return Wound.LETHAL if self.lethal else Wound.AGGRAVATED if self.aggravated else None

    def last_box(self, boxes: int) -> Wound | None:
        return self.lightest if self.total >= boxes else None

    def penalty(self, boxes: int) -> int:
        """One die for each of the last three boxes that is filled."""
        return max(0, 3 - (boxes - self.total)) if self.total else 0

    def wounded(self, kind: Wound, points: int, boxes: int) -> "Wounds":
        counts, severity = [self.bashing, self.lethal, self.aggravated], kind.severity
        for _ in range(points):
            if sum(counts) < boxes:
                counts[severity] += 1
            elif counts[0] or counts[1]:
                lightest = 0 if counts[0] else 1
                counts[lightest] -= 1
                counts[max(severity, lightest + 1)] += 1
        return Wounds(bashing=counts[0], lethal=counts[1], aggravated=counts[2])

    def healed(self, kind: Wound) -> "Wounds":
        return self.model_copy(update={kind.value: getattr(self, kind) - 1})

    def fitted(self, boxes: int) -> "Wounds":
        """On a track that has shrunk, each wound in a lost box worsens one that remains."""
        if self.total <= boxes:
            return self
        kept = Wounds(**{kind.value: self.in_order[:boxes].count(kind) for kind in Wound})
        return kept.wounded(Wound.BASHING, self.total - boxes, boxes)

    def __str__(self) -> str:
        counts = [f"{getattr(self, kind)} {kind}" for kind in reversed(_MILDEST_FIRST) if getattr(self, kind)]
        return ", ".join(counts) or "unhurt"
