import pytest

from tests.battles.rulesets.mordheim.scene import Scene


@pytest.fixture
def desert():
    return Scene()
