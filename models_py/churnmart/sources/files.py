"""The files that a path or a URL names, on this machine or in an object store."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from churnmart.errors import ChurnmartError, first_line


@dataclass(frozen=True)
class File:
    name: str
    version: str
    """It changes whenever the content does."""
    store: Any = None
    """fsspec's file system, where the file is not local."""

    @contextmanager
    def at_hand(self) -> Iterator[Path]:
        if not self.store:
            yield Path(self.name)
            return
        with TemporaryDirectory() as folder:
            copy = Path(folder, f"copy{''.join(Path(self.name).suffixes[-2:])}")
            with _reaching(self.name):
                self.store.get_file(self.name, str(copy))
            try:
                yield copy
            except ChurnmartError as error:
                raise ChurnmartError(str(error).replace(str(copy), self.name)) from None


def local_files(path: Path) -> list[File]:
    """The file of that very name, such as `c[1].csv`, or else those that the glob matches."""
    found = [path]
    if not path.is_file():
        folder = next(parent for parent in path.absolute().parents if parent.is_dir())
        pattern = str(path.absolute().relative_to(folder))
        found = sorted(file for file in folder.glob(pattern) if file.is_file())
    if not found:
        raise ChurnmartError(f"There is no file {path}.")
    return [File(str(file), _version(file)) for file in found]


def _version(path: Path) -> str:
    """A copy may keep a file's size and modification time, but no program can set its change time."""
    stat = path.stat()
    return repr([path.absolute(), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns])


def stored_files(url: str) -> list[File]:
    try:
        import fsspec

        store, pattern = fsspec.url_to_fs(url, use_listings_cache=False)
    except ImportError as error:
        need = (
            "the `s3` extra: uv pip install '.[s3]'"
            if url.startswith("s3")
            else f"fsspec and its driver: {error}"
        )
        raise ChurnmartError(f"{url} needs {need}") from None
    except ValueError:
        raise ChurnmartError(f"{url} is not a kind of database or store that is known.") from None
    with _reaching(url):
        listed = sorted(store.glob(pattern, detail=True).items())
        found = [
            File(store.unstrip_protocol(key), repr([url, key, _stamp(facts)]), store)
            for key, facts in listed
            if facts["type"] == "file"
        ]
    if not found:
        raise ChurnmartError(f"There is no file {url}, or no right to see it.")
    return found


def _stamp(facts: dict[str, Any]) -> object:
    """A store that tells nothing of a file's version has it read every time."""
    names = ("etag", "lastmodified", "last_modified", "mtime", "generation")
    found = sorted((key, str(value)) for key, value in facts.items() if key.lower() in names)
    return [facts["size"], found or uuid4()]


@contextmanager
def _reaching(url: str) -> Iterator[None]:
    try:
        yield
    # Each store's library has errors of its own.
    except Exception as error:
        raise ChurnmartError(f"{url} cannot be read: {first_line(error)}") from None
