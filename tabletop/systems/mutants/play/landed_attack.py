"""An attack that has hit, with what its target's saving throw needs to know."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tabletop.rules import Modifier, Ref, Rule, Total, per_value
from tabletop.rules.explain import sum_of
from tabletop.systems.mutants.content.attack_facts import DESCRIPTORS
from tabletop.systems.mutants.content.citations import combat
from tabletop.systems.mutants.content.power_effects import (
    PROFILES,
    against,
    base_dc,
    is_mental,
    save_against,
    senses_dazzled,
)
from tabletop.systems.mutants.play.holds import MIND, pinner_of
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.descriptors import descriptors_of
from tabletop.systems.mutants.sheet.modifiers import difficulty, public
from tabletop.systems.mutants.sheet.partial_armour import bypassed, partial_armour
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import World


@dataclass(slots=True)
class Blow:
    """Change one only with `replace`. It is not declared frozen, since that is slow to make."""

    world: World  # As the blow found it. The target resists with the traits that they had then.
    attacker: Ref
    target: Ref
    power: Power
    terms: tuple[Modifier, ...]  # They add up to the damage bonus or the effect's rank.
    lethal: bool = False
    critical: bool = False
    dodging: bool = True
    autofire: int = 0  # Raises the DC, and nothing else.
    knocks_back: bool = True
    facts: Mapping[str, bool] = field(default_factory=dict)  # What effects know of the attack.
    using: tuple[str, ...] = ()
    brief: bool = False  # What it leaves lasts a round, with no repeat saves.
    hazard: str = ""  # Such as Falling. A feat that was taken for it counts on the save.
    power_key: str = ""  # Among the attacker's held powers, if it is one of them.
    screened: bool = False  # The target's Immunity and Insubstantial have had their say.

    @property
    def descriptors(self) -> frozenset[str]:
        return descriptors_of(self.power, *filter(self.facts.get, DESCRIPTORS))

    @property
    def rank(self) -> int:
        return sum_of(self.terms)

    @property
    def rule(self) -> Rule:
        return PROFILES[self.power.effect].rule

    @property
    def dc(self) -> Total:
        burst = (Modifier(self.autofire, combat.AUTOFIRE),) if self.autofire else ()
        return difficulty(base_dc(self.power), self.rule, self.attacker, *self.terms, *burst)

    @property
    def resisted_as(self) -> tuple[str, ...]:
        return _resisted_as(self.power)

    def meets(self, resisting: Stat) -> Stat:
        """One of the target's numbers, against this blow."""
        world, ref, own, selectors, facts, _, _ = resisting
        using = (self.hazard,) if self.hazard else _resisted_as(self.power)
        facts = {**facts, **self.facts, "lethal": self.lethal}
        return Stat(world, ref, own, selectors, facts, using, self.attacker)

    def save(self, trait: Trait) -> Stat:
        total = self.meets(traits.save(self.world, self.target, trait, self.dodging))
        if trait is Trait.TOUGHNESS and partial_armour(self.world, self.target):
            return total.plus(*bypassed(self.world, self.target, self.descriptors, total.own))
        return total

    @property
    def resistance(self) -> Stat:
        world = self.world
        total = self.save(save_against(self.power))
        pinned = pinner_of(world, self.target, MIND) == self.attacker
        if pinned and is_mental(self.power) and world.variants.mental_grapple == "off":
            return total.plus(public(-4, combat.MENTAL_GRAPPLE, "Mentally pinned"))
        return total


@per_value
def _resisted_as(power: Power) -> tuple[str, ...]:
    does = power.does
    return against(does, senses_dazzled(power)) if does is Effect.DAZZLE else against(does)
