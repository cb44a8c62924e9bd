"""What the general extras, flaws and power feats do, and that the rest say that they do nothing."""

import pytest

from tabletop.rules import Refusal
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.play.powers.registry import is_modifier_automated
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tests.systems.mutants.builders import (
    fight,
    headlines,
    kinds,
    mark,
    next_round,
    power,
    someone,
    strike,
    table,
    user_of,
    victim,
)


def having(*names, **more):
    return {"options": [{"name": name, **more} for name in names]}


def using(effect, *names, rank=10, fields=None, **more):
    return user_of(effect, rank, extras=having(*names, **more) | (fields or {}))


@pytest.mark.parametrize("name", [name for name in MODIFIERS if not is_modifier_automated(name)])
def test_a_modifier_that_is_not_automated_says_so(name):
    effect = next(e for e in (*MODIFIERS[name].powers, Effect.BLAST) if MODIFIERS[name].applies_to(e))
    game = table(someone(powers=[power(effect, 4, **having(name))]))
    assert name in RULESET.present(game.world, "hero")["powers"][0]["by_gm"]


def test_the_card_names_what_is_left_to_the_gm():
    game = fight(using("blast", "Limited", detail="by night", fields={"modifiers": [{"name": "Loud"}]}))
    strike(game, 2)
    assert "Left to the GM: Limited (by night); Loud." in game.text


def test_a_flaw_that_needs_a_use_is_left_to_the_gm_on_a_power_that_has_none():
    game = table(someone(powers=[power("protection", 4, **having("Tiring"))]))
    assert RULESET.present(game.world, "hero")["powers"][0]["by_gm"] == ["Tiring"]


@pytest.mark.parametrize(("action", "spent"), [("full", ["full"]), ("move", ["move"]), ("free", [])])
def test_action(action, spent):
    game = fight(using("blast", fields={"action": action}))
    strike(game, 2)
    assert list(game.world.spent("hero")) == spent


@pytest.mark.parametrize(("flaw", "kind"), [("Tiring", "fatigued"), ("Distracting", "preoccupied")])
def test_a_flaw_that_tells_on_its_user(flaw, kind):
    game = fight(using("blast", flaw))
    strike(game, 2)
    assert kinds(game, "hero") == {kind}


def test_unreliable_halves_the_chance_and_still_takes_the_action():
    game = fight(using("blast", "Unreliable"))
    assert game.odds("hero", "Power", "foe").outcomes["miss"] * 40 == 20 + 9
    assert strike(game, 10) == "miss"
    assert (headlines(game), list(game.world.spent("hero"))) == (["Fails to work"], ["standard"])


def test_five_uses_come_back_with_rest():
    game = table(using("blast", "Five Uses"))
    for _ in range(5):
        strike(game, 1)
    game.do("hero", "Power", "foe", dice=[1], answers=["yes"])
    assert "no uses" in game.questions[0].prompt
    game.do("hero", "rest", length="hour")
    strike(game, 1)
    assert "4 uses" in game.text


def test_fades_takes_a_point_a_use():
    game = table(using("blast", "Fades"))
    strike(game, 1)
    assert "DC 24" in game.offer("hero", "Power").detail


def test_ablative_armour_wears_with_each_hit():
    game = table(foe=someone(powers=[power("protection", 10, **having("Ablative"))]))
    assert [strike(game, 15, 15) for _ in range(2)] == ["no_effect", "bruised"]


@pytest.mark.parametrize(
    ("flaw", "descriptors", "stops"),
    [
        ("Physical Only", "", True),
        ("Physical Only", "fire", False),
        ("Energy Only", "fire", True),
        ("Energy Only", "", False),
        ("One Damage Type", "fire", True),
        ("One Damage Type", "cold", False),
    ],
)
def test_protection_against_some_damage(flaw, descriptors, stops):
    def after(impervious, *dice):
        armour = power("protection", 11, impervious=impervious, **having(flaw, detail="fire"))
        game = table(using("blast", fields={"descriptors": descriptors}), someone(powers=[armour]))
        return strike(game, 15, *dice)

    assert after(0, 20) == after(11, *([] if stops else [20])) == ("no_effect" if stops else "bruised")


