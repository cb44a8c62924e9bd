"""Each feat's cost and stated result. Dice in an opposed check are the challenger's, then the opponent's."""

from dataclasses import replace

import pytest

from tabletop.rules import Command, Refusal
from tabletop.rules.fight import Combatant, Fight
from tabletop.rules.lines import SumLine
from tabletop.rules.testing import FlatTerrain, Table
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.content.feat_library import FEATS, is_automated
from tabletop.systems.mutants.sheet import point_totals
from tests.systems.mutants.builders import (
    bonus,
    feat,
    fight,
    gear,
    headlines,
    kinds,
    mark,
    next_round,
    offered,
    power,
    skill,
    someone,
    stat,
    strike,
    table,
    user_of,
    victim,
)
from tests.systems.mutants.test_hazards import blocker, brawler, dcs, held

# These are in test_summoning.py, test_reactions.py and test_bodies_and_minds.py.
TESTED = {"Minions", "Sidekick", "Quick Draw", "Trance", "Move-by Action"}


def shows(*names):
    """Marks a test as the one for these feats."""
    TESTED.update(names)
    return lambda test: test


def having(name, ranks=1, detail="", effect="strike", **fields):
    """Attack +10, with Power at rank 10."""
    return user_of(effect, feats=[feat(name, ranks, detail)], **fields)


def guarded_by(name, ranks=1, detail="", **fields):
    return victim(feats=[feat(name, ranks, detail)], **fields)


def party(hero, ally=None, foe=None, terrain=None):
    """Round 2 and the hero's turn. The ally goes next, and then the foe."""
    heroes = {"hero": hero, "ally": ally or user_of()}
    game = Table(RULESET, heroes=heroes, npcs={"foe": foe or user_of()}, terrain=terrain)
    game.start_fight("hero", "ally", "foe")
    next_round(game)
    return game


def bonuses(game):
    return [bonus(line) for line in game.rolls]


def sums(game):
    return [line.total.value for line in game.result.lines if isinstance(line, SumLine)]


def holding(hero, foe=None):
    """The hero has hold of the foe, and a fresh turn."""
    game = fight(hero, foe)
    game.do("hero", "Grapple", "foe", dice=[15, 20, 1])
    next_round(game)
    return game


@pytest.mark.parametrize("name", FEATS)
def test_a_feat_costs_a_point_a_rank_and_is_either_automated_or_marked(name):
    entry = FEATS[name]
    ranks = entry.most or 3
    game = table(someone(feats=[feat(name, ranks, "melee")]))
    assert point_totals.points(game.world, "hero").value == entry.cost * ranks == ranks
    assert is_automated(entry) != (entry.use is not None)
    assert name in TESTED or entry.use


# A roll that the hero makes with the feat: its ranks and For, the offer, its options, and the bonus.
ROLLS = [
    ("Accurate Attack", 1, "", "Power", {"accurate_attack": 3}, 13),
    ("Attack Focus", 2, "melee", "Power", {}, 12),
    ("Attack Focus", 2, "ranged", "Power", {}, 10),
    ("Attack Specialization", 2, "Power", "Power", {}, 14),
    ("Attractive", 2, "", "Diplomacy", {"admirer": True}, 8),
    ("Attractive", 2, "", "Bluff", {}, 0),
    ("Eidetic Memory", 1, "", "Knowledge", {"recall": True}, 4),
    ("Eidetic Memory", 1, "", "Knowledge", {}, 0),
    ("Favored Opponent", 3, "Robots", "Notice", {"favored": "robots"}, 3),
    ("Favored Opponent", 3, "Robots", "Notice", {}, 0),
    ("Improved Sunder", 1, "", "Sunder", {}, 14),
    ("Improvised Tools", 1, "", "Medicine", {"no_tools": True}, 0),
    ("Fearless", 1, "", "Medicine", {"no_tools": True}, -4),
    ("Jack-of-All-Trades", 1, "", "Disable Device", {}, 0),
    ("Power Attack", 1, "", "Power", {"power_attack": 3}, 7),
]


