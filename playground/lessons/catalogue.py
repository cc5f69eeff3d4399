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
        "Find the cheapest route by trying promising places first.",
        (
            Entry("grid", "Paths on a grid", "Draw walls, then race Dijkstra against A*."),
            Entry(
                "graph",
                "Paths on a graph",
                "Enter any graph and get the working that an exam asks for.",
            ),
        ),
    ),
    Topic(
        "Supervised learning",
        "Supervised",
        "Learn from examples with known answers: a number in regression, a class in "
        "classification.",
        (
            Entry("regression", "Linear regression", "Fit a line by walking down the cost."),
            Entry(
                "descent",
                "Gradient descent",
                "Race three optimisers over hills, valleys and saddles.",
            ),
            Entry(
                "classification",
                "Classification",
                "Let neighbours, kernels and Gaussians decide the class.",
            ),
        ),
    ),
    Topic(
        "Neural networks and deep learning",
        "Neural networks",
        "Join simple units in layers, and adjust their weights until the errors shrink.",
        (
            Entry(
                "perceptron",
                "The perceptron",
                "Teach one neuron a truth table, and see where it fails.",
            ),
            Entry("backprop", "Backpropagation", "Follow every number forwards and back again."),
            Entry("network", "Training a network", "Watch a network learn, neuron by neuron."),
            Entry(
                "hopfield",
                "Hopfield networks",
                "Store patterns, damage one and watch it come back.",
            ),
            Entry(
                "boltzmann", "Boltzmann machines", "Sample at a temperature, then learn to dream."
            ),
        ),
    ),
    Topic(
        "Unsupervised learning",
        "Unsupervised",
        "Find the structure in data that comes with no answers.",
        (
            Entry("clustering", "Clustering", "Find the groups in your own table."),
            Entry("density", "Density estimation", "Build a distribution one bump at a time."),
            Entry("anomalies", "Anomaly detection", "Find the rows that do not fit, and see why."),
            Entry(
                "projection",
                "Dimensionality reduction",
                "Keep the most of a table in the fewest numbers.",
            ),
        ),
    ),
    Topic(
        "Recommender systems",
        "Beyond",
        "Predict what someone will like from the ratings of people with similar tastes.",
        (Entry("recommender", "Recommendations", "Fill in the blanks of a table of ratings."),),
    ),
    Topic(
        "Reinforcement learning",
        "Beyond",
        "Learn what to do by trial and error, from rewards that may come much later.",
        (
            Entry(
                "reinforcement",
                "Reinforcement",
                "Draw a world and watch an agent learn its way round.",
            ),
        ),
    ),
)

ENTRIES = {entry.slug: entry for topic in TOPICS for entry in topic.entries}
