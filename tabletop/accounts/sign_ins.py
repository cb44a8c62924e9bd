"""A browser's sign-in, as something that outlasts a request checks it: whether it holds, and if not, why."""

from enum import StrEnum
from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from tabletop.accounts.models import User


class Ending(StrEnum):
    SIGNED_OUT = "You have been signed out on this device."
    NEW_PASSWORD = "Your password was changed, which signed this device out."
    DEACTIVATED = "Your account has been deactivated. Whoever runs this server can turn it back on."


class SignIn:
    """Who a session said was signed in when this was made."""

    def __init__(self, session_key: str | None) -> None:
        self._key = session_key
        self.session = SessionStore(session_key)
        claimed = self.session.get(auth.SESSION_KEY)
        self.user_id = UUID(claimed) if claimed else None

    def ending(self) -> Ending | None:
        """None while it holds."""
        user = User.objects.filter(pk=self.user_id).first() if self.user_id else None
        if user is None:
            return Ending.SIGNED_OUT
        if not user.is_active:
            return Ending.DEACTIVATED
        # Before Django's own check, which would delete the session and leave other tabs without the reason.
        signed_in_with = self.session.get(auth.HASH_SESSION_KEY, "")
        if not constant_time_compare(signed_in_with, user.get_session_auth_hash()):
            return Ending.NEW_PASSWORD
        request = HttpRequest()
        request.session = SessionStore(self._key)
        return None if auth.get_user(request).pk == self.user_id else Ending.SIGNED_OUT

    def is_stored(self) -> bool:
        return self._key is not None and self.session.exists(self._key)
