"""Making accounts and signing in to them."""

import logging
import uuid

from django.contrib import auth
from django.dispatch import Signal
from django.http import HttpRequest

from tabletop.accounts.models import NAME_LENGTH, User

logger = logging.getLogger(__name__)

renamed = Signal()  # Sent with `user` and `old_name`.


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def create_guest(name: str) -> User:
    return User.objects.create_user(
        f"guest-{uuid.uuid4().hex}", display_name=name[:NAME_LENGTH], is_guest=True
    )


def create_account(name: str, password: str, *, owner: bool = False) -> User:
    return User.objects.create_user(
        name, password=password, display_name=name, is_staff=owner, is_superuser=owner
    )


def set_credentials(user: User, name: str, password: str) -> None:
    """A guest who does this becomes a full account, seats and all."""
    user.username = User.normalize_username(name)
    user.display_name = name
    user.is_guest = False
    user.set_password(password)
    user.save()


def rename(user: User, name: str) -> None:
    """A guest stays a guest, and takes no sign-in name."""
    old_name, user.display_name = user.name, name
    if not user.is_guest:
        user.username = User.normalize_username(name)
    user.save(update_fields=["username", "display_name"])
    renamed.send(User, user=user, old_name=old_name)


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="tabletop.accounts.backends.PasswordBackend")
    logger.info("%r signed in from %s", user.name, request.META.get("REMOTE_ADDR"))