@shows(*(row[0] for row in ROLLS))
@pytest.mark.parametrize(("name", "ranks", "detail", "offer", "options", "expected"), ROLLS)
def test_a_feat_changes_a_roll(name, ranks, detail, offer, options, expected):
    game = fight(having(name, ranks, detail))
    game.do("hero", offer, "foe", dice=[1], **options)
    assert bonuses(game) == [expected]


NUMBERS = [
    ("Defensive Roll", "Toughness", 2),
    ("Dodge Focus", "Defense", 12),
    ("Improved Initiative", "Initiative", 8),
]


@shows(*(row[0] for row in NUMBERS))
@pytest.mark.parametrize(("name", "label", "expected"), NUMBERS)
def test_two_ranks_of_a_feat_change_a_number_on_the_sheet(name, label, expected):
    assert stat(table(having(name, 2)), "hero", label) == expected


CONTESTS = [
    ("Improved Trip", 1, "Trip", [10, 20, 1], {}, 4),
    ("Improved Overrun", 1, "Overrun", [20, 1], {}, 4),
    ("Improved Disarm", 2, "Disarm", [10, 20, 1], {}, 10 + 4),
    ("Acrobatic Bluff", 1, "Feint", [20, 1], {"skills": [skill("acrobatics", 7)]}, 7),
    ("Startle", 1, "Feint", [20, 1], {"skills": [skill("intimidate", 6)]}, 6),
    ("Taunt", 1, "Demoralize", [20, 1], {"skills": [skill("bluff", 5)]}, 5),
    ("Grappling Finesse", 1, "Grapple", [10, 20, 1], {"abilities": {"dexterity": 18}}, 10 + 4),
]


@shows(*(row[0] for row in CONTESTS))
@pytest.mark.parametrize(("name", "ranks", "offer", "dice", "fields", "expected"), CONTESTS)
def test_a_feat_changes_a_contest(name, ranks, offer, dice, fields, expected):
    game = fight(having(name, ranks, **fields))
    game.do("hero", offer, "foe", dice=dice)
    assert bonuses(game)[-1] == expected


@pytest.mark.parametrize("entry", [each for each in FEATS.values() if each.use], ids=lambda each: each.name)
def test_a_feat_that_is_left_to_the_gm_says_so_and_spends_its_action(entry):
    game = fight(having(entry.name))
    assert game.offer("hero", entry.name).detail == "Left to the GM"
    game.do("hero", entry.name, dice=[20] * len(entry.use.checks))
    assert "left to the GM" in game.text and entry.rule.id in game.cited
    assert game.world.spent("hero") == ((entry.use.action,) if entry.use.action else ())
    assert not RULESET.present(game.world, "hero")["feats"][0]["automated"]


@pytest.mark.parametrize("name", ["Artificer", "Inventor", "Ritualist"])
def test_an_invention_takes_two_checks_against_ten_plus_its_points(name):
    game = table(having(name))
    game.do("hero", name, points=6, dice=[16, 15])
    assert (dcs(game), headlines(game)) == ([16, 16], ["Failure"])


def test_a_feat_that_needs_its_for_field_is_not_marked_as_working_without_it():
    shown = RULESET.present(table(having("Attack Focus")).world, "hero")["feats"][0]
    assert (shown["automated"], shown["lacks"]) == (False, "Melee or ranged")


@shows("All-Out Attack", "Defensive Attack")
@pytest.mark.parametrize(
    ("name", "option", "attack", "defense"),
    [("All-Out Attack", "all_out_attack", 13, 12), ("Defensive Attack", "defensive_attack", 7, 18)],
)
def test_attack_is_traded_against_defense(name, option, attack, defense):
    game = fight(having(name, defense=5))
    strike(game, 1, **{option: 3})
    assert (bonuses(game), stat(game, "hero", "Defense")) == ([attack], defense)


@shows("Ambidexterity")
@pytest.mark.parametrize(("feats", "expected"), [([], 6), ([feat("Ambidexterity")], 10)])
def test_the_off_hand_costs_four_without_ambidexterity(feats, expected):
    game = fight(brawler(gear("Sword"), feats=feats))
    game.do("hero", "Sword", "foe", off_hand=True, dice=[1])
    assert bonuses(game) == [expected]


