"""core's algorithms against their peers, one thread each, as a Markdown table.

python -m benchmarks.algorithms [MODULE ...] [--only TEXT] [--small]
"""

import argparse
import os
import pkgutil
from importlib import import_module

from benchmarks import algorithms, race
from playground.server.numerics import THREAD_COUNTS


def milliseconds(seconds):
    return f"{seconds * 1000:,.{0 if seconds >= 0.1 else 1 if seconds >= 0.001 else 3}f}"


def row(entry, result):
    peers = sorted(result.peers.items(), key=lambda peer: peer[1])
    ratios = [
        f"{name} {seconds / result.seconds:,.1f}x" + (" DISAGREES" * (name in result.disagreeing))
        for name, seconds in peers
    ]
    if peers[0][1] / result.seconds < 1.95:
        ratios[0] = f"**{ratios[0]}**"
    cells = [entry.name, entry.size, milliseconds(result.seconds), f"{result.peak_bytes / 1e6:.1f}"]
    return "| " + " | ".join([*cells, *ratios[:1], ", ".join(ratios[1:])]) + " |"


def main(arguments=None):
    names = [m.name for m in pkgutil.iter_modules(algorithms.__path__) if m.name != "__main__"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", metavar="MODULE", help=", ".join(names))
    parser.add_argument("--only", default="", help="races whose name or size has this text")
    parser.add_argument("--small", action="store_true", help="leave out the largest inputs")
    options = parser.parse_args(arguments)
    os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"))
    print("| Algorithm | Input | ms | Peak MB | Fastest peer | Other peers |")
    print("|---|---|--:|--:|---|---|")
    for name in options.modules or names:
        for entry in import_module(f"benchmarks.algorithms.{name}").RACES:
            if options.only in f"{entry.name} {entry.size}" and not (options.small and entry.large):
                print(row(entry, race.run(entry)), flush=True)


if __name__ == "__main__":
    main()
