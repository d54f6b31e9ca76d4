import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers.faults")

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=300, derandomize=True, **QUIET)
settings.register_profile("long", max_examples=int(os.environ.get("EXAMPLES", "20000")), **QUIET)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
