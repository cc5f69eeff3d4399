"""Planning and learning in a grid world."""

from core.reinforcement.learning import Learned, q_learning, sarsa, steer
from core.reinforcement.model import optimal_values, policy_values
from core.reinforcement.planning import Plan, policy_iteration, value_iteration
from core.reinforcement.world import World

__all__ = [
    "Learned",
    "Plan",
    "World",
    "optimal_values",
    "policy_iteration",
    "policy_values",
    "q_learning",
    "sarsa",
    "steer",
    "value_iteration",
]
