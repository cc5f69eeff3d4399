"""Find the numbers in one column of text."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.tables.cells import Mask, among, matches, trim
from core.tables.spelling import DIGITS_WITH, NUMBER, NUMBER_GAPS, UNIT

Floats = NDArray[np.float64]
_PROBE = 200
_TWO_WAYS = r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}"


@dataclass(frozen=True)
class Numbers:
    """A column read with each decimal mark. The readings differ only for cells such as 1,234."""

    readings: dict[str, Floats]  # NaN where a cell is not a number
    gaps: Mask
    marks: frozenset[str] = frozenset()  # decimal marks that cells such as 1,5 prove to be in use
    unit: str = ""

    @property
    def found(self) -> Mask:
        return np.isfinite(self.readings["."])

    @property
    def doubtful(self) -> Mask:
        return self.found & np.not_equal(self.readings["."], self.readings[","])


def find_numbers(text: pa.Array, stored: Mask | None = None) -> Numbers | None:
    """The numbers in `text`, or None if it is plainly a column of words.

    Cells marked in `stored` were numbers in the file, so their meaning is never in doubt.
    """
    probe = trim(text.take(np.linspace(0, len(text) - 1, min(len(text), _PROBE), dtype=int)))
    written = probe.filter(~among(probe, NUMBER_GAPS))
    if numbers := _undressed(text, written, stored):
        return numbers
    if len(written) > 20 and matches(written, NUMBER).mean() < 0.25:
        return None
    return _dressed(trim(text), stored)


def _undressed(text: pa.Array, probe: pa.Array, stored: Mask | None) -> Numbers | None:
    """The quick way, for a column of only gaps and bare numbers whose decimal mark is certain."""
    mark = "," if _has(probe, ",") else "."
    if mark == ",":
        if _has(text, "."):
            return None
        text, probe = (pc.replace_substring(each, ",", ".") for each in (text, probe))
    if _plain(probe) is None:
        return None
    gaps = np.zeros(len(text), bool)
    values = _plain(text) if len(probe) == _PROBE else None  # a shorter probe has met gaps
    if values is None or not np.isfinite(values).all():
        text = trim(text)
        gaps = among(text, NUMBER_GAPS)
        values = _plain(pc.if_else(gaps, None, text))
    if values is None:
        return None
    readings = {".": values, ",": values}
    if stored is not None and (stored | gaps).all():
        return Numbers(readings, gaps)
    if stored is None and _has(probe.filter(~matches(probe, _TWO_WAYS)), "."):
        return Numbers(readings, gaps, frozenset(mark))
    return None if _has(text, ".") else Numbers(readings, gaps)


def _plain(text: pa.Array) -> Floats | None:
    """The cells as numbers, if every one is written as a program would write it."""
    with suppress(pa.ArrowInvalid):
        return np.asarray(text.cast(pa.float64()), np.float64)
    return None


def _has(text: pa.Array, mark: str) -> bool:
    return bool(pc.any(pc.match_substring(text, mark)).as_py())


def _dressed(text: pa.Array, stored: Mask | None) -> Numbers:
    """Read numbers that have separators, signs or units, parsing each distinct cell once."""
    encoded = text.dictionary_encode()
    distinct, cells = encoded.dictionary, encoded.indices.to_numpy()
    bare = matches(distinct, "-?[0-9][0-9.,]*")  # these are spared the slow search for parts
    parts = pc.extract_regex(pc.if_else(bare, None, distinct), f"^{NUMBER}$").flatten()
    before, digits, after = (part.fill_null("") for part in parts)
    digits = pc.if_else(bare, pc.utf8_ltrim(distinct, "-"), digits)
    dress = pc.binary_join_element_wise(before, after, pa.scalar("", text.type))
    units = pc.replace_substring_regex(dress, r"[-+−–()*†#\s\p{Z}]", "")

    sign = np.where(matches(before, ".*[-−–(].*") | matches(after, "-.*"), -1.0, 1.0)
    sign[np.asarray(pc.starts_with(distinct, "-"), bool)] = -1.0
    sign[~matches(dress, r"[^()]*(\([^()]*\))?[^()]*")] = np.nan
    zero = among(digits, "-") & ~among(units, [""])  # accountants write nothing as $-
    digits = pc.if_else(zero, pa.scalar("0", text.type), digits)

    point, comma = (sign * _read_digits(digits, mark) + 0.0 for mark in ".,")
    counts = np.bincount(cells, minlength=len(distinct))
    unit, fits = _usual_unit(units, counts * (np.isfinite(point) | np.isfinite(comma)))
    point, comma = (np.where(fits, values, np.nan)[cells] for values in (point, comma))
    if stored is not None:
        point[stored] = comma[stored] = _plain(text.filter(stored))
    only = {".": np.isnan(comma) & ~np.isnan(point), ",": np.isnan(point) & ~np.isnan(comma)}
    readings = {".": np.where(only[","], comma, point), ",": np.where(only["."], point, comma)}
    marks = frozenset(mark for mark in only if only[mark].any())
    return Numbers(readings, among(distinct, NUMBER_GAPS)[cells], marks, unit)


def _read_digits(digits: pa.Array, decimal: str) -> Floats:
    """Each cell's value if `decimal` is the decimal mark, or NaN if it then makes no sense."""
    valid = pc.if_else(matches(digits, DIGITS_WITH[decimal]), digits, None)
    valid = pc.replace_substring_regex(valid, f"[^-+0-9eE{decimal}]", "")
    return np.asarray(pc.replace_substring(valid, ",", ".").cast(pa.float64()), np.float64)


def _usual_unit(units: pa.Array, counts: NDArray[np.intp]) -> tuple[str, Mask]:
    """The column's unit and the cells that agree with it: 300 g must not pass for 300 kg."""
    encoded = pc.replace_substring_regex(units, "^([a-z]{2,})s$", r"\1").dictionary_encode()
    names, which = encoded.dictionary, encoded.indices.to_numpy()
    votes = np.bincount(which, counts)
    none = among(names, [""])
    usual = np.argmax(votes * ~none)
    chosen = np.arange(len(names)) == usual
    if none[usual] or not votes[usual]:
        return "", none[which]
    if names[usual].as_py() == "%":  # beside a percentage, 0.5 could be 50% or 0.5%
        is_unit = votes[usual] > votes[none].sum()
    elif matches(names, UNIT)[usual]:
        is_unit, chosen = True, chosen | none
    else:  # any other word must be nearly everywhere, unlike those in "5 thousand" or "3 pm"
        is_unit = votes[usual] >= 0.9 * votes.sum()
    if not is_unit:
        return "", none[which]
    return str(units[np.argmax(which == usual)]), chosen[which]
