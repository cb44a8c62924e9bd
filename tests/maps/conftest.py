import json
from contextlib import contextmanager

import pytest

from tabletop.journal import live
from tests.maps.dungeon import Dungeon


@pytest.fixture
def dungeon(night):
    return Dungeon.ambush(night)


@pytest.fixture
def pushed_to(monkeypatch, django_capture_on_commit_callbacks):
    """`with pushed_to(seat) as frames:` gathers the frames that the block sends to that seat's socket."""

    @contextmanager
    def listen(seat):
        messages, frames = [], []
        monkeypatch.setattr(live, "_send", lambda campaign, message: messages.append(message))
        with django_capture_on_commit_callbacks() as callbacks:
            yield frames
        for publish in callbacks:
            publish()
        texts = (live.frame_for(seat.viewer, message["frames"]) for message in messages)
        frames.extend(json.loads(text) for text in texts if text)

    return listen
