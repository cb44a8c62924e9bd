"""Looks for the planted secrets in what one person receives."""

import json
import re

from tests.guards import planted
from tests.guards.planted import SECRET_WORD
from tests.support.pages import text_of

UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")
CLOCK = re.compile(r"\d+:\d+|\d+ \w+ 20\d\d|\b(now|\w+ (second|minute)s? ago)")
# An emblem's outline holds every short decimal.
OUTLINE = re.compile(r'"[Mm][-\d. MmLlHhVvCcSsQqTtAaZz]{100,}')
# One time of day in six thousand holds the hidden ink's 11.37.
SECONDS = re.compile(r":\d\d:\d\d\.\d+")


class Watcher:
    """Gathers the planted things that one person receives, each with where it first came."""

    def __init__(self, night):
        rows = [row for rows in night.secret_rows.values() for row in rows]
        self.marks = {str(row.pk): f"the id of {row}" for row in rows}
        self.marks |= {row.pk.hex: f"the id of {row}" for row in rows}
        self.marks |= {str(number): number for number in (planted.HIDDEN_ELEVATION, planted.HIDDEN_INK)}
        self.marks[night.campaign.invitation.token] = "the invitation"
        self.numbers = {*planted.CLOSED_NUMBERS[night.ruleset.key].values(), planted.HIDDEN_INITIATIVE}
        self.all = {*planted.GMS_WORDS, *planted.OWNERS_WORDS, *self.marks.values(), *self.numbers}
        self.found = {}

    def new_marks_begun_in(self, text):
        """An id begins alike with dashes and without, so one search serves both."""
        sought = {mark: name for mark, name in self.marks.items() if name not in self.found}
        starts = {start for start in {mark[:8] for mark in sought} if start in text}
        return {mark: name for mark, name in sought.items() if mark[:8] in starts}

    def read(self, where, text, asked=()):
        assert planted.WEBHOOK_TOKEN not in text, where
        marks, has_words = self.new_marks_begun_in(text), "zyx" in text.lower()
        if not (marks or has_words):  # Most texts hold nothing new, and need no cleaning.
            return
        text = SECONDS.sub("", OUTLINE.sub("", text))
        for value in asked:  # A page may repeat its own address.
            text = text.replace(str(value), "")
        found = [word.capitalize() for word in SECRET_WORD.findall(text)] if has_words else []
        for secret in found + [name for mark, name in marks.items() if mark in text]:
            self.found.setdefault(secret, where)

    def read_numbers(self, where, markup):
        words = text_of(re.sub(r"(?s)<style.*?</style>", "", markup))
        words = CLOCK.sub(" ", UUID.sub(" ", words))
        for number in re.finditer(r"\d+", words):
            if int(number[0]) in self.numbers:
                self.found.setdefault(int(number[0]), f"{where}: {words[: number.end() + 20][-120:]}")

    def read_frames(self, where, frames):
        for frame in frames:
            self.read(where, json.dumps(frame))
            self.read_numbers(where, frame.get("content", ""))
