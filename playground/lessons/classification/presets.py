"""Examples, each with a claim that a test checks."""

import numpy as np

from core.classification.vote_steps import Measure, Vote
from playground.lessons.classification.work import Work
from playground.lessons.kit.lesson import Preset


def _winners(work: Work) -> list[str]:
    return [work.problem.names[run.result.winner] for run in work.runs]


def _votes(work: Work) -> list[float]:
    step = work.runs[0][-1]
    assert isinstance(step, Vote)
    return list(step.votes)


def _least(work: Work, side: int) -> float:
    step = work.runs[side][1]
    assert isinstance(step, Measure)
    return round(float(step.distances.min()), 6)


def _dips(work: Work) -> bool:
    """Training is perfect at first, but the test error is least somewhere in the middle."""
    table = work.runs[0].table()
    test = table["test_error"].to_numpy()
    return bool(table["train_error"][0] == 0 and test.min() < min(test[0], test[-1]) - 0.05)


def _accuracies(work: Work) -> list[float]:
    return [run.result.accuracy for run in work.runs]


_IRIS = {
    "data": "iris",
    "standardise": "off",
    "across": "petal length (cm)",
    "up": "petal width (cm)",
}
_NOISY = {"show": "sweep", "rows": 200, "noise": 0.7, "seed": 32, "test_share": 0.5}

PRESETS: list[Preset[Work]] = [
    Preset(
        "Five neighbours vote",
        {},
        "Drag the star. Why does the circle change size?",
        "It always reaches just as far as the fifth nearest row, so it shrinks where the rows are "
        "crowded and grows where they are few.",
        lambda w: sum(_votes(w)) == 5,
    ),
    Preset(
        "A tied vote",
        {"data": "tie", "k": 2, "query": "x = 0; y = 0"},
        "With k = 2, A and B get one vote each. Which should win?",
        "Some rule has to say. Here B wins, as its row is nearer: 1 away, against 2. With k = 3 "
        "there is a tie for third place instead, and both of those rows vote.",
        lambda w: _votes(w) == [1, 1] and _winners(w) == ["B"],
    ),
    Preset(
        "Weighted votes",
        {
            "data": "tie",
            "k": 3,
            "compare": "knn",
            "k2": 3,
            "votes2": "weighted",
            "query": "x = 0.5; y = 0.5",
        },
        "The nearest row is a B, but the next two are As. Should it be outvoted?",
        "With one vote each it is, by 2 to 1. When a vote is worth 1/distance, the B's 1.41 beats "
        "the two As' 0.39 each.",
        lambda w: _winners(w) == ["A", "B"],
    ),
    Preset(
        "Euclid or Mahalanobis",
        {
            "data": "slant",
            "k": 1,
            "compare": "knn",
            "metric2": "mahalanobis",
            "query": "x = 0; y = 0",
            "standardise": "off",
        },
        "Which row is nearest to the query: (1, 1) or (0.5, −0.5)?",
        "By ruler it is (0.5, −0.5). But the rows lie along a slant, and a step across it is far "
        "more unusual than a step along it. By Mahalanobis distance (0.5, −0.5) is 2.236068 away "
        "and (1, 1) only 1.025978.",
        lambda w: _winners(w) == ["B", "A"] and _least(w, 1) == 1.025978,
    ),
    Preset(
        "Play or not? (Hamming)",
        {
            "data": "weather",
            "k": 3,
            "metric": "hamming",
            "standardise": "off",
            "up": "humidity = high",
            "query": "sunny, cool, high, true",
        },
        "It is sunny, cool, humid and windy. How many days vote when k = 3?",
        "Nine. One day differs in one feature, and eight tie with two differences. The vote is "
        "5 to 4 against playing.",
        lambda w: _votes(w) == [5, 4] and _winners(w) == ["no"],
    ),
    Preset(
        "k from 1 upward",
        _NOISY,
        "With k = 1 every training row is right. Is that the best k?",
        "No. It has memorised the noise, and does worse on test rows than a middling k. A very "
        "large k is worse again, as it smooths away the moons.",
        _dips,
        fails=True,
    ),
    Preset(
        "Widening the bandwidth",
        _NOISY | {"method": "kernel"},
        "What happens to the border as the bumps widen?",
        "Narrow bumps copy every training row, like k = 1. Wide ones blur the classes together. "
        "The test error is lowest in between.",
        _dips,
    ),
    Preset(
        "Out of reach",
        {
            "method": "kernel",
            "kernel": "box",
            "bandwidth": 1,
            "compare": "kernel",
            "bandwidth2": 1,
            "query": "x = 2; y = 4.8",
        },
        "What does each kernel say about a query that is far from every row?",
        "The box has nothing to say, as no row is within one bandwidth. A Gaussian bump never "
        "quite falls to 0, so it gives an answer, and a confident one, on almost no evidence.",
        lambda w: w.runs[0].result.winner < 0 and w.runs[1].result.shares.max() > 0.9,
        fails=True,
    ),
    Preset(
        "Full or diagonal Gaussians",
        {
            "data": "stripes",
            "noise": 0.3,
            "method": "gaussian",
            "compare": "diagonal",
            "query": "x = -2.5; y = -2",
        },
        "Why do the diagonal Gaussians fit so badly?",
        "A diagonal covariance takes the columns to be unrelated, so its ellipses cannot tilt. "
        "That is the naive part of naive Bayes, and here it gets more rows wrong.",
        lambda w: bool(
            np.diff([np.sum(s.fitted.predict(w.problem.x) != w.problem.labels) for s in w.sides])[0]
            > 0
        ),
        fails=True,
    ),
    Preset(
        "Logistic regression (Ng)",
        {
            "data": "six_points",
            "method": "logistic",
            "steps": 10_000,
            "standardise": "off",
            "query": "2, 1",
        },
        "The border soon separates the six points. Do the weights then stop growing?",
        "No, as larger weights make every answer surer and J smaller. After 10,000 steps Andrew "
        "Ng's course has w = (5.28, 5.08) and b = −14.22, as does the Weights tab.",
        lambda w: np.allclose(w.runs[0].result.model.theta, [5.281230, 5.078156, -14.222410]),
    ),
    Preset(
        "Iris, leave-one-out",
        _IRIS | {"show": "evaluate", "scheme": "loo"},
        "Which species get mixed up?",
        "Only versicolor and virginica. 145 of the 150 flowers are right, as with scikit-learn.",
        lambda w: w.runs[0].result.right == 145 and w.runs[0].result.recall[0] == 1,
    ),
    Preset(
        "Penguins, unscaled",
        {
            "data": "penguins",
            "standardise": "off",
            "up": "body mass (g)",
            "show": "evaluate",
            "compare": "knn",
            "k2": 5,
            "metric2": "standardised",
        },
        "Both sides use the same rows and the same k. Why is Euclidean distance so much worse?",
        "Mass is in thousands of grams, so it swamps the other three features. Standardising lifts "
        "the accuracy from about 80% to over 97%.",
        lambda w: 0.75 < _accuracies(w)[0] < 0.85 and _accuracies(w)[1] > 0.97,
        fails=True,
    ),
    Preset(
        "Why k-NN scales badly",
        {"show": "cost"},
        "With hundreds of columns, how much nearer is the nearest point than the farthest?",
        "Hardly at all: with 512 columns it is over 80% as far away, so being nearest means "
        "little. And the more rows there are, the longer each query takes.",
        lambda w: w.runs[1].table()["ratio"].iloc[-1] > 0.8,
        fails=True,
    ),
]
