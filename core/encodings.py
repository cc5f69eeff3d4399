"""The encodings in which people save text."""

import chardet

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5"),
)


def encoding_of(content: bytes) -> str | None:
    """The likeliest of ENCODINGS, or None for a file that is not text."""
    return chardet.detect(
        content, max_bytes=len(content) + 1, prefer_superset=True, include_encodings=ENCODINGS
    )["encoding"]
