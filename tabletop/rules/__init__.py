"""Everything that a game's plug-in imports. Plain Python: nothing here imports Django."""

from tabletop.rules import riding
from tabletop.rules.arrivals import MOST_ARRIVALS, Arrival, Comes, Link, links
from tabletop.rules.automation.books import own_book
from tabletop.rules.automation.changes import Changes, changeable, changes
from tabletop.rules.automation.durations import ZONE, end_scene
from tabletop.rules.automation.optics import Gloom, gloom, gloom_terms, is_in_gloom, lamps_of, vision_of
from tabletop.rules.automation.steady import steady
from tabletop.rules.automation.triggers import after_attack, after_power
from tabletop.rules.budget import ActionBudget, Allowance, Movement
from tabletop.rules.builder import BuildReport, BuildStep, Fix, Gauge, Problem
from tabletop.rules.caching import Same, derived, per_cast, per_character, per_value
from tabletop.rules.checks import Boost, Check, Opponent, Opposed, Reroll, roll_check, roll_opposed
from tabletop.rules.column_hints import ColumnHints
from tabletop.rules.dice import Dice, Die, Face, Pool, Randomness, Throw, Twice, d10, d20, parse_die
from tabletop.rules.display import Award, ConditionKind, Feature, Meter, Outcome, Status
from tabletop.rules.effects.book import EffectBook
from tabletop.rules.effects.files import packaged_effects
from tabletop.rules.effects.schema import Effect
from tabletop.rules.effects.vocabulary import (
    ActionFact,
    Carried,
    CharacterFact,
    CheckProcedure,
    Harm,
    Procedure,
    Resource,
    Selector,
    Vocabulary,
    slug,
)
from tabletop.rules.errors import Refusal, Withdrawn
from tabletop.rules.explain import GM_RULING, Audience, Modifier, Ref, Rule, RuleBook, Source, Tone, Total
from tabletop.rules.fight import SURPRISE_ROUND
from tabletop.rules.light import Lamp, Level, Vision
from tabletop.rules.moments import let_time_pass
from tabletop.rules.movement import declare_move
from tabletop.rules.offers import (
    Area,
    Choice,
    Command,
    Kind,
    Number,
    Offer,
    Option,
    Place,
    Select,
    Targets,
    Text,
    Toggle,
)
from tabletop.rules.play import Play, ReadyZone, Roll, Zone
from tabletop.rules.proofs import Listing, ListingRow, Mark, Proof, Proofreader
from tabletop.rules.ruleset import (
    Archetype,
    Archetypes,
    Blueprint,
    Demo,
    Duel,
    ReadStatBlock,
    ReadyNpc,
    Ruleset,
)
from tabletop.rules.schema import Schema, SwitchKind, switch
from tabletop.rules.wording import counted
from tabletop.rules.world import Actor, Condition, Item, Moment, Until, World

__all__ = [
    "GM_RULING",
    "MOST_ARRIVALS",
    "SURPRISE_ROUND",
    "ZONE",
    "ActionBudget",
    "ActionFact",
    "Actor",
    "Allowance",
    "Archetype",
    "Archetypes",
    "Area",
    "Arrival",
    "Audience",
    "Award",
    "Blueprint",
    "Boost",
    "BuildReport",
    "BuildStep",
    "Carried",
    "Changes",
    "CharacterFact",
    "Check",
    "CheckProcedure",
    "Choice",
    "ColumnHints",
    "Comes",
    "Command",
    "Condition",
    "ConditionKind",
    "Demo",
    "Dice",
    "Die",
    "Duel",
    "Effect",
    "EffectBook",
    "Face",
    "Feature",
    "Fix",
    "Gauge",
    "Gloom",
    "Harm",
    "Item",
    "Kind",
    "Lamp",
    "Level",
    "Link",
    "Listing",
    "ListingRow",
    "Mark",
    "Meter",
    "Modifier",
    "Moment",
    "Movement",
    "Number",
    "Offer",
    "Opponent",
    "Opposed",
    "Option",
    "Outcome",
    "Place",
    "Play",
    "Pool",
    "Problem",
    "Procedure",
    "Proof",
    "Proofreader",
    "Randomness",
    "ReadStatBlock",
    "ReadyNpc",
    "ReadyZone",
    "Ref",
    "Refusal",
    "Reroll",
    "Resource",
    "Roll",
    "Rule",
    "RuleBook",
    "Ruleset",
    "Same",
    "Schema",
    "Select",
    "Selector",
    "Source",
    "Status",
    "SwitchKind",
    "Targets",
    "Text",
    "Throw",
    "Toggle",
    "Tone",
    "Total",
    "Twice",
    "Until",
    "Vision",
    "Vocabulary",
    "Withdrawn",
    "World",
    "Zone",
    "after_attack",
    "after_power",
    "changeable",
    "changes",
    "counted",
    "d10",
    "d20",
    "declare_move",
    "derived",
    "end_scene",
    "gloom",
    "gloom_terms",
    "is_in_gloom",
    "lamps_of",
    "let_time_pass",
    "links",
    "own_book",
    "packaged_effects",
    "parse_die",
    "per_cast",
    "per_character",
    "per_value",
    "riding",
    "roll_check",
    "roll_opposed",
    "slug",
    "steady",
    "switch",
    "vision_of",
]
