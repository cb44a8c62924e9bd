"""Frozen schemas for what a game stores. Forms are drawn from their titles, descriptions and bounds."""

import dataclasses
import inspect
from collections.abc import Hashable, Mapping, Sequence
from enum import Enum, StrEnum
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.fields import FieldInfo

T = TypeVar("T")
SchemaT = TypeVar("SchemaT", bound=BaseModel)
_SCALARS = frozenset((str, int, bool, type(None)))


class Schema(BaseModel):
    """A field whose `when` does not hold reads as its default. A dump keeps what was typed into it."""

    __slots__ = ("_worked_out",)  # See `cache_on`. A slot is not copied, compared, dumped or pickled.

    model_config = ConfigDict(
        frozen=True, extra="forbid", str_max_length=10_000, allow_inf_nan=False, defer_build=True
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        _ConditionalField.install(cls)

    @classmethod
    def __pydantic_on_complete__(cls) -> None:
        super().__pydantic_on_complete__()
        _ConditionalField.install(cls)  # Again, for a `when` inside a forward reference.

    def when_removed(self, rest: Sequence[Self], place: int) -> Sequence[Self]:
        """What becomes of the other rows of a list, when a form removes this one from `place`."""
        return rest


def copied(data: Any) -> Any:
    """JSON with dicts and lists of its own. Several times as quick as `deepcopy`."""
    if type(data) is dict:
        return {key: value if type(value) in _SCALARS else copied(value) for key, value in data.items()}
    return [copied(value) for value in data] if type(data) is list else data


class Cache(dict[Hashable, Any]):
    """One that lives long, and so starts again when it is full."""

    __slots__ = ()

    def keep(self, key: Hashable, value: T, most: int = 512) -> T:
        if len(self) >= most:
            self.clear()
        self[key] = value
        return value

    def part(self, key: Hashable, most: int = 512) -> "Cache":
        found: Cache | None = self.get(key)
        return self.keep(key, Cache(), most) if found is None else found


def cache_on(data: Schema) -> Cache:
    """For what is worked out from this very value. It is freed with it."""
    cache: Cache | None = getattr(data, "_worked_out", None)
    if cache is None:
        object.__setattr__(data, "_worked_out", cache := Cache())
    return cache


class _ConditionalField:
    """Reads a field that has a `when`. Pydantic stores, copies and dumps the value itself."""

    def __init__(self, name: str, field: FieldInfo) -> None:
        self.name, self.field = name, field
        self.when = () if field.is_required() else tuple(_when(field).items())

    @classmethod
    def install(cls, schema: type[BaseModel]) -> None:
        for name, field in schema.model_fields.items():
            if _when(field) or isinstance(inspect.getattr_static(schema, name, None), cls):
                setattr(schema, name, cls(name, field))

    def __get__(self, data: BaseModel | None, owner: type) -> Any:
        if data is None:  # As for any field. A subclass would otherwise take this for the default.
            raise AttributeError(self.name)
        for name, values in self.when:
            value = getattr(data, name)
            if value not in values and not _is_named_in(value, values):
                return self._default(data)
        return data.__dict__[self.name]

    def _default(self, data: BaseModel) -> Any:
        if type(self.field.default) in _SCALARS:  # `get_default` takes longer than all the rest.
            return self.field.default
        return self.field.get_default(call_default_factory=True, validated_data=vars(data))

    def __set__(self, data: BaseModel, value: Any) -> None:
        vars(data)[self.name] = value


def _when(field: FieldInfo) -> Mapping[str, Sequence[Any]]:
    """Each neighbouring field that decides whether this one applies, with the values for which it does."""
    extra: Any = field.json_schema_extra
    return extra.get("when", {}) if isinstance(extra, dict) else {}


def _is_named_in(value: object, values: Sequence[Any]) -> bool:
    """For an enum whose members do not equal their values."""
    return not isinstance(value, str) and isinstance(value, Enum) and value.value in values


def dormant(data: BaseModel) -> dict[str, Any]:
    """What was typed into fields that do not apply just now."""
    return {name: typed for name, typed in vars(data).items() if typed != getattr(data, name)}


def in_force(data: SchemaT) -> SchemaT:
    """A copy that has forgotten whatever is dormant in its own fields."""
    forgotten = {name: getattr(data, name) for name in dormant(data)}
    return data.model_copy(update=forgotten) if forgotten else data


class SwitchKind(StrEnum):
    OPTION = "option"  # An optional rule that the game's own text offers.
    ASSUMED = "assumed"  # Our default where no source decides.


def switch(
    default: T,
    title: str,
    explanation: str,
    *,
    kind: SwitchKind = SwitchKind.OPTION,
    group: str = "",
    labels: Mapping[str, str] | None = None,
    **bounds: Any,
) -> T:
    """A field of a game's variants. `labels` puts words to the values of a Literal."""
    extra: dict[str, Any] = {"kind": kind.value, "group": group, "labels": dict(labels or {})}
    field: T = Field(default, title=title, description=explanation, json_schema_extra=extra, **bounds)
    return field


def switch_kind(field: FieldInfo) -> SwitchKind:
    extra = field.json_schema_extra
    return SwitchKind(str(extra.get("kind", "option"))) if isinstance(extra, dict) else SwitchKind.OPTION


def get_path(root: Any, path: str) -> Any:
    """Follow a dotted path such as `skills.2.ranks` through schemas, mappings and sequences."""
    for step in path.split("."):
        if isinstance(root, (tuple, list)):
            root = root[int(step)]
        elif isinstance(root, Mapping):
            root = root.get(step)
        else:
            root = getattr(root, step)
    return root


def with_path(root: T, path: str, value: Any) -> T:
    """A copy of `root` with one value replaced. Nothing is validated until the host saves it."""
    step, _, rest = path.partition(".")
    if rest:
        value = with_path(get_path(root, step), rest, value)
    changed: Any
    if isinstance(root, BaseModel):
        if step not in type(root).model_fields:
            raise AttributeError(f"{type(root).__name__} has no field {step!r}.")
        changed = root.model_copy(update={step: value})
    elif isinstance(root, Mapping):
        changed = {**root, step: value}
    elif isinstance(root, tuple | list):
        index = range(len(root))[int(step)]
        changed = type(root)((*root[:index], value, *root[index + 1 :]))
    else:
        changed = dataclasses.replace(root, **{step: value})  # type: ignore[type-var]
    return changed  # type: ignore[no-any-return]
