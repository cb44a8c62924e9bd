"""What each of the editor's drop-downs offers one viewer."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from equipment.search import catalogued
from tabletop.characters.access import plays
from tabletop.characters.world_loader import WorldLoader
from tabletop.effects.access import Rules
from tabletop.effects.editor import phrases
from tabletop.effects.editor.reading import ANOTHER, ONLY, SUBTRACT
from tabletop.journal import secrecy
from tabletop.rules import Effect
from tabletop.rules.effects import sentences
from tabletop.rules.effects.language import HAS_CONDITION, PARTIES
from tabletop.rules.effects.schema import CAMPAIGN, CHARACTER, CONDITION, ITEM, Do, Lasts


class Option(NamedTuple):
    value: str
    label: str
    group: str = ""
    flags: str = ""  # Words that other controls' `data-when` can ask for, besides the value.
    when: str = ""  # When it can be picked.


def _options(pairs: Iterable[tuple[str, str]], group: str = "") -> list[Option]:
    return [Option(value, label, group) for value, label in pairs]


def _names(names: Iterable[str], group: str = "") -> list[Option]:
    distinct = {name.casefold(): name for name in names}
    return [Option(name, name, group) for _, name in sorted(distinct.items())]


FIXED = {
    "join": _options([("and", "all of these are so"), ("or", "any of these is so")]),
    "truth": _options([(phrases.IS_SO, "is true"), (phrases.IS_NOT_SO, "is false")]),
    "test": _options((sign, sentences.COMPARISONS[kind]) for sign, kind in phrases.COMPARISONS.items()),
    "scale": _options(
        [("", "as it is"), ("*", "times"), ("//", "divided by"), ("+", "plus"), ("-", "minus")]
    ),
    "how": [
        *_options([("add", "add"), (SUBTRACT, "subtract"), ("multiply", "multiply by")]),
        *_options([("at_least", "raise to at least"), ("at_most", "limit to at most")]),
        Option("better", "roll twice, keep the better", flags="twice", when="change=rolled"),
        Option("worse", "roll twice, keep the worse", flags="twice", when="change=rolled"),
    ],
    "reaches": _options((word, word) for word in ("allies", "enemies", "everyone")),
    "targets": [
        *_options([("self", "the character alone"), ("one", "one target"), ("many", "any targets")]),
        *_options([("allies", "all allies"), ("enemies", "all enemies")]),
    ],
    "area": _options([("", "with no area"), *((word, f"in a {word}") for word in ("burst", "cone", "line"))]),
    "leaves": _options(
        [
            ("", "leaving nothing"),
            *((kind, f"leaving {words}") for kind, words in sentences.LEFT_BEHIND.items()),
        ]
    ),
    "per": _options(sentences.USES_PER.items()),
    "who": _options(PARTIES.items()),
    "ask": _options([("gm", "the GM"), ("player", "their player")]),
    "whose": _options([("bearer", "by their own turns"), ("source", "by its source's turns")]),
}
_STEPS = {
    Do.DAMAGE: "takes damage",
    Do.HEAL: "heals",
    Do.CHECK: "rolls a check or save",
    Do.ADD_CONDITION: "gains a condition",
    Do.END_CONDITION: "loses a condition",
    Do.RESOURCE: "gains or loses points",
    Do.PUSH: "is pushed away",
    Do.PULL: "is pulled closer",
    Do.TELEPORT: "is teleported to the other",
    Do.SUMMON: "brings in an NPC",
    Do.ASK: "prompts a question",
    Do.SAY: "gets a line in the log",
}
_DURATIONS = {
    Lasts.UNTIL_ENDED: "until it is ended",
    Lasts.ROUNDS: "for some rounds",
    Lasts.TURN_START: "until a turn starts",
    Lasts.TURN_END: "until a turn ends",
    Lasts.SAVE: "until a save is made",
    Lasts.SUSTAINED: "while it is sustained",
    Lasts.FIGHT: "for the fight",
    Lasts.SCENE: "for the scene",
    Lasts.MINUTES: "for some minutes",
}


class Choices:
    """A player is offered nothing that they could not read elsewhere."""

    def __init__(self, rules: Rules, effect: Effect) -> None:
        self.rules, self.effect, self.viewer = rules, effect, rules.viewer
        self.language, self.campaign = rules.language(effect), rules.viewer.campaign
        living = self.campaign.characters.filter(archived=False).defer("sheet", "notes", "gm_notes")
        self.characters = [one for one in living.order_by("-hero", "name") if plays(self.viewer, one)]

    def all(self) -> dict[str, Any]:
        words, gm = self.language.vocabulary, self.viewer.is_gm
        facts = list(self._facts())
        needs = {Do.DAMAGE: words.damage, Do.HEAL: words.healing}
        lacks = {
            do
            for do, has in (needs | {Do.CHECK: words.checks, Do.RESOURCE: words.resources}).items()
            if not has
        }
        everyone = [("everyone", "everyone"), ("heroes", "heroes"), ("npcs", "NPCs"), ("tag", "those tagged")]
        tags = (tag for character in self.characters for tag in character.tags if gm)
        npcs = (character.name for character in self.characters if gm and not character.hero)
        return FIXED | {
            "trigger": [
                Option(key, when[0].upper() + when[1:]) for key, when in self.language.triggers.items()
            ],
            "carrier": list(self._carriers()),
            "carried": list(self._keys()),
            "covers": [
                *_options(everyone * gm),
                *([] if gm else [Option("everyone", "whoever holds it", when="key.item=one")]),
                *_options(((f"{ONLY}{one.pk}", one.name) for one in self.characters), "One character"),
            ],
            "tag": [*_names(tags), Option(ANOTHER, "a new tag…")],
            "change": [
                Option(one.key, one.label, one.group, "rolled" * one.rolled)
                for one in self.language.selectors.values()
            ],
            "fact": [Option("", "pick one…"), *facts],
            "source": [
                Option(phrases.NUMBER, "the number"),
                *(fact for fact in facts if fact.flags == "number"),
                Option(phrases.FORMULA, "a formula…", flags="formula"),
            ],
            "cost": _options([("", "Free action"), *words.costs]),
            "do": _options(pair for pair in _STEPS.items() if pair[0] not in lacks),
            "check": _options((check.key, check.label) for check in words.checks),
            "damage": _options((kind.key, kind.label) for kind in words.damage),
            "heal": _options((kind.key, kind.label) for kind in words.healing),
            "resource": _options((resource.path, resource.label) for resource in words.resources),
            "condition": self._conditions(),
            "summon": [*_names(npcs), Option(ANOTHER, "an NPC called…")],
            "lasts": _options(pair for pair in _DURATIONS.items() if pair[0] != Lasts.SAVE or words.checks),
        }

    def _facts(self) -> Iterator[Option]:
        found: dict[str, list[Option]] = {"The action": [], "The character": [], "The opponent": []}
        for name, term in self.language.terms.items():
            party, _, key = name.partition(".")
            group = PARTIES[party].capitalize() if key else "The action"
            group += "'s conditions" * (key.startswith(HAS_CONDITION))
            tests = (("=", term.known_for), ("!=", term.after))
            when = "&".join(f"@subject{sign}{' '.join(keys)}" for sign, keys in tests if keys)
            flags = "truth" if term.type is bool else "number"
            found.setdefault(group, []).append(Option(name, term.label, group, flags, when))
        return (option for options in found.values() for option in options)

    def _carriers(self) -> Iterator[Option]:
        if self.viewer.is_gm:
            yield Option(CAMPAIGN, "the whole campaign")
        for kind, label in self.language.carriers.items():
            if kind != CAMPAIGN:
                yield Option(kind, f"the {label.lower()}")

    def _conditions(self) -> list[Option]:
        known = sorted(self.language.conditions.items(), key=lambda pair: pair[1].casefold())
        return [Option("", "pick one…"), Option(ANOTHER, "a new condition…"), *_options(known)]

    def _keys(self) -> Iterator[tuple[str, str, list[Option]]]:
        """Each kind of carrier, with its label and those that there are."""
        labels, blank = self.language.carriers, Option("", "pick one…")
        another = Option(ANOTHER, "one that is not listed…")
        yield CHARACTER, labels[CHARACTER], [blank, *_options((str(c.pk), c.name) for c in self.characters)]
        yield CONDITION, labels[CONDITION], self._conditions()
        yield ITEM, labels[ITEM], [blank, another, *self._items()]
        kinds = self.language.vocabulary.carriers
        world = WorldLoader(self.campaign).world
        played = (str(one.pk) for one in self.characters if kinds and str(one.pk) in world.actors)
        had = [carried for ref in played for carried in world.ruleset.effect_carriers(world, ref)]
        defined = world.ruleset.names_under(world.variants)
        for kind, label in kinds:
            usual = self.language.vocabulary.carrier_keys.get(kind, ())
            known = {key.casefold() for key, _ in usual}
            own = (*defined.get(kind, ()), *(one.key for one in had if one.kind == kind))
            others = _names(name for name in own if name.casefold() not in known)
            yield kind, label, [blank, another, *others, *_options(usual)]

    def _items(self) -> Iterator[Option]:
        asked = self.rules.items.get(self.effect.key)
        carried = self.campaign.items.filter(archived=False, character__hero=True, character__archived=False)
        held = [*([asked] if asked else []), *carried.select_related("character").order_by("name")]
        mine = [
            item
            for item in dict.fromkeys(held)
            if self.viewer.is_gm or (item.character and plays(self.viewer, item.character))
        ]
        for item in mine:
            holder = f"{item.character.name}'s" if item.character else "the stash's"
            yield Option(str(item.pk), f"{holder} {item.name}", "This very one", "one")
        entries = (entry for entry in catalogued(self.campaign) if not entry.deleted)
        listed = (entry.name for entry in entries if secrecy.may_read(self.viewer, entry.audience))
        for option in _names([*listed, *(item.name for item in mine)], "Every item of that name"):
            yield option._replace(label=f"any {option.label}")
