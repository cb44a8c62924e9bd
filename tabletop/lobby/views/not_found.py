from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import requires_csrf_token

from tabletop.accounts.sign_ins import Ending, SignIn
from tabletop.lobby import seats


@requires_csrf_token
def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Only someone who once had a seat learns more than that nothing is here."""
    match = request.resolver_match
    campaign_id = match.kwargs.get("campaign_id") if match else None
    context: dict[str, object] = {}
    if campaign_id and request.user.is_authenticated:
        context["lost_seat"] = seats.how_lost(campaign_id, request.user.pk)
    elif campaign_id and SignIn(request.session.session_key).ending() is Ending.DEACTIVATED:
        context["signed_out"] = Ending.DEACTIVATED
    return render(request, "404.html", context, status=404)
