"""Opposed checks. A tie goes to the higher bonus, and then to chance."""

from tabletop.rules import Check, Die, Opponent, Ref, Roll, Rule, Total, roll_check, roll_opposed
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.play.feats.ultimate_effort import takes_twenty
from tabletop.systems.mutants.play.hero_points import Occasion, offer_reroll
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.world import Play


def with_reroll(play: Play, opponent: Opponent, challenger: Ref, occasion: Occasion = "checks") -> Opponent:
    """The opponent, with the re-roll that they could buy on losing."""
    setback = f"loses the {opponent.total.label} roll"
    return opponent._replace(reroll=offer_reroll(play, opponent.ref, occasion, setback, challenger))


def _against_twenty(
    play: Play, attempt: Check[int], opponent: Opponent, mine: Total | None, theirs: Total | None
) -> int:
    """The challenger's reading, where one side or both have a result that stands in for their roll."""
    if mine is None:
        return roll_check(play, attempt._replace(against=theirs))
    reached = play.show(mine, rule=attempt.rule)
    if theirs:
        return attempt.read(Roll(0, reached, play.show(theirs, rule=attempt.rule)))
    answer = attempt._replace(
        dice=opponent.dice or attempt.dice,
        by=opponent.ref,
        label=opponent.total.label,
        modifiers=opponent.total.modifiers,
        read=lambda die: -attempt.read(Roll(0, reached, die.total)),
        against=mine,
        reroll=opponent.reroll,
        main=False,
        forced=None,
    )
    return -roll_check(play, answer)


def opposed_check(
    play: Play,
    mine: Stat,
    theirs: Stat,
    rule: Rule,
    *,
    main: bool = True,
    resisted_as: Occasion = "checks",
) -> bool:
    """Whether the first wins. `resisted_as` picks the opponent's standing answer about re-rolls."""
    ref, (total, dice) = mine.ref, mine.against(theirs.ref).to_roll(play)
    answer, their_dice = theirs.against(ref).to_roll(play)
    opponent = Opponent(theirs.ref, answer, rule, dice=their_dice)
    edge = sum(term.value for term in play.roll_terms(total.modifiers, main=main)) - opponent.total.value

    def read(die: Roll) -> int:
        lead = die.margin or edge
        return (lead > 0) - (lead < 0)

    attempt: Check[int] = Check(
        "contest",
        dice,
        ref,
        rule,
        total.label,
        total.modifiers,
        read=read,
        verdict={1: "Wins", 0: "Tie", -1: "Loses"}.__getitem__,
        failed=lambda result: result < 0,
        reroll=offer_reroll(play, ref, "checks", f"loses the {total.label} check", opponent.ref),
        main=main,
        forced={"hit": 1, "miss": -1} if main else None,
    )
    opponent = with_reroll(play, opponent, ref, resisted_as)
    taken = takes_twenty(play, mine.against(theirs.ref), main=main), takes_twenty(play, theirs.against(ref))
    result = (
        _against_twenty(play, attempt, opponent, *taken)
        if any(taken)
        else roll_opposed(play, attempt, opponent).reading
    )
    if result:
        return result > 0
    # Equal bonuses rolling again is an even chance, so one coin settles it.
    return play.roll(
        "tie",
        Die(2),
        by=ref,
        rule=character.OPPOSED,
        label="Tie-break",
        read=lambda coin: coin.natural == 2,
        verdict=lambda won: "Wins" if won else "Loses",
    )
