import os

import pytest
from hypothesis import HealthCheck, settings

from urlcrack.readers import native

pytest.register_assert_rewrite("helpers.faults")

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=300, derandomize=True, **QUIET)
settings.register_profile("long", max_examples=int(os.environ.get("EXAMPLES", "20000")), **QUIET)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def native_readers_in_this_process(monkeypatch):
    """A test that runs the command's code here must not leave its host to the next."""
    monkeypatch.setattr(native, "host", native.Host())
