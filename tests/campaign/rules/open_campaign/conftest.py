from functools import partial

import pytest

from campaign.service import Service
from tests.campaign.rules.open_campaign.small import Campaign


@pytest.fixture
def campaign():
    with Service(None) as service:
        yield partial(Campaign.of, service)
