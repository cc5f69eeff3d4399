"""Hopfield networks: storing patterns, recalling them, and how many fit."""

from core.hopfield.experiment import Capacity, Load, capacity, expected_stable
from core.hopfield.memory import Memory, damage, store
from core.hopfield.recalling import recall
from core.hopfield.steps import Recalled, RecallStep, Visit

__all__ = [
    "Capacity",
    "Load",
    "Memory",
    "RecallStep",
    "Recalled",
    "Visit",
    "capacity",
    "damage",
    "expected_stable",
    "recall",
    "store",
]
