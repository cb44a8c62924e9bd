"""A run's changes to sheets, items, conditions and memos. They show at once, and are saved at its end."""

import uuid
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tabletop.rules.explain import GM_RULING, Audience, Ref, Rule
from tabletop.rules.fight import Fight
from tabletop.rules.play.card import CardPlay
from tabletop.rules.schema import cache_on, get_path, with_path
from tabletop.rules.world import (
    Condition,
    Item,
    ItemT,
    Memo,
    Moment,
    SheetT,
    Until,
    VariantsT,
)


def _memo(value: object, until: Moment | None) -> Memo:
    return _number_memo(value, until) if isinstance(value, int) else Memo(value=value, until=until)


@lru_cache(maxsize=256, typed=True)
def _number_memo(value: int, until: Moment | None) -> Memo:
    """Every turn keeps the same few."""
    return Memo(value=value, until=until)


class StatePlay(CardPlay[SheetT, ItemT, VariantsT]):
    _items_added = 0

    def set(self, ref: Ref, path: str, value: object, *, rule: Rule, label: str = "") -> None:
        """Change a sheet. With a label, the card shows the value before and after."""
        self._change(ref, f"sheet.{path}", value, rule, label)

    def set_item(
        self, ref: Ref, item_ref: Ref, path: str, value: object, *, rule: Rule, label: str = ""
    ) -> None:
        """Change an item's `slot`, `quantity`, `name` or `data.FIELD`."""
        index = self.world.items(ref).index(self.world.item(ref, item_ref))
        self._change(ref, f"items.{index}.{path}", value, rule, label)

    def add_item(self, ref: Ref, item: Item[ItemT]) -> Ref:
        self._items_added += 1
        # Derived from the command, so that a replay makes the same id.
        name = f"{self.command.id} {ref} {len(self.world.items(ref))} {self._items_added}"
        added = replace(item, ref=str(uuid.uuid5(uuid.NAMESPACE_OID, name)))
        self._put(ref, "items", (*self.world.items(ref), added))
        return added.ref

    def remove_item(self, ref: Ref, item_ref: Ref) -> None:
        self._put(ref, "items", tuple(item for item in self.world.items(ref) if item.ref != item_ref))

    def use_up(self, ref: Ref, item_ref: Ref, count: int = 1, *, rule: Rule, label: str = "") -> None:
        """Take some from a stack for good. The item goes with the last of them."""
        left = self.world.item(ref, item_ref).quantity - count
        if left > 0:
            self.set_item(ref, item_ref, "quantity", left, rule=rule, label=label)
        else:
            self.remove_item(ref, item_ref)

    def single_out(self, ref: Ref, item_ref: Ref) -> None:
        """Leave one in this stack, to be held or worn. The rest become a stowed stack."""
        item = self.world.item(ref, item_ref)
        if item.quantity > 1:
            self.add_item(ref, replace(item, quantity=item.quantity - 1, slot=""))
            self.use_up(ref, item_ref, item.quantity - 1, rule=GM_RULING)

    def add_condition(
        self,
        ref: Ref,
        kind: str,
        *,
        rule: Rule,
        until: Until | None = None,
        source: Ref | None = None,
        data: Mapping[str, Any] | None = None,
        key: str = "",
        label: str = "",
        quiet: bool = False,
    ) -> None:
        """Replaces any condition with the same key, which is its kind unless given. Labels are public."""
        label = label or self.world.ruleset.condition_label(kind)
        condition = Condition(kind=kind, label=label, source=source, until=until, data=dict(data or {}))
        self.put_condition(ref, key or kind, condition)
        if not quiet:
            self.note(rule, f"{self.world.name(ref)}: {label}.", about=ref, audience=Audience.TABLE)

    def put_condition(self, ref: Ref, key: str, condition: Condition) -> None:
        self._put(ref, "conditions", {**self.world.conditions(ref), key: condition})

    def remove_condition(self, ref: Ref, key: str, *, rule: Rule, quiet: bool = False) -> None:
        if key in self.world.conditions(ref):
            conditions = dict(self.world.conditions(ref))
            ended = conditions.pop(key)
            self._put(ref, "conditions", conditions)
            if not quiet:
                text = f"{self.world.name(ref)}: {ended.label} ends."
                self.note(rule, text, about=ref, audience=Audience.TABLE)

    def remember(self, ref: Ref | None, key: str, value: object, *, until: Moment | None) -> None:
        """Keep a JSON value for `World.recall`, on a character or (None) on the table."""
        self.world = self.world.with_memory(ref, {**self._memory(ref), key: _memo(value, until)})

    def remember_each(self, ref: Ref | None, values: Mapping[str, object], *, until: Moment | None) -> None:
        """`remember`, for several keys in one step."""
        memory = dict(self._memory(ref))
        for key, value in values.items():
            memory[key] = _memo(value, until)
        self.world = self.world.with_memory(ref, memory)

    def forget(self, ref: Ref | None, key: str | Moment) -> None:
        """Drop one memo, or all those that last until a moment."""
        memory = self._memory(ref)
        if isinstance(key, Moment):
            for lapsing in memory.values():
                if lapsing.until == key:
                    kept = {name: memo for name, memo in memory.items() if memo.until != key}
                    self.world = self.world.with_memory(ref, kept)
                    break
        elif key in memory:
            kept = dict(memory)
            del kept[key]
            self.world = self.world.with_memory(ref, kept)

    def house_rule(self, path: str, value: object) -> None:
        """Change the campaign's variants, to keep an answer that the GM has given."""
        # Odds and forecasts get the same answer in every run, and caches know variants by identity.
        variants: Any = self.world.variants
        made, key = cache_on(variants).part("ruled"), (path, repr(value))
        ruled = made.get(key) or made.keep(key, with_path(variants, path, value), most=16)
        self.world = self.world.with_variants(ruled)

    def set_fight(self, fight: Fight | None) -> None:
        self.world = self.world.with_fight(fight)

    def _change(self, ref: Ref, path: str, value: object, rule: Rule, label: str) -> None:
        before = get_path(self.world.actors[ref], path)
        if before == value:
            return
        self._put(ref, path, value)
        if label:
            text = f"{self.world.name(ref)}: {label} {before} → {value}."
            self.note(rule, text, about=ref, audience=Audience.OWNER)

    def _put(self, ref: Ref, path: str, value: object) -> None:
        self.world = self.world.with_value(ref, path, value)

    def _memory(self, ref: Ref | None) -> Mapping[str, Memo]:
        return self.world.memory if ref is None else self.world.actors[ref].memory
