from collections.abc import Callable
from dataclasses import fields
from typing import Any, Self

from tabletop.rules import Actor


class LazyActor(Actor):
    """Loads each part when it is first read. Most commands read two of the dozen sheets in a world."""

    __slots__ = ("_loaders",)
    _loaders: dict[str, Callable[[], Any]]

    @classmethod
    def of(
        cls, ref: str, *, hero: bool, player: str, tags: tuple[str, ...] = (), **loaders: Callable[[], Any]
    ) -> Self:
        actor = cls.__new__(cls)
        for name, value in (
            ("ref", ref),
            ("hero", hero),
            ("player", player),
            ("tags", tags),
            ("_loaders", loaders),
        ):
            object.__setattr__(actor, name, value)
        return actor

    def __getattr__(self, name: str) -> Any:
        if name == "_loaders" or name not in self._loaders:
            raise AttributeError(name)
        value = self._loaders[name]()
        object.__setattr__(self, name, value)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        """A forecast's process gets a plain one, and needs no Django."""
        return Actor, tuple(getattr(self, field.name) for field in fields(Actor))