@shows("Armor Proficiency", "Proficiency")
def test_proficiency_lifts_the_penalties_for_unfamiliar_gear():
    def attack(*feats):
        hero = someone(gear("Sword"), gear("Chain mail"), feats=feats)
        return stat(table(hero, proficiency=True), "hero", "Sword attack")

    assert attack() == -4 - 3
    assert attack(feat("Armor Proficiency")) == -4
    assert attack(feat("Proficiency", 1, "Archaic weapons")) == -3


@shows("Assessment")
def test_assessment_compares_attack_and_defense():
    game = fight(having("Assessment"))
    game.do("hero", "Assessment", "foe", dice=[11, 10])
    assert "attack is lower, and defense is higher" in game.text and game.world.spent("hero") == ("move",)
    game.do("hero", "Assessment", "foe", dice=[9, 10])
    assert "attack is" not in game.text


@shows("Beginner's Luck")
def test_beginners_luck_raises_a_skill_to_five_ranks_for_the_fight():
    game = fight(having("Beginner's Luck", hero_points=1, skills=[skill("computers", 2)]))
    game.do("hero", "Beginner's Luck", skill="computers")
    assert (game.offer("hero", "Computers").detail, game.sheet("hero").hero_points) == ("+5", 0)
    game.end_fight()
    assert game.offer("hero", "Computers").detail == "+2"


@shows("Blind-Fight")
@pytest.mark.parametrize(("concealment", "needed"), [("total", 16), ("partial", 19)])
def test_blind_fight_halves_the_miss_chance_and_a_hero_point_ignores_it(concealment, needed):
    game = fight(having("Blind-Fight", hero_points=1))
    assert strike(game, 10, 20, 20, concealment=concealment, answers=["yes"]) == "no_effect"
    assert (dcs(game)[1], game.sheet("hero").hero_points) == (needed, 0)


@shows("Chokehold")
def test_a_chokehold_suffocates_until_the_pin_ends():
    game = holding(having("Chokehold"))
    game.do("hero", "Pin", choke=True, dice=[20, 1])
    game.end_turn(dice=[10])
    assert dcs(game) == [10] and "suffocating" in kinds(game)
    game.do("foe", "Escape the grapple", dice=[20, 1])
    assert kinds(game) == {"grappled"}


@shows("Critical Strike")
@pytest.mark.parametrize(("options", "damage"), [({}, 10), ({"favored": "robots"}, 10 + 1 + 5)])
def test_critical_strike_gets_past_a_favored_opponents_immunity(options, damage):
    hero = user_of(feats=[feat("Critical Strike"), feat("Favored Opponent", 1, "Robots")])
    game = fight(hero, someone(powers=[power("immunity", 2, detail="criticals"), power("protection", 20)]))
    strike(game, 20, 19, **options)
    assert dcs(game)[1] == 15 + damage


@shows("Diehard")
def test_diehard_needs_no_save_and_is_stable_a_round_later():
    game = fight(foe=guarded_by("Diehard", toughness=0), others={"other": victim()})
    assert strike(game, 10, 2, lethal=True) == "dying"
    game.end_turn()
    assert "dying" not in kinds(game) and "unconscious" in kinds(game)


@shows("Distract")
def test_distract_dazes_for_a_round_and_grows_easier_to_resist():
    game = fight(having("Distract", 1, "Intimidate", skills=[skill("intimidate", 4)]), victim(will=2))
    game.do("hero", "Distract", "foe", dice=[10, 10])
    assert (bonuses(game), kinds(game)) == ([2, 4], {"dazed"})
    next_round(game)
    game.do("hero", "Distract", "foe", dice=[1, 10])
    assert (bonuses(game), kinds(game)) == ([3, 4], set())


@shows("Elusive Target", "Precise Shot")
def test_shots_into_melee():
    def needed(hero, foe=None, **options):
        game = fight(hero, foe)
        strike(game, 1, **options)
        return dcs(game)[0] - bonuses(game)[0]

    precise, elusive = having("Precise Shot", effect="blast"), guarded_by("Elusive Target")
    assert needed(user_of("blast"), elusive) == 10
    assert needed(user_of("blast"), elusive, into_melee=True) == 10 + 8
    assert needed(precise, elusive, into_melee=True) == 10 + 4
    assert needed(precise, cover="good") == 10 + 8
    assert needed(having("Precise Shot", 2, effect="blast"), cover="good") == 10
    assert (
        strike(fight(having("Precise Shot", 2, effect="blast")), 10, 20, concealment="partial") == "no_effect"
    )


