"""An attack and its odds in a campaign with 50 written rules, against the same with none."""

from itertools import cycle, islice

from tabletop.campaigns.models import Campaign, WrittenRule
from tabletop.campaigns.written_rules import books_of
from tabletop.rules import Effect
from tests.load.clients import Party, seated
from tests.load.play import in_turns, p50, ratio

OF_AN_ATTACK = ("attack", "damage", "defense", "toughness")
WHEN = ("", "self.bruises > 0", "melee", "other.minion", "round > 2", "flanking", "other.is_prone")


def fifty(game):
    """Twenty are the campaign's changes to an attack's own numbers, so every attack must consider them."""
    others = (one.key for one in game.effect_vocabulary.selectors if one.key not in OF_AN_ATTACK)
    marks = [{"do": "add_condition", "who": "other", "what": "Marked", "duration": {"lasts": "rounds"}}]
    written = [
        *(
            {"change": key, "add": sign, "when": when}
            for key, sign, when in islice(zip(cycle(OF_AN_ATTACK), cycle((1, -1, 1)), cycle(WHEN)), 17)
        ),
        {"change": "damage", "multiply": 2, "when": "critical"},
        {"change": "attack", "add": 2, "situation": "High ground"},
        {"change": "defense", "add": -1, "covers": "npcs", "secret": True},
        {"change": "attack", "add": 1, "carrier": "condition", "key": "Leading", "aura": 30},
        *({"change": key, "add": 1} for key in islice(others, 10)),
        *(
            {"change": key, "add": -1, "carrier": "condition", "key": f"Hex {number}"}
            for number, key in enumerate(OF_AN_ATTACK * 2)
        ),
        {"trigger": "hit", "steps": marks},
        {"trigger": "critical", "steps": marks},
        *({"trigger": "turn_start", "when": "self.bruises > 2", "steps": [{"do": "say", "text": "Ow."}]},)
        * 4,
        *({"action": {"uses": 1}, "steps": marks},) * 5,
    ]
    return [Effect(name=f"Rule {number}", **rule) for number, rule in enumerate(written, start=1)]


def write_fifty(table):
    campaign = Campaign.objects.get(pk=table.id)
    rows = (
        WrittenRule(campaign=campaign, effect=rule.model_dump(mode="json"))
        for rule in fifty(campaign.ruleset)
    )
    WrittenRule.objects.bulk_create(rows)
    book = books_of(campaign).whole
    assert len(book.compiled) == 50, book.broken


async def with_against_without(server, ruled, plain, rounds):
    figures = {}
    async with seated(Party(server, ruled), Party(server, plain)) as parties:
        for name, timed in {"attack": "attack_and_undo", "odds": "odds"}.items():
            commands = (getattr(party, timed) for party in parties)
            slow, quick = map(p50, await in_turns(rounds, *commands))
            figures |= {
                f"rules_{name}_ms": slow,
                f"no_rules_{name}_ms": quick,
                f"rules_{name}_over_none": ratio(slow, quick),
            }
    return figures | {"lost": sum(party.lost for party in parties)}
