"""The list of lessons, from which the navigation, the home page and the shared tests are made."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.lessons.kit.lesson import Lesson


@dataclass(frozen=True)
class Entry:
    """A lesson's address, which is also the name of its module, and what its card says."""

    slug: str
    title: str
    blurb: str

    def lesson(self) -> "Lesson[Any, Any]":
        """Imported on first use, so that the home page need not wait for every algorithm."""
        lesson: Lesson[Any, Any] = import_module(f"playground.lessons.{self.slug}").LESSON
        return lesson


@dataclass(frozen=True)
class Topic:
    """A part of the field, and the menu that its lessons are in."""

    title: str
    menu: str
    sentence: str
    entries: tuple[Entry, ...] = ()


TOPICS = (
    Topic(
        "Search",
        "Search",
        "Find the cheapest route to a goal by trying the most promising places first.",
        (Entry("grid", "Paths on a grid", "Draw walls, then race Dijkstra against A*."),),
    ),
    Topic(
        "Supervised learning",
        "Supervised",
        "Learn from examples with known answers: a number in regression, a class in "
        "classification.",
    ),
    Topic(
        "Neural networks and deep learning",
        "Neural networks",
        "Join simple units in layers, and adjust their weights until the errors shrink.",
        (Entry("network", "Training a network", "Watch a network learn, neuron by neuron."),),
    ),
    Topic(
        "Unsupervised learning",
        "Unsupervised",
        "Find the structure in data that comes with no answers.",
        (Entry("clustering", "Clustering", "Find the groups in your own table."),),
    ),
    Topic(
        "Recommender systems",
        "Beyond",
        "Predict what someone will like from the ratings of people with similar tastes.",
    ),
    Topic(
        "Reinforcement learning",
        "Beyond",
        "Learn what to do by trial and error, from rewards that may come much later.",
    ),
)

ENTRIES = {entry.slug: entry for topic in TOPICS for entry in topic.entries}