@pytest.mark.parametrize(
    ("effect", "name", "dice", "result"),
    [
        ("stun", "Lesser Result", (15, 1), {"dazed"}),
        ("snare", "Lesser Result", (15, 1), {"entangled"}),
        ("snare", "Engulf", (15, 19), {"bound"}),
        ("snare", "Blocks Sense", (15, 19), {"entangled", "blinded"}),
        ("stun", "Saving Throw", (15, 20), set()),
        ("stun", "Saving Throw", (15, 19, 19), {"dazed"}),
        ("stun", "Sense-Dependent", (15, 20), set()),
    ],
)
def test_a_modifier_that_changes_the_result(effect, name, dice, result):
    game = table(using(effect, name), someone())
    strike(game, *dice)
    assert kinds(game) == result


def test_a_sense_dependent_power_misses_the_blind():
    game = table(using("mental_blast", "Sense-Dependent"), someone())
    mark(game, "foe", "blinded")
    assert strike(game) == "no_effect"


def snared(*names):
    game = fight(using("snare", *names), someone())
    strike(game, 15, 19)
    game.end_turn()
    return game


def test_a_blocked_sense_returns_with_freedom():
    game = snared("Blocks Sense")
    mark(game, "foe", "entangled")
    assert not kinds(game)


def test_backlash_turns_a_failed_blow_on_the_victim():
    game = snared("Backlash")
    game.do("foe", "break_snare", dice=[20, 14])
    assert game.sheet("foe").bruises == 1


def test_a_regenerating_snare_mends_each_round():
    game = snared("Regenerating")
    game.do("foe", "break_snare", dice=[4])
    assert game.world.conditions("foe")["snare"].data["frayed"] == 1
    next_round(game)
    assert game.world.conditions("foe")["snare"].data["frayed"] == 0


@pytest.mark.parametrize(
    ("effect", "name", "ranks", "limit"),
    [
        ("strike", "Extended Reach", 2, 15),
        ("strike", "Thrown", 1, 500),
        ("blast", "Improved Range", 1, 2500),
        ("blast", "Progression", 1, 2500),
        ("blast", "Reduced Range", 1, 500),
        ("blast", "Reduced Range", 2, 200),
    ],
)
def test_how_far_an_attack_reaches(effect, name, ranks, limit):
    game = table(using(effect, name, ranks=ranks))
    game.do("hero", "Power", "foe", distance=limit, dice=[1])
    game.do("hero", "Power", "foe", distance=limit + 5, dice=[1], answers=["yes"])
    assert f"limit is {limit:,} ft" in game.questions[0].prompt


def test_progression_widens_an_area():
    assert (
        table(using("blast", "Progression", ranks=2, fields={"area": "burst"}))
        .offer("hero", "Power")
        .area.size
        == 250
    )


@pytest.mark.parametrize("name", ["Indirect", "Ricochet"])
def test_getting_round_cover(name):
    assert strike(table(using("blast", name)), 10, 20, cover="cover") == "no_effect"


def test_a_split_attack_shares_its_ranks():
    game = table(using("blast", "Split Attack"), others={"thug": victim(), "goon": victim()})
    game.do("hero", "Power", "foe", "thug", dice=[15, 20, 20])
    assert [roll.against.value for roll in game.rolls[1:]] == [20, 20]
    with pytest.raises(Refusal, match="2 targets"):
        game.do("hero", "Power", "foe", "thug", "goon")


def test_homing_tries_again_for_no_action_once_a_rank():
    game, spent = fight(using("blast", "Homing")), []
    for _ in range(3):
        strike(game, 2)
        spent.append(len(game.world.spent("hero")))
        next_round(game)
    assert spent == [1, 0, 1]


