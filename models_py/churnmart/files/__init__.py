"""Reads users' files into a table of text. `init`, the build and `predict` all read them here."""

from churnmart.files.loading import Source, load

__all__ = ["Source", "load"]
