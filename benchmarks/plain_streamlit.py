"""The baseline: the network and grid scenes done the usual way, with `st.plotly_chart`."""

import math
import time

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from core.datasets import load
from core.grids import Grid
from core.network import train
from core.search import astar, dijkstra
from playground.charts.surfaces import lattice
from playground.lessons.grid.settings import Settings


def network():
    """Surface, points and loss. It leaves out the diagram, which can only flatter the baseline."""
    frame, pause = load("circle"), float(st.query_params["pause"])
    run = train(frame[["x", "y"]] / 3, frame["class"], rate=0.1, epochs=10**9)
    places, side = lattice((-6, 6), (-6, 6), 48) / 3, np.linspace(-6, 6, 48)
    marker = {"color": (frame["class"] == "A").astype(int)}
    figure = make_subplots(cols=2).add_heatmap(x=side, y=side, showscale=False, row=1, col=1)
    figure.add_scatter(x=frame["x"], y=frame["y"], mode="markers", marker=marker, row=1, col=1)
    figure.add_scatter(row=1, col=2)
    slot = st.empty()
    for epoch in range(10**9):
        figure.data[0].z = run[epoch].network.probabilities(places)[:, 0].reshape(48, 48)
        figure.data[2].x, figure.data[2].y = run.curve("train_loss", epoch)
        slot.plotly_chart(figure.update_layout(title=str(epoch)))
        time.sleep(pause)


@st.fragment
def grid():
    """A click toggles a wall, and both searches are drawn again."""
    settings = Settings()
    walls = st.session_state.setdefault("walls", settings.drawing.values == 1)

    def toggle():
        for point in st.session_state["chart"].selection.points:
            walls[int(point["y"]), int(point["x"])] ^= True

    figure, (rows, columns) = make_subplots(cols=2), np.indices(walls.shape).reshape(2, -1)
    for side, search in enumerate((dijkstra, astar), 1):
        route = search(Grid(np.where(walls, math.inf, 1)), settings.start, settings.goal).result
        cells = 4.0 * walls
        cells.flat[route.writes.node] = route.writes.state
        figure.add_trace(go.Heatmap(z=cells, showscale=False, hoverinfo="skip"), 1, side)
    figure.add_trace(go.Scatter(x=columns, y=rows, mode="markers", opacity=0), 1, 1)
    figure.update_layout(title=str(walls.sum()), showlegend=False)
    st.plotly_chart(figure, key="chart", on_select=toggle, selection_mode="points")


{"network": network, "grid": grid}[st.query_params["scene"]]()
