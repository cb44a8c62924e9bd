from django.conf import settings
from django.urls import path
from django.views.generic import RedirectView

from tabletop.server import views

app_name = "hosting"  # The names of routes last from release to release.

urlpatterns = [
    path("health", views.health, name="health"),
    # For pages that name no icon, such as Django's admin.
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}favicon.svg"), name="favicon"),
]
