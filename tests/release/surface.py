"""Describes the public surface that docs/compatibility.md promises, and compares two descriptions.

A description maps each section to its entries, and each entry's name to the facts that callers rely on.
Run as a script, it prints the description of whichever Roundkeeper its interpreter has installed.
"""

import dis
import enum
import importlib
import inspect
import itertools
import json
import re
from importlib.metadata import entry_points

import django
import pydantic
from django.core import management
from django.template import Engine
from django.urls import URLResolver, get_resolver

PACKAGES = ("tabletop", "combat", "equipment")
# Public beside `tabletop.rules.__all__`. Most are what `testing.Table` and `World` take and return.
SUBMODULES = {
    "tabletop.rules.fight": ("Combatant", "Fight"),
    "tabletop.rules.lines": ("Headline", "Note", "RollLine", "SumLine"),
    "tabletop.rules.odds": ("Odds", "exact_odds"),
    "tabletop.rules.offers": ("Rulings",),
    "tabletop.rules.ruleset": (
        *("Allowance", "Award", "Blueprint", "ConditionKind", "Demo", "Duel", "Meter", "Outcome"),
        *("ReadStatBlock", "Ruleset", "StatBlocks", "Status", "Stored", "Upgrade"),
    ),
    "tabletop.rules.runner": ("Result", "run"),
    "tabletop.rules.tape": ("Question", "Tape"),
    "tabletop.rules.testing": ("FlatTerrain", "Table"),
}
LAYOUT_LIBRARIES = ("sheets", "gear")
HOST_TAGS = ("item_fold",)  # In a layout library, but it takes a row that only the host's templates have.
LAYOUT_BUILTINS = ("icon", "signed", "static")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def describe():
    return {
        "routes": {path: {} for path in _routes(get_resolver().url_patterns)},
        "commands": dict(_commands()),
        "settings": {
            name: {} for name in dir(importlib.import_module("tabletop.settings")) if name.isupper()
        },
        "entry points": dict(_entry_points()),
        "tags": dict(_tags()),
        "python": dict(_python()),
    }


def breaks(released, today):
    """Each way in which a program written against one section of `released` could fail today."""
    found = []
    for name, was in released.items():
        if name not in today:
            found.append(f"{name} is gone")
            continue
        now = today[name]
        for fact, value in was.items():
            if fact not in now:
                found.append(f"{name} has no {fact} now")
            elif fact == "parameters":
                found += [f"{name}: {problem}" for problem in _parameter_breaks(value, now[fact])]
            elif fact == "choices":
                found += [f"{name} no longer takes {each}" for each in value if each not in now[fact]]
            elif fact == "required":
                found += [f"{name} now requires {each}" for each in now[fact] if each not in value]
            elif now[fact] != value:
                found.append(f"{name}: {fact} was {value!r} and is {now[fact]!r}")
    return found


def _parameter_breaks(was, now):
    """Each parameter is [name, kind], followed by its default if it has one."""
    for place, (name, kind, *default) in enumerate(was):
        if kind in VARIADIC:
            if not any(each[1] == kind for each in now):
                yield f"{name} is gone"
            continue
        kept = (
            [each for each in now[place : place + 1] if each[1] in POSITIONAL] if kind in POSITIONAL else now
        )
        if kind != "POSITIONAL_ONLY":
            kept = [each for each in kept if each[0] == name and each[1] != "POSITIONAL_ONLY"]
        if not kept:
            yield f"{name} is gone or has moved"
        elif default and not kept[0][2:]:
            yield f"{name} is now required"
        elif default not in ([], ["..."], kept[0][2:]):
            yield f"the default of {name} was {default[0]} and is {kept[0][2]}"
    known = {each[0] for each in was}
    for name, kind, *default in now:
        if name not in known and kind not in (*VARIADIC, "POSITIONAL_ONLY") and not default:
            yield f"{name} is new and required"


def _routes(patterns, prefix="/"):
    """Paths without their arguments' names, and one for each alternative of a regular expression."""
    for entry in patterns:
        path = prefix + str(entry.pattern).removeprefix("^").removesuffix("$").replace("\\", "")
        if isinstance(entry, URLResolver):
            yield from [path] if entry.namespace == "admin" else _routes(entry.url_patterns, path)
            continue
        parts = re.split(r"\(\?P<\w+>([\w|]+)\)", re.sub(r"<(\w+):\w+>", r"<\1>", path))
        yield from map("".join, itertools.product(*(part.split("|") for part in parts)))


