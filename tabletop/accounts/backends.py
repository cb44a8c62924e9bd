from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db import DEFAULT_DB_ALIAS

from tabletop.accounts.models import User
from tabletop.db import selections

_UNREAD = {"last_login", "date_joined", "first_name", "last_name", "email"}  # Only Django's admin shows them.
_COLUMNS = tuple(column.attname for column in User._meta.fields if column.attname not in _UNREAD)


class PasswordBackend(ModelBackend):
    """Django's own. Stored sessions name it by this path, so moving it would sign every guest out."""

    def get_user(self, user_id: Any) -> User | None:
        """Every request asks, so the columns that no page of ours reads are deferred."""
        if (values := selections.read(User, user_id, _COLUMNS)) is None:
            return None
        user = User.from_db(DEFAULT_DB_ALIAS, list(values), list(values.values()))
        return user if self.user_can_authenticate(user) else None
