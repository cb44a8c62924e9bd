"""Boost, Transfer, Nullify, Deflect and countering."""

from fractions import Fraction

import pytest

from tabletop.rules import Audience, Command, Refusal
from tabletop.rules.lines import Note
from tabletop.systems.mutants.sheet.traits import score
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tests.systems.mutants.builders import (
    fight,
    headlines,
    kinds,
    next_round,
    offered,
    options,
    power,
    someone,
    stat,
    strike,
    table,
    user_of,
)


def strength(game, ref="foe"):
    return score(game.world, ref, Trait.STRENGTH)


def wait(game, minutes):
    game.run(Command(action="table.pass_time", options={"minutes": minutes}))


def test_a_boost_fades_a_point_a_round_and_does_not_stack():
    game = fight(user_of("boost", 6))
    strike(game)
    assert strength(game) == 16
    next_round(game)
    assert strength(game) == 15
    strike(game)
    assert strength(game) == 16
    for _ in range(6):
        next_round(game)
    assert (strength(game), kinds(game)) == (10, set())


@pytest.mark.parametrize(
    ("taken", "after"), [((), [10, 10]), (("Slow Fade",), [14, 10]), (("Slow Fade", "Total Fade"), [16, 10])]
)
def test_fading_follows_game_time(taken, after):
    game = table(user_of("boost", 6, extras={"options": options(*taken)}))
    strike(game)
    for minutes, expected in zip((2, 4), after, strict=True):
        wait(game, minutes)
        assert strength(game) == expected


def test_a_boost_buys_traits_at_their_price():
    ally = someone(
        powers=[power("blast", 4, name="Bolt"), power("blast", 4, name="Spit", options=options("Innate"))]
    )
    game = table(user_of("boost", 5, extras={"scope": "all"}), ally)
    strike(game)
    labels = ("Attack", "Bolt damage", "Spit damage", "Will")
    assert [stat(game, "foe", label) for label in labels] == [2, 6, 4, 5 + 2]


def test_a_boost_of_any_trait_asks_which_and_can_be_for_others_only():
    game = table(user_of("boost", 4, extras={"scope": "any", "options": options("Others Only")}))
    strike(game, trait="reflex")
    assert (stat(game, "foe", "Reflex"), strength(game)) == (4, 10)
    with pytest.raises(Refusal, match="only on others"):
        strike(game, at="hero")


def test_transfer_gives_what_it_takes():
    game = table(user_of("transfer", extras={"scope": "any"}))
    strike(game, 15, 16, answers=["strength"])
    assert (strength(game), strength(game, "hero")) == (6, 14)


def mage():
    ward = power("force_field", 8, name="Ward", descriptors="magic")
    return someone(will=3, powers=[ward, power("protection", 2), power("blast", 5, descriptors="magic")])


def nullifier(**more):
    return user_of("nullify", extras={"scope": "descriptor", "detail": "magic", **more})


@pytest.mark.parametrize(("die", "toughness"), [(8, 2), (7, 10)])
def test_nullify_must_beat_the_higher_of_rank_and_will(die, toughness):
    game = fight(nullifier(), mage())
    strike(game, 15, die, 10)
    assert stat(game, "foe", "Toughness") == toughness
    game.end_turn()
    assert stat(game, "foe", "Toughness") == 10


def test_a_kept_up_nullify_stops_the_powers_coming_back():
    game = fight(nullifier(duration="sustained"), mage())
    strike(game, 15, 20, 1)
    assert not any(
        "Ward" in line.text
        for line in game.result.lines
        if isinstance(line, Note) and line.audience is Audience.TABLE
    )
    game.end_turn()
    assert "Power" not in offered(game, "foe")
    with pytest.raises(Refusal, match="nullified"):
        game.do("foe", "switch_power", power="power-0")
    game.do("hero", "Stop Power")
    assert stat(game, "foe", "Toughness") == 10


def test_nullify_leaves_innate_powers_alone():
    game = table(nullifier(scope="all"), someone(powers=[power("protection", 4, options=options("Innate"))]))
    assert strike(game, 15) == "no_effect"


