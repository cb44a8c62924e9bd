from django.urls import path

from equipment.views import catalogue, items

app_name = "equipment"

GEAR = "c/<uuid:campaign_id>/gear/"
ITEM = f"{GEAR}items/<uuid:item_id>/"
ENTRY = f"{GEAR}catalogue/<uuid:entry_id>/"

urlpatterns = [
    path(GEAR, items.stash, name="stash"),
    path(f"{GEAR}add/", items.add, name="add"),
    path(f"{GEAR}reveal/", items.reveal_loot, name="reveal_loot"),
    path(f"{GEAR}loot/<uuid:character_id>/", items.loot, name="loot"),
    path(ITEM, items.fields, name="item"),
    path(f"{ITEM}equip/", items.equip, name="equip"),
    path(f"{ITEM}give/", items.give, name="give"),
    path(f"{ITEM}split/", items.split, name="split"),
    path(f"{ITEM}join/", items.join, name="join"),
    path(f"{ITEM}delete/", items.delete, name="delete"),
    path(f"{ITEM}restore/", items.restore, name="restore"),
    path(f"{GEAR}requests/<uuid:request_id>/allow/", items.allow, name="allow"),
    path(f"{GEAR}requests/<uuid:request_id>/dismiss/", items.dismiss, name="dismiss"),
    path(f"{GEAR}catalogue/", catalogue.page, name="catalogue"),
    path(f"{GEAR}catalogue/new/", catalogue.add, name="add_entry"),
    path(f"{GEAR}catalogue/missing/", catalogue.add_missing, name="add_missing"),
    path(ENTRY, catalogue.fields, name="entry"),
    path(f"{ENTRY}edit/", catalogue.dialog, name="edit_entry"),
    path(f"{ENTRY}copy/", catalogue.copy, name="copy_entry"),
    path(f"{ENTRY}delete/", catalogue.archive, {"archived": True}, name="delete_entry"),
    path(f"{ENTRY}restore/", catalogue.archive, {"archived": False}, name="restore_entry"),
]
