"""Taking hold of someone, and getting out of holds and snares."""

from tabletop.rules import Command, Modifier, Ref, Refusal, Tone, after_attack
from tabletop.systems.mutants.content.citations import combat, harm
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS
from tabletop.systems.mutants.content.power_effects import is_mental
from tabletop.systems.mutants.play import attack_modifiers
from tabletop.systems.mutants.play.attack import use_up_advantages
from tabletop.systems.mutants.play.checks import with_effort
from tabletop.systems.mutants.play.common import conclude, say
from tabletop.systems.mutants.play.contact import make_contact
from tabletop.systems.mutants.play.damage import take_damage
from tabletop.systems.mutants.play.dying import mark, strain
from tabletop.systems.mutants.play.feats.holding import choke
from tabletop.systems.mutants.play.holds import BODY, let_go, partner, pinner_of, take_hold
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.links import after_contact
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.rolls import check, degree_of
from tabletop.systems.mutants.play.turn import PINS, spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import UNARMED, attacks, effect_rank
from tabletop.systems.mutants.sheet.conditions import annotate, is_helpless
from tabletop.systems.mutants.sheet.footing import rooted
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.stat import Stat, best_of, stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, SkillName, Trait
from tabletop.systems.mutants.sheet.world import Play, World

THROWN_FEET = 5  # For each point of the Strength modifier.
_BREAKOUT = {"core": (5, 11), "ultimate": (10, 15)}


def _wins(play: Play, ref: Ref, other: Ref, total: Stat | None = None) -> bool:
    world = play.world
    if is_helpless(world, other):
        say(play, combat.GRAPPLE, other, "cannot resist.")
        return True
    theirs = traits.resisting_a_hold(world, other, traits.grapple(world, other))
    if play.command.subject == "throw" and (firm := rooted(world, other, ref)):
        theirs = theirs.plus(Modifier(4 * firm, POWERS[Effect.IMMOVABLE].rule))
    return opposed_check(play, total or traits.grapple(world, ref), theirs, combat.GRAPPLE)


