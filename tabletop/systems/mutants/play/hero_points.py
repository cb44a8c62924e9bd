"""Paying with a hero point or GM fiat, and offering a re-roll."""

from typing import Any, Literal, cast

from tabletop.rules import Boost, Moment, Ref, Refusal, Reroll, Rule
from tabletop.systems.mutants.content.citations import character, library
from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.luck import controllers
from tabletop.systems.mutants.sheet.modes import CANCEL_FIAT, FOR_A_FRIEND
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.schema import MOST_HERO_POINTS
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

Occasion = Literal["attacks", "saves", "bruises", "checks"]

SPONSORED = "sponsored"  # A memo: a friend with Luck Control has paid for their next benefit.
_LUCK_CONTROL = POWERS[Effect.LUCK_CONTROL].rule
_LOW_DIE = public(10, character.IMPROVE_ROLL, "A die of 10 or less")


def uses_fiat(world: World, ref: Ref) -> bool:
    return not world.actors[ref].hero and world.sheet(ref).role == "villain"


def can_pay(world: World, ref: Ref, benefit: Rule) -> bool:
    actor = world.actors[ref]
    own = actor.sheet.hero_points > 0 if actor.hero else uses_fiat(world, ref)
    return bool(own or world.recall(ref, SPONSORED)) and not world.recall(ref, f"bought.{benefit.id}")


def pay(play: Play, ref: Ref, benefit: Rule, *, against: Ref | None = None) -> None:
    """Fiat costs the villain nothing, but earns the hero it is used against a point."""
    world = play.world
    if not can_pay(world, ref, benefit):
        raise Refusal("That takes a hero point, and each benefit can be bought once a round.")
    _count_bought(play, ref, benefit)
    if world.recall(ref, SPONSORED):
        say(play, library.FRIENDS_POINT, ref, f"uses a friend's hero point: {benefit.title.lower()}.")
        play.forget(ref, SPONSORED)
        return
    if not uses_fiat(world, ref):
        say(play, benefit, ref, f"spends a hero point: {benefit.title.lower()}.")
        play.set(ref, "hero_points", world.sheet(ref).hero_points - 1, rule=benefit, label="Hero points")
        return
    say(play, character.FIAT, ref, f"has GM fiat: {benefit.title.lower()}.")
    if against is not None and world.actors[against].hero:
        earned = min(MOST_HERO_POINTS, world.sheet(against).hero_points + 1)
        play.set(against, "hero_points", earned, rule=character.FIAT, label="Hero points")


def gets(play: Play, ref: Ref, benefit: Rule, *, against: Ref | None = None) -> bool:
    """Pay, unless it is fiat and a hero with Luck Control cancels it."""
    world = play.world
    if uses_fiat(world, ref) and can_pay(world, ref, benefit) and not play.unseen:
        news = f"sees {world.name(ref)} call on GM fiat: {benefit.title.lower()}."
        for hero in controllers(world, ref, CANCEL_FIAT, friendly=False):
            if world.actors[hero].hero and agrees_to_pay(play, hero, _LUCK_CONTROL, news, "cancel it"):
                _count_bought(play, ref, benefit)
                play.headline("Fiat cancelled", about=ref)
                return False
    pay(play, ref, benefit, against=against)
    return True


def _count_bought(play: Play, ref: Ref, benefit: Rule) -> None:
    if play.world.in_fight(ref):
        play.remember(ref, f"bought.{benefit.id}", True, until=Moment.ROUND_START)


def points_left(world: World, ref: Ref) -> str:
    """Ends a question about spending one."""
    if world.recall(ref, SPONSORED):
        return " (a friend pays)"
    return "" if uses_fiat(world, ref) else f" ({world.sheet(ref).hero_points} left)"


def agrees_to_pay(
    play: Play, ref: Ref, benefit: Rule, news: str, purpose: str, against: Ref | None = None
) -> bool:
    """Ask someone who could pay for a feat whether they do, and take the point. Odds assume a no."""
    world = play.world
    if not can_pay(world, ref, benefit):
        return False
    price = "Use GM fiat" if uses_fiat(world, ref) else "Spend a hero point"
    prompt = f"{world.name(ref)} {news} {price} to {purpose}?{points_left(world, ref)}"
    if not play.confirm(benefit.id, ref, prompt, yes=price, no="No", default=False, rule=benefit):
        return False
    return gets(play, ref, benefit, against=against)


def standing_answer(world: World, ref: Ref, occasion: Occasion) -> str:
    if not can_pay(world, ref, character.IMPROVE_ROLL):
        return "never"
    answer: str = getattr(world.sheet(ref).standing, occasion)
    return answer


def offer_reroll(
    play: Play, ref: Ref, occasion: Occasion, setback: str, rival: Ref | None = None, *, bruise: object = None
) -> Reroll[Any] | None:
    """The re-roll that this character could buy. `bruise` is the reading of a save that only bruises."""
    world = play.world
    able = can_pay(world, ref, character.IMPROVE_ROLL)
    friends = controllers(world, ref, FOR_A_FRIEND, friendly=True)
    if not (able or friends):
        return None

    def buy(key: str, reading: object) -> bool:
        why, what = ("bruises", "is about to be bruised") if reading == bruise else (occasion, setback)
        if able and _buys_reroll(play, key, ref, cast(Occasion, why), what, rival):
            return True
        news = f"sees that {world.name(ref)} {what}."
        return not play.command.blind and any(
            agrees_to_pay(play, friend, _LUCK_CONTROL, news, "have them roll again", rival)
            for friend in friends
            if getattr(world.sheet(friend).standing, why) != "never"
        )

    automatic = able and getattr(world.sheet(ref).standing, occasion) == "always"
    boost = Boost(10, _LOW_DIE, natural=world.variants.raised_die_is_natural)
    return Reroll(character.IMPROVE_ROLL, buy, automatic, boost)


def _buys_reroll(play: Play, key: str, ref: Ref, occasion: Occasion, setback: str, rival: Ref | None) -> bool:
    world = play.world
    if play.command.blind and ref == play.command.actor and world.actors[ref].hero:
        return False  # The missing point would tell the player that the roll had failed.
    answer = standing_answer(world, ref, occasion)
    if answer == "ask":
        fiat = uses_fiat(world, ref)
        price = "Use GM fiat" if fiat else "Spend a hero point"
        prompt = f"{world.name(ref)} {setback}. {price} to roll again?{points_left(world, ref)}"
        rule = character.FIAT if fiat else character.IMPROVE_ROLL
        if not play.confirm(
            f"{key}.again", ref, prompt, yes=price, no="Keep the roll", default=False, rule=rule
        ):
            return False
    elif answer == "never":
        return False
    return gets(play, ref, character.IMPROVE_ROLL, against=rival)
