import pytest
from tests.client.relay import Relay
from tests.seats import open_venue


@pytest.fixture
async def venue(tmp_path):
    async with open_venue(tmp_path / "server") as venue:
        yield venue


@pytest.fixture
async def relay(venue):
    async with Relay(venue.address) as relay:
        yield relay
