"""Reads users' files into Parquet files. `init`, the build and `predict` all read them here."""

from churnmart.sources.loading import Loaded, load
from churnmart.sources.source import Source

__all__ = ["Loaded", "Source", "load"]
