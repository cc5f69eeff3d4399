"""Anomaly detection: score every row, then choose where normal ends."""

from core.anomalies import Marks, detect, fit_detector
from playground.lessons.anomalies import report
from playground.lessons.anomalies.scene import AnomalyScene, idle
from playground.lessons.anomalies.settings import Settings, follow
from playground.lessons.anomalies.work import Search, start
from playground.lessons.kit.data import Wants
from playground.lessons.kit.lesson import Lesson, Preset


def _marks(work: Search) -> Marks:
    marks = work.run.result.last.marks
    assert marks
    return marks


def _best_f1(work: Search, method: str, k: int = 5) -> float:
    detector = fit_detector(work.scored.data.prepared.z, method, k=k)
    marks = detect(detector, "best", labels=work.labels).result.last.marks
    return marks.f1 if marks else 0


def _blames_memory_load_and_time(work: Search) -> bool:
    reasons = report.reasons(work.scored, work.run.result.ranking.order[:12])
    return {why.split()[0] for why in reasons} == {"memory", "processor", "reply"}


PRESETS: list[Preset[Search]] = [
    Preset(
        "Strays",
        {},
        "Drag ε. Can you catch every anomaly without a false alarm?",
        "Here, yes: all 12 triangles are less likely than any normal point, so one ε gives F1 = 1. "
        "Below it recall drops, and above it precision does.",
        lambda w: _marks(w).known == 12 and _best_f1(w, "features") == 1,
    ),
    Preset(
        "Off the trend",
        {"data": "slanted", "rule": "best"},
        "Each anomaly has an ordinary x and an ordinary y. Will a Gaussian for each column see it?",
        "No. Its ellipse cannot lean, and no ε gets F1 above 0.3. Choose the full Gaussian, which "
        "knows that x and y rise together, and F1 reaches 1.",
        lambda w: _marks(w).f1 < 0.3 and _best_f1(w, "gaussian") == 1,
        fails=True,
    ),
    Preset(
        "A hole in the middle",
        {"data": "hollow", "method": "gaussian", "share": 4},
        "The anomalies are inside the ring. What does one Gaussian make of them?",
        "It thinks that they are the most normal rows of all, as they are nearest to the mean. "
        "Kernel density and k-NN distance can follow any shape: try them.",
        lambda w: _marks(w).hits == 0 and min(_best_f1(w, "kernel"), _best_f1(w, "knn")) > 0.8,
        fails=True,
    ),
    Preset(
        "Any shape",
        {"data": "hollow", "method": "kernel", "width": 0.5, "rule": "best"},
        "How many borders does a ring need?",
        "Two: one outside and one inside. The bumps pile up only where there are rows, so the "
        "hole has a low density, and F1 is above 0.9.",
        lambda w: _marks(w).f1 > 0.9,
    ),
    Preset(
        "Safety in numbers",
        {"data": "gang", "method": "knn", "share": 4},
        "The anomalies are far from the crowd. Why are none of them flagged?",
        "They are each other's nearest neighbours. Raise k until it reaches the size of "
        "their huddle, 12, and they have to reach all the way to the crowd.",
        lambda w: _marks(w).hits == 0 and _best_f1(w, "knn", k=12) == 1,
        fails=True,
    ),
    Preset(
        "Faulty servers",
        {"data": "servers", "method": "gaussian", "rule": "best"},
        "Some flagged servers look normal in this picture. What is wrong with them?",
        "The fault is in a column that is not on the axes, such as memory or reply time. The "
        "table of strangest rows names it, with the value that the other columns predict.",
        lambda w: _marks(w).f1 == 1 and _blames_memory_load_and_time(w),
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    data=Wants(label=True),
    start=start,
    draw=AnomalyScene,
    idle=idle,
    follow=follow,
    presets=PRESETS,
    idea=(
        "An anomaly is a row that does not look like the rest. Three methods estimate a density "
        "p(x), which is high where rows are common, and flag a row when p(x) < ε. The fourth flags "
        "a row whose k-th nearest neighbour is further away than ε.",
        "Known anomalies play no part in the scores: they only mark the result. Precision is the "
        "share of flagged rows that really are anomalies. Recall is the share of anomalies that "
        "are flagged. F1 is high only when both are. When columns are standardised, densities and "
        "distances use the standardised values.",
        "Try it: drag ε, or draw some anomalies of your own and see which method is fooled. Upload "
        "a table to get its rows ranked, each with what makes it unusual.",
    ),
)
