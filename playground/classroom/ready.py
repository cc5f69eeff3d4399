"""The lessons that come with Workings, each a list of presets with a note for the class."""

from typing import Any

from playground.classroom.plans import new_plan
from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.settings import change
from playground.shell.links import write_link

READY: dict[str, list[tuple[str, str, str]]] = {
    "Shortest paths for a school exam": [
        (
            "grid",
            "Two walls",
            "Press Play. Both searches find a cheapest path. By the end we will know why A* looks "
            "at fewer cells.",
        ),
        (
            "graph",
            "A replaced value",
            "Dijkstra as in an exam. Step through: a box holds the order and final value, over the "
            "working values.",
        ),
        (
            "graph",
            "A tie",
            "Now you drive. Press Your turn and give each next node. When two values tie, either "
            "is right.",
        ),
        (
            "graph",
            "Romania by Dijkstra",
            "Dijkstra does not know which way the goal lies. Press Play, and watch it wander off "
            "in every direction.",
        ),
        (
            "graph",
            "Romania by A*",
            "A* adds h, an estimate of the distance left, and takes the lowest f = g + h. Step "
            "through the table.",
        ),
        (
            "graph",
            "Romania by greedy search",
            "Why not use h alone? Compare the length of this route with the last.",
        ),
        (
            "graph",
            "A misleading heuristic",
            "If h is never too high, A* finds a shortest route. Step through, and see what the red "
            "h does to it.",
        ),
        (
            "grid",
            "A heuristic that overestimates",
            "The same fault on a grid. Press Audit to shade the cells where h is too high.",
        ),
        (
            "grid",
            "A dead end",
            "Draw walls that make A* work as hard as Dijkstra. Can you ever make it find a dearer "
            "path?",
        ),
    ],
    "Instance-based learning and neural networks": [
        (
            "classification",
            "Five neighbours vote",
            "k-NN keeps every example, and works only when asked: measure, rank, vote. Step "
            "through, or try Your turn.",
        ),
        (
            "classification",
            "Penguins, unscaled",
            "A distance depends on the units. Compare the two accuracies.",
        ),
        (
            "classification",
            "Euclid or Mahalanobis",
            "Mahalanobis distance allows for columns that rise together. Compare the circle with "
            "the ellipse.",
        ),
        (
            "classification",
            "k from 1 upward",
            "Press Play. Watch the border, and the gap between the two errors.",
        ),
        (
            "density",
            "Two groups",
            "A kernel estimate lets every example have a say, by putting a bump on each.",
        ),
        (
            "classification",
            "Widening the bandwidth",
            "Give each class its own bumps, and choose the class whose pile is highest. The "
            "bandwidth does the job of k.",
        ),
        (
            "perceptron",
            "Learning AND",
            "A neuron keeps no examples, only weights. Step through the learning rule, then try "
            "Your turn.",
        ),
        (
            "perceptron",
            "XOR never settles",
            "One neuron draws one line. Press Play, then choose Set by hand and look for a line "
            "that works.",
        ),
        (
            "network",
            "XOR with a hidden layer",
            "A hidden layer combines several lines. Press Play, and hover over a neuron to see "
            "its line.",
        ),
        (
            "backprop",
            "Mazur's example",
            "A hidden neuron has no target. Step through to see how it gets its share of the "
            "error.",
        ),
        (
            "hopfield",
            "Mend a heart",
            "Feed the outputs back in, and a network becomes a memory. Draw some damage of your "
            "own.",
        ),
        (
            "boltzmann",
            "Annealing",
            "Add noise, and the network can climb out of a shallow valley. Press Play.",
        ),
    ],
    "A first machine-learning course": [
        (
            "regression",
            "Fit a line",
            "Supervised learning: a model, a cost, and a way to lower it. Each point on the "
            "contour map is one line.",
        ),
        (
            "regression",
            "Two houses",
            "Press Your turn and take the first step by hand. Find both slopes before changing "
            "anything.",
        ),
        (
            "regression",
            "Three learning rates",
            "The learning rate α sets the size of each step. Predict the three curves, then press "
            "Play.",
        ),
        (
            "descent",
            "A local minimum",
            "The same method goes down any smooth cost, but only to the bottom of the nearest dip.",
        ),
        (
            "regression",
            "Overfitting",
            "A model is judged on data that it has not seen. Compare the training and test costs.",
        ),
        (
            "regression",
            "Ridge tames the curve",
            "Regularisation makes large weights cost something. Change the penalty and watch the "
            "dashed curve.",
        ),
        (
            "classification",
            "Logistic regression (Ng)",
            "To predict a class, pass the line through a sigmoid. Gradient descent still finds "
            "the weights.",
        ),
        (
            "network",
            "A ring",
            "A neuron is much like that model. Layers of neurons can bend the border. Press Play.",
        ),
        (
            "network",
            "Reading digits",
            "A larger network, with an input for each of 64 pixels. Train it, then draw a digit.",
        ),
        (
            "clustering",
            "Penguins",
            "Unsupervised learning is given no answers. Step through k-means, then upload a table "
            "of your own.",
        ),
        ("anomalies", "Strays", "Learn what is normal, then flag what is unlikely."),
        ("projection", "Compress digits", "PCA describes each row with a few numbers. Press Play."),
        (
            "recommender",
            "Hidden tastes",
            "Gradient descent again, now on the tastes of users and films. Rate a few yourself.",
        ),
        (
            "reinforcement",
            "Finding the way",
            "Reinforcement learning has only rewards to go on. Step through one update, then "
            "speed it up.",
        ),
    ],
}
"""Each lesson's parts: a page, the title of one of its presets, and a note."""

FROM_THE_START = {
    ("grid", "Two walls"),
    ("graph", "A replaced value"),
    ("graph", "A tie"),
    ("graph", "Romania by Dijkstra"),
    ("graph", "Romania by A*"),
    ("graph", "A misleading heuristic"),
    ("classification", "Five neighbours vote"),
    ("density", "Two groups"),
    ("clustering", "Penguins"),
    ("projection", "Compress digits"),
    ("reinforcement", "Finding the way"),
}
"""Parts to be played or stepped through, whose pages would otherwise open on the answer."""


def ready_plan(title: str) -> dict[str, Any]:
    return new_plan(title, [_slide(*part) for part in READY[title]], [])


def _slide(slug: str, title: str, note: str) -> dict[str, Any]:
    lesson = ENTRIES[slug].lesson()
    (preset,) = (preset for preset in lesson.presets if preset.title == title)
    step = 0 if (slug, title) in FROM_THE_START else None
    link = write_link(change(lesson.defaults, preset.changes)[0], step)
    return {"page": slug, "link": link, "note": note, "table": None}
