"""What was made by other code than today's is made again."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def source_code(subpackage: str) -> bytes:
    """A digest of its modules."""
    modules = sorted((Path(__file__).parents[1] / subpackage).glob("*.py"))
    return hashlib.sha256(b"".join(module.read_bytes() for module in modules)).digest()
