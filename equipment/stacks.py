"""One holder's stacks, read once for a command however many items it moves."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.functional import cached_property

from equipment import editing
from equipment.models import Item
from tabletop.characters.creation import MOST_STACKS
from tabletop.characters.models import Character
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal


class Stacks:
    """With no holder, the stash. A command that moves one item gives its `name`, to read less."""

    def __init__(self, tx: Tx, holder: Character | None, name: str | None = None) -> None:
        self.holder, self._name, self._game = holder, name, tx.campaign.ruleset
        self._rows = tx.campaign.items.filter(character=holder, archived=False)
        self._loaded: dict[Item, object] = {}

    @cached_property
    def _count(self) -> int:
        return self._rows.count()

    @cached_property
    def _stowed(self) -> dict[str, list[Item]]:
        stowed = self._rows.filter(slot="").order_by("created", "id")
        by_name = defaultdict(list)
        for row in stowed if self._name is None else stowed.filter(name=self._name):
            by_name[row.name].append(row)
        return by_name

    def make_room(self, count: int = 1) -> None:
        self._count += count
        if self._count > MOST_STACKS:
            raise Refusal(f"There is room for at most {MOST_STACKS} different items in one place.")

    def add(self, item: Item) -> None:
        self._stowed[item.name].append(item)

    def like(self, item: Item, *, hidden: bool = False) -> Iterator[Item]:
        """The other stacks of the same thing. Only stowed ones count: nothing merges into a hand."""
        for stack in self._stowed[item.name]:
            if stack.hidden == hidden and stack != item and self._data(stack) == self._data(item):
                yield stack

    def matching(self, item: Item, count: int) -> Item | None:
        """Arrows join a stack of the same arrows. Two single swords stay apart, to be wielded apart."""
        for stack in self._stowed[item.name]:
            fits = (
                max(stack.quantity, item.quantity) > 1 and stack.quantity + count <= editing.MOST_IN_A_STACK
            )
            if fits and not stack.hidden and self._data(stack) == self._data(item):
                return stack
        return None

    def _data(self, item: Item) -> object:
        if item not in self._loaded:
            self._loaded[item] = item.load(self._game).data
        return self._loaded[item]
