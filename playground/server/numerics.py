"""Settings that Numba and BLAS read when they load."""

import hashlib
import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path
from threadpoolctl import threadpool_limits

CORE = Path(__file__).resolve().parents[2] / "core"
THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def configure() -> Path:
    """Set up this process as a server, and return the folder that keeps its compiled code."""
    # Each student has a thread already; BLAS threads on top would fight over the same cores.
    # The variables reach libraries that load later, and the call those that have loaded.
    os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"))
    threadpool_limits(1)

    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("workings", appauthor=False))
    folder = cache_folder(root)
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    return folder


def cache_folder(root: Path, sources: Path = CORE) -> Path:
    """A writable folder for the compiled form of `sources`: under `root`, or else temporary."""
    name = _fingerprint(sources)
    folder = root if root.name == name else root / name  # a child process is given the folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # Numba runs whatever it finds in its cache, so this must not have a guessable name.
        return Path(tempfile.mkdtemp(prefix="workings-"))
    return folder


def _fingerprint(sources: Path) -> str:
    """Changes whenever the compiled code would.

    Numba's own check misses a change to a helper in another file, or to the bounds checks.
    """
    setting = (str(sources), sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK"))
    digest = hashlib.sha256(repr(setting).encode())
    for path in sorted(sources.rglob("*.py")):
        code = path.read_bytes()
        if b"numba" in code:
            digest.update(code)
    return digest.hexdigest()[:16]
