"""Exact odds against icepool, under the options and settings that test_odds.py leaves at their defaults.

The attacker has +10 and rank 10, and the target Defense 20 and Toughness 10, unless a test says otherwise.
"""

import icepool
import pytest
from icepool import d20

from tabletop.systems.mutants.variants import Variants
from tests.systems.mutants.builders import gear, mark, someone, table, user_of, victim
from tests.systems.mutants.test_odds import LADDER, chances

BOTH = [False, True]


def odds(game, offer="Power", **options):
    return game.odds("hero", offer, "foe", **options).outcomes


def degree(dc, bonus, die):
    """Of a save against damage."""
    short = dc - die - bonus
    return 0 if short <= 0 else 1 if die == 20 else min(4, short // 5 + 1)


def after_a_hit(result, attack=10, defense=20):
    """`result(critical, margin)` is what follows a hit, as a die or an outcome."""

    def swing(die):
        margin = die + attack - defense
        if die == 1 or (margin < 0 and die < 20):
            return "miss"
        return result(die == 20 and margin >= 0, max(0, margin))

    return chances(d20.map(swing))


def hurt(damage, toughness=10):
    return d20.map(lambda die: LADDER[degree(15 + damage, toughness, die)])


def plain(attack=10, defense=20, damage=10, toughness=10):
    return after_a_hit(lambda critical, _: hurt(damage + 5 * critical, toughness), attack, defense)


@pytest.mark.parametrize("setting", ["on", "hero_point"])
def test_variable_criticals_keep_the_five_unless_told_otherwise(setting):
    hero = user_of(hero_points=1, standing={"attacks": "never"})
    assert odds(table(hero, variable_criticals=setting)) == plain()


@pytest.mark.parametrize("proficiency", BOTH)
@pytest.mark.parametrize(("fraction", "penalty"), [("full", 6), ("half", 3), ("quarter", 1)])
@pytest.mark.parametrize("lowers", ["dodge", "defense"])
def test_an_unfamiliar_weapon_and_unfamiliar_armour(proficiency, fraction, penalty, lowers):
    hero = someone(gear("Blaster rifle"), gear("Full plate"), attack=14)
    foe = someone(gear("Full plate"), defense=8)
    game = table(hero, foe, proficiency=proficiency, armour_fraction=fraction, unfamiliar_armour=lowers)
    exposed = min(penalty, 8 // 2) if lowers == "dodge" else penalty
    expected = plain(14 - (4 + penalty) * proficiency, 18 - exposed * proficiency, damage=8, toughness=6)
    assert odds(game, "Blaster rifle") == expected


@pytest.mark.parametrize(("ties", "needed"), [("attacker", 0), ("defender", 1)])
def test_tied_defense_rolls(ties, needed):
    def swing(die, guard):
        reaches = die != 1 and die - guard >= needed
        return hurt(15 if die == 20 else 10) if reaches else hurt(10) if die == 20 else "miss"

    assert odds(table(defense_roll="attack", defense_ties=ties)) == chances(icepool.map(swing, d20, d20))


@pytest.mark.parametrize("natural", BOTH)
@pytest.mark.parametrize("toughness", [0, 30])
def test_natural_saves(natural, toughness):
    def save(critical, _):
        rung = d20.map(lambda die: (die, degree(25 + 5 * critical, toughness, die)))
        return rung.map(lambda die, n: LADDER[{1: max(1, n), 20: 0}.get(die, n) if natural else n])

    assert odds(table(foe=victim(toughness), natural_saves=natural)) == after_a_hit(save)


@pytest.mark.parametrize(("setting", "penalty"), [("separate", 2), ("stacked", 5)])
def test_bruises_and_injuries(setting, penalty):
    game = table(foe=victim(bruises=2, injuries=3), harm_penalty=setting)
    assert odds(game) == plain(toughness=10 - penalty)


@pytest.mark.parametrize("counts", BOTH)
def test_a_critical_against_impervious(counts):
    expected = after_a_hit(lambda critical, _: hurt(15, 12) if critical and counts else "no_effect")
    assert odds(table(foe=victim(12, impervious=12), bonuses_beat_impervious=counts)) == expected


@pytest.mark.parametrize(("setting", "damage"), [("ranks", 4), ("ignore", 10)])
def test_penetrating(setting, damage):
    game = table(user_of(extras={"penetrating": 4}), victim(12, impervious=12), penetrating=setting)
    assert odds(game) == after_a_hit(lambda critical, _: hurt(15 if critical else damage, 12))


@pytest.mark.parametrize(("capped", "most"), [(True, 1), (False, 5)])
def test_autofire(capped, most):
    game = table(user_of("blast", 2, extras={"autofire": True}), victim(3), autofire_cap=capped)
    assert odds(game) == after_a_hit(lambda critical, by: hurt(2 + 5 * critical + min(most, by // 2), 3))


@pytest.mark.parametrize("critical_counts", BOTH)
@pytest.mark.parametrize("worst", BOTH)
def test_stun_against_a_minion(critical_counts, worst):
    def save(critical, _):
        short = 20 + 5 * (critical and critical_counts) - 4 - d20
        ladder = ("hindered", "stunned", "unconscious")
        return short.map(lambda by: "no_effect" if by <= 0 else ladder[2 if worst else min(2, by // 5)])

    foe = victim(role="minion", fortitude=4)
    game = table(user_of("stun"), foe, critical_effects=critical_counts, minion_worst_result=worst)
    assert odds(game) == after_a_hit(save)


@pytest.mark.parametrize("setting", ["margin", "rank"])
def test_drain_to_nothing(setting):
    def save(critical, _):
        short = 20 + 5 * critical - d20
        emptied = 1 if setting == "rank" else 10
        return short.map(lambda by: "no_effect" if by <= 0 else "overcome" if by >= emptied else "hindered")

    assert odds(table(user_of("drain"), drain=setting)) == after_a_hit(save)


@pytest.mark.parametrize("resolved", ["opposed", "save"])
@pytest.mark.parametrize("grapple", ["off", "on", "instant"])
@pytest.mark.parametrize("bonus", ["best", "will"])
@pytest.mark.parametrize("one_win", BOTH)
def test_mind_control(resolved, grapple, bonus, one_win):
    settings = {"mind_control": resolved, "mental_grapple_bonus": bonus, "first_win_pins": one_win}
    game = table(user_of("mind_control", will=2), victim(will=6), mental_grapple=grapple, **settings)
    # A tie goes to the higher bonus.
    pins = (d20 + 10 >= d20 + 6 if bonus == "best" else d20 + 2 > d20 + 6).probability(True)
    controls = (d20 + 10 >= d20 + 6 if resolved == "opposed" else d20 + 6 < 20).probability(True)
    outcome, chance = {
        "off": ("overcome", controls),
        "on": ("hindered", pins),
        "instant": ("overcome", pins ** (1 if one_win else 2) * controls),
    }[grapple]
    assert odds(game) == {"no_effect": 1 - chance, outcome: chance}


@pytest.mark.parametrize("saves", BOTH)
def test_a_critical_against_a_tougher_minion(saves):
    def save(critical, _):
        if critical and not saves:
            return "unconscious"
        short = 25 + 5 * critical - 10 - d20
        return short.map(lambda by: "no_effect" if by <= 0 else "stunned" if by < 5 else "unconscious")

    game = table(foe=victim(role="minion"), tougher_minions=True, tough_minions_save_criticals=saves)
    assert odds(game) == after_a_hit(save)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"knockback": False},
        {"wall_toughness": 3},
        {"stun_save_stops_knockback": False},
        {"stun_save_counts_critical": False},
    ],
    ids=str,
)
def test_a_save_against_stun_with_a_wall_behind(changes):
    rules = Variants(save_vs_stun=True, **changes)

    def blow(damage, stun_dc, bruises):
        """The rung that the save came to, and whether a stun was shrugged off."""
        return icepool.map(
            lambda die, fortitude: (degree(15 + damage, 10 - bruises, die), fortitude + 8 >= stun_dc),
            d20,
            d20,
        )

    def felt(rung, steady):
        return 1 if rung == 2 and steady else rung

    def hit(critical, _):
        damage = 12 + 5 * critical
        impact = min(damage - 10 // 2, rules.wall_toughness)

        def thrown(rung, steady):
            if rung not in (2, 3) or not rules.knockback or (steady and rules.stun_save_stops_knockback):
                return felt(rung, steady)
            wall = blow(impact, 10 + impact, bruises=rung == 2)
            return wall.map(lambda n, firm: 4 if n == rung == 3 else max(felt(rung, steady), felt(n, firm)))

        stun_dc = 10 + (damage if rules.stun_save_counts_critical else 12)
        return blow(damage, stun_dc, 0).map(thrown).map(lambda rung: LADDER[rung])

    game = table(user_of(rank=12), victim(fortitude=8), feet=5, wall=10, save_vs_stun=True, **changes)
    assert odds(game) == after_a_hit(hit)


@pytest.mark.parametrize("worsens", BOTH)
def test_a_blow_to_the_unconscious(worsens):
    lethal = (
        "no_effect",
        "injured",
        "injured",
        "disabled",
        d20.map(lambda die: "dead" if die < 10 else "dying"),
    )
    ladder = lethal if worsens else ("no_effect", "bruised", "bruised", "staggered", "unconscious")
    game = table(foe=victim(5), worsening_wounds=worsens)
    mark(game, "foe", "unconscious")
    expected = after_a_hit(
        lambda critical, _: d20.map(lambda die: ladder[degree(25 + 5 * critical, 5, die)]), 10 + 4, 5
    )
    assert odds(game) == expected


@pytest.mark.parametrize("natural", BOTH)
def test_a_standing_reroll_whose_raised_die_may_be_natural(natural):
    def swing(first, second):
        die = first if first >= 10 else second + 10 * (second <= 10)
        critical = die == 20 and (natural or first == 20 or second == 20)
        return hurt(10 + 5 * critical)

    hero = user_of(hero_points=1, standing={"attacks": "always"})
    assert odds(table(hero, raised_die_is_natural=natural)) == chances(icepool.map(swing, d20, d20))


@pytest.mark.parametrize(("kept", "defense"), [("die", 18), ("total", 22)])
def test_a_kept_defense_roll_against_a_target_who_has_since_fallen(kept, defense):
    game = table(defense_roll="combat", kept_defense=kept)
    game.start_fight("foe", "hero")
    game.end_turn()
    game.do("hero", "Power", "foe", dice=[2, 12])
    mark(game, "foe", "prone")
    assert odds(game) == plain(defense=defense)
