"""Re-rolls and opposed rolls, on a game that has nothing else."""

from fractions import Fraction

import icepool
import pytest

from tabletop.rules import (
    Blueprint,
    Boost,
    Check,
    Command,
    Die,
    Modifier,
    Opponent,
    Reroll,
    Total,
    roll_check,
    roll_opposed,
)
from tabletop.rules.odds import exact_odds
from tabletop.rules.offers import Rulings
from tabletop.rules.testing import Table
from tests.fourth_system.tug_of_wits import QUIP, Sheet, TugOfWits

D6 = Die(6)
ALWAYS = Reroll(QUIP, lambda key, reading: True, automatic=True)
LUCKY = ALWAYS._replace(boost=Boost(3, Modifier(3, QUIP, "Luck")))


def sum_of(label, value, about):
    return Total(label, (Modifier(value, QUIP, label),), about)


class Match:
    """Ada rolls at +1, to beat a number or the rival's roll at +2. A reading is her margin, at most 1."""

    def __init__(self, *, dice=D6, target=None, mine=None, theirs=None):
        self.rolls_read = []
        check = Check(
            "try",
            dice,
            "ada",
            QUIP,
            "Wit",
            sum_of("Wit", 1, "ada").modifiers,
            read=self.read,
            verdict=lambda margin: "Won" if margin > 0 else "Lost",
            failed=lambda margin: margin <= 0,
            against=sum_of("Target", target, "rival") if target else None,
            reroll=mine,
            main=True,
            forced={"hit": 1, "miss": 0},
        )

        def action(play, command):
            if target:
                self.reading = roll_check(play, check)
            else:
                opponent = Opponent("rival", sum_of("Poise", 2, "rival"), QUIP, theirs)
                self.reading, self.opposing_throw = roll_opposed(play, check, opponent)
            play.outcome("ada", "flustered" if self.reading > 0 else "flat")

        game = TugOfWits()
        game.actions = {"try": action}
        self.table = Table(game, npcs={ref: Blueprint(ref, Sheet()) for ref in ("ada", "rival")})

    def read(self, roll):
        self.rolls_read.append(roll)
        return min(1, roll.margin)

    def play(self, *faces, answers=(), **rulings):
        """Returns each roll on the card, as (label, total, target, verdict)."""
        command = Command(action="try", actor="ada", rulings=Rulings(**rulings))
        self.table.run(command, dice=faces, answers=answers)
        return [(r.label, r.total, r.against and r.against.value, r.verdict) for r in self.table.rolls]

    def odds(self):
        return exact_odds(self.table.world, Command(action="try", actor="ada"))


def chance(die):
    return Fraction(die.probability(True))


def test_a_success_is_not_rolled_again():
    assert Match(target=5, mine=ALWAYS).play(5) == [("Wit", 6, 5, "Won")]


def test_a_failure_is_rolled_again_under_its_own_key():
    match = Match(target=5, mine=ALWAYS)
    assert match.play(2, 6) == [("Wit", 3, 5, "Lost"), ("Wit, again", 7, 5, "Won")]
    assert [entry.key for entry in match.table.result.tape.steps] == ["try", "try.reroll"]


def test_the_better_roll_stands():
    match = Match(target=5, mine=ALWAYS)
    match.play(3, 1)
    assert (match.reading, match.table.text) == (3 + 1 - 5, "ada keeps the first roll.")


def test_a_reroll_is_offered_only_if_the_highest_throw_would_help():
    offers = []
    declined = Reroll(QUIP, lambda key, reading: bool(offers.append((key, reading))))
    Match(target=9, mine=declined).play(6)
    assert offers == []
    Match(target=9, mine=declined).play(5)
    assert set(offers) == {("try", 5 + 1 - 9)}


@pytest.mark.parametrize(("face", "terms"), [(3, ["Wit", "Luck"]), (4, ["Wit"])])
def test_a_boost_is_a_term_of_a_low_second_roll(face, terms):
    match = Match(target=5, mine=LUCKY)
    match.play(1, face)
    again = match.table.rolls[1]
    assert [term.title for term in again.modifiers] == terms
    assert again.total == face + sum(term.value for term in again.modifiers)


@pytest.mark.parametrize(("natural", "read_as"), [(True, 5), (False, 0)])
def test_a_boosted_throw_is_natural_only_if_the_game_says_so(natural, read_as):
    match = Match(target=5, mine=LUCKY._replace(boost=LUCKY.boost._replace(natural=natural)))
    match.play(1, 2)
    assert match.rolls_read[-1] == (read_as, 2 + 3 + 1, 5)


def test_the_gms_bonus_goes_on_the_reroll_and_not_on_the_opponent():
    rolls = Match(mine=ALWAYS).play(1, 4, 5, bonus=2)
    assert rolls == [("Poise roll", 6, None, ""), ("Wit", 4, 6, "Lost"), ("Wit, again", 8, 6, "Won")]


@pytest.mark.parametrize("target", [5, None], ids=["plain", "opposed"])
def test_a_forced_miss_throws_nothing_and_is_not_rolled_again(target):
    match = Match(target=target, mine=ALWAYS)
    assert (match.play(force="miss"), match.reading) == ([], 0)


def test_an_opposed_roll_is_one_draw_shown_as_two_rolls():
    match = Match(dice=Die(6, count=2))
    assert match.play(6, 5, 1, 2) == [("Poise roll", 5, None, ""), ("Wit", 12, 5, "Won")]
    assert [[face.value for face in roll.throw.faces] for roll in match.table.rolls] == [[1, 2], [6, 5]]
    assert (len(match.table.result.tape.steps), match.table.result.tallies) == (1, {"rolls": 2, "dice": 4})


def test_both_sides_of_an_opposed_roll_can_be_typed_in():
    assert Match().play(answers=["6 1"], typed_dice=True) == [
        ("Poise roll", 3, None, ""),
        ("Wit", 7, 3, "Won"),
    ]


def test_an_opponent_who_loses_rolls_again_and_has_the_last_word():
    match = Match(mine=ALWAYS, theirs=LUCKY)
    assert match.play(4, 1, 2)[-1] == ("Poise roll, again", 2 + 3 + 2, 5, "Holds")
    assert (match.reading, match.opposing_throw) == (5 - 7, 2 + 3)


def test_the_odds_of_a_boosted_reroll_match_icepool():
    second = icepool.d6.map(lambda face: face + 3 if face <= 3 else face)
    expected = chance(icepool.highest(icepool.d6, second) + 1 > 5)
    assert Match(target=5, mine=LUCKY).odds().outcomes["flustered"] == expected


@pytest.mark.parametrize("mine", [None, ALWAYS], ids=["once", "challenger re-rolls"])
@pytest.mark.parametrize("theirs", [None, ALWAYS], ids=["once", "opponent re-rolls"])
def test_the_odds_of_an_opposed_roll_match_icepool(mine, theirs):
    def wins(first, opposing, again):
        if first + 1 > opposing + 2:
            return not theirs or first + 1 > again + 2
        return bool(mine) and again + 1 > opposing + 2

    two = 2 @ icepool.d4
    odds = Match(dice=Die(4, count=2), mine=mine, theirs=theirs).odds()
    assert odds.outcomes["flustered"] == chance(icepool.map(wins, two, two, two))
