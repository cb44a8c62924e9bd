"""Adding, giving and listing items, as the pages do."""

from tabletop.rules import Blueprint


def add(night, holder, name="Lace fan", **more):
    entry = night.campaign.catalogue.filter(name=name).first()
    what = {"entry": entry.pk} if entry else {"name": name}
    assert (
        "Added" in night.gm.post("equipment:add", holder=getattr(holder, "pk", holder), **what, **more).text
    )
    return night.campaign.items.latest("created")


def give(seat, item, to, **more):
    source = item.character_id or "stash"
    return seat.post("equipment:give", item.pk, source=source, to=getattr(to, "pk", to), **more)


def held(night, holder):
    items = night.campaign.items.filter(character=holder, archived=False)
    return sorted(items.values_list("name", "quantity", "slot"))


def carrying(night, *items, seat=None, name="Ada", **sheet):
    """A player's hero with these `rules.Item`s."""
    plan = Blueprint(name, night.game.sheet_schema(**sheet), items)
    return night.add(plan, hero=True, owner=(seat or night.player).member)
