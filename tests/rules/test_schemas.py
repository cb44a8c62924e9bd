"""A field that does not apply has no value for the rules, and keeps what was typed into it."""

import pickle
from enum import Enum
from typing import Annotated, Literal

import pytest
from pydantic import Field, ValidationError

from tabletop.forms import Edit, tree
from tabletop.rules import Schema
from tabletop.rules.schema import with_path


def when(**values):
    return Field(json_schema_extra={"when": values})


class Fuel(Enum):
    OIL = "oil"
    WAX = "wax"


class Prop(Schema):
    kind: Literal["lamp", "rope"] = "lamp"
    fuel: Annotated[Fuel | None, when(kind=["lamp"])] = None
    pints: Annotated[int, when(fuel=["oil"])] = 0


LAMP = Prop(fuel=Fuel.OIL, pints=3)


def test_a_field_reads_as_its_default_while_it_or_the_field_that_it_follows_does_not_apply():
    rope = with_path(LAMP, "kind", "rope")
    assert (LAMP.fuel, LAMP.pints) == (Fuel.OIL, 3)
    assert (rope.fuel, rope.pints) == (None, 0)
    assert pickle.loads(pickle.dumps(rope)).pints == 0
    assert [field.step for field in tree(Prop, rope).children] == ["kind"]


def test_what_was_typed_comes_back_with_its_kind():
    stored = Edit("kind", ("rope",)).apply(Prop, LAMP).data
    assert Prop(**Edit("kind", ("lamp",)).apply(Prop, Prop(**stored)).data).pints == 3


def test_a_subclass_inherits_the_condition_or_drops_it():
    class Heir(Prop):
        weight: int = 1

    class Rebel(Prop):
        pints: int

    assert (Heir(pints=3).pints, Rebel(pints=3).pints) == (0, 3)
    with pytest.raises(ValidationError, match="required"):
        Rebel()


def test_a_conditional_field_is_still_frozen():
    with pytest.raises(ValidationError, match="frozen"):
        LAMP.pints = 1
