"""The action that uses a feat, whichever it is."""

from collections.abc import Callable, Mapping

from tabletop.rules import Command, Refusal
from tabletop.systems.mutants.content.feat_library import FEATS
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.feats import bonuses, fortune, left_to_gm, redirect, social, trance
from tabletop.systems.mutants.sheet.world import Play

_BY_KEY = {entry.key: entry for entry in FEATS.values()}
_PROCEDURES: Mapping[str, Callable[[Play, Command], None]] = {
    FeatName.ASSESSMENT: social.assessment,
    FeatName.BEGINNERS_LUCK: fortune.beginners_luck,
    FeatName.DISTRACT: social.distract,
    FeatName.FASCINATE: social.fascinate,
    FeatName.FAVORED_ENVIRONMENT: bonuses.favored_environment,
    FeatName.FEARSOME_PRESENCE: social.fearsome_presence,
    FeatName.INSPIRE: fortune.inspire,
    FeatName.LEADERSHIP: fortune.leadership,
    FeatName.MASTER_PLAN: bonuses.master_plan,
    FeatName.RAGE: bonuses.rage,
    FeatName.REDIRECT: redirect.trick,
    FeatName.TRANCE: trance.trance,
}


def use_feat(play: Play, command: Command) -> None:
    entry = _BY_KEY[command.subject]
    if entry.use:
        left_to_gm.use_feat(entry, entry.use, play, command)
    elif entry.name in _PROCEDURES:
        _PROCEDURES[entry.name](play, command)
    else:
        raise Refusal(f"{entry.name} needs no action.")
