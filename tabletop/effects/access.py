"""A campaign's written rules, and what one viewer may do with each. Inside a command, pass `tx.viewer`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from uuid import UUID

from django.http import Http404
from django.utils.functional import cached_property

from equipment.models import CatalogueEntry, Item
from tabletop.campaigns import row_cache
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, WrittenRule
from tabletop.campaigns.recent import recent
from tabletop.campaigns.written_rules import own_conditions
from tabletop.characters.access import plays
from tabletop.characters.models import Character
from tabletop.journal import secrecy
from tabletop.rules import Effect, Refusal
from tabletop.rules.automation.books import language_for
from tabletop.rules.effects.language import Language
from tabletop.rules.effects.problems import Problem, problems
from tabletop.rules.effects.schema import CHARACTER, ITEM
from tabletop.rules.effects.sentences import sentence


def as_id(text: str) -> UUID | None:
    """The id that a rule names, if this is one as the kernel spells them."""
    with suppress(ValueError):
        if str(found := UUID(text)) == text:
            return found
    return None


def item_of(effect: Effect) -> str:
    """The id of the very item that a rule is written on, if it is."""
    return effect.key if effect.carrier == ITEM and as_id(effect.key) else ""


def character_of(effect: Effect) -> str:
    return effect.key if effect.carrier == CHARACTER else effect.holder


class Rules:
    """`also` are effects that are not stored, and that will be asked about."""

    def __init__(self, viewer: Viewer, also: Iterable[Effect] = (), *, deleted: bool = False) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign
        self.effects: dict[WrittenRule, Effect] = {}
        if row_cache.cached(self.campaign, WrittenRule, _has_any):  # Every sheet asks, and most have none.
            rows = self.campaign.written_rules.select_related("author").order_by("created", "id")
            self.effects = {row: row.load() for row in (rows if deleted else rows.filter(archived=False))}
        self._asked = [*self.effects.values(), *also]

    @cached_property
    def characters(self) -> dict[str, Character]:
        ids = {ref for effect in self._asked for ref in (character_of(effect), effect.holder) if as_id(ref)}
        return {str(row.pk): row for row in self.campaign.characters.filter(pk__in=ids).defer("sheet")}

    @cached_property
    def items(self) -> dict[str, Item]:
        ids = set(filter(None, map(item_of, self._asked)))
        items = self.campaign.items.filter(pk__in=ids).select_related("character")
        return {str(item.pk): item for item in items}

    @cached_property
    def _item_audiences(self) -> dict[str, str]:
        """For each name that a rule is written on, those who know of an item that has it."""
        names = frozenset(effect.key.casefold() for effect in self._asked if effect.carrier == ITEM)
        return recent(self.campaign, (_audiences_of, names), lambda: _audiences_of(self.campaign, names))

    def audience(self, row: WrittenRule, effect: Effect) -> str:
        """Who may read a rule. It names what it is written on, so it is no more public than that."""
        limits = [secrecy.GM if effect.secret else secrecy.TABLE]
        if not row.approved:
            limits.append(secrecy.members(row.author_id))
        for ref in filter(None, (character_of(effect), effect.holder)):
            limits.append(self.characters[ref].read_by if ref in self.characters else secrecy.GM)
        if ref := item_of(effect):
            limits.append(self.items[ref].read_by if ref in self.items else secrecy.GM)
        elif effect.carrier == ITEM:
            known_to = self._item_audiences.get(effect.key.casefold(), secrecy.TABLE)
            # Its author typed the name, and would learn of a hidden namesake if the rule vanished.
            limits.append(secrecy.widest(known_to, secrecy.members(row.author_id)))
        return secrecy.narrowest(*limits)

    @cached_property
    def readable(self) -> dict[WrittenRule, Effect]:
        return {row: effect for row, effect in self.effects.items() if self.may_read(row, effect)}

    def may_read(self, row: WrittenRule, effect: Effect) -> bool:
        return self.viewer.is_gm or secrecy.may_read(self.viewer, self.audience(row, effect))

    def may_know(self, carrier: Character | Item) -> bool:
        return secrecy.may_read(self.viewer, carrier.read_by)

    def visible(self, rule_id: UUID | None) -> WrittenRule:
        for row in self.readable:
            if row.pk == rule_id:
                return row
        raise Http404

    def may_change(self, row: WrittenRule, effect: Effect) -> bool:
        own = row.author_id == self.viewer.member.pk and self._is_on_their_own(effect)
        return not self.campaign.archived and (self.viewer.is_gm or own)

    def changeable(self, rule_id: UUID) -> WrittenRule:
        row = self.visible(rule_id)
        if not self.may_change(row, self.effects[row]):
            raise Refusal(f"{row} is not yours to change.")
        return row

    def _is_on_their_own(self, effect: Effect) -> bool:
        owners = [self.characters.get(ref) for ref in (character_of(effect), effect.holder) if ref]
        if ref := item_of(effect):
            owners.append(self.items[ref].character if ref in self.items else None)
        return bool(owners) and all(owner and plays(self.viewer, owner) for owner in owners)

    def language(self, *also: Effect) -> Language:
        """With the conditions that the viewer knows of, so that no list or hint names a secret one."""
        return self._language([*_in_force(self.readable), *also])

    def _language(self, effects: Iterable[Effect]) -> Language:
        return language_for(self.campaign.ruleset, effects, self._own_conditions)

    @cached_property
    def _own_conditions(self) -> tuple[str, ...]:
        return own_conditions(self.campaign)

    @cached_property
    def _whole_language(self) -> Language:
        return self._language(_in_force(self.effects))

    def problems(self, effect: Effect) -> list[Problem]:
        """Why this viewer cannot save it."""
        found = problems(effect, self.language(effect))
        if self.viewer.is_gm:
            return found + list(self.missing(effect))
        if not self._is_on_their_own(effect):
            path = "key" if effect.carrier == CHARACTER or item_of(effect) else "holder"
            found.append(Problem(path, "You can write on your own characters and their gear."))
        if effect.secret:
            found.append(Problem("secret", "Only the GM can keep a rule secret."))
        return found

    def missing(self, effect: Effect) -> Iterator[Problem]:
        if (ref := character_of(effect)) and ref not in self.characters:
            path = "key" if effect.carrier == CHARACTER else "holder"
            yield Problem(path, "It is written on a character who is not in this campaign. Pick another.")
        if (ref := item_of(effect)) and ref not in self.items:
            yield Problem("key", "It is written on an item that is not in this campaign. Pick another.")

    def in_words(self, effect: Effect) -> tuple[str, str]:
        """A readable rule's sentence, and why it does nothing if it no longer fits."""
        language = self._whole_language
        if problems(effect, language):
            language = self._language([*_in_force(self.effects), effect])
            if problems(effect, language):
                return "", problems(effect, self.language(effect))[0].message
        return sentence(effect, language, self.name_of), next((p.message for p in self.missing(effect)), "")

    def name_of(self, ref: str) -> str:
        if character := self.characters.get(ref):
            return character.name + " (deleted)" * character.archived
        if item := self.items.get(ref):
            return f"{item.name} (this very one)"
        return "(not here)" if as_id(ref) else ref


def _audiences_of(campaign: Campaign, names: frozenset[str]) -> dict[str, str]:
    audiences: dict[str, str] = {}
    for rows in (campaign.catalogue.all(), campaign.items.select_related("character")):
        ids = [pk for pk, name in rows.values_list("pk", "name") if name.casefold() in names]
        things: Iterable[CatalogueEntry | Item] = rows.filter(pk__in=ids)
        for thing in things:
            name = thing.name.casefold()
            audiences[name] = secrecy.widest(audiences.get(name, secrecy.GM), thing.read_by)
    return audiences


def _has_any(campaign: Campaign) -> bool:
    return campaign.written_rules.exists()


def _in_force(effects: dict[WrittenRule, Effect]) -> list[Effect]:
    return [effect for row, effect in effects.items() if row.approved and not row.archived]
