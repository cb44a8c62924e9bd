"""The attack buttons, each with only the options that could apply to it."""

from collections.abc import Iterator

from tabletop.rules import Choice, Kind, Number, Offer, Option, Ref, Select, Targets, Toggle
from tabletop.systems.mutants.play import riders, takedown
from tabletop.systems.mutants.play.attack_modifiers import SHIFTS, most_shift
from tabletop.systems.mutants.play.links import linked_attacks
from tabletop.systems.mutants.play.offers.feat_options import attack_options
from tabletop.systems.mutants.play.powers.registry import procedures_of
from tabletop.systems.mutants.sheet.attack_stats import Attack, attacks, summary, template
from tabletop.systems.mutants.sheet.world import World

LETHAL = Toggle("lethal", "Lethal")
_STANCE = Select(
    "stance",
    "Stance",
    (
        Choice("normal", "Normal"),
        Choice("aggressive", "Aggressive: +2 attack, −4 Defense"),
        Choice("defensive", "Defensive: −4 attack, +2 dodge"),
    ),
)
_COVER = Select(
    "cover",
    "Target's cover",
    (Choice("none", "None"), Choice("cover", "Cover"), Choice("good", "Very good cover")),
)
_CONCEALMENT = Select(
    "concealment",
    "Target's concealment",
    (Choice("none", "None"), Choice("partial", "Partial: 20% miss"), Choice("total", "Total: 50% miss")),
)
_UNSEEN = Toggle("unseen", "Unseen attacker", hint="+2, and the target loses dodge.")
_TAKE_TEN = Toggle("take_ten", "Take 10", hint="Against a minion. Against anyone else the die is rolled.")
_SPARE = Toggle("spare", "Go easy on a minion", hint="One who would be taken out is only stunned.")
_SELECTIVE = Toggle("selective", "Spare my side", True, "Untick anyone else to spare.", prominent=True)
_INTO_MELEE = Toggle("into_melee", "Shooting into melee", hint="−4.")
_MELEE = (
    Toggle("charge", "Charge", hint="A full action: +2 attack, −2 Defense."),
    Toggle("higher_ground", "Higher ground", hint="+1."),
    Toggle("finishing_blow", "Finishing blow", hint="A full action: a critical hit on a helpless target."),
)
_SHIFT_HINTS = {
    "power_attack": "From attack to save DC.",
    "accurate_attack": "From save DC to attack.",
    "all_out_attack": "From defense to attack.",
    "defensive_attack": "From attack to dodge.",
}


def _options(world: World, ref: Ref, attack: Attack) -> Iterator[Option]:
    if attack.damaging:
        yield LETHAL
        if not world.sheet(ref).minion:
            yield _SPARE
    if attack.power.area and attack.power.has("Selective Attack"):
        yield _SELECTIVE
    yield from attack_options(world, ref, attack)
    yield from (option for each in procedures_of(attack.power.effect) for option in each.options)
    if not attack.rolled:
        yield from (_COVER,) if attack.general_area else ()
        return
    for key, feat in SHIFTS.items():
        if most := most_shift(world, ref, attack, key):
            yield Number(key, feat.value, 0, most, hint=_SHIFT_HINTS[key])
    yield from (_STANCE, _COVER, _CONCEALMENT, _UNSEEN)
    if attack.melee and not attack.power.area:
        yield from _MELEE
    if attack.melee and attack.thrown:
        yield Toggle("throw", "Throw it")
    if attack.thrown or not attack.melee:
        yield _INTO_MELEE
    if attack.power.autofire and not attack.power.area:
        yield Number("squares", "Squares sprayed", 0, 20, hint="With several targets: −1 for each square.")
    if not world.sheet(ref).minion:
        yield _TAKE_TEN


def attack_offers(world: World, ref: Ref) -> Iterator[Offer]:
    if world.sheet(ref).role == "object":
        return
    for attack in attacks(world, ref):
        free = ", free" if takedown.is_free(world, ref, attack) else ""
        free = ", free at the target that it missed" if riders.homing_on(world, ref, attack) else free
        several = attack.power.area or attack.power.autofire or riders.can_split(attack)
        linked = "".join(f", with {each.power.title}" for each in linked_attacks(world, ref, attack))
        yield Offer(
            "attack",
            attack.power.title,
            Kind.ATTACK,
            subject=attack.key,
            detail=summary(world, ref, attack) + linked + free,
            targets=Targets.MANY if several else Targets.ONE,
            options=tuple(_options(world, ref, attack)),
            area=template(attack.power),
        )
