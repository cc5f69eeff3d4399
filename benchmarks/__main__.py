"""Every benchmark, one after another, each in a process of its own.

python -m benchmarks
"""

import subprocess
import sys

for words in (
    "algorithms",
    "tables",
    "player",
    "pages",
    "startup",
    "classroom",
    "classroom --mix --sizes 60",
    "classroom --baseline --sizes 1 2 4 30",
):
    print(f"\n## {words}\n", flush=True)
    subprocess.run([sys.executable, "-m", *f"benchmarks.{words}".split()], check=True)
