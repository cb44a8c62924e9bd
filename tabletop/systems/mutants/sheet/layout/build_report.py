"""The points and limits that the builder keeps in sight."""

from collections.abc import Sequence

from tabletop.rules import BuildReport, Gauge, Ref
from tabletop.systems.mutants.gear.schema import Supply
from tabletop.systems.mutants.sheet import mending, point_totals
from tabletop.systems.mutants.sheet.validation import Cap, caps, trade_offs
from tabletop.systems.mutants.sheet.vocabulary import SAVES
from tabletop.systems.mutants.sheet.world import World

# The terms of the sum of points that each step changes.
_SPENT_ON = {
    "powers": ("Powers", "Drawbacks"),
    "abilities": ("Abilities",),
    "combat": ("Combat", "Saves"),
    "skills": ("Skills",),
    "feats": ("Feats",),
    "gear": ("Devices", "Less Wealth"),
}


def _tightest(attacks: Sequence[Cap]) -> Cap | None:
    """The one that is nearest its limit, or furthest over it."""
    return max(attacks, key=lambda cap: cap.value - cap.most, default=None)


def _gauge(cap: Cap, label: str = "") -> Gauge:
    plain = Gauge(label or cap.label, cap.value, cap.most)
    return plain._replace(text=f"{cap.pair} {'over' if plain.over else 'of'} {cap.most}" * bool(cap.sides))


def build_report(world: World, ref: Ref) -> BuildReport:
    sheet, hero = world.sheet(ref), world.actors[ref].hero
    spent, budget = point_totals.points(world, ref), point_totals.budget(sheet)
    left = budget - spent.value
    purse = Gauge("Power points", spent.value, budget, f"{abs(left)} {'over' if left < 0 else 'left'}")
    guard, *attacks = trade_offs(world, ref)
    pinned = [purse._replace(label="Points") if hero else Gauge("Points", spent.value, None)]
    if best := _tightest(attacks):
        pinned.append(_gauge(best, "Attack + effect" if best.sides else "Effect with no roll"))
    limits = [_gauge(cap) for cap in (*attacks, guard, *(c for c in caps(world, ref) if c.about in SAVES))]
    if hero:
        carried = point_totals.equipment_held(world, ref, Supply.PERSONAL, Supply.MISSION)
        kit = Gauge("Equipment points", carried, point_totals.equipment_budget(world, ref))
        limits = [purse._replace(text=""), *limits, *[kit] * bool(kit.value or kit.most)]
    costs = {
        step: f"{sum(term.value for term in spent.modifiers if term.title in titles)} pp".replace("-", "−")
        for step, titles in _SPENT_ON.items()
    }
    costs |= {"hero": f"Level {sheet.power_level}", "review": f"{spent.value} pp"}
    return BuildReport(list(mending.problems(world, ref)), [*pinned, _gauge(guard)], limits, costs)
