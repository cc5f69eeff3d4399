"""Each module here lists the `RACES` for one part of core."""
