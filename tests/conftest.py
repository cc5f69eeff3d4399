"""Settings for every test. They are made on import, before anything loads Numba."""

import os
from pathlib import Path

from hypothesis import HealthCheck, settings

from playground.server.numerics import THREAD_COUNTS, cache_folder

# Code with bounds checks is slower, so it is cached apart from the app's.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["NUMBA_CACHE_DIR"] = str(cache_folder(Path(__file__).parent / "__pycache__" / "numba"))
# The workers and their servers fill the cores already.
os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"))
os.environ["WORKINGS_TRACEBACKS"] = "1"

# A test's first example may wait for Numba to compile, so time is no sign of a fault.
settings.register_profile(
    "workings", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("workings")
