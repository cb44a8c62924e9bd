"""A tiny game with a whole vocabulary: d20 plus Attack against Defense, for a fixed Damage."""

from pydantic import Field

from tabletop import rules
from tabletop.rules import (
    ActionFact,
    Blueprint,
    Carried,
    CharacterFact,
    CheckProcedure,
    Choice,
    Kind,
    Modifier,
    Offer,
    Procedure,
    Resource,
    Selector,
    Status,
    Targets,
    Total,
    changes,
    d20,
)
from tabletop.rules.testing import Table

BOOK = rules.RuleBook()
BASE = BOOK.book("base", "Base", "A number on the sheet.")
PRONE = BOOK.book("prone", "Prone", "2 off attacks.")


class Sheet(rules.Schema):
    attack: int = Field(0, title="Attack")
    defense: int = Field(11, title="Defense")
    damage: int = Field(3, title="Damage")
    wounds: int = Field(0, title="Wounds", ge=0)
    luck: int = Field(1, title="Luck", ge=0, le=3)
    feats: dict[str, int] = Field({}, title="Feats")


def number(world, ref, name, **context):
    own = Total(name.title(), (Modifier(getattr(world.sheet(ref), name), BASE),), ref)
    return changes(world, ref, name, **context).apply(own)


def hurt(play, ref, amount, rule, by):
    play.set(ref, "wounds", max(0, play.world.sheet(ref).wounds + amount), rule=rule, label="Wounds")
    play.tally("damage", amount)


def save(play, ref, difficulty, rule):
    return play.roll(
        "save", d20, by=ref, rule=rule, read=lambda roll: "success" if roll.total >= difficulty else "failure"
    )


def strike(play, command):
    world, actor, target = play.world, command.actor, command.target
    play.spend(actor, "action")
    using = [item.name for item in world.equipped(actor)][:1]
    changed = changes(world, actor, "attack", play=play, other=target, using=using)
    result = play.roll(
        "attack",
        changed.dice(d20),
        by=actor,
        rule=BASE,
        modifiers=changed.terms([Modifier(world.sheet(actor).attack, BASE)]),
        against=number(world, target, "defense", play=play, other=actor),
        main=True,
        read=lambda roll: "critical" if roll.natural == 20 else "hit" if roll.margin >= 0 else "miss",
    )
    play.outcome(target, result)
    critical = result == "critical"
    if result != "miss":
        damage = number(world, actor, "damage", play=play, other=target, critical=critical)
        hurt(play, target, max(0, play.show(damage, rule=BASE)), BASE, actor)
    rules.after_attack(play, actor, target, hit=result != "miss", critical=critical)


class Brawl(rules.Ruleset):
    key, name = "brawl", "Brawl"
    sheet_schema = quick_schema = Sheet
    item_schema = variants_schema = rules.Schema
    actions = {"strike": strike}
    outcomes = tuple(rules.Outcome(key, key.title()) for key in ("miss", "hit", "critical"))
    conditions = (rules.ConditionKind("prone", "Lying down", PRONE),)
    shipped_effects = (
        rules.Effect(
            name="Prone", carrier="condition", key="prone", change="attack", add="-2", cites="prone"
        ),
    )
    effect_vocabulary = rules.Vocabulary(
        selectors=[
            Selector("attack", "attack", rolled=True),
            *(Selector(k, k) for k in ("defense", "damage")),
        ],
        character_facts=[
            CharacterFact("wounds", "number of wounds", int, lambda world, ref: world.sheet(ref).wounds)
        ],
        action_facts=[ActionFact("critical", "it is a critical", known_for=("damage", "hit", "struck"))],
        carriers=[Choice("feat", "Feat")],
        checks=[CheckProcedure("reflex", "Reflex", save)],
        damage=[Procedure("wounds", "wounds", hurt)],
        healing=[Procedure("wounds", "wounds", lambda play, ref, n, rule, by: hurt(play, ref, -n, rule, by))],
        resources=[Resource("luck", "Luck", most=lambda world, ref: 3)],
        costs=[Choice("action", "An action")],
    )
    rules = BOOK

    def effect_carriers(self, world, ref):
        return [Carried("feat", name, rank) for name, rank in world.sheet(ref).feats.items()]

    def offers(self, world, ref):
        yield Offer("strike", "Strike", Kind.ATTACK, targets=Targets.ONE)

    def initiative(self, play, ref):
        return (0,)

    def status(self, world, ref):
        return Status("Standing", down=world.sheet(ref).wounds >= 10)

    def quick_npc(self, name, numbers):
        return Blueprint(name, numbers)


BRAWL = Brawl()


def table(*effects, terrain=None, items=(), foe=None, **ada):
    """The heroes ada and bo, and a foe. An effect with no name is called Rule."""
    return Table(
        BRAWL,
        heroes={"ada": Blueprint("Ada", Sheet(**ada), items), "bo": Blueprint("Bo", Sheet())},
        npcs={"foe": Blueprint("Foe", Sheet(**foe or {}))},
        effects=[{"name": "Rule", **effect} for effect in effects],
        terrain=terrain,
    )
