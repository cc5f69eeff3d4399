"""Links that restore a page: `?v=1&setting=value&step=12#drawing=...`.

Every setting is written, defaults too, so a link means the same after a default changes.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import parse_qsl, urlencode

from core import InputError
from playground.lessons.kit.kinds import whole
from playground.lessons.kit.settings import change, declared

S = TypeVar("S")

VERSION = 1
LONGEST = 1_000_000
_COUNT = whole(0, 10**12)


@dataclass(frozen=True)
class Opened(Generic[S]):
    settings: S
    step: int | None
    problems: list[str]


def write_link(settings: object, step: int | None = None) -> str:
    """The part of an address after the page's name."""
    query = {"v": str(VERSION)}
    fragment: dict[str, str] = {}
    for key, about in declared(settings).items():
        (fragment if about.kind.bulky else query)[key] = about.kind.format(getattr(settings, key))
    if step is not None:
        query["step"] = str(step)
    return f"?{urlencode(query, safe=',')}" + (
        f"#{urlencode(fragment, safe=',')}" if fragment else ""
    )


def read_link(link: str, defaults: S) -> Opened[S]:
    """As much of a link as can be used, and a sentence on each part that cannot."""
    if len(link) > LONGEST:
        return Opened(defaults, None, ["This link is too long to be one of ours. Copy it again."])
    values = dict(parse_qsl(link.removeprefix("?").replace("#", "&"), keep_blank_values=True))
    version, step_text, step = values.pop("v", str(VERSION)), values.pop("step", None), None
    values.pop("hide", None)  # the browser's own business
    settings, problems = change(defaults, values)
    if version != str(VERSION):
        problems.insert(
            0,
            "This link is damaged or comes from a newer Workings, so parts of it may be missing. "
            "Copy it again, or update Workings.",
        )
    try:
        step = None if step_text is None else int(_COUNT.parse(step_text))
    except InputError:
        problems.append("The link's step is not a whole number, so it was left out.")
    return Opened(settings, step, problems[:5])
