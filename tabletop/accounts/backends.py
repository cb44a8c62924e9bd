"""Django's password backend, with the query that every request makes compiled once."""

from uuid import UUID

from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from tabletop.accounts.models import User
from tabletop.db import prepared


@prepared.select
def _active(user_id: UUID) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: UUID) -> User | None:
        return next(iter(_active(user_id)), None)
