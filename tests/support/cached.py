"""Holds the row cache to what the database has."""

from copy import copy

from tabletop.campaigns import row_cache


def assert_cache_is_true(campaign):
    """Every cached group has the rows that a fresh query gives, in its order if it has one."""
    uncached = copy(campaign)
    uncached.revision = None
    for query, groups in row_cache._current(campaign).rows.items():
        cached, stored = query.values_in(campaign, groups), query.values_in(uncached, groups)
        assert cached == stored, query.model
        assert not query.order_by or list(cached) == list(stored), query.model
