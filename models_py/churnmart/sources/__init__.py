"""Reads users' files into Parquet files. `init`, the build and `predict` all read them here."""

from churnmart.sources.loading import Loaded, load
from churnmart.sources.source import Identity, Source

__all__ = ["Identity", "Loaded", "Source", "load"]
