"""A game whose sheet layout uses every tag and option that the release's manual lists."""

from typing import Literal

from pydantic import Field

from tabletop import rules
from tabletop.rules import Blueprint, Kind, Modifier, Offer, Status, Targets, Total

BOOK = rules.RuleBook()
BOAST = BOOK.book("boast", "Boast", "Roll a d6 and add Nerve.")
DARE = BOOK.assumed("dare", "Dare", "Whoever is dared is rattled.")


class Trick(rules.Schema):
    name: str = Field("", title="Name of the trick", max_length=40)
    ranks: int = Field(1, title="Ranks", ge=0, le=5)
    story: str = Field("", title="Story", max_length=400)


class Looks(rules.Schema):
    hat: str = Field("Felt", title="Hat", max_length=40, json_schema_extra={"group": "Clothes"})
    coat: str = Field("Wool", title="Coat", max_length=40, json_schema_extra={"group": "Clothes"})
    scar: bool = Field(False, title="Scar")


class Sheet(rules.Schema):
    nerve: int = Field(2, title="Nerve", description="Added to boasts.", ge=0, le=10)
    fame: int = Field(0, title="Fame", ge=0, le=99)
    motto: str = Field("", title="Motto", description="Said often.", max_length=80)
    mood: Literal["calm", "cross"] = Field(
        "calm", title="Mood", json_schema_extra={"labels": {"cross": "Irate"}}
    )
    looks: Looks = Field(Looks(), title="Looks")
    tricks: tuple[Trick, ...] = Field((Trick(name="Juggling", ranks=2),), title="Tricks")
    debts: dict[str, int] = Field({}, title="Debts")


class Prop(rules.Schema):
    flair: int = Field(0, title="Flair", ge=0, le=3)


class Variants(rules.Schema):
    loud: bool = rules.switch(False, "Loud", "Boasts carry further.")


def nerve(world, ref):
    return Total("Daring", (Modifier(world.sheet(ref).nerve, BOAST, "Nerve"),), about=ref)


def boast(play, command):
    ref = command.actor
    modifiers = (*nerve(play.world, ref).modifiers, Modifier(command.number("volume"), BOAST, "Volume"))
    total = play.roll(
        "boast", rules.Die(6), by=ref, rule=BOAST, modifiers=modifiers, read=lambda roll: roll.total
    )
    if play.ask_text("words", ref, "What is the boast?", rule=BOAST, suggestion="I never fall"):
        play.set(ref, "fame", play.world.sheet(ref).fame + total, rule=BOAST, label="Fame")


def dare(play, command):
    play.add_condition(command.target, "rattled", rule=DARE, source=command.actor)
    play.outcome(command.target, "rattled")


class EveryTag(rules.Ruleset[Sheet, Prop, Variants]):
    key = "tags"
    name = "Every Tag"
    sheet_schema = Sheet
    quick_schema = item_schema = Prop
    variants_schema = Variants
    actions = {"boast": boast, "dare": dare}
    outcomes = (rules.Outcome("unmoved", "Unmoved"), rules.Outcome("rattled", "Rattled"))
    conditions = (rules.ConditionKind("rattled", "Rattled", DARE),)
    catalogue = (rules.Item("Cane", Prop(flair=2)),)
    awards = (rules.Award("fame", "Fame"),)
    sheet_template = "every_tag/sheet.html"
    stylesheet = "every_tag/sheet.css"

    def offers(self, world, ref):
        yield Offer("dare", "Dare", Kind.ATTACK, targets=Targets.ONE)
        yield Offer("boast", "Boast", Kind.CHECK, options=(rules.Number("volume", "Volume", 0, 3),))

    def initiative(self, play, ref):
        return (play.world.sheet(ref).nerve,)

    def status(self, world, ref):
        return Status("Swaggering", meters=(rules.Meter("Fame", world.sheet(ref).fame, 99),))

    def quick_npc(self, name, numbers):
        return Blueprint(name, Sheet(nerve=numbers.flair))

    def stats(self, world, ref):
        return (nerve(world, ref),)

    def warnings(self, world, ref):
        return ("Too bold by half.",)

    def present(self, world, ref):
        return {"daring": nerve(world, ref), "mottoes": [("Onward", "Ever onward")], "loudly": {"volume": 3}}

    rules = BOOK


RULESET = EveryTag()
