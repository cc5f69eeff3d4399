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
            "Dijkstra's algorithm, as you write it in an exam. Step through, and watch each box: "
            "order, final value, working values.",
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
            "Dijkstra does not know where the goal is. Count the towns that it finishes in the "
            "wrong direction.",
        ),
        (
            "graph",
            "Romania by A*",
            "A* adds h, an estimate of the distance left, and takes the lowest f = g + h. Follow "
            "the table row by row.",
        ),
        (
            "graph",
            "Romania by greedy search",
            "Why not use h alone? Compare the length of this route with the last.",
        ),
        (
            "graph",
            "A misleading heuristic",
            "A* is sure to find a shortest route only if h is never too high. Find the h that "
            "breaks the rule.",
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
            "k-NN keeps every example and does its work when asked: measure, rank, vote. Step "
            "through, then try Your turn.",
        ),
        (
            "classification",
            "Penguins, unscaled",
            "A distance depends on the units. Compare the two accuracies.",
        ),
        (
            "classification",
            "Euclid or Mahalanobis",
            "Mahalanobis distance also allows for columns that rise together.",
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
            "One neuron draws one line. Try to place a line that works here.",
        ),
        (
            "network",
            "XOR with a hidden layer",
            "A hidden layer combines several lines. Press Play, and hover over a neuron to see "
            "its own.",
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
        ("boltzmann", "Annealing", "Add noise, and the network can climb out of a shallow valley."),
    ],
    "A first machine-learning course": [
        (
            "regression",
            "Fit a line",
            "Supervised learning: a model, a cost, and a way to lower it. Each point of the bowl "
            "is one line.",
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
            "curve.",
        ),
        (
            "classification",
            "Logistic regression (Ng)",
            "To predict a class, pass the line through a sigmoid. Gradient descent still finds "
            "the weights.",
        ),
        ("network", "A ring", "Layers of such units can bend the border. Press Play."),
        (
            "network",
            "Reading digits",
            "The same network, with 64 inputs. Train it, then draw a digit.",
        ),
        (
            "clustering",
            "Penguins",
            "Unsupervised learning has no answers to learn from. Step through k-means, then "
            "upload a table of your own.",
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


def ready_plan(title: str) -> dict[str, Any]:
    return new_plan(title, [_slide(*part) for part in READY[title]], [])


def _slide(slug: str, title: str, note: str) -> dict[str, Any]:
    lesson = ENTRIES[slug].lesson()
    (preset,) = (preset for preset in lesson.presets if preset.title == title)
    link = write_link(change(lesson.defaults, preset.changes)[0])
    return {"page": slug, "link": link, "note": note, "table": None}