def test_power_resistance_opposes_each_power_used_on_its_owner():
    foe = nullifier(options=options("Power Resistance"))
    game = table(user_of("blast", extras={"descriptors": "magic"}), foe)
    assert (strike(game, 15, 11, 10), headlines(game)) == ("no_effect", ["Hit", "Countered"])
    assert "Power" not in offered(game, "foe")


def duel(**hero):
    flames = power("snare", 8, name="Ring of fire", duration="sustained")
    foe = someone(
        attack=10, powers=[flames, power("force_field", 4, name="Ward"), power("blast", 8, name="Flame")]
    )
    return fight(user_of("blast", extras={"descriptors": "cold"}, **hero), foe)


def test_countering_a_named_power_ends_what_it_holds():
    game = duel(standing={"saves": "never"})
    game.end_turn()
    game.do("foe", "Ring of fire", "hero", dice=[15, 15])
    game.end_turn()
    game.do("hero", "Counter a power", "foe", named="snare", dice=[10, 11])
    assert (headlines(game), kinds(game, "hero"), stat(game, "foe", "Toughness")) == (["Countered"], set(), 4)


def test_the_gm_alone_is_asked_what_a_vague_counter_means_and_whether_it_suits():
    game = duel(hero_points=1)
    game.do("hero", "counter", "foe", named="that glow", answers=["power-1", "yes"], dice=[10, 10])
    assert [question.who for question in game.questions] == [None, None]
    assert (stat(game, "foe", "Toughness"), game.sheet("hero").hero_points) == (0, 0)


def test_a_hero_with_an_opposite_power_is_offered_an_instant_counter():
    game = duel(hero_points=1)
    game.end_turn()
    game.do("foe", "Flame", "hero", answers=["power-0"], dice=[15, 10, 10])
    assert (headlines(game), game.sheet("hero").hero_points) == (["Hit", "Countered"], 0)


def test_a_readied_counter_costs_the_action_and_works_once():
    game = duel()
    game.do("hero", "Ready a counter")
    game.end_turn()
    game.do("foe", "Flame", "hero", dice=[15, 10, 10])
    assert (headlines(game)[-1], kinds(game, "hero")) == ("Countered", set())


def deflecting(effect="blast", *taken, scope="ranged", others=None, **more):
    """It is the foe's turn, and the hero is ready with Deflect 12."""
    hero = user_of("deflect", 12, extras={"scope": scope, "options": options(*taken), **more})
    game = fight(hero, user_of(effect), others=others)
    game.do("hero", "Power", *(others or ()))
    game.end_turn()
    return game


def test_each_further_deflection_is_2_harder_until_one_fails():
    game = deflecting()
    assert game.do("foe", "Power", "hero", dice=[12, 10]).outcomes == {"hero": "miss"}
    game.do("foe", "Power", "hero", dice=[12, 11, 20], answers=["yes"])
    assert (game.sheet("hero").bruises, "deflecting" in kinds(game, "hero")) == (1, False)


def test_the_odds_count_a_deflection():
    # +10 hits Defense 10 on any face but 1, and d20 + 12 must then fall short of it.
    through = sum(block + 12 < face + 10 for face in range(2, 21) for block in range(1, 21))
    assert deflecting().odds("foe", "Power", "hero").outcomes["miss"] == 1 - Fraction(through, 400)


@pytest.mark.parametrize(
    ("effect", "more", "dice", "deflected"),
    [
        ("strike", {}, [12, 20], False),
        ("mental_blast", {}, [20], False),
        ("mental_blast", {"scope": "mental"}, [10, 10], True),
        ("blast", {"scope": "one", "detail": "energy"}, [12, 20], False),
        ("plasma_control", {"scope": "one", "detail": "energy"}, [12, 10], True),
    ],
)
def test_deflect_meets_only_the_attacks_that_its_form_covers(effect, more, dice, deflected):
    game = deflecting(effect, **more)
    game.do("foe", "Power", "hero", dice=dice)
    assert ("Deflected" in headlines(game)) is deflected


@pytest.mark.parametrize("others", [None, {"bystander": someone()}])
def test_a_blocked_attack_is_reflected_or_redirected(others):
    game = deflecting("blast", "Reflection", "Redirection", others=others)
    game.do("foe", "Power", "hero", dice=[12, 10, 10, 20])
    assert game.sheet("bystander" if others else "foe").bruises == 1
