"""The priority queue: a calendar queue (Brown, 1988), which sorts only what is due soon.

Each value of f falls on a "day". An entry for a later day is dropped, unsorted, into that day's
bucket, and only today's are kept in order.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from core.arrays import Bools, Floats, Ints

ROUNDING = 2**14
"""Sums this many floats apart or fewer, about 3 parts in 10¹², differ only by rounding."""

BUCKETS, NOTHING, LAST_DAY, SHORT = 256, -1, 2**62, 48
F, TIE, NODE, NEXT = range(4)
ADJACENT: Any = np.int64(1)  # a plain 1 would have Numba compile `_insert` twice
DUE, WAITING, TODAY, FREE, SLOTS = range(5)

# Nothing here allocates, and counting references to arrays would take longer than the search.
LEAN: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
helper = njit(None, forceinline=True, **LEAN, **_INNER)
"""For a function that only compiled code calls. Calling it from Python would crash."""


class Queue(NamedTuple):
    """Nodes leave in order of f, and those with equal f in order of a whole number, `tie`."""

    due: Ints  # F, TIE and NODE for today's entries, with the first to leave at the end
    slots: Ints  # the same and the NEXT slot, for the lists of later entries and of free slots
    buckets: Ints  # the first slot of each list. Days that are BUCKETS apart share one
    tally: Ints  # entries DUE and WAITING, TODAY, the first FREE slot, and the SLOTS ever used
    days_per_unit: Floats


def new_queue(room: int) -> Queue:
    shapes = (room, 3), (room, 4), BUCKETS, 5
    due, slots, buckets, tally = (np.empty(shape, np.int64) for shape in shapes)
    return Queue(due, slots, buckets, tally, np.empty(1))


@helper
def clear(queue: Queue, days_per_unit: float) -> None:
    """Any length of day gives the same order. It is quickest when few values of f share one."""
    for bucket in range(BUCKETS):
        queue.buckets[bucket] = NOTHING
    tally = queue.tally
    tally[DUE] = tally[WAITING] = tally[SLOTS] = 0
    tally[TODAY] = tally[FREE] = NOTHING
    queue.days_per_unit[0] = days_per_unit


@helper
def push(queue: Queue, node: int, f: float, tie: int) -> None:
    tally, slots, day = queue.tally, queue.slots, _day_of(queue, f)
    if day <= tally[TODAY]:
        _insert(queue.due, tally[DUE], ADJACENT, rank(f), tie, node)
        tally[DUE] += 1
        return
    if tally[FREE] == NOTHING:
        slot = np.uint64(tally[SLOTS])  # unsigned indices need no check for wrapping
        tally[SLOTS] += 1
    else:
        slot = np.uint64(tally[FREE])
        tally[FREE] = slots[slot, NEXT]
    bucket = np.uint64(day & BUCKETS - 1)
    slots[slot, F], slots[slot, TIE], slots[slot, NODE] = rank(f), tie, node
    slots[slot, NEXT], queue.buckets[bucket] = queue.buckets[bucket], slot
    tally[WAITING] += 1


@helper
def has_unfinished(queue: Queue, finished: Bools) -> bool:
    """Whether there is a node to `pop`. Entries for finished nodes are dropped on the way."""
    tally = queue.tally
    while tally[DUE] or tally[WAITING]:
        if not tally[DUE]:
            _turn_to_next_busy_day(queue, finished)
        elif finished[np.uint64(queue.due[np.uint64(tally[DUE] - 1), NODE])]:
            tally[DUE] -= 1
        else:
            return True
    return False


@helper
def pop(queue: Queue) -> int:
    queue.tally[DUE] -= 1
    return int(queue.due[np.uint64(queue.tally[DUE]), NODE])


@helper
def rank(value: float) -> int:
    """The place of `value` among the floats from zero upwards."""
    return int(np.float64(value).view(np.int64))


@helper
def _day_of(queue: Queue, f: float) -> int:
    # Days change at awkward numbers, so that rounding does not split a tie between two of them.
    return int(min(f * queue.days_per_unit[0] + 0.5772156649, LAST_DAY))


@helper
def _turn_to_next_busy_day(queue: Queue, finished: Bools) -> None:
    """Look in each bucket in turn. If a whole round has nothing due, skip the empty days."""
    tally, slots, due, soonest = queue.tally, queue.slots, queue.due, LAST_DAY
    for today in range(tally[TODAY] + 1, tally[TODAY] + 1 + BUCKETS):
        bucket = np.uint64(today & BUCKETS - 1)
        following, size, freed = queue.buckets[bucket], 0, 0
        if following == NOTHING:
            continue
        queue.buckets[bucket] = NOTHING
        while following != NOTHING:
            slot, end = np.uint64(following), np.uint64(size)
            f, node, following = slots[slot, F], slots[slot, NODE], slots[slot, NEXT]
            day = _day_of(queue, np.int64(f).view(np.float64))
            if day == today:
                due[end, F], due[end, TIE], due[end, NODE] = f, slots[slot, TIE], node
                size, freed = size + 1 - finished[np.uint64(node)], freed + 1
                slots[slot, NEXT], tally[FREE] = tally[FREE], slot
            else:
                slots[slot, NEXT], queue.buckets[bucket] = queue.buckets[bucket], slot
                soonest = min(soonest, day)
        if freed:
            tally[TODAY], tally[DUE], tally[WAITING] = today, size, tally[WAITING] - freed
            _sort(due, size)
            return
    tally[TODAY] = soonest - 1


@helper
def _sort(due: Ints, size: int) -> None:
    """Shell's sort: insertion sorts of entries a stride apart, ending with a stride of 1."""
    stride = size // SHORT | 1
    while stride:
        for i in range(stride, size):
            entry = np.uint64(i)
            _insert(due, i, stride, due[entry, F], due[entry, TIE], due[entry, NODE])
        stride = stride // 5 | (stride > 1)


@helper
def _insert(due: Ints, gap: int, stride: int, f: int, tie: int, node: int) -> None:
    """Put an entry at `gap`, or as many strides before it as it belongs."""
    while gap >= stride:
        here, before = np.uint64(gap), np.uint64(gap - stride)
        head_start = (due[before, TIE] - tie) >> 63 & 2 * ROUNDING  # for a lower tie, unbranched
        if due[before, F] - f + ROUNDING >= head_start:
            break
        due[here, F], due[here, TIE] = due[before, F], due[before, TIE]
        due[here, NODE], gap = due[before, NODE], gap - stride
    here = np.uint64(gap)
    due[here, F], due[here, TIE], due[here, NODE] = f, tie, node
