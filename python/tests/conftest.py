import random

import hypothesis
import pytest

import oracle
import tilebase

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """No test touches the user's tables, or leaves anything in the checkout."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILEBASE_DIR", str(tmp_path_factory.mktemp("tables")))
        patch.chdir(tmp_path_factory.mktemp("work"))
        yield


@pytest.fixture(scope="session")
def tb():
    return tilebase.Tablebase("3x3")


@pytest.fixture(scope="session")
def some():
    """Random solvable boards."""
    return random.Random(1).sample(sorted(oracle.distances()), 300)
