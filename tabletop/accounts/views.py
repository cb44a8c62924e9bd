from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView, redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tabletop.accounts import actions, addresses, links
from tabletop.accounts.forms import CredentialsForm, SignInForm, posted
from tabletop.accounts.links import Purpose
from tabletop.accounts.models import OneTimeLink, User
from tabletop.accounts.throttle import NEW_ACCOUNTS, Throttle, address_of

RECOVERING = "recovering"
PASSWORD_CHANGES = Throttle("password-changes", limit=10, seconds=600)


def signed_in_user(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "the view needs @login_required"
    return request.user


def spent_link(request: HttpRequest, link: OneTimeLink | None) -> HttpResponse:
    """Whoever used a link may well click it again; that takes them where it took them before."""
    if link and link.used_at and link.user == request.user:
        return redirect(link.destination)
    return render(request, "accounts/spent_link.html", status=410 if link else 404)


class SignIn(LoginView):
    template_name = "accounts/signin.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        extra = {"open_signup": settings.OPEN_SIGNUP, "has_owner": actions.has_owner()}
        return super().get_context_data(**kwargs) | extra


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Django's admin sends here whoever it does not admit, so that there is one way to sign in."""
    if request.user.is_authenticated:
        raise Http404
    return redirect_to_login(request.GET.get("next", "/admin/"))


@login_required
def sign_out(request: HttpRequest) -> HttpResponse:
    # A guest has no way back in, so is asked first.
    if request.method == "POST" and (not signed_in_user(request).is_guest or "sure" in request.POST):
        auth.logout(request)
        return redirect("accounts:signin")
    return render(request, "accounts/signout.html")


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise Http404
    form = CredentialsForm(posted(request))
    if form.is_bound and not NEW_ACCOUNTS.allows(address_of(request)):
        return NEW_ACCOUNTS.refusal(request)
    if form.is_valid():
        actions.sign_in(request, actions.create_account(**form.cleaned_data))
        return redirect("/")
    return render(request, "accounts/signup.html", {"form": form})


@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token, Purpose.OWNER)
    if link is None or not link.is_open or actions.has_owner():
        return spent_link(request, link)
    form = CredentialsForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    with transaction.atomic():
        owner = actions.create_account(**form.cleaned_data, owner=True)
        won = links.spend(link, owner)
        transaction.set_rollback(not won)
    if not won:
        return spent_link(request, link)
    actions.sign_in(request, owner)
    return redirect("/")


@never_cache
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """A GET spends nothing, since chat apps fetch links to preview them. The page posts itself."""
    link = links.find(token, Purpose.ACCOUNT, Purpose.RECOVERY)
    if link is None or link.user is None or not link.is_open or not link.user.is_active:
        return spent_link(request, link)
    if request.method != "POST":
        switching = request.user.is_authenticated and request.user != link.user
        return render(request, "accounts/open_link.html", {"name": link.user.name, "switching": switching})
    if not links.spend(link, link.user):
        return spent_link(request, link)
    actions.sign_in(request, link.user)
    request.session[RECOVERING] = link.purpose == Purpose.RECOVERY
    return redirect(link.destination)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = _credentials_form(request, posted(request))
    if form.is_bound and not PASSWORD_CHANGES.allows(user.pk):
        return PASSWORD_CHANGES.refusal(request)
    if not form.is_valid():
        return render(request, "accounts/account.html", {"form": form})
    name, password = form.cleaned_data["name"], form.cleaned_data["password"]
    if password:
        with transaction.atomic():  # Open pages hear of it only once this browser's session is renewed.
            actions.set_credentials(user, name, password)
            links.revoke_account_links(user)
            auth.update_session_auth_hash(request, user)
        request.session.pop(RECOVERING, None)
    else:
        actions.rename(user, name)
    if user.is_guest:
        messages.success(request, "Your name is saved. You still have no password.")
    else:
        messages.success(request, f"Saved. Sign in on any device as {user.name}.")
    return redirect("accounts:account")


@login_required
@require_POST
@never_cache
def device_link(request: HttpRequest) -> HttpResponse:
    url = addresses.shareable(request, links.account_link(signed_in_user(request)))
    context = {"form": _credentials_form(request), "device_url": url, "local": addresses.is_local(url)}
    return render(request, "accounts/account.html", context)


def _credentials_form(request: HttpRequest, data: Any = None) -> CredentialsForm:
    user = signed_in_user(request)
    has_password = bool(user.password) and user.has_usable_password()
    return CredentialsForm(data, user=user, prove=has_password and not request.session.get(RECOVERING))
