"""Marks each test by what it uses, so that `make quick` and CI choose their tests from no list."""

import inspect
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType

from tests import processes

TESTS = Path(__file__).parent


def markers_for(test):
    folder = test.path.relative_to(TESTS).parts[0]
    helpers = process_helpers(test.module)
    uses_database = (
        {"db", "transactional_db"} & set(test.fixturenames)
        or test.get_closest_marker("django_db")
        or test.get_closest_marker("skipif")  # It may be waiting for the other database.
        or "own_database" in helpers
    )
    long_walk = test.get_closest_marker("any_database")
    if uses_database and folder not in ("browser", "faults") and not long_walk:
        yield "database"
    searches = hasattr(test.function, "hypothesis") or test.path.name.startswith("test_any_")
    if helpers or searches or long_walk or folder in ("browser", "guards", "load"):
        yield "slow"


@cache
def process_helpers(module):
    """The names in tests/processes.py that a module imports, itself or through other modules of tests."""
    found, waiting, seen = set(), [module], {module, processes}
    while waiting:
        for value in vars(waiting.pop()).values():
            if not issubclass(
                type(value), type | FunctionType | ModuleType
            ):  # isinstance wakes lazy objects.
                continue
            home = inspect.getmodule(value)
            if value is processes:
                found |= vars(processes).keys()
            elif home is processes:
                found.add(value.__name__)
            elif home and home.__name__.startswith("tests.") and home not in seen:
                seen.add(home)
                waiting.append(home)
    return found
