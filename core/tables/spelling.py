"""The ways in which people and spreadsheets write a number, or the lack of one.

Each pattern means the same to Python, for one cell, and to Arrow, for a whole column.
"""

import re

_ERRORS = "N/A DIV/0! VALUE! REF! NAME? NUM! NULL! SPILL! CALC! NV WERT! VALEUR! ¡DIV/0!"
# These can be nothing but a gap, even in a column of words.
GAPS = frozenset(
    ["", "?", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N"]
    + [f"#{error}" for error in _ERRORS.split()]
)
# Among numbers these are gaps too. Among words, NA may be North America.
_WORDS = "na n.a. n/a nan null none nil missing unknown - -- --- – — − . .. ... … : * ** ***"
NUMBER_GAPS = GAPS | {
    form for word in _WORDS.split() for form in (word, word.upper(), word.capitalize())
}

_SPACE = "[ \xa0\u202f\u2009]"
_GROUP = "[ \xa0\u202f\u2009'’]"
_SIGN = "[-+−–]"
_CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₺₪₦₱฿¢]|USD|EUR|GBP|CHF|JPY|INR|AUD|CAD|Rs\.?|kr\.?|zł|Kč)"
# Only these may touch the number: 7B, 2nd and 5k are not 7, 2 and 5.
_UNITS = (
    "[%‰]|[°º] ?[CF]?|[kcmµμn]?m[²³23]?|[kmµμ]?g|[Kk][Gg]|[mcd]?[lL]|[mµμn]?s|secs?|mins?|h|hrs?"
    "|yrs?|lbs?|oz|ft|in|mi|mph|kph|km/h|m/s|mpg|cc|hp|[kMG]?Hz|[kM]?Wh?|[km]?V|mA|k?J|k?cal"
    "|[hk]?Pa|[kKMGT]B|bpm|rpm|ppm|dB|px"
)
UNIT = f"{_CURRENCY}|{_UNITS}"
DIGITS = rf"(?:[0-9]+(?:(?:[.,]|{_GROUP})[0-9]+)*\.?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
NUMBER = (
    rf"(?P<before>\(?{_SIGN}?{_SPACE}*(?:{_CURRENCY}{_SPACE}*)?\(?{_SIGN}?)"
    rf"(?P<digits>{DIGITS}|-)"
    rf"(?P<after>[-)]?(?:{_SPACE}*(?:{UNIT})|{_SPACE}[A-Za-zµ][A-Za-z/²³]{{0,11}})?\)?[*†#]?)"
)


def _digits_with(decimal: str, thousands: str) -> str:
    separator = f"(?:{thousands}|{_GROUP})"
    western = f"[1-9][0-9]{{0,2}}(?:{separator}[0-9]{{3}})+"
    indian = f"[1-9][0-9]?(?:{thousands}[0-9]{{2}})+{thousands}[0-9]{{3}}"
    whole = f"(?:[0-9]+|{western}|{indian})"
    return f"(?:{whole}(?:{decimal}[0-9]*)?|{decimal}[0-9]+)(?:[eE][-+]?[0-9]+)?"


DIGITS_WITH = {".": _digits_with(r"\.", ","), ",": _digits_with(",", r"\.")}

_NUMBER = re.compile(NUMBER)
_VALID_DIGITS = re.compile("|".join(DIGITS_WITH.values()))
_DATE_OR_TIME = re.compile(r"[0-9]{1,4}([-/.:][0-9]{1,4}){2}([ T].*)?|[0-9]{1,2}:[0-9]{2}")


def is_number(cell: str) -> bool:
    """Whether a cell is one number, however it is dressed.

    >>> is_number("$(1,200.50)"), is_number("3,5 kg"), is_number("7B"), is_number("1,2,3")
    (True, True, False, False)
    """
    found = _NUMBER.fullmatch(cell) if len(cell) < 100 else None
    return bool(found and _VALID_DIGITS.fullmatch(found["digits"]))


def is_value(cell: str) -> bool:
    """Whether a cell looks like a measurement, date or time rather than a name."""
    return is_number(cell) or bool(_DATE_OR_TIME.fullmatch(cell))
