"""The dbt package that comes with this Python package, and a project's copy of it."""

import shutil
from pathlib import Path

from churnmart.errors import ChurnmartError

LAYERS = ["staging", "intermediate", "ml", "marts", "publish"]
PARTS = ["dbt_project/macros", *(f"dbt_project/models/{layer}" for layer in LAYERS)]
INSTALLED_AT = Path("dbt_packages", "churnmart")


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
    copy = project / INSTALLED_AT
    if copy.is_symlink():
        copy.unlink()
    shutil.rmtree(copy, ignore_errors=True)
    for name, content in _files(source()).items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(content, encoding="utf-8")


def check(project: Path) -> None:
    """The SQL and the Python of different versions do not fit together."""
    copy = project / INSTALLED_AT
    if copy.exists() and _files(copy) != _files(source()):
        raise ChurnmartError(
            f"The dbt package in {INSTALLED_AT} is not the one that belongs to the installed "
            "churnmart. Run `churnmart deps`."
        )


def _files(root: Path) -> dict[Path, str]:
    paths = [
        root / "dbt_project.yml",
        *(path for part in PARTS for path in (root / part).rglob("*")),
    ]
    return {
        path.relative_to(root): path.read_text(encoding="utf-8")
        for path in paths
        if path.suffix in (".sql", ".py", ".yml", ".md") and path.is_file()
    }
