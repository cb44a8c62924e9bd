from django.urls import include, path

from tabletop.lab import views

app_name = "lab"

for_a_campaign = [
    path("lab/", views.lab, name="lab"),
    path("lab/forecast/<uuid:encounter_id>/", views.forecast, name="forecast"),
    path("lab/forecast/<uuid:encounter_id>/batch/", views.forecast_batch, name="forecast_batch"),
    path("odds/<uuid:character_id>/", views.bar_odds, name="odds"),
    path("odds/<uuid:character_id>/chances/", views.chances, name="chances"),
    path("odds/question/<uuid:resolution_id>/", views.question_odds, name="question_odds"),
]

urlpatterns = [path("c/<uuid:campaign_id>/", include(for_a_campaign))]