@shows("Endurance", "Second Chance")
def test_endurance_and_second_chance_help_against_heat():
    game = table(someone(feats=[feat("Endurance", 2), feat("Second Chance", 1, "Heat")]))
    game.do("hero", "exposure", dice=[1, 2])
    assert (bonuses(game), headlines(game)) == ([8], ["Endures"])


@shows("Equipment", "Luck")
def test_equipment_and_luck_give_points():
    game = table(someone(feats=[feat("Equipment", 3), feat("Luck", 2)]))
    game.new_chapter("night")
    assert (point_totals.equipment_budget(game.world, "hero"), game.sheet("hero").hero_points) == (15, 3)


@shows("Evasion")
def test_evasion_avoids_an_area_on_a_made_save():
    game = fight(user_of("blast", extras={"area": "burst"}), guarded_by("Evasion"))
    strike(game, 20)
    assert headlines(game) == ["Avoided"]


@shows("Fascinate")
def test_fascinate_holds_someone_until_a_fight_begins():
    game = table(having("Fascinate", 1, "Diplomacy", skills=[skill("diplomacy", 6)]))
    game.do("hero", "Fascinate", "foe", dice=[5, 10])
    assert kinds(game) == {"fascinated"}
    game.start_fight("hero", "foe")
    assert not kinds(game) and "Fascinate" not in offered(game, "hero")


@shows("Fast Overrun")
def test_fast_overrun_goes_through_foe_after_foe():
    game = fight(having("Fast Overrun"), others={"other": victim()})
    game.do("hero", "Overrun", "foe", "other", answers=["no", "no"], dice=[20, 1, 20, 1])
    assert kinds(game) == kinds(game, "other") == {"prone"}


@shows("Favored Environment")
@pytest.mark.parametrize(("choice", "attack", "defense"), [("attack", 12, 10), ("dodge", 10, 12)])
def test_favored_environment_helps_attack_or_dodge_for_a_round(choice, attack, defense):
    feats = [feat("Favored Environment", 2, "Rooftops"), feat("Favored Environment", 5, "Water")]
    game = fight(user_of(feats=feats))
    game.do("hero", "Favored Environment", bonus=choice, where="rooftops")
    assert (stat(game, "hero", "Power attack"), stat(game, "hero", "Defense")) == (attack, defense)
    next_round(game)
    assert not kinds(game, "hero")


def test_each_favored_opponent_has_its_own_damage():
    game = fight(
        user_of(feats=[feat("Favored Opponent", 2, "Robots"), feat("Favored Opponent", 3, "Undead")])
    )
    strike(game, 10, 20, favored="undead")
    assert dcs(game)[1] == 15 + 10 + 3


@shows("Fearsome Presence")
@pytest.mark.parametrize(
    ("die", "left"), [(14, []), (13, ["shaken"]), (9, ["frightened"]), (4, ["panicked"])]
)
def test_a_fearsome_presence_frightens_by_degrees(die, left):
    game = fight(having("Fearsome Presence", 4))
    game.do("hero", "Fearsome Presence", "foe", dice=[die])
    assert (dcs(game), kinds(game)) == ([14], set(left))
    game.end_fight()
    assert not kinds(game)


@pytest.mark.parametrize("offer", ["Fearsome Presence", "Demoralize"])
def test_the_fearless_are_not_even_rolled_against(offer):
    game = fight(having("Fearsome Presence", 4), guarded_by("Fearless"))
    game.do("hero", offer, "foe")
    assert headlines(game) == ["Unmoved"]


def test_grappling_finesse_keeps_dodge_in_a_grapple():
    game = holding(having("Grappling Finesse", defense=10))
    assert (stat(game, "hero", "Defense"), stat(game, "foe", "Defense")) == (20, 15)


