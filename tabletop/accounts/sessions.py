"""Django's database sessions, with the query that every request makes compiled once."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from tabletop.db import prepared


@prepared.select
def _stored(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _stored(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
