from functools import cache

from tabletop.maps import starters
from tabletop.maps.artwork import painter

unpainted = cache(starters.painted.__wrapped__)


def leave_maps_unpainted(monkeypatch):
    """The starter maps keep their walls and lights. Their pictures take a second each."""
    monkeypatch.setattr(painter, "PIXELS", 1)
    monkeypatch.setattr(painter.Painter, "finish", lambda paint, *args, **kwargs: paint._file)
    monkeypatch.setattr(starters, "painted", unpainted)