@shows("Improved Aim", "Improved Defense")
def test_aim_and_total_defense_give_more():
    game = fight(having("Improved Aim"), guarded_by("Improved Defense", 2))
    game.do("hero", "Aim")
    game.end_turn()
    assert stat(game, "foe", "Defense") == 20
    game.do("foe", "Total defense")
    assert (stat(game, "hero", "Power attack"), stat(game, "foe", "Defense")) == (20, 28)


@shows("Improved Block", "Weapon Bind", "Weapon Break")
@pytest.mark.parametrize(("name", "dice"), [("Weapon Bind", [20, 1]), ("Weapon Break", [1])])
def test_a_blocked_weapon_is_taken_or_broken(name, dice):
    game = blocker(brawler(gear("Club")), feats=[feat("Improved Block", 2), feat(name)])
    game.do("foe", "Club", "hero", dice=[14, 10, *dice], answers=[name])
    assert (bonuses(game)[1], held(game, "foe")) == (14, [])


@shows("Improved Critical", "Sneak Attack")
def test_a_wider_threat_range_and_a_sneak_attack_add_damage():
    game = fight(user_of(feats=[feat("Improved Critical", 2, "Power"), feat("Sneak Attack", 2)]), victim(20))
    strike(game, 18, 19, unseen=True)
    assert dcs(game)[1] == 15 + 10 + 5 + 3


def test_a_sneak_attack_fails_against_immunity_to_criticals():
    game = fight(
        having("Sneak Attack"),
        someone(powers=[power("immunity", 2, detail="criticals"), power("protection", 20)]),
    )
    strike(game, 10, 19, unseen=True)
    assert dcs(game)[1] == 15 + 10


@shows("Improved Grab")
@pytest.mark.parametrize(("size", "dice", "left"), [("medium", [20, 1], {"grappled"}), ("large", [], set())])
def test_an_unarmed_hit_starts_a_grapple_with_someone_no_bigger(size, dice, left):
    game = fight(having("Improved Grab"), victim(size=size))
    game.do("hero", "Unarmed", "foe", grab=True, dice=[10, 19, *dice])
    assert (kinds(game), game.world.spent("hero")) == (left, ("standard",))


@shows("Improved Pin")
def test_improved_pin_takes_four_from_an_escape():
    game = holding(having("Improved Pin"))
    game.end_turn()
    game.do("foe", "Escape the grapple", dice=[1, 20])
    assert bonuses(game) == [10, -4]


@shows("Improved Throw")
def test_improved_throw_leaves_the_foe_their_worse_ability():
    game = fight(having("Improved Throw"), victim(abilities={"strength": 20, "dexterity": 12}))
    game.do("hero", "Trip", "foe", dice=[10, 20, 1])
    assert bonuses(game)[1] == 1


@shows("Inspire")
def test_inspire_helps_as_many_allies_as_the_charisma_bonus_for_a_round():
    game = party(having("Inspire", 3, hero_points=1, abilities={"charisma": 12}))
    with pytest.raises(Refusal, match="1 ally"):
        game.do("hero", "Inspire", "ally", "foe")
    game.do("hero", "Inspire", "ally")
    assert [stat(game, "ally", label) for label in ("Power attack", "Will")] == [13, 3]
    assert (game.offer("ally", "Notice").detail, game.sheet("hero").hero_points) == ("+3", 0)
    next_round(game)
    assert not kinds(game, "ally")


@shows("Instant Up", "Prone Fighting")
def test_lying_prone_costs_nothing_and_nor_does_getting_up():
    game = fight(user_of(feats=[feat("Instant Up"), feat("Prone Fighting")]), guarded_by("Prone Fighting"))
    mark(game, "hero", "prone")
    mark(game, "foe", "prone")
    strike(game, 1)
    assert (bonuses(game), dcs(game)) == ([10], [20])
    game.do("hero", "Stand up")
    assert (kinds(game, "hero"), game.world.spent("hero")) == (set(), ("standard",))


@shows("Interpose")
def test_an_ally_steps_in_once_a_round():
    game = party(guarded_by("Interpose"))
    game.end_turn()
    game.end_turn()
    assert strike_back(game, "ally", [10, 14], ["yes"]) == {"hero": "bruised"}
    assert strike_back(game, "ally", [1], ["yes"]) == {"ally": "miss"}  # The GM allows a second attack.
    next_round(game)
    strike_back(game, "ally", [1], ["never"])
    next_round(game)
    assert strike_back(game, "ally", [1], []) == {"ally": "miss"}


