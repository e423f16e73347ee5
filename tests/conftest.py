import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test, and every process that it starts, keeps its files in a folder of its own."""
    monkeypatch.setenv("BULLRING_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