def test_poison_strikes_again_after_a_minute():
    game = table(using("fatigue", "Poison"), someone())
    strike(game, 15, 20)
    game.do("foe", "rest", length="minute", dice=[19])
    assert kinds(game) == {"fatigued"}


def test_a_disease_lasts_until_two_saves_in_a_row():
    game = table(using("drain", "Disease"), someone())
    strike(game, 15, 19)
    for dice, ill in (([20], True), ([19, 20], True), ([20], True), ([20], False)):
        game.do("foe", "rest", length="day", dice=dice)
        assert ("diseased" in kinds(game)) is ill


@pytest.mark.parametrize(("dice", "injuries"), [((15, 14, 1), 0), ((15, 15), 1)])
def test_vampiric_heals_only_when_it_hurts(dice, injuries):
    game = table(user_of(extras=having("Vampiric"), injuries=1))
    strike(game, *dice)
    assert game.sheet("hero").injuries == injuries


def test_trip_with_knockback_throws_its_victim():
    game = table(using("trip", "Knockback", rank=4), someone())
    strike(game, 15, 10, 10)
    assert "knocked back 10 ft" in game.text


@pytest.mark.parametrize(
    ("name", "shape", "dice", "kind"),
    [
        ("Groundstrike", "burst", (1, 10, 10), "prone"),
        ("Super-Breath", "cone", (1, 10, 10), "prone"),
        ("Shockwave", "cone", (1, 15), "stunned"),
        ("Thunderclap", "burst", (1, 15), "deafened"),
    ],
)
def test_a_feat_of_super_strength_is_an_area_attack(name, shape, dice, kind):
    giant = someone(abilities={"strength": 22}, powers=[power("super_strength", 2, **having(name))])
    game = fight(giant, someone())
    assert game.offer("hero", name).area.shape == shape
    game.do("hero", name, "foe", dice=dice)
    assert kind in kinds(game)


def healing(*names, **fields):
    return someone(powers=[power("healing", 5, **having(*names), **fields)])


@pytest.mark.parametrize(("names", "left"), [((), 3), (("Total",), 1)])
def test_total_healing_mends_one_more_for_each_five_over(names, left):
    game = table(healing(*names), someone(injuries=4))
    game.do("hero", "Power", "foe", dice=[15])
    assert game.sheet("foe").injuries == left


def test_an_area_heals_everyone_in_it():
    game = table(healing(area="burst"), someone(injuries=1), others={"thug": someone(bruises=1)})
    game.do("hero", "Power", "foe", "thug", dice=[5])
    assert (game.sheet("foe").injuries, game.sheet("thug").bruises) == (0, 0)


@pytest.mark.parametrize(
    ("name", "offer", "kind", "dice"),
    [("Empathic", "Power", "staggered", [5]), ("Energizing", "Power: take on fatigue", "exhausted", [])],
)
def test_a_healer_takes_the_condition_on(name, offer, kind, dice):
    game = table(healing(name), someone())
    mark(game, "foe", kind)
    game.do("hero", offer, "foe", dice=dice)
    assert (kinds(game, "hero"), kinds(game)) == ({kind}, set())


@pytest.mark.parametrize(("die", "result"), [(14, {"dead"}), (15, {"unconscious", "disabled"})])
def test_resurrection(die, result):
    game = table(healing("Resurrection"), someone())
    mark(game, "foe", "dead")
    game.do("hero", "Power: revive the dead", "foe", dice=[die], answers=["yes"])
    assert kinds(game) == result


def bearer(effect, *names, rank=4, **fields):
    return someone(powers=[power(effect, rank, **having(*names), **fields)])


def test_affects_others_lends_a_power():
    game = table(bearer("protection", "Affects Others"), someone())
    game.do("hero", "Lend Power", "foe")
    assert [traits.save(game.world, ref, Trait.TOUGHNESS).value for ref in ("hero", "foe")] == [4, 4]


def test_a_personal_boost_goes_to_its_user():
    game = table(bearer("boost", "Personal"))
    game.do("hero", "Power", "foe")
    assert (kinds(game, "hero"), kinds(game)) == ({"boosted"}, set())


