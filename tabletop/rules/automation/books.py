"""Compiles effects for a game, and finds those that a character is under."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tabletop.rules.caching import Same, derived, results_of
from tabletop.rules.effects.book import HOUSE_PREFIX, Compiled, EffectBook, conditions_named
from tabletop.rules.effects.language import HAS_CONDITION, Language
from tabletop.rules.effects.problems import problems
from tabletop.rules.effects.schema import CAMPAIGN, CHARACTER, CONDITION, ITEM, Effect
from tabletop.rules.effects.sentences import sentence
from tabletop.rules.effects.vocabulary import Carried
from tabletop.rules.explain import Ref, Rule, Source
from tabletop.rules.schema import cache_on
from tabletop.rules.world import ReadOnlyRuleset, World

RANK = "table.rank"  # The key of a condition's rank in its `data`.


class Held(NamedTuple):
    """An effect, with what carries it and for whom."""

    compiled: Compiled
    carried: Carried
    bearer: Ref


class Load:
    """All that one character carries. It is shared by every world in which they carry the same."""

    __slots__ = ("auras", "held", "in_auras", "selectors", "triggered", "unsteady", "worked_out")

    def __init__(self, held: Iterable[Held], in_auras: frozenset[str]) -> None:
        self.held = tuple(held)
        self.selectors = frozenset([one.compiled.effect.change for one in self.held])
        self.triggered: dict[str, list[Held]] = {}
        for one in self.held:
            if trigger := one.compiled.effect.trigger:
                self.triggered.setdefault(trigger, []).append(one)
        self.auras = tuple(one for one in self.held if one.compiled.effect.aura)
        # The selectors whose effects read something that can change while their conditions do not.
        self.unsteady = frozenset(
            [one.compiled.effect.change for one in self.held if any(map(_can_change, one.compiled.names))]
        )
        self.in_auras = in_auras  # The selectors and triggers of the books' auras, whoever carries them.
        self.worked_out: dict[Hashable, Any] = {}  # What `changes` keeps for each number.


def _can_change(fact: str) -> bool:
    return fact == "round" or (fact.startswith("self.") and not fact.startswith(f"self.{HAS_CONDITION}"))


class _Bearer(NamedTuple):
    """All that decides whether a rule covers someone."""

    ref: Ref
    hero: bool
    tags: tuple[str, ...]


def language_for(
    game: ReadOnlyRuleset, effects: Iterable[Effect] = (), named: Iterable[str] = ()
) -> Language:
    """The words that a game's rules may use, given the campaign's other rules and `named` conditions."""
    conditions = {kind.key: kind.label for kind in game.conditions}
    return Language(game.effect_vocabulary, game.unit, conditions, (*named, *conditions_named(effects)))


def compile_book(game: ReadOnlyRuleset, effects: Sequence[Effect], named: Iterable[str] = ()) -> EffectBook:
    """Written effects, less those that are switched off. One that does not fit the game is set aside."""
    if not effects:
        return EffectBook()
    language, compiled, broken = language_for(game, effects, named), [], []
    for place, effect in enumerate(effects, start=1):
        if found := problems(effect, language):
            broken.append((effect, found[0].message))
        elif effect.active:
            rule = Rule(
                f"{HOUSE_PREFIX}{effect.id or place}", effect.name, sentence(effect, language), Source.HOUSE
            )
            compiled.append(Compiled.of(_respelt(effect, language), rule))
    return EffectBook(compiled, broken)


@lru_cache(maxsize=32)
def shipped_book(game: ReadOnlyRuleset) -> EffectBook:
    """A game's own effects. A fault in one is the game's bug, so it raises."""
    language = language_for(game, game.shipped_effects)
    for effect in game.shipped_effects:
        for path, message in problems(effect, language):
            raise ValueError(f"{game.name}'s effect {effect.name!r}, {path}: {message}")
    return _own_book(game, Same(game.shipped_effects))


def game_book(world: World) -> EffectBook:
    """The game's own effects, as this campaign's variants have them."""
    game, books = world.ruleset, cache_on(world.variants)
    book: EffectBook | None = books.get(game)
    return books.keep(game, _book_under(game, world.variants)) if book is None else book


def _book_under(game: ReadOnlyRuleset, variants: object) -> EffectBook:
    effects = game.effects_under(variants)
    # The variants' schema has checked what a GM typed there, and has its own limits.
    return shipped_book(game) if effects is game.shipped_effects else _own_book(game, Same(effects))


@lru_cache(maxsize=64)
def _own_book(game: ReadOnlyRuleset, effects: Same[Sequence[Effect]]) -> EffectBook:
    return own_book(game, effects.value)


def own_book(game: ReadOnlyRuleset, effects: Sequence[Effect]) -> EffectBook:
    """Effects that a game has made itself, each of which `cites` one of its rules. They are not checked."""
    language = language_for(game, effects)
    book = EffectBook(
        Compiled.of(_respelt(effect, language), game.rules[effect.cites], shipped=True) for effect in effects
    )
    book.exact_keys = not game.effect_vocabulary.conditions_by_name
    return book


def _respelt(effect: Effect, language: Language) -> Effect:
    if effect.carrier != CONDITION:
        return effect
    return effect.model_copy(update={"key": language.condition_key(effect.key)})


def held_by(world: World, ref: Ref) -> tuple[Held, ...]:
    """Every effect that this character carries: the game's first, and then the campaign's."""
    return load_of(world, ref).held


def load_of(world: World, ref: Ref) -> Load:
    results = results_of(world, ref)
    return results.get(world.effects) or results.keep(world.effects, _load(world, ref))


def _load(world: World, ref: Ref) -> Load:
    books = (game_book(world), world.effects)
    carriers = (
        (*_kernel_carriers(world, ref), *world.ruleset.effect_carriers(world, ref)) if any(books) else ()
    )
    return _shared_load(books, _bearer(world, ref), carriers)


@lru_cache(maxsize=512)
def _shared_load(books: tuple[EffectBook, ...], bearer: _Bearer, carriers: tuple[Carried, ...]) -> Load:
    auras = (one.effect for book in books for one in book.auras)
    return Load(_found(books, bearer, carriers), frozenset(aura.trigger or aura.change for aura in auras))


@derived
def auras_in(world: World) -> tuple[Held, ...]:
    """Those that anyone carries. Where the carrier is a condition or a character, no sheet need be read."""
    auras = [one.effect for one in (*game_book(world).auras, *world.effects.auras)]

    def may_carry(ref: Ref, aura: Effect) -> bool:
        if aura.carrier == CONDITION:
            return any(one.kind.casefold() == aura.key.casefold() for one in world.conditions(ref).values())
        return aura.carrier != CHARACTER or aura.key.casefold() == ref.casefold()

    known = (ref for ref in world.actors if ref not in world.effects.unknown_bearers)
    bearers = (ref for ref in known if any(may_carry(ref, aura) for aura in auras))
    return tuple(held for ref in bearers for held in load_of(world, ref).auras)


def carried_by(world: World, ref: Ref, carriers: Sequence[Carried]) -> Iterator[Held]:
    return _found((game_book(world), world.effects), _bearer(world, ref), carriers)


def _bearer(world: World, ref: Ref) -> _Bearer:
    actor = world.actors[ref]
    return _Bearer(ref, actor.hero, actor.tags)


def _found(books: Sequence[EffectBook], bearer: _Bearer, carriers: Sequence[Carried]) -> Iterator[Held]:
    for carried in carriers:
        if carried.own:
            yield from (Held(compiled, carried, bearer.ref) for compiled in carried.own.compiled)
    for book in books:
        for carried in carriers:
            of_this_one = book.on(carried.kind, carried.ref) if carried.ref else ()
            for compiled in (*book.on(carried.kind, carried.key), *of_this_one):
                if _covers(compiled.effect, bearer) and not (
                    book.exact_keys and _namesake(compiled, carried)
                ):
                    yield Held(compiled, carried, bearer.ref)


def _namesake(compiled: Compiled, carried: Carried) -> bool:
    """A label that the GM has typed is not the game's own condition of that name."""
    return carried.kind == CONDITION and carried.key != compiled.effect.key


