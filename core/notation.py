"""Numbers as they are written on a board."""

import math

_SUPERSCRIPT = str.maketrans("0123456789-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾")
_SUBSCRIPT = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")


def num(value: float, digits: int = 4) -> str:
    """`value` to `digits` significant figures, never rounding its whole part.

    >>> num(-0.123456), num(85000.4), num(2.5e-7), num(math.inf)
    ('−0.1235', '85,000', '2.5×10⁻⁷', '∞')
    """
    if math.isnan(value):
        return "undefined"
    size = abs(value)
    if math.isinf(size):
        text = "∞"
    elif size == 0:
        text = "0"
    elif 1e-4 <= size < 1e10:
        decimals = max(0, digits - 1 - math.floor(math.log10(size)))
        text = f"{size:,.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if decimals else text
    else:
        mantissa, exponent = f"{size:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}×10{sup(int(exponent))}"
    return f"−{text}" if value < 0 else text


def term(value: float, digits: int = 4) -> str:
    """A number that follows an operator: in brackets when negative."""
    return f"({num(value, digits)})" if value < 0 else num(value, digits)


def percent(share: float) -> str:
    """A share as a whole percentage, never rounded up to 100% while something is missing.

    >>> percent(0.999), percent(1), percent(0.5)
    ('99%', '100%', '50%')
    """
    return f"{min(share, 0.99) if share < 1 else share:.0%}"


def sup(index: int | str) -> str:
    """Raised digits, as in x⁽³⁾."""
    return str(index).translate(_SUPERSCRIPT)


def sub(index: int | str) -> str:
    """Lowered digits, as in w₁."""
    return str(index).translate(_SUBSCRIPT)


def count(number: int, noun: str, plural: str = "") -> str:
    """A count with its noun.

    >>> count(1, "cell"), count(1200, "cell"), count(2, "class", "classes")
    ('1 cell', '1,200 cells', '2 classes')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