def grab(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    if ref == target:
        raise Refusal("Pick someone else to grapple.")
    attack_modifiers.check_reach(play, world, UNARMED, target)
    spend(play, ref, "standard")
    hit = make_contact(play, world, UNARMED, target).lands
    if not hit:
        conclude(play, "Miss", target)
    elif _wins(play, ref, target):
        take_hold(play, ref, target, BODY)
        conclude(play, "Grappled", target, Tone.BAD)
    else:
        conclude(play, "Shrugs it off", target)
    if hit:
        after_contact(play, UNARMED, target)
    after_attack(play, ref, target, hit=hit, using=UNARMED.held.names, **UNARMED.facts)
    use_up_advantages(play, world)
    strain(play, ref)


def _escape_bonus(world: World, ref: Ref, holder: Ref) -> Stat:
    grip = traits.resisting_a_hold(world, ref, traits.grapple(world, ref))
    ways = (grip, skill_bonus(world, ref, SkillName.ESCAPE_ARTIST))
    tight = -4 * bool(feat_ranks(world, holder, FeatName.IMPROVED_PIN))
    return best_of(*ways).plus(*nonzero(Modifier(tight, feat_rule(FeatName.IMPROVED_PIN), about=holder)))


def wrestle(play: Play, command: Command) -> None:
    world, ref, move = play.world, command.actor, command.subject
    other = partner(world, ref, BODY)
    if move == "release" or other is None:
        let_go(play, ref, BODY)
        say(play, combat.GRAPPLE, ref, "leaves the grapple.")
        return
    spend(play, ref, "standard", despite=("bound", *PINS) if move == "escape" else ())
    won = _wins(play, ref, other, _escape_bonus(world, ref, other) if move == "escape" else None)
    facts, using = attack_modifiers.facts_of(command, UNARMED), UNARMED.held.names
    if not won:
        play.headline("No headway", about=ref)
    elif move == "hurt":
        terms = effect_rank(world, ref, UNARMED).against(other, facts).in_play(play).modifiers
        take_damage(
            play,
            Blow(world, ref, other, UNARMED.power, terms, facts["lethal"], knocks_back=False, facts=facts),
        )
    elif move == "pin":
        binds = world.variants.second_pin_binds and pinner_of(world, other, BODY) == ref
        kind = "bound" if binds else "pinned"
        play.add_condition(other, kind, rule=combat.GRAPPLE, source=ref, key=BODY.pinned, quiet=True)
        play.headline(kind.capitalize(), about=other, tone=Tone.BAD)
        if command.flag("choke"):
            choke(play, ref, other)
    elif move == "throw":
        _throw(play, ref, other)
    elif BODY.pinned in world.conditions(ref):
        play.remove_condition(ref, BODY.pinned, rule=combat.GRAPPLE, quiet=True)
        play.headline("Breaks the pin", about=ref, tone=Tone.GOOD)
    else:
        let_go(play, ref, BODY)
        play.headline("Breaks free", about=ref, tone=Tone.GOOD)
    if move == "hurt":
        after_attack(play, ref, other, hit=won, using=using, **facts)
    strain(play, ref)


def _throw(play: Play, ref: Ref, other: Ref) -> None:
    strength = traits.ability_modifier(play.world, ref, Trait.STRENGTH).value
    feet = THROWN_FEET * max(1, strength)
    let_go(play, other, BODY)
    mark(play, other, "prone", combat.GRAPPLE)
    stopped_at = play.push(other, ref, feet)
    say(
        play,
        combat.GRAPPLE,
        other,
        f"is thrown {feet if stopped_at is None else stopped_at:.0f} ft and lands prone.",
    )
    play.headline("Thrown", about=other, tone=Tone.BAD)


def break_pin(play: Play, command: Command) -> None:
    ref, victim = command.actor, command.target
    pinner = pinner_of(play.world, victim, BODY)
    if pinner is None or pinner == ref or pinner not in play.world.actors:
        raise Refusal("Pick the character who is pinned by someone else.")
    attack_modifiers.check_reach(play, play.world, UNARMED, victim)
    spend(play, ref, "standard")
    if _wins(play, ref, pinner):
        play.remove_condition(victim, BODY.pinned, rule=combat.GRAPPLE, quiet=True)
        play.headline("Pin broken", about=victim, tone=Tone.GOOD)
    else:
        play.headline("The pin holds", about=victim)


def slip_snare(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    rank = Modifier(world.conditions(ref)["snare"].data["rank"], harm.SNARE, "Snare rank")
    spend(play, ref, "full", despite=("bound", *PINS))
    total = with_effort(play, ref, skill_bonus(world, ref, SkillName.ESCAPE_ARTIST))
    _free_if(play, ref, check(play, ref, total, difficulty(20, harm.SNARE, ref, rank), harm.SNARE, main=True))


def break_snare(play: Play, command: Command) -> None:
    """The snare saves as an object. Someone bound has only their Strength to use on it."""
    world, ref = play.world, command.actor
    victim = command.target if command.targets else ref
    snare = world.conditions(victim).get("snare")
    if snare is None:
        raise Refusal("Pick someone who is caught in a snare.")
    if victim != ref and snare.data.get("transparent"):
        spend(play, ref, "standard")
        say(play, MODIFIERS["Transparent"].rule, ref, "strikes at the snare, and the blow passes through it.")
        _free_if(play, victim, False)
        return
    usable = [a for a in attacks(world, ref) if a.damaging and not is_mental(a.power) and a.held.working]
    blows = [
        effect_rank(world, ref, a).in_play(play)
        for a in ([UNARMED] if world.has(ref, "bound") else usable or [UNARMED])
    ]
    force, toughness = max(blows, key=lambda total: total.value), snare.data["toughness"]
    certain, effortless = _BREAKOUT[world.variants.snare_breakout]
    if force.value < toughness + effortless:
        spend(play, ref, "standard", despite=("bound", *PINS) if victim == ref else ())
    if force.value >= toughness + certain:
        say(play, harm.SNARE, ref, "is far too strong for the snare.")
        _free_if(play, victim, True)
        return
    frayed = snare.data.get("frayed", 0)
    terms = Modifier(toughness, harm.SNARE, "Toughness"), Modifier(-frayed, harm.OBJECTS, "Damaged")
    save, dice = stat(world, victim, "snare", "The snare's Toughness save", *terms).to_roll(play)
    degree = play.roll(
        "snare",
        dice,
        by=victim,
        rule=harm.SNARE,
        label=save.label,
        modifiers=save.modifiers,
        against=difficulty(15, harm.DAMAGE, ref, *force.modifiers),
        read=lambda die: degree_of(max(0, -die.margin), 3),
        verdict=("Holds", "Frays", "Frays", "Breaks").__getitem__,
    )
    if 0 < degree < 3:
        annotate(play, victim, "snare", frayed=frayed + 1)
    _free_if(play, victim, degree == 3)
    if not degree and snare.data.get("backlash"):
        say(play, MODIFIERS["Backlash"].rule, ref, "is struck by their own blow.")
        take_damage(play, Blow(world, ref, ref, UNARMED.power, force.modifiers, knocks_back=False))


def _free_if(play: Play, ref: Ref, freed: bool) -> None:
    if freed:
        play.remove_condition(ref, "snare", rule=harm.SNARE, quiet=True)
    play.headline(
        "Breaks free" if freed else "Still snared", about=ref, tone=Tone.GOOD if freed else Tone.NEUTRAL
    )
