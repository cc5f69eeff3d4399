"""How much of the server one user may take."""

from dataclasses import dataclass

MEGABYTE = 2**20
TABLE_BYTES_IN_ALL = 300 * MEGABYTE
"""For the tables of all students together."""


@dataclass(frozen=True)
class Allowance:
    file_megabytes: int
    table_bytes: float
    frames_a_second: int


FULL = Allowance(50, float("inf"), 60)
STUDENT = Allowance(5, 40 * MEGABYTE, 30)
