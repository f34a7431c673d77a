"""The dbt package that comes with this Python package, and a project's copy of it."""

import shutil
from pathlib import Path
from typing import Any

from churnmart.common import yaml_files
from churnmart.errors import ChurnmartError

LAYERS = ["staging", "intermediate", "ml", "marts", "publish"]
PARTS = ["dbt_project/macros", *(f"dbt_project/models/{layer}" for layer in LAYERS)]
INSTALLED_AT = Path("dbt_packages", "churnmart")
# dbt takes only packages that the project lists, and `dbt deps` empties dbt_packages. So it lists a copy outside.
LOCAL = "churnmart_deps"
LISTS, LOCK = ("packages.yml", "dependencies.yml"), "package-lock.yml"


def source() -> Path:
    """Inside a wheel's package, or the root of the checkout that an editable install points at."""
    here = Path(__file__).parents[1]
    return here / "bundled" if (here / "bundled").is_dir() else here.parents[1]


def project_folder(given: Path) -> Path:
    """The project itself, where dbt runs in a folder of links to it, as under Airflow's Cosmos."""
    return (given / "dbt_project.yml").resolve().parent


def install(project: Path) -> None:
    if not (project / "dbt_project.yml").is_file():
        raise ChurnmartError(f"{project} has no dbt_project.yml. Run this in a project's folder.")
    _copy(project / INSTALLED_AT)
    listed, locked = _entries(_list(project)), _entries(project / LOCK)
    own = [entry for entry in listed + locked if _is_churnmart(entry)]
    if own and not any(entry.get("local") == LOCAL for entry in own):
        return
    _copy(project / LOCAL)
    (project / LOCAL / ".gitignore").write_text("*\n")
    if not any(map(_is_churnmart, listed)):
        _add(_list(project), f"local: {LOCAL}  # Run `churnmart deps` to write this folder.")
    # Where there is a lock, dbt counts the packages in that.
    if locked and not any(map(_is_churnmart, locked)):
        _add(project / LOCK, f"local: {LOCAL}\nname: churnmart")


def has_others(project: Path) -> bool:
    return not all(map(_is_churnmart, _entries(_list(project))))


def check(project: Path) -> None:
    """The SQL and the Python of different versions do not fit together."""
    copy = project / INSTALLED_AT
    if copy.exists() and _files(copy) != _files(source()):
        raise ChurnmartError(
            f"The dbt package in {INSTALLED_AT} is not the one that belongs to the installed "
            "churnmart. Run `churnmart deps`."
        )


def _list(project: Path) -> Path:
    """The file that lists the packages. dbt allows only one."""
    paths = [project / name for name in LISTS]
    return next((path for path in paths if "packages" in _content(path)), paths[0])


def _content(path: Path) -> Any:
    return (yaml_files.load(path) if path.exists() else None) or {}


def _entries(path: Path) -> list[dict[str, Any]]:
    return list(_content(path).get("packages") or [])


def _is_churnmart(entry: dict[str, Any]) -> bool:
    """By the name that a lock gives it, or by the last part of its address."""
    return any(Path(str(value)).stem in ("churnmart", LOCAL) for value in entry.values())


def _add(path: Path, entry: str) -> None:
    content = _content(path)
    content["packages"] = content.get("packages") or []
    content["packages"].append(yaml_files.load(entry))
    yaml_files.save(path, content)


def _copy(folder: Path) -> None:
    if folder.is_symlink():
        folder.unlink()
    if (files := _files(source())) == _files(folder):
        return
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def _files(root: Path) -> dict[Path, str]:
    paths = [
        root / "dbt_project.yml",
        *(path for part in PARTS for path in (root / part).rglob("*")),
    ]
    return {
        path.relative_to(root): path.read_text("utf-8", "replace")
        for path in paths
        if path.suffix in (".sql", ".py", ".yml", ".md") and path.is_file()
    }
