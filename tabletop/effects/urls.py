from django.urls import include, path, re_path

from tabletop.effects.views import editor, rules

app_name = "effects"

under_house_rules = [
    path("new/", editor.new, name="new"),
    path("preview/", editor.preview, name="preview"),
    path("shipped/", rules.shipped, name="shipped"),
    path("adopt/", rules.adopt, name="adopt"),
    path("tags/<uuid:character_id>/", rules.tag, name="tag"),
    path("<uuid:written_id>/", editor.edit, name="edit"),
    path("<uuid:written_id>/approve/", rules.approve, name="approve"),
    path("<uuid:written_id>/switch/", rules.switch, name="switch"),
    path("<uuid:written_id>/delete/", rules.set_deleted, {"deleted": True}, name="delete"),
    path("<uuid:written_id>/restore/", rules.set_deleted, {"deleted": False}, name="restore"),
]
cited = [re_path(r"^(?P<written_hex>[0-9a-f]{32})/$", rules.rule, name="rule")]

urlpatterns = [
    path("c/<uuid:campaign_id>/house-rules/written/", include(under_house_rules)),
    path("c/<uuid:campaign_id>/rule/house.", include(cited)),
]
