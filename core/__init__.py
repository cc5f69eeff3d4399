"""Algorithms that record their working. Nothing here knows about pages or charts."""

from core.errors import InputError

__all__ = ["InputError"]
