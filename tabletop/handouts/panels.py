from django.urls import reverse

from tabletop.journal import live, secrecy


@live.panel("handout")
def shown_now(update: live.Update) -> secrecy.Labelled | None:
    """Read from the log, so that a page which was briefly offline still gets its pop-up."""
    entries = [entry for entry in update.entries if entry.kind == "handout" and not entry.undone]
    if not entries:
        return None
    ids = [secrecy.reveal(secrecy.View(is_gm=True), entry.card)["id"] for entry in entries]
    readers = {str(handout.pk): handout.seen_by for handout in update.campaign.handouts.filter(pk__in=ids)}
    audiences = [
        secrecy.narrowest(entry.audience, readers.get(handout_id, secrecy.GM))
        for entry, handout_id in zip(entries, ids, strict=True)
    ]
    urls = [reverse("handouts:popup", args=[update.campaign.pk, handout_id]) for handout_id in ids]
    return secrecy.label(list(map(secrecy.label, urls, audiences)), secrecy.widest(*audiences))