def strike_back(game, target, dice, answers):
    return game.do("foe", "Power", target, dice=dice, answers=answers).outcomes


def test_nobody_steps_in_from_further_than_five_feet():
    game = party(guarded_by("Interpose"), terrain=FlatTerrain({"hero": 0, "ally": 10, "foe": 15}))
    game.end_turn()
    game.end_turn()
    assert strike_back(game, "ally", [1], []) == {"ally": "miss"}


@shows("Leadership")
def test_leadership_ends_one_of_an_allys_conditions():
    game = party(having("Leadership", hero_points=1))
    with pytest.raises(Refusal, match="dazed"):
        game.do("hero", "Leadership", "ally")
    mark(game, "ally", "stunned", "shaken")
    game.do("hero", "Leadership", "ally", answers=["shaken"])
    assert (kinds(game, "ally"), game.sheet("hero").hero_points) == ({"stunned"}, 0)


@shows("Master Plan")
@pytest.mark.parametrize(
    ("die", "by_round"),
    [(4, [0] * 6), (5, [1, 1, 1, 0, 0, 0]), (19, [2, 2, 2, 1, 0, 0]), (20, [3, 3, 3, 2, 1, 0])],
)
def test_a_master_plan_holds_for_three_rounds_and_then_fades(die, by_round):
    game = party(having("Master Plan", abilities={"intelligence": 20}))
    game.do("hero", "Master Plan", dice=[die])
    for expected in by_round:
        assert (stat(game, "ally", "Power attack"), stat(game, "foe", "Power attack")) == (10 + expected, 10)
        next_round(game)


