"""Imports and refs point one way."""

import ast
import json
import re
from pathlib import Path

from support import ROOT

# A module may import those of its own folder, and those of later layers.
LAYERS = [
    "__init__",
    "notebook",
    "cli",
    "init live campaign dbt_plugin",
    "report",
    "dbt",
    "tasks",
    "storage",
    "estimators sources simulate words",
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


# A model may refer to those of its own folder, and those of earlier ones.
FOLDERS = [
    "staging", "staging/state", "examples", "intermediate/rows", "intermediate/profiles", "ml/training", "ml/scoring",
    "ml/forecasting", "marts/risk", "marts/lifecycle", "marts/value", "marts/campaigns",
    "marts/evaluation", "marts/scores", "publish/exports", "publish/release",
]  # fmt: skip


def test_refs_point_one_way_and_every_mart_is_published(examples):
    nodes = json.loads((examples.folder / "target/manifest.json").read_text())["nodes"]
    models = {key: node for key, node in nodes.items() if node["resource_type"] == "model"}
    folders = {
        key: Path(node["original_file_path"]).parent.relative_to("dbt_project/models")
        for key, node in models.items()
    }
    places = {
        key: FOLDERS.index("examples" if path.parts[0] == "examples" else path.as_posix())
        for key, path in folders.items()
    }
    refs = [(key, parent) for key, node in models.items() for parent in node["depends_on"]["nodes"]]
    assert len(refs) > 100
    assert not [(key, parent) for key, parent in refs if places[parent] > places[key]]
    published = set(examples.query("show tables").name)
    by_layer = {
        layer: {models[key]["name"] for key in models if folders[key].parts[0] == layer}
        for layer in ("marts", "intermediate")
    }
    assert by_layer["marts"] <= published
    assert not by_layer["intermediate"] & published


def test_a_macro_is_in_the_file_of_its_name():
    for path in (ROOT / "dbt_project/macros").rglob("*.sql"):
        names = re.findall(
            r"\{%-? (?:macro|test|materialization) (?:\w+__)?(\w+)", path.read_text()
        )
        assert set(names) == {path.stem}


def test_the_rules_unit_tests_pass_and_a_users_build_leaves_them_out(examples, tmp_path):
    assert "unit_test" not in examples.output
    output = examples.copy(tmp_path / "examples").dbt(
        "test", "--select", "test_type:unit", "--vars", "unit_tests: true"
    )
    assert "5 unit tests" in output
