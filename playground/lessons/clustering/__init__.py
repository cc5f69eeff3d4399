"""Four ways to find clusters, in built-in sets, drawn points, or the user's numbers or texts."""

from playground.lessons.clustering.presets import PRESETS
from playground.lessons.clustering.questions import QUIZ
from playground.lessons.clustering.scene import ClusterScene
from playground.lessons.clustering.settings import Settings, follow, wants
from playground.lessons.clustering.work import Clustering
from playground.lessons.kit.lesson import Lesson
from playground.lessons.kit.plane import pad

LESSON: Lesson[Settings, Clustering] = Lesson(
    defaults=Settings(),
    data=wants,
    start=Clustering,
    draw=ClusterScene,
    idle=pad,
    follow=follow,
    presets=PRESETS,
    quiz=QUIZ,
    idea=(
        "Clustering finds groups without being told any answers. k-means takes two steps in turn: "
        "every point x joins its nearest centre μ, then every centre moves to the mean of its "
        "points. Neither step can raise the sum of squared errors, SSE = Σ‖x − μ‖².",
        "DBSCAN grows clusters of any shape from core points, which have minPts points, counting "
        "themselves, within a radius ε. Agglomerative clustering merges the closest two clusters "
        "again and again, and you cut the tree. A Gaussian mixture shares each point among bell "
        "shapes and refits them, which never lowers the likelihood. Like k-means, it can get stuck "
        "after a poor start.",
        "Choose k looks for an elbow, where the SSE stops falling quickly, and for the highest "
        "silhouette, (b − a) / max(a, b). Here a is a point's mean distance to its own cluster and "
        "b to the next nearest. Agreement with known groups is the adjusted Rand index.",
        "When columns are standardised, formulas, ε and heights use the standardised values, while "
        "the profiles use your own units. Text becomes numbers by TF-IDF: a word weighs more if it "
        "is frequent in one text and rare in the rest.",
        "Try it: drag a centre, or upload a table, press Choose k and then Profiles, and download "
        "it with a cluster column.",
    ),
)
