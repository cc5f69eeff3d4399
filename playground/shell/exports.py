"""The files that a page offers: its results, its steps and a script that repeats the run."""

import pandas as pd

from core.tables import to_csv
from playground.lessons.catalogue import Entry
from playground.player.scene import Download, Scene
from playground.shell.stage import Stage


def downloads(entry: Entry, stage: Stage) -> list[Download]:
    scene = stage.scene
    if scene is None:
        return []
    offered = list(scene.downloads())
    if scene.runs:
        offered += [
            Download("Steps (CSV)", f"{entry.slug}-steps.csv", lambda t: _steps(scene, t)),
            Download("Python script", f"repeat_{entry.slug}.py", lambda t: script(entry, stage, t)),
        ]
    return offered


def contents(download: Download, step: int) -> bytes:
    made = download.make(step)
    if isinstance(made, pd.DataFrame):
        return to_csv(made)
    return made.encode() if isinstance(made, str) else made


def script(entry: Entry, stage: Stage, step: int) -> str:
    assert stage.scene
    about = (
        f'"""{entry.title}, from Workings. Run this with a Python that has Workings installed."""'
    )
    report = "print(run.table())\nprint(run.result.summary())"
    if len(stage.scene.runs) > 1:
        report = "for run in runs:\n    " + report.replace("\n", "\n    ")
    parts = [about, stage.data.script if stage.data else "", stage.scene.script(step), report]
    return "\n\n".join(filter(None, parts)) + "\n"


def _steps(scene: Scene, step: int) -> pd.DataFrame:
    """A live run has been computed some way past the step on screen, and is cut there."""
    tables = [run.table_so_far() if scene.live else run.table() for run in scene.runs]
    if scene.live:
        tables = [table[table["step"] <= step] for table in tables]
    if len(tables) == 1:
        return tables[0]
    return pd.concat(tables, keys=list(scene.names), names=["run"]).reset_index(level="run")
