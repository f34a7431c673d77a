"""Imports point one way."""

import ast

from support import ROOT

# A module may import those of its own folder, and those of later layers.
LAYERS = [
    "cli __init__",
    "init live report dbt_plugin",
    "dbt",
    "tasks",
    "storage",
    "estimators sources simulate",
    "common",
    "errors",
]
LAYER_OF = {name: place for place, names in enumerate(LAYERS) for name in names.split()}


def imports():
    """Each part of the package, with each module that it imports."""
    package = ROOT / "models_py/churnmart"
    for path in package.rglob("*.py"):
        part = path.relative_to(package).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = [node.module] if isinstance(node, ast.ImportFrom) else []
                for alias in node.names:
                    yield part, ".".join([*prefix, alias.name]).split(".")


def test_no_module_imports_from_its_own_layer_or_an_earlier_one():
    own = {(part, name[1]) for part, name in imports() if name[0] == "churnmart"}
    assert len(own) > 30
    assert not {
        (part, other) for part, other in own if part != other and LAYER_OF[other] <= LAYER_OF[part]
    }


def test_only_the_entry_points_import_dbt():
    assert {part for part, name in imports() if name[0] == "dbt"} == {"dbt", "dbt_plugin"}
