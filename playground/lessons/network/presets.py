"""Examples worth showing, most of them ways in which training goes wrong."""

from collections.abc import Callable

import numpy as np

from core.run import Reason
from playground.lessons.kit.lesson import Preset
from playground.lessons.network.work import Work


def _diverges(work: Work) -> bool:
    work.after(50)
    return work.run.finished and work.run.result.reason is Reason.DIVERGED


def _named(trouble: str, epoch: int) -> Callable[[Work], bool]:
    def holds(work: Work) -> bool:
        found = work.after(epoch).trouble
        return found is not None and found.name == trouble

    return holds


def _alike(work: Work) -> bool:
    first = work.after(200).network.weights[0]
    return _named("zero initial weights", 200)(work) and np.allclose(first, first[:, :1])


PRESETS: list[Preset[Work]] = [
    Preset(
        "A ring",
        {},
        "Each neuron in the first layer draws one straight edge. How can they make a circle?",
        "Later neurons add those edges together, and several soft edges enclose a round region. "
        "Within 100 epochs it gets nearly every test point right.",
        lambda w: w.after(100).test_accuracy > 0.95,
    ),
    Preset(
        "The spiral",
        {"data": "spiral"},
        "Can sixteen hidden neurons untangle two spirals from x and y alone?",
        "Yes, though the loss stalls for a while first. By epoch 1,000 it gets over 95% of the "
        "test points right.",
        lambda w: w.after(1000).test_accuracy > 0.95,
    ),
    Preset(
        "XOR with no hidden layer",
        {"data": "xor", "hidden": ()},
        "Will it learn XOR if we wait long enough?",
        "Never. With no hidden layer the border is one straight line, and no line separates "
        "opposite corners. Add a layer and try again.",
        lambda w: w.after(1000).train_accuracy < 0.8,
        fails=True,
    ),
    Preset(
        "XOR with a hidden layer",
        {"data": "xor", "hidden": (4,)},
        "No single line can solve XOR. What do four hidden neurons add?",
        "Each draws a line of its own, and the outputs combine them to pick out opposite corners. "
        "By epoch 200 it gets over 95% of the test points right.",
        lambda w: w.after(200).test_accuracy > 0.95,
    ),
    Preset(
        "Better inputs",
        {"hidden": (), "features": ("xx", "yy")},
        "There is no hidden layer, but the inputs are x² and y². Can it learn the ring?",
        "Yes. A circle is x² + y² = r², which is a straight line in x² and y². Hidden layers save "
        "us from having to think of such features.",
        lambda w: w.after(100).test_accuracy > 0.95,
    ),
    Preset(
        "Predicting a number",
        {"data": "hills", "rate": 0.03},
        "There are no classes here, only a height at each point. What has to change?",
        "Only the end. One linear output gives the height, and the loss is the squared error. By "
        "epoch 500 the test loss is under a tenth of what guessing the mean would give.",
        lambda w: w.after(500).test_loss < w.run.task.guessing / 10,
    ),
    Preset(
        "Reading digits",
        {
            "data": "digits",
            "hidden": (48, 24),
            "activation": "relu",
            "optimiser": "adam",
            "rate": 0.003,
            "batch": 20,
            "l2": 0.001,
        },
        "Train it, then draw a digit. Can it read handwriting that it has never seen?",
        "Mostly. By epoch 40 it reads over 95% of the test digits. It may do worse on yours, which "
        "are not drawn quite like the ones that it learned from.",
        lambda w: w.after(40).test_accuracy > 0.95,
    ),
    Preset(
        "Deep but linear",
        {"hidden": (4, 4, 4), "activation": "linear", "rate": 0.03},
        "Three hidden layers, but no bend in the activation. Can it learn the ring?",
        "No. A linear function of a linear function is still linear, so the border stays straight.",
        lambda w: w.after(1000).train_accuracy < 0.8,
        fails=True,
    ),
    Preset(
        "Too large a learning rate",
        {"activation": "linear", "rate": 3, "batch": 300},
        "Does a larger learning rate always learn faster?",
        "No. Each update overshoots by more than the last, and the loss soon explodes.",
        _diverges,
        fails=True,
    ),
    Preset(
        "Dead ReLUs",
        {"activation": "relu", "optimiser": "adam", "rate": 0.3},
        "Why do some neurons' maps go blank, and stay blank?",
        "Large updates push a neuron's sum below 0 for every point. A ReLU is flat there, so no "
        "gradient reaches the neuron's weights to bring it back.",
        _named("dead ReLUs", 50),
        fails=True,
    ),
    Preset(
        "Vanishing gradients",
        {"hidden": (6,) * 6, "activation": "sigmoid", "view": "gradients"},
        "Six layers should be more powerful than two. Why does this network not learn?",
        "A sigmoid's slope is at most ¼, and the gradient is multiplied by a slope in each layer "
        "on its way back. The first layer gets under a hundredth of the last's. Try tanh or ReLU.",
        _named("vanishing gradients", 200),
        fails=True,
    ),
    Preset(
        "Zero initial weights",
        {"weights": "zero", "activation": "sigmoid", "hidden": (6,), "data": "moons", "rate": 1},
        "Why not simply start every weight at 0?",
        "Neurons that start alike get the same updates, so they stay alike. Six of them can then "
        "do no more than one.",
        _alike,
        fails=True,
    ),
    Preset(
        "Overfitting",
        {
            **{"data": "moons", "noise": 1, "rows": 120, "test_share": 0.5},
            **{"optimiser": "adam", "rate": 0.01, "batch": 100},
        },
        "The training loss keeps falling. Is the network still getting better?",
        "No. It bends its border around single noisy points, and the test loss rises. Stop early, "
        "or add a ridge penalty under More settings.",
        _named("overfitting", 500),
        fails=True,
    ),
]
