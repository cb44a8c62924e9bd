"""Tug of Wits: a duel of insults with no health, armour or criticals. The example of a ruleset."""

from collections.abc import Iterable

from pydantic import Field

from tabletop import rules
from tabletop.rules import Blueprint, Command, Kind, Modifier, Offer, Ref, Status, Targets, Tone, Total

BOOK = rules.RuleBook()
QUIP = BOOK.book("quip", "Quip", "Roll 2d6 + Wit. Beat the other's Poise and they are flustered.")
BLUSH = BOOK.book("blush", "Blush", "Someone flustered twice storms off.")
ENCORE = BOOK.book("encore", "Encore", "The crowd adds 2 to every quip.", switch="encore")
LAST_WORD = BOOK.book("last-word", "Last word", "Once a story, shrug off a quip that landed.")


class Sheet(rules.Schema):
    wit: int = Field(0, title="Wit", ge=-5, le=10)
    poise: int = Field(7, title="Poise", ge=0, le=20)
    blushes: int = Field(0, title="Blushes", ge=0, le=2)


class Prop(rules.Schema):
    flair: int = Field(0, title="Flair", description="Added to quips while in hand.", ge=0, le=3)


class Variants(rules.Schema):
    encore: bool = rules.switch(False, "Encore", "The crowd adds 2 to every quip.")


Play = rules.Play[Sheet, Prop, Variants]
World = rules.World[Sheet, Prop, Variants]


def quip(play: Play, command: Command) -> None:
    world, speaker, victim = play.world, command.actor, command.target
    play.spend(speaker, "quip")
    modifiers = [Modifier(world.sheet(speaker).wit, QUIP, "Wit")]
    modifiers += [Modifier(prop.data.flair, QUIP, prop.name) for prop in world.equipped(speaker)]
    if world.variants.encore:
        modifiers.append(Modifier(2, ENCORE))
    landed = play.roll(
        "quip",
        rules.Die(6, count=2),
        by=speaker,
        rule=QUIP,
        modifiers=modifiers,
        against=Total("Poise", (Modifier(world.sheet(victim).poise, QUIP, "Poise"),), about=victim),
        read=lambda roll: roll.margin > 0,
        main=True,
        forced={"hit": True, "miss": False},
    )
    if not landed or has_last_word(play, victim):
        play.outcome(victim, "flat")
        play.headline("Falls flat", about=victim)
        return
    blushes = min(2, world.sheet(victim).blushes + 1)
    play.set(victim, "blushes", blushes, rule=BLUSH, label="Blushes")
    play.outcome(victim, "flustered")
    play.headline("Flustered", about=victim, tone=Tone.BAD)


def has_last_word(play: Play, ref: Ref) -> bool:
    if not play.world.actors[ref].hero or play.world.recall(ref, "last word"):
        return False
    prompt = "That one stung. Have the last word?"
    if not play.confirm("retort", ref, prompt, yes="Retort", no="Take it", default=False, rule=LAST_WORD):
        return False
    play.remember(ref, "last word", True, until=rules.Moment.STORY)
    return True


class TugOfWits(rules.Ruleset[Sheet, Prop, Variants]):
    key = "wits"
    name = "Tug of Wits"
    sheet_schema = quick_schema = Sheet
    item_schema = Prop
    variants_schema = Variants
    actions = {"quip": quip}
    outcomes = (rules.Outcome("flat", "Falls flat"), rules.Outcome("flustered", "Flustered"))
    catalogue = (rules.Item("Lace fan", Prop(flair=1)),)
    rules = BOOK

    def offers(self, world: World, ref: Ref) -> Iterable[Offer]:
        yield Offer("quip", "Quip", Kind.ATTACK, targets=Targets.ONE)

    def initiative(self, play: Play, ref: Ref) -> tuple[int, ...]:
        return (play.world.sheet(ref).wit,)

    def status(self, world: World, ref: Ref) -> Status:
        blushes = world.sheet(ref).blushes
        return Status(("Composed", "Flustered", "Stormed off")[blushes], down=blushes == 2)

    def quick_npc(self, name: str, numbers: Sheet) -> Blueprint:
        return Blueprint(name, numbers)


RULESET = TugOfWits()
