import pytest

from tests.release import saved


@pytest.fixture(scope="module", params=saved.RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def seen(release):
    return saved.read(release / "seen.json.gz")
