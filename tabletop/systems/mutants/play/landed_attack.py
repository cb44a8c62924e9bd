"""An attack that has hit, with what its target's saving throw needs to know."""

from dataclasses import dataclass

from tabletop.rules import Modifier, Ref, Rule, Total
from tabletop.systems.mutants.content.citations import combat
from tabletop.systems.mutants.content.power_effects import PROFILES, base_dc, is_mental, save_against
from tabletop.systems.mutants.play.holds import MIND, pinner_of
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.modifiers import difficulty, public
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.world import World


@dataclass(frozen=True, slots=True)
class Blow:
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

    @property
    def rank(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def rule(self) -> Rule:
        return PROFILES[self.power.effect].rule

    @property
    def dc(self) -> Total:
        burst = (Modifier(self.autofire, combat.AUTOFIRE),) if self.autofire else ()
        return difficulty(base_dc(self.power), self.rule, self.attacker, *self.terms, *burst)

    @property
    def resistance(self) -> Total:
        world = self.world
        total = traits.save(world, self.target, save_against(self.power), self.dodging)
        pinned = pinner_of(world, self.target, MIND) == self.attacker
        if pinned and is_mental(self.power) and world.variants.mental_grapple == "off":
            return total.plus(public(-4, combat.MENTAL_GRAPPLE, "Mentally pinned"))
        return total
