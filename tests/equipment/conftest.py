import pytest


@pytest.fixture
def ada(night):
    return night.hero("Ada")


@pytest.fixture
def bo(night):
    return night.hero("Bo", night.other)