def test_a_nullifying_field_is_a_burst():
    assert table(bearer("nullify", "Field", scope="all")).offer("hero", "Power").area == ("burst", 20)


@pytest.mark.parametrize("attitude", ["Indifferent", "Unfriendly"])
def test_the_gm_plays_a_summons_that_is_not_friendly(attitude):
    game = table(bearer("summon", attitude, detail="Wolf"))
    game.do("hero", "Power")
    assert game.world.actors["Wolf"].player == "" and attitude.lower() in game.text


@pytest.mark.parametrize("names", [(), ("Automatic",)])
def test_automatic_deflect_works_against_an_unseen_attacker(names):
    game = fight(bearer("deflect", *names, scope="ranged"), user_of("blast", 1))
    game.do("hero", "Power")
    game.end_turn()
    game.do("foe", "Power", "hero", unseen=True, dice=[2, 20])
    assert ("Deflected" in headlines(game)) is bool(names)


@pytest.mark.parametrize("names", [(), ("Selective",)])
def test_a_selective_cloud_spares_its_makers_side(names):
    caster = someone(powers=[power("obscure", 4, scope="sight", **having(*names))])
    game = table(caster, someone())
    game.do("hero", "Power", "foe")
    # +2 as an unseen attacker, against Defense 10, and no hit is lost to the cloud.
    assert (game.odds("hero", "Unarmed", "foe").outcomes["miss"] * 20 == 7) is bool(names)


@pytest.mark.parametrize(("names", "short"), [((), True), (("Long-Range",), False)])
def test_a_long_range_teleport_has_no_short_jump(names, short):
    game = fight(bearer("teleport", *names), feet=5)
    game.do("hero", "teleport:power-0", place="@50,0")
    assert list(game.world.spent("hero")) == ["move" if short else "full"]


@pytest.mark.parametrize(("names", "dice"), [((), [15, 1]), (("Phantasms",), [15])])
def test_the_mindless_need_no_save_against_phantasms(names, dice):
    game = table(user_of(abilities={"intelligence": None}), bearer("illusion", *names, scope="sight"))
    game.do("foe", "Power", called="Dragon")
    game.do("hero", "Power", "Dragon", dice=dice)
    assert any(roll.label == "Will save" for roll in game.rolls) is not bool(names)


@pytest.mark.parametrize(
    ("effect", "kind"), [("snare", "entangled"), ("paralyze", "slowed"), ("dazzle", "blinded")]
)
def test_a_reversible_power_is_lifted_for_no_action(effect, kind):
    game = fight(using(effect, "Reversible"), someone())
    strike(game, 15, 19)
    assert kinds(game) == {kind}
    game.do("hero", next(each.id for each in RULESET.offers(game.world, "hero") if each.action == "reverse"))
    assert (kinds(game), list(game.world.spent("hero"))) == (set(), ["standard"])


@pytest.mark.parametrize(("names", "dice", "caught"), [((), [], set()), (("Contagious",), [19], {"slowed"})])
def test_a_contagious_power_meets_whoever_touches_its_victim_but_its_user(names, dice, caught):
    game = table(using("paralyze", *names), someone(), others={"thug": someone()})
    strike(game, 15, 19)
    game.do("hero", "Unarmed", "foe", dice=[15, 20])
    game.do("thug", "Unarmed", "foe", dice=[15, 20, *dice])
    assert (kinds(game, "hero"), kinds(game, "thug")) == (set(), caught)


@pytest.mark.parametrize("use", ["grab", "trip", "hurl"])
def test_deflect_meets_telekinesis_and_what_it_throws(use):
    game = fight(
        user_of("telekinesis"), someone(powers=[power("deflect", 10, scope="ranged", action="free")])
    )
    game.do("hero", f"Power: {use}", "foe", dice=[15, 15])
    assert "Deflected" in headlines(game) and not kinds(game)
