"""Packs a reply for the browser: JSON, then its arrays as raw bytes, all deflated.

    4 bytes: length of the JSON | JSON: [arrays, sources, body] | each array's bytes, in order

In the body an array is {"$": its place in `arrays`}, the code that ran is {"@": its place in
`sources`}, and any other dataclass is an object with a "type".
"""

import json
import struct
import zlib
from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.source import Source
from playground.player.timeline import Shot

_write = partial(json.dumps, allow_nan=False, check_circular=False, separators=(",", ":"))


def pack(body: object) -> bytes:
    packer = _Packer()
    text = _write(body, default=packer.plain)
    sources = [{"text": s.text, "marked": [s.marked.start, s.marked.stop]} for s in packer.sources]
    header = f"[{_write(packer.listing)},{_write(sources)},{text}]".encode()
    return zlib.compress(b"".join([struct.pack("<I", len(header)), header, *packer.blocks]), 1)


class _Packer:
    def __init__(self) -> None:
        self.listing: list[tuple[str, tuple[int, ...], int | None]] = []
        self.blocks: list[bytes] = []
        self.sources: dict[Source, int] = {}
        # Holding each original stops its id from being reused while packing.
        self._places: dict[int, tuple[int, NDArray[Any]]] = {}
        self._before: dict[tuple[int, ...], list[tuple[int, NDArray[Any]]]] = defaultdict(list)
        self._now = self._before.copy()

    def plain(self, value: Any) -> Any:
        """Something that `json` can write."""
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.ndim:
            if id(value) not in self._places:
                self._places[id(value)] = (self._add(_narrow(value)), value)
            return {"$": self._places[id(value)][0]}
        if isinstance(value, (np.ndarray, np.generic)):
            return value.tolist()
        if isinstance(value, range):
            return list(value)
        if isinstance(value, Source):
            return {"@": self.sources.setdefault(value, len(self.sources))}
        if isinstance(value, Shot):
            self._before, self._now = self._now, defaultdict(list)
        return {"type": type(value).__name__, **vars(value)}

    def _add(self, array: NDArray[Any]) -> int:
        """Pictures change little between shots, so their differences deflate far better."""
        place, base, sent = len(self.listing), None, array
        if array.dtype == np.uint8:
            earlier, now = self._before[array.shape], self._now[array.shape]
            if len(now) < len(earlier):
                base, values = earlier[len(now)]
                sent = array - values
            now.append((place, array))
        self.listing.append((array.dtype.type.__name__, array.shape, base))
        self.blocks.append(sent.tobytes())
        return place


def _narrow(array: NDArray[Any]) -> NDArray[Any]:
    """The smallest type that still draws the values in the right place."""
    if array.dtype == np.float32:
        return array
    if array.dtype.char in "B?" or not array.size:
        return array.astype(np.uint8, copy=False)
    low, high = float(np.fmin.reduce(array, axis=None)), float(np.fmax.reduce(array, axis=None))
    size = max(-low, high)
    if array.dtype.kind != "f" and size < 2**31:
        return array.astype(np.uint8 if low >= 0 and high < 256 else np.int32)
    single = 1e-20 < size < min(1e30, 1000 * (high - low))
    return array.astype(np.float32 if single else np.float64, copy=False)
