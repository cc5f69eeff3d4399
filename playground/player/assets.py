"""The app's scripts and Plotly, compressed once and addressed by a hash of their content."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def _own_files() -> dict[str, bytes]:
    """Named by their paths in the package, so that one script can import another."""
    paths = sorted(p for p in PACKAGE.glob("*/static/*") if p.suffix in MEDIA_TYPES)
    return {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths}


@cache
def edition() -> str:
    """Changes whenever any asset does, so browsers may cache the assets for ever."""
    content = b"".join([version("plotly").encode(), *_own_files().values()])
    return hashlib.sha256(content).hexdigest()[:12]


def exists(name: str) -> bool:
    return name == "plotly.js" or name in _own_files()


@cache
def gzipped(name: str) -> bytes:
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    return gzip.compress(plotly.read_bytes() if name == "plotly.js" else _own_files()[name], 4)
