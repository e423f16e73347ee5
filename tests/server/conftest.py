import asyncio

import pytest
from tests.server.venues import Ring, Serve


@pytest.fixture
async def unopened(tmp_path, monkeypatch):
    """A `Ring` that has yet to start. A fault in any of its callbacks fails the test, as does multicast."""
    faults = []
    monkeypatch.setattr("bullring_server.server.announce", lambda *_: pytest.fail("It announced itself."))
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: faults.append(context))
    ring = Ring(tmp_path / "data")
    yield ring
    await ring.stop()
    assert not faults


@pytest.fixture
async def ring(unopened):
    await unopened.start()
    return unopened


@pytest.fixture
async def serve(tmp_path):
    serve = Serve(tmp_path / "data")
    yield serve
    await serve.kill()
