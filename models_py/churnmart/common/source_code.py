"""What was made by other code than today's is made again."""

from functools import cache
from pathlib import Path


@cache
def source_code(subpackage: str) -> bytes:
    """Its modules, end to end, for a digest."""
    modules = sorted((Path(__file__).parents[1] / subpackage).glob("*.py"))
    return b"".join(module.read_bytes() for module in modules)
