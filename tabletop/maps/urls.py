from django.urls import include, path

from tabletop.maps import payloads
from tabletop.maps.actions import drawings, fog, scenes, tokens, walls
from tabletop.maps.views import board, pages

app_name = "maps"

on_a_scene = [
    path("", pages.scene, name="scene"),
    path("settings/", pages.settings, name="settings"),
    path("show/", pages.show, name="show"),
    path("put-away/", pages.put_away, name="put_away"),
    path("delete/", pages.set_archived, {"archived": True}, name="delete"),
    path("restore/", pages.set_archived, {"archived": False}, name="restore"),
    path("state/", board.state, name="scene_state"),
    path("tiles/<int:level>/<int:column>/<int:row>.webp", board.tile, name="tile"),
    path("place/", board.command(tokens.place, payloads.Place, gm_only=True), name="place"),
    path("adjust/", board.command(tokens.adjust, payloads.Adjust), name="adjust"),
    path("remove/", board.command(tokens.remove, payloads.Remove, gm_only=True), name="remove"),
    path("build/", board.command(walls.build, payloads.Build, gm_only=True), name="build"),
    path("demolish/", board.command(walls.demolish, payloads.Demolish, gm_only=True), name="demolish"),
    path("door/", board.command(walls.work_door, payloads.WorkDoor), name="door"),
    path("paint/", board.command(fog.paint, payloads.Paint, gm_only=True), name="paint"),
    path("align/", board.command(scenes.align, payloads.Align, gm_only=True), name="align"),
    path("draw/", board.command(drawings.draw, payloads.Draw), name="draw"),
    path("aim/", board.command(drawings.aim, payloads.Aim), name="aim"),
    path("erase/", board.command(drawings.erase, payloads.Erase), name="erase"),
]

urlpatterns = [
    path("c/<uuid:campaign_id>/map/", board.state, name="state"),
    path("c/<uuid:campaign_id>/map/roster/", board.roster, name="roster"),
    path("c/<uuid:campaign_id>/scenes/", pages.scene_list, name="scenes"),
    path("c/<uuid:campaign_id>/scenes/upload/", pages.upload, name="upload"),
    path("c/<uuid:campaign_id>/scenes/<uuid:scene_id>/", include(on_a_scene)),
]
