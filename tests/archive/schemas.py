"""What stored data relies on, as a flat description that can be saved and compared."""

from tabletop.archive.bundles import rows
from tabletop.archive.bundles.container import FORMAT
from tabletop.journal.changes import columns
from tabletop.rules import Condition, registry
from tabletop.rules.fight import Fight
from tabletop.rules.world import Memo

GAMES = ("mutants", "mass", "quantum")
AT_LEAST, AT_MOST = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")


def describe():
    """For the host and each game: its version, and a description of every stored field."""
    host = {
        f"{rows.label(model)}.{name}": {
            "type": field.get_internal_type(),
            "required": not (field.has_default() or field.null or field.blank),
        }
        for model in rows.server_models()
        for name, field in columns(model).items()
    }
    described = {
        "host": {"version": FORMAT, "fields": host | _fields(fight=Fight, condition=Condition, memo=Memo)}
    }
    for game in map(registry.ruleset, GAMES):
        fields = _fields(sheet=game.sheet_schema, item=game.item_schema, variants=game.variants_schema)
        described[game.key] = {"version": game.version, "fields": fields}
    return described


def _fields(**schemas):
    found = {}
    for name, schema in schemas.items():
        whole = schema.model_json_schema()
        found |= dict(_walk(name, whole, whole.get("$defs", {}), required=False))
    return found


def _walk(path, node, definitions, *, required):
    options = [
        definitions[o["$ref"].rpartition("/")[2]] if "$ref" in o else o for o in node.get("anyOf", [node])
    ]
    facts = {"type": sorted(option.get("type", "any") for option in options), "required": required}
    for option in options:
        facts |= {key: option[key] for key in ("enum", *AT_LEAST, *AT_MOST) if key in option}
        for name, inner in option.get("properties", {}).items():
            yield from _walk(
                f"{path}.{name}", inner, definitions, required=name in option.get("required", ())
            )
        for key in ("items", "additionalProperties"):
            if isinstance(option.get(key), dict):
                yield from _walk(f"{path}[]", option[key], definitions, required=False)
    yield path, facts


def breaks(saved, now):
    """The changes that stored data would not survive. A new field with a default needs no upgrade."""
    found = [f"{path} is gone" for path in saved.keys() - now.keys()]
    for path, facts in now.items():
        if path not in saved:
            found += [f"{path} is new and has no default"] * (facts["required"] and _had_parent(path, saved))
            continue
        was = saved[path]
        narrowed = (
            not set(_listed(was["type"])) <= set(_listed(facts["type"]))
            or facts["required"] > was["required"]
            or ("enum" in facts and not set(was.get("enum", [...])) <= set(facts["enum"]))
            or any(facts[key] > was.get(key, float("-inf")) for key in AT_LEAST if key in facts)
            or any(facts[key] < was.get(key, float("inf")) for key in AT_MOST if key in facts)
        )
        found += [f"{path} no longer takes all that it did"] * narrowed
    return sorted(found)


def _had_parent(path, saved):
    parent = path.rpartition(".")[0]
    return any(other.startswith(f"{parent}.") for other in saved)


def _listed(value):
    return value if isinstance(value, list) else [value]
