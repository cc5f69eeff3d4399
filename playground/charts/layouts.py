"""Small changes to a finished figure, without the cost of building it again."""

import json
from collections.abc import Mapping
from typing import Any


def adjusted(figure: str, **parts: Mapping[str, Any]) -> str:
    """A figure's JSON with new values in some parts of its layout, such as `xaxis` or `margin`."""
    whole = json.loads(figure)
    for name, values in parts.items():
        whole["layout"][name] |= values
    return json.dumps(whole)