def _commands():
    stock = management.BaseCommand().create_parser("", "")
    stock_flags = {flag for action in _arguments(stock) for flag in action.option_strings}
    for name, app in management.get_commands().items():
        if app.partition(".")[0] not in PACKAGES:
            continue
        required, places = [], itertools.count(1)
        for action in _arguments(management.load_command_class(app, name).create_parser("", name)):
            facts = {"takes": action.nargs, "default": _literal(action.default)}
            if action.choices:
                facts["choices"] = sorted(map(str, action.choices))
            flags = action.option_strings or [f"argument {next(places)}"]
            required += flags[:1] if action.required else []
            yield from ((f"{name} {flag}", facts) for flag in flags if flag not in stock_flags)
        yield name, {"required": required}


def _arguments(parser):
    return parser._actions  # argparse has no public list of a parser's arguments.


def _entry_points():
    for group in ("console_scripts", "roundkeeper.rulesets"):
        for point in entry_points(group=group):
            if point.dist.name == "roundkeeper":
                point.load()
                yield f"{group} {point.name}", {}


def _tags():
    engine = Engine.get_default()
    for name in LAYOUT_LIBRARIES:
        library = engine.template_libraries[name]
        for tag, function in (library.tags | library.filters).items():
            if tag not in HOST_TAGS:
                yield f"{name} {tag}", call(function, skip="context")
    for library in engine.template_builtins:
        for tag, function in (library.tags | library.filters).items():
            if tag in LAYOUT_BUILTINS:
                yield f"builtin {tag}", call(function, skip="context") if _is_ours(function) else {}


def _python():
    names = {"tabletop.rules": importlib.import_module("tabletop.rules").__all__, **SUBMODULES}
    for module, listed in names.items():
        for name in listed:
            if hasattr(importlib.import_module(module), name):
                yield from _object(f"{module}.{name}", getattr(importlib.import_module(module), name))


def _object(name, value):
    if not (inspect.isclass(value) and _is_ours(value)):
        yield name, call(value) if inspect.isfunction(value) else {}
    elif issubclass(value, enum.Enum):
        yield name, {}
        for key, member in value.__members__.items():
            yield f"{name}.{key}", {"value": _literal(member.value)}
    else:
        yield name, _constructor(value) | {"required": sorted(getattr(value, "__abstractmethods__", ()))}
        for member in _members(value):
            found = inspect.getattr_static(value, member, None)
            is_method = inspect.isfunction(found) or isinstance(found, classmethod | staticmethod)
            yield f"{name}.{member}", call(getattr(value, member)) if is_method else {}


def _members(cls):
    """Public methods, properties and fields, and the attributes that `__init__` sets."""
    names = set()
    for base in filter(_is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        if inspect.isfunction(init := vars(base).get("__init__")):
            names |= {step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR"}
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def _constructor(cls):
    if issubclass(cls, pydantic.BaseModel):
        return {
            "parameters": [
                [name, "KEYWORD_ONLY", *([] if field.is_required() else [_literal(field.default)])]
                for name, field in cls.model_fields.items()
            ]
        }
    return {} if issubclass(cls, BaseException) else call(cls)


def call(function, skip=""):
    return {
        "parameters": [
            [each.name, each.kind.name, *([] if each.default is each.empty else [_literal(each.default)])]
            for each in inspect.signature(function).parameters.values()
            if each.name != skip
        ]
    }


def _literal(value):
    """A plain value as text. Anything else is "...", and may change."""
    return repr(value) if value is None or type(value) in (bool, int, float, str) else "..."


def _is_ours(value):
    return str(getattr(value, "__module__", "")).partition(".")[0] in PACKAGES


def as_text(description):
    """JSON with one entry to a line."""
    sections = (
        f"{json.dumps(section)}: {{\n"
        + ",\n".join(f"  {json.dumps(name)}: {json.dumps(facts)}" for name, facts in sorted(entries.items()))
        + "\n}"
        for section, entries in description.items()
    )
    return "{\n" + ",\n".join(sections) + "\n}\n"


if __name__ == "__main__":
    django.setup()
    print(as_text(describe()), end="")
