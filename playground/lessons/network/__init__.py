"""A feed-forward network that trains for as long as it is watched."""

from typing import Any

from core.network import Epoch, train
from core.prepare import split
from core.run import Reason
from playground.lessons.kit.data import Wants
from playground.lessons.kit.lesson import Inputs, Lesson, Preset
from playground.lessons.kit.plane import pad
from playground.lessons.network.scene import NetworkScene, Training
from playground.lessons.network.settings import Settings

FOR_EVER = 10**9


def start(inputs: Inputs[Settings]) -> Training:
    settings, data = inputs.settings, inputs.data
    z, labels = data.prepared.z, data.classes[1]
    training, test = split(len(z), settings.test_share, settings.seed, labels)
    names = ("hidden", "activation", "rate", "batch", "seed")
    options: dict[str, Any] = {name: getattr(settings, name) for name in names}
    held_out = (z[test], labels[test]) if len(test) else None
    run = train(z[training], labels[training], epochs=FOR_EVER, test=held_out, **options)
    return Training(data, test, options, run)


def _after(work: Training, epochs: int) -> Epoch:
    work.run.advance(until=epochs)
    return work.epoch(epochs)


def _diverges(work: Training) -> bool:
    work.run.advance(until=50)
    return work.run.finished and work.run.result.reason is Reason.DIVERGED


PRESETS: list[Preset[Training]] = [
    Preset(
        "A ring",
        {},
        "Each neuron in the first layer draws one straight edge. How can they make a circle?",
        "Later neurons add those edges together, and several soft edges enclose a round region. "
        "Within 100 epochs it gets nearly every test point right.",
        lambda w: _after(w, 100).test_accuracy > 0.95,
    ),
    Preset(
        "The spiral",
        {"data": "spiral"},
        "Can sixteen hidden neurons untangle two spirals from x and y alone?",
        "Yes, though the loss stalls for a while first. By epoch 500 it gets over 95% of the test "
        "points right.",
        lambda w: _after(w, 500).test_accuracy > 0.95,
    ),
    Preset(
        "XOR with no hidden layer",
        {"data": "xor", "hidden": ()},
        "Will it learn XOR if we wait long enough?",
        "Never. With no hidden layer the border is one straight line, and no line separates "
        "opposite corners. Add a layer and try again.",
        lambda w: _after(w, 2000).train_accuracy < 0.8,
        fails=True,
    ),
    Preset(
        "Deep but linear",
        {"hidden": (4, 4, 4), "activation": "linear", "rate": 0.03},
        "Three hidden layers, but no bend in the activation. Can it learn the ring?",
        "No. A linear function of a linear function is still linear, so the border stays straight.",
        lambda w: _after(w, 2000).train_accuracy < 0.8,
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
]

LESSON = Lesson(
    defaults=Settings(),
    data=Wants(target="class", most_rows=20_000),
    start=start,
    draw=NetworkScene,
    idle=lambda settings: pad(settings, classes=2),
    presets=PRESETS,
    idea=(
        "Each neuron multiplies its inputs by weights, adds them up with a bias, and bends the sum "
        "with an activation function. Its small map shows its value at every point: blue is "
        "positive and orange negative. Thicker lines are larger weights.",
        "The loss J is the mean cross-entropy: the mean of −ln p, where p is the probability given "
        "to the right class. After each batch every weight moves downhill, w ← w − α·∂J/∂w. "
        "An epoch is one pass through the training points. Test points are never trained on.",
        "Try it: press Play, then hover over a neuron. What is the smallest network that can learn "
        "the ring?",
    ),
)
