"""A feed-forward network that trains for as long as it is watched."""

from playground.lessons.kit.lesson import Lesson
from playground.lessons.kit.plane import pad
from playground.lessons.network.changes import follow
from playground.lessons.network.digits import DigitScene
from playground.lessons.network.maps import MapScene
from playground.lessons.network.presets import PRESETS
from playground.lessons.network.settings import Settings, predicts_numbers, wants
from playground.lessons.network.work import Work, is_digits, start
from playground.player.scene import Scene


def draw(work: Work, settings: Settings) -> Scene:
    return (DigitScene if is_digits(work.data, settings) else MapScene)(work, settings)


LESSON = Lesson(
    defaults=Settings(),
    data=wants,
    start=start,
    draw=draw,
    idle=lambda settings: pad(settings, 0 if predicts_numbers(settings) else settings.pens),
    follow=follow,
    presets=PRESETS,
    idea=(
        "Each neuron multiplies its inputs by weights, adds them up with a bias, and bends the sum "
        "with an activation function. Its small map shows its value at every point: blue is "
        "positive and orange negative. Thicker lines are larger weights.",
        "The loss, or cost, J says how wrong the network is. For classes it is the cross-entropy: "
        "the mean of −ln p, where p is the probability given to the right class. For numbers it is "
        "J = Σe²/2m, over the errors e of m points. After each small batch of points every weight "
        "moves downhill, w ← w − α·∂J/∂w. An epoch is one pass through the training points. Test "
        "points are never trained on.",
        "Try it: press Play, then hover over a neuron, or click a weight to change it. What is the "
        "smallest network that can learn the ring? Keep curve holds the loss on screen, to compare "
        "with your next run.",
    ),
)
