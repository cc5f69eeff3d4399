"""The finished clusters as tables: what sets each apart, its means, and the known groups in it."""

import numpy as np

from core.clustering import profiles
from core.notation import num
from playground.lessons.clustering.work import Clustering
from playground.player.scene import Table

MOST_COLUMNS = 30
MOST_CLUSTERS = 40


def tables(work: Clustering, which: int) -> dict[str, Table]:
    """One method's tables by kind. Each has its kind and the method's place as its key."""
    prepared, attempt, words = work.data.prepared, work.attempts[which], work.rows.words
    every = profiles(prepared.x, attempt.labels, prepared.columns, words)
    found = sorted(sorted(every, key=lambda p: -p.size)[:MOST_CLUSTERS], key=lambda p: p.cluster)
    rows = [[str(p.cluster + 1), f"{p.size:,}", p.sentence] for p in found]
    if rest := sum(p.size for p in every) - sum(p.size for p in found):
        rows.append(["Others", f"{rest:,}", f"In {len(every) - len(found):,} smaller clusters."])
    if noise := np.count_nonzero(attempt.labels < 0):
        rows.append(["Noise", f"{noise:,}", "In no cluster."])
    alone = len(work.attempts) == 1
    heading = ["Cluster", "Rows", "Top words" if words else "What sets it apart"]
    made = {"profiles": ("Profiles" if alone else attempt.name, heading, rows)}
    if not words:
        means = [[str(p.cluster + 1), *map(num, p.means[:MOST_COLUMNS])] for p in found]
        made["means"] = "Means", ["Cluster", *prepared.columns[:MOST_COLUMNS]], means
    if agreement := work.agreement(which):
        names = [*((str(p.cluster + 1), p.cluster) for p in found), *[("Noise", -1)] * bool(noise)]
        counts = [[name, *(f"{n:,}" for n in agreement.counts[c])] for name, c in names]
        made["groups"] = "Known groups", ["Cluster", *map(str, work.data.groups[0])], counts
    return {kind: Table(f"{kind}{which}", *parts) for kind, parts in made.items()}
