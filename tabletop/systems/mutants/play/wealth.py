"""The Wealth bonus, and buying gear with it."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from tabletop.rules import Choice, Command, Kind, Modifier, Moment, Offer, Ref, Refusal, Select, Tone, Total
from tabletop.systems.mutants.content.citations import character, equipment
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.gear.pricing import price
from tabletop.systems.mutants.gear.schema import Supply
from tabletop.systems.mutants.gear.technology import rarity
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.sheet.modifiers import difficulty, public
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.stat import Stat, stat
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import Item, Play, World

_REFUSED = "could not afford"


def wealth(world: World, ref: Ref) -> Stat:
    sheet, rule = world.sheet(ref), equipment.WEALTH
    employed = any(skill.name is SkillName.PROFESSION and skill.ranks >= 5 for skill in sheet.skills)
    return stat(
        world,
        ref,
        "wealth",
        "Wealth",
        Modifier(sheet.wealth_start, rule, "Starting Wealth"),
        Modifier(4 * feat_ranks(world, ref, FeatName.BENEFIT, "wealth"), rule, "Benefit"),
        Modifier(2 * employed, rule, "Profession"),
        Modifier(sheet.wealth_change, equipment.DEAR_PURCHASE, "Gained or spent"),
    )


def _for_sale(world: World) -> list[Item]:
    return [item for item in world.catalogue() if not item.data.is_device]


def _dc(world: World, item: Item) -> Total:
    cost = public(price(item.data), equipment.PURCHASE, f"Cost of {item.name}")
    return difficulty(10, equipment.PURCHASE, None, cost, *rarity(world, item.data))


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    if world.variants.wealth and world.sheet(ref).role != "object" and (stock := _for_sale(world)):
        choices = [Choice(item.ref, f"{item.name} (DC {_dc(world, item).value})") for item in stock]
        options = (Select("item", "Item", choices, prominent=True),)
        yield Offer("buy", "Buy something", Kind.SHEET, options=options, chances=True)


def buy(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item = next((item for item in _for_sale(world) if item.ref == command.choice("item")), None)
    if item is None:
        raise Refusal("That item is not for sale.")
    means, dc = wealth(world, ref), _dc(world, item)
    total = means.in_play(play)
    if total.value <= 0:
        raise Refusal("With no Wealth bonus, nothing that costs equipment points can be bought.")
    if world.in_fight(ref):
        play.ask_permission(ref, "would go shopping in the middle of a fight.", key="fight")
    if item.data.restricted:
        play.ask_permission(ref, f"would buy {item.name}, which is Restricted.", key="restricted")
    if item.ref in (refused := world.recall(ref, _REFUSED, [])):
        play.ask_permission(ref, f"has already tried to buy {item.name} tonight.", key="again")
    if 10 + total.value >= dc.value and not world.in_fight(ref) and not command.rulings.force:
        taken = Total(total.label, (public(10, character.TAKE_TEN, "Taking 10"), *total.modifiers), ref)
        bought = play.show(taken, rule=equipment.PURCHASE) >= play.show(dc, rule=equipment.PURCHASE)
    else:
        bought = check(play, ref, means, dc, equipment.PURCHASE, main=True)
    if not bought:
        play.remember(ref, _REFUSED, sorted({*refused, item.ref}), until=Moment.NIGHT)
        play.chance("Cannot afford it")
        play.headline("Cannot afford it", about=ref, tone=Tone.BAD)
        return
    owned = item.data.model_copy(update={"bought": True, "supply": Supply.PERSONAL})
    play.add_item(ref, replace(item, data=owned, slot="", quantity=1))
    tell_owner(play, equipment.PURCHASE, ref, f"buys {item.name}.")
    lost = min(total.value, max(0, ceil((dc.value - total.value) / world.variants.wealth_step)))
    if lost:
        play.set(ref, "wealth_change", world.sheet(ref).wealth_change - lost, rule=equipment.DEAR_PURCHASE)
        tell_owner(play, equipment.DEAR_PURCHASE, ref, f"loses {lost} Wealth.")
    play.chance(f"Bought, for {lost} Wealth" if lost else "Bought")
    play.headline("Bought", about=ref, tone=Tone.GOOD)
