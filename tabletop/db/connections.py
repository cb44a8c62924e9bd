"""What `serve` asks of the database before it starts."""

from django.db import connection


def takes_several_processes() -> bool:
    return connection.vendor == "postgresql"


def check() -> None:
    """Connect once without the pool, which would report a wrong password as a timeout."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]


def close() -> None:
    """Give up this thread's connection, and PostgreSQL's whole pool."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