def _kernel_carriers(world: World, ref: Ref) -> Iterator[Carried]:
    strongest: dict[str, Carried] = {}  # A condition counts once, however many have caused it.
    for condition in world.conditions(ref).values():
        kind, rank = condition.kind.casefold(), condition.data.get(RANK, 1)
        if kind not in strongest or (rank, condition.kind) > (strongest[kind].rank, strongest[kind].key):
            strongest[kind] = Carried(CONDITION, condition.kind, rank, source=condition.source)
    yield from (strongest[kind] for kind in sorted(strongest))  # A database may reorder a dict's keys.
    yield from (Carried(ITEM, item.name, ref=item.ref) for item in world.equipped(ref))
    yield Carried(CHARACTER, ref)
    yield Carried(CAMPAIGN, "")


def _covers(effect: Effect, bearer: _Bearer) -> bool:
    if effect.holder and effect.holder != bearer.ref:
        return False
    if effect.covers == "tag":
        return effect.tag.casefold() in map(str.casefold, bearer.tags)
    return effect.covers == "everyone" or bearer.hero == (effect.covers == "heroes")


def covers(effect: Effect, world: World, ref: Ref) -> bool:
    """Whether a rule is meant for this character, should they have what it is written on."""
    return _covers(effect, _bearer(world, ref))
