"""The action bar: what one viewer can do now, with whatever they have picked so far."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import QueryDict

from combat import access
from combat.actions.turns import turn_token
from combat.forms import options_in
from combat.models import Encounter, Privacy
from combat.present import standing
from combat.present.combatants import in_order
from combat.present.standing import with_the_party
from tabletop.campaigns.access import Viewer
from tabletop.characters import mentions, topics
from tabletop.characters.access import plays
from tabletop.characters.reads import Reads
from tabletop.characters.status import has_the_turn, status_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.chat import presence
from tabletop.journal import secrecy
from tabletop.journal.secrecy import label
from tabletop.maps import measure
from tabletop.maps.topics import POSITION, TERRAIN
from tabletop.rules import Kind, Number, Offer, Select, Targets, Text, Toggle, Tone
from tabletop.rules.automation.changes import DAMAGE
from tabletop.rules.chases import track
from tabletop.rules.turns import needs_initiative
from tabletop.rules.wording import length

ATTACK_BUTTONS = 4
CHECK_BUTTONS = 5
WAITING = "waiting"
LASTING_FIELDS = ("visibility", "typed_dice")  # These outlast a change of actor.
KEPT_FIELDS = (
    "distance",
    "bonus",
    "bonus_label",
    "damage",
    "force",
    "light",
    "own_bonus",
    "own_label",
    *LASTING_FIELDS,
)


def bar(viewer: Viewer, loader: WorldLoader, picked: QueryDict) -> dict[str, Any]:
    reads = Reads()
    shown = _bar(viewer, loader, picked, reads)
    return shown | {"topics": reads.topics_for(viewer, loader.characters), "seq": viewer.campaign.seq}


def _bar(viewer: Viewer, loader: WorldLoader, picked: QueryDict, reads: Reads) -> dict[str, Any]:
    fight = loader.world.fight
    everyone = dict.fromkeys([*in_order(loader), *loader.characters])
    mine = [ref for ref in everyone if plays(viewer, loader.characters[ref])]
    acting = [ref for ref in mine if loader.world.is_acting(ref)]
    # Other people's turns are all one to a player, whose bar is not drawn again for each.
    token = turn_token(viewer.campaign) if acting or viewer.is_gm or not fight else WAITING
    _note_the_turn(viewer, loader, mine, acting, reads)
    shown: dict[str, Any] = {
        "turn": token,
        "begun": bool(fight and fight.turn),
        "may_end_turn": bool(acting),
        "decided": viewer.is_gm and standing.one_side_is_down(loader),
        "unfolded": picked.get("unfolded") == token,
        "last_fight": None if fight else _last_fight(viewer),
        "cast": [[ref, loader.characters[ref].name] for ref in mine],
    }
    if viewer.is_gm:
        reads.shared.add(standing.decided_topic(shown["decided"]))
    if not mine:
        return shown
    # A new turn brings the bar round to whoever is acting.
    ref = picked.get("actor", "")
    able = [other for other in acting if status_of(loader.world, other).can_act]
    if ref not in mine or (acting and picked.get("turn") != token):
        ref = (able or acting or [one for one in mine if not status_of(loader.world, one).inert] or mine)[0]
    # Ending the turn ends it for a whole group, so the bar points out who has done nothing yet.
    idle = [other for other in able if other != ref and not loader.world.spent(other)]
    shown["still_to_act"] = {"id": idle[0], "name": loader.characters[idle[0]].name} if idle else None
    if ref != picked.get("options_for"):
        picked = QueryDict(urlencode({name: picked.get(name, "") for name in LASTING_FIELDS}))
    elif picked.get("turn") != token:
        picked, world = picked.copy(), loader.world
        if "turn" in picked and bool(picked["turn"]) != bool(token):  # A fight has begun or ended.
            picked.pop("offer", None)
        if ref in acting and track.current(world):  # Each turn begins with running, not with shooting.
            picked.pop("offer", None)
        # A target that was only suggested may no longer be the nearest.
        kept = [] if picked.get("suggested") else picked.getlist("target")
        aimed_at = (target for target in kept if target in world.actors)
        picked.setlist("target", [target for target in aimed_at if not status_of(world, target).down])
    actor: dict[str, Any] = secrecy.reveal(viewer, _actor(viewer, loader, ref, picked, reads))
    _note_the_target(loader, actor["form"], reads)
    return shown | actor


def _note_the_turn(
    viewer: Viewer, loader: WorldLoader, mine: list[str], acting: list[str], reads: Reads
) -> None:
    # The finer topics follow only those whom the whole table sees.
    known = (row.seen_by for row in loader.characters.values() if secrecy.may_read(viewer, row.seen_by))
    if not loader.world.fight:
        reads.shared.add("encounter")
    elif acting or viewer.is_gm or any(audience != secrecy.TABLE for audience in known):
        reads.shared.add("fight")
    else:
        reads.shared.add(standing.passed_over_topic(loader))
        for ref in mine:
            reads.of(ref, topics.ACTING, topics.PLACE)
    for ref in acting:
        reads.of(ref)


def _note_the_target(loader: WorldLoader, form: dict[str, Any] | None, reads: Reads) -> None:
    """A closed menu shows one target. The page fetches the rest when someone reaches for it."""
    if not form:
        return
    chosen = [target["id"] for target in form["targets"] if target["chosen"]]
    if form["chances"]:  # They are fetched with the bar, and may read anything.
        reads.shared.update(("fight", "memory", TERRAIN))
        for ref in (form["actor"], *chosen):
            reads.of(ref)
    for ref in chosen if form["aim"] == Targets.ONE.value else ():
        reads.shared.update(("scene", "memory", standing.down_topic(loader.world, ref)))
        reads.of(ref, POSITION)
        reads.of(form["actor"], POSITION)


def _last_fight(viewer: Viewer) -> UUID | None:
    finished = viewer.campaign.encounters.filter(state=Encounter.State.FINISHED, archived=False)
    return finished.order_by("-last_seq").values_list("pk", flat=True).first()


def _is_next(viewer: Viewer, loader: WorldLoader, ref: str) -> bool:
    """As far as this viewer can tell: it must not give away someone hidden who comes between.

    It is not noted as read, since bar.js works it out again from the turn order.
    """
    world, order = loader.world, in_order(loader)
    place = order.index(ref)
    for other in reversed(order[place + 1 :] + order[:place]):
        if secrecy.may_read(viewer, loader.characters[other].seen_by):
            if has_the_turn(world, other):
                return status_of(world, ref).can_act
            if status_of(world, other).can_act:
                break
    return False


def _actor(
    viewer: Viewer, loader: WorldLoader, ref: str, picked: QueryDict, reads: Reads
) -> secrecy.Labelled:
    world, row = reads.watch(loader.world), loader.characters[ref]
    offers = [offer for offer in access.offers(viewer, loader, ref, reads) if offer.kind is not Kind.SHEET]
    buttons = [offer for offer in offers if offer.kind is Kind.ATTACK][:ATTACK_BUTTONS]
    if not (world.ruleset.turn_order and loader.world.fight) and (checks := _common_checks(loader, offers)):
        # On a map, the blow that starts a fight stays within reach.
        ambush = buttons[:1] if world.ruleset.turn_order and row.on_map else []
        buttons = [*checks[: CHECK_BUTTONS - len(ambush)], *ambush]
    buttons[:0] = [offer for offer in offers if offer.urgent and offer.action == "table.chase"]
    buttons += [offer for offer in offers if offer.urgent and offer not in buttons]
    chosen = next((offer for offer in offers if offer.id == picked.get("offer")), None)
    chosen = chosen or next(iter(buttons or offers), None)
    before = next((offer for offer in offers if offer.id == picked.get("options_of")), None)
    if chosen and before and chosen.helpful != before.helpful:
        picked = _on_one_side(loader, ref, picked, friends=chosen.helpful)
    if chosen and chosen not in buttons:
        buttons.append(chosen)
    place = fight.combatant(ref) if (fight := loader.world.fight) and world.in_fight(ref) else None
    # Only a bar whose turn it is shows the allowance, and that one follows all of its character.
    allowance = world.ruleset.allowance(loader.world, ref, loader.world.spent(ref))
    status = world.ruleset.status(world, ref)
    own = row.owner_id in (None, viewer.member.pk)
    left, attacking = list(allowance.left), chosen is not None and chosen.kind is Kind.ATTACK
    shown = {
        "actor": ref,
        "name": row.name,
        "acting": world.is_acting(ref),
        "own": own,
        "looking_on": not own and presence.is_online(row.owner_id),
        "left": left,
        "spent": world.is_acting(ref) and not left,
        "ending": world.is_acting(ref) and (not left or (allowance.main_spent and attacking)),
        "meters": label([list(meter) for meter in status.meters], row.read_by),
        "detail": label(status.detail, row.read_by),
        "may_attack": place is None or not world.ruleset.turn_order or world.is_acting(ref),
        "next": place is not None and not viewer.is_gm and _is_next(viewer, loader, ref),
        "urgent": any(offer.urgent for offer in offers),
        "needs_initiative": place is not None and needs_initiative(world, place),
        "waiting": place.waiting if place else "",
        "trigger": place.trigger if place else "",
        "buttons": [listed(viewer, loader, offer) for offer in buttons],
        "more": len(offers) > len(buttons),
        "form": offer_form(viewer, loader, ref, chosen, picked) if chosen else None,
    }
    return label(shown, row.played_by)


def _common_checks(loader: WorldLoader, offers: list[Offer]) -> list[Offer]:
    by_id = {offer.id: offer for offer in offers}
    named = [by_id[key] for key in loader.campaign.ruleset.common_checks if key in by_id]
    return (named or [offer for offer in offers if offer.kind is Kind.CHECK])[:CHECK_BUTTONS]


def _on_one_side(loader: WorldLoader, ref: str, picked: QueryDict, *, friends: bool) -> QueryDict:
    """The friend just helped is not attacked next, nor the foe just attacked helped."""
    rows, kept = loader.characters, picked.copy()
    side = rows[ref].with_the_party == friends
    kept.setlist(
        "target", [t for t in picked.getlist("target") if t in rows and rows[t].with_the_party == side]
    )
    return kept


def listed(viewer: Viewer, loader: WorldLoader, offer: Offer) -> dict[str, Any]:
    return {
        "id": offer.id,
        "label": mentions.as_read_by(viewer, offer.label, loader.characters),
        "detail": mentions.as_read_by(viewer, offer.detail, loader.characters),
        "kind": offer.kind.value,
        "urgent": offer.urgent,
    }


def offer_form(
    viewer: Viewer, loader: WorldLoader, ref: str, offer: Offer, picked: QueryDict
) -> dict[str, Any]:
    offer, rows = access.named(viewer, loader, offer), loader.characters
    typed = options_in(picked) if picked.get("options_of", offer.id) == offer.id else {}
    targets = _targets(viewer, loader, ref, offer, picked.getlist("target"))
    aimed_at = [one["id"] for one in secrecy.reveal(viewer, label(targets, secrecy.TABLE)) if one["chosen"]]
    # Ticking a box does not draw the bar again, so a list of them always has room for odds.
    odds_for = access.odds_audience(loader, [ref, *(aimed_at if offer.targets is Targets.ONE else ())])
    return {
        **listed(viewer, loader, offer),
        "actor": ref,
        "has_odds": offer.kind is Kind.ATTACK and secrecy.may_read(viewer, odds_for),
        "chances": offer.chances and f"at-{viewer.campaign.seq}",  # Each new one is fetched afresh.
        "aim": offer.targets.value if offer.targets is not Targets.NONE else "",
        "area": offer.area._asdict() if offer.area else None,
        "targets": targets,
        "suggested": bool(picked.get("suggested")) or not any(picked.getlist("target")),
        "options": option_fields(offer, typed),
        "unit": loader.world.ruleset.unit,
        "on_map": rows[ref].on_map,
        "has_damage": any(one.key == DAMAGE for one in loader.world.ruleset.effect_vocabulary.selectors),
        "visibilities": Privacy.choices,
        "kept": {name: picked.get(name, "") for name in KEPT_FIELDS},
    }


def option_fields(offer: Offer, typed: dict[str, str]) -> list[dict[str, Any]]:
    fields = []
    for option in offer.options:
        value: object = typed.get(option.key, option.default)
        field = {"widget": option.widget, "key": option.key, "label": option.label, "hint": option.hint}
        if isinstance(option, Toggle):
            more: dict[str, Any] = {"value": option.read(value)}
        elif isinstance(option, Select):
            more = {"value": value, "choices": [list(choice) for choice in option.choices]}
            more["details"] = list(option.details)
        elif isinstance(option, Number):
            more = {"value": value, "low": option.low, "high": option.high}
        else:
            more = {"value": value, "length": option.length if isinstance(option, Text) else None}
        fields.append({**field, **more, "default": option.default, "prominent": option.prominent})
    return fields


def _targets(
    viewer: Viewer, loader: WorldLoader, ref: str, offer: Offer, picked: list[str]
) -> list[secrecy.Labelled]:
    if offer.targets is Targets.NONE:
        return []
    world, rows = loader.world, loader.characters
    known = [
        other
        for other in dict.fromkeys([*in_order(loader), *rows])
        if secrecy.may_read(viewer, rows[other].seen_by)
    ]
    status = {other: status_of(world, other) for other in known}
    measured = measure.distances_from(loader.campaign, ref) if rows[ref].on_map else {}
    located = {other for other in known if secrecy.may_read(viewer, rows[other].located_by)}
    far = {
        other: world.apart_on_track(ref, other) or (measured.get(other) if other in located else None)
        for other in known
    }
    elsewhere = {other for other in located if other in measured and measured[other] is None}

    def rank(other: str) -> tuple[bool | float, ...]:
        """The nearest foe who can act comes first, or for help, the nearest friend who is hurt."""
        friend, state = with_the_party(loader, other) == with_the_party(loader, ref), status[other]
        passed_over = state.tone not in (Tone.WARN, Tone.BAD) if offer.helpful else not state.can_act
        beyond = other in elsewhere or other not in located
        onlooker = not offer.helpful and rows[ref].in_fight and not rows[other].in_fight
        distance = far[other] is None, far[other] or 0
        return friend != offer.helpful, beyond, other == ref, onlooker, passed_over, *distance

    known.sort(key=rank)
    chosen = [other for other in picked if other in known]
    if offer.targets is Targets.ONE:
        chosen = chosen[:1]
    if not chosen and offer.targets is not Targets.ANY and not offer.area:
        # Nobody attacks a friend by default.
        foes = [other for other in known if with_the_party(loader, other) != with_the_party(loader, ref)]
        chosen = (foes if offer.kind is Kind.ATTACK else known)[:1]
    away = {other: _length(far[other], world.ruleset.unit) for other in known}
    away |= {
        other: "another scene" if other in elsewhere else "out of sight"
        for other in known
        if other in elsewhere or other not in located
    }
    return [
        label(
            {"id": o, "name": rows[o].name, "down": status[o].down, "away": away[o], "chosen": o in chosen},
            rows[o].seen_by,
        )
        for o in known
    ]


def _length(distance: float | None, unit: str) -> str:
    return length(distance, unit) if distance else ""