@shows("Rage")
@pytest.mark.parametrize(
    ("ranks", "options", "strength", "saves", "rounds"),
    [(1, {}, 4, 2, 5), (3, {"longer": 1}, 6, 3, 10), (5, {}, 10, 5, 10)],
)
def test_rage_lasts_its_rounds_and_leaves_five_of_fatigue(ranks, options, strength, saves, rounds):
    game = fight(having("Rage", ranks))
    game.do("hero", "Rage", **options)
    numbers = [stat(game, "hero", label) for label in ("Unarmed damage", "Fortitude", "Will", "Defense")]
    assert numbers == [strength // 2, saves, saves, 8]
    for expected in ["raging"] * rounds + ["fatigued"] * 5:
        assert kinds(game, "hero") == {expected}
        next_round(game)
    assert not kinds(game, "hero")


@shows("Ranged Pin")
def test_a_ranged_pin_anchors_until_a_check_of_fifteen():
    game = fight(having("Ranged Pin", effect="blast"))
    strike(game, 12, 19, ranged_pin=True)
    assert (dcs(game), stat(game, "foe", "Speed"), game.sheet("foe").bruises) == ([20, 22], 0, 0)
    game.end_turn()
    game.do("foe", "Pull free", dice=[15])
    assert (dcs(game), kinds(game)) == ([15], set())


@shows("Redirect")
def test_a_tricked_foe_who_misses_attacks_someone_else():
    game = fight(having("Redirect"), user_of(), others={"other": victim()})
    game.do("hero", "Redirect", "other", "foe", answers=["foe"], dice=[20, 1])
    game.end_turn()
    assert strike_back(game, "hero", [1, 10, 14], []) == {"hero": "miss", "other": "bruised"}


@shows("Seize Initiative")
@pytest.mark.parametrize(("answer", "first", "points"), [("yes", "hero", 0), ("no", "foe", 1)])
def test_a_hero_point_seizes_the_initiative(answer, first, points):
    game = table(having("Seize Initiative", hero_points=1))
    game.world = replace(game.world, fight=Fight.of(Combatant(ref=ref) for ref in ("hero", "foe")))
    game.run(Command(action="table.begin"), dice=[1, 20], answers=[answer])
    assert (game.world.fight.turn, game.sheet("hero").hero_points) == (first, points)


@shows("Set-Up", "Teamwork")
def test_an_ally_gains_from_a_feint_and_more_from_aid():
    game = party(user_of(feats=[feat("Set-Up"), feat("Teamwork", 2)]), foe=victim())
    game.do("hero", "Feint", "ally", "foe", quickly=True, dice=[20, 1])
    game.do("hero", "Aid an ally", "ally", dice=[10])
    game.end_turn()
    game.do("ally", "Power", "foe", dice=[1])
    assert (bonuses(game), dcs(game)) == ([14], [15])


def test_each_startle_is_easier_to_resist():
    game = fight(having("Startle"))
    for earlier in (0, 1):
        game.do("hero", "Feint", "foe", skill="intimidate", quickly=True, dice=[1, 20])
        assert bonuses(game)[0] == earlier


@shows("Skill Mastery", "Uncanny Dodge")
def test_danger_stops_neither_taking_ten_nor_dodging():
    game = table(having("Skill Mastery", 1, "Notice, Climb"), guarded_by("Uncanny Dodge"))
    game.start_fight("hero", "foe")
    game.do("hero", "Notice", take="10")
    assert (sums(game), stat(game, "foe", "Defense")) == ([10], 20)


@shows("Stunning Attack")
@pytest.mark.parametrize(
    ("die", "left"), [(20, []), (19, ["dazed"]), (15, ["stunned"]), (10, ["unconscious", "prone"])]
)
def test_a_stunning_attack_calls_for_fortitude_and_does_no_damage(die, left):
    game = fight(having("Stunning Attack"))
    strike(game, 10, die, stunning=True)
    assert (dcs(game), kinds(game), game.sheet("foe").bruises) == ([20, 20], set(left), 0)
    next_round(game)
    assert not kinds(game) & {"dazed", "stunned"}


@shows("Takedown Attack")
def test_dropping_a_foe_earns_a_free_attack():
    game = fight(having("Takedown Attack"), victim(role="minion"), others={"other": victim()})
    strike(game, 10, 1)
    strike(game, 1, at="other")
    assert game.world.spent("hero") == ("standard",)


@shows("Throwing Mastery")
def test_throwing_mastery_adds_to_thrown_damage():
    game = fight(brawler(gear("Knife"), feats=[feat("Throwing Mastery", 3)]))
    game.do("hero", "Knife", "foe", throw=True, dice=[10, 20])
    assert dcs(game)[1] == 15 + 1 + 4 + 3


@shows("Ultimate Effort")
@pytest.mark.parametrize(
    ("detail", "offer", "options", "dice", "total", "result"),
    [
        ("Notice", "Notice", {"dc": 21}, [], 20, "Failure"),
        ("Will save", "Will save", {"dc": 20}, [], 20, "Success"),
        ("Attack", "Power", {}, [20], 30, "Hit"),  # And no critical.
        ("Bluff", "Feint", {}, [19], 20, "Falls for it"),
    ],
)
def test_a_hero_point_makes_a_roll_count_as_twenty(detail, offer, options, dice, total, result):
    game = fight(having("Ultimate Effort", 1, detail, hero_points=1))
    game.do("hero", "Climb", dice=[1])
    game.do("hero", offer, "foe", answers=["yes"], dice=dice, **options)
    assert (sums(game)[0], headlines(game)[0], game.sheet("hero").hero_points) == (total, result, 0)


def test_ultimate_effort_is_offered_before_a_save_against_an_attack():
    game = fight(foe=guarded_by("Ultimate Effort", 1, "Toughness", role="villain"))
    assert strike(game, 10, answers=["yes"]) == "no_effect"
    assert game.sheet("hero").hero_points == 1


@pytest.mark.parametrize(("die", "result"), [(15, "Not fooled"), (16, "Falls for it")])
def test_ultimate_effort_sets_the_mark_in_a_contest_that_someone_else_starts(die, result):
    foe = guarded_by("Ultimate Effort", 1, "Sense Motive", role="villain", skills=[skill("sense_motive", 6)])
    game = fight(user_of(skills=[skill("bluff", 10)]), foe)
    game.do("hero", "Feint", "foe", answers=["yes"], dice=[die])
    assert (dcs(game), headlines(game)) == ([26], [result])
