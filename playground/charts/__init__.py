"""Plotly figures, layers and colours that lessons share."""
