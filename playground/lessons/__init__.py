"""One declaration for each page: its settings, its presets, the run it starts and its scene."""
