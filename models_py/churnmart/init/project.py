"""Writes a plan into a dbt project, new or existing, without overwriting anything."""

import io
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from churnmart.dbt import package
from churnmart.errors import ChurnmartError
from churnmart.init.plan import Plan

# The templates write Jinja, so their own marks are different ones.
TEMPLATES = Environment(
    loader=PackageLoader("churnmart.init"),
    variable_start_string="<<",
    variable_end_string=">>",
    block_start_string="<%",
    block_end_string="%>",
    comment_start_string="<#",
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)


class Project:
    def __init__(self, folder: Path, study: str) -> None:
        """Refuses at once, before any file is read, where the study would overwrite something."""
        self.folder, self.study = folder, study
        self.yaml = YAML()
        self.yaml.preserve_quotes, self.yaml.width = True, 4096
        self.yaml.indent(mapping=2, sequence=4, offset=2)
        self.config_path = folder / "dbt_project.yml"
        self.is_new = not self.config_path.exists()
        try:
            self.config = self.yaml.load(
                _render("dbt_project.yml") if self.is_new else self.config_path
            )
        except YAMLError as error:
            raise ChurnmartError(f"{self.config_path} cannot be read: {error}") from None
        self.models = folder / self.config.get("model-paths", ["models"])[0] / study
        if study in _section(self.config, "vars", "churn_studies") or self.models.exists():
            raise ChurnmartError(
                f"{folder} already has a study named {study}, and init never overwrites one. "
                f"Add another with --study NAME, or first remove {self.models} and the study's settings."
            )
        if self.is_new and (folder / "profiles.yml").exists():
            raise ChurnmartError(f"{folder} already has a profiles.yml. Choose another folder.")

    def add(self, plan: Plan) -> None:
        files = {self.models / name: text for name, text in self._models(plan).items()}
        ignore = self.folder / ".gitignore"
        before = ignore.read_text("utf-8").splitlines() if ignore.exists() else []
        added = [line for line in _render("gitignore").splitlines() if line not in before]
        files[ignore] = "\n".join([*before, *added, ""])
        if self.is_new:
            files[self.folder / "profiles.yml"] = _render("profiles.yml")
        _section(self.config, "vars", "churn_studies")[self.study] = plan.settings
        _section(self.config, "models", self.config["name"], self.study)["+materialized"] = "table"
        files[self.config_path] = self._dump(self.config)

        self.models.mkdir(parents=True)
        for path, text in files.items():
            draft = path.with_name(f"{path.name}.new")
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        package.install(self.folder)

    def _models(self, plan: Plan) -> dict[str, str]:
        study, kind = plan.study, plan.settings["kind"]
        context: dict[str, Any] = {
            "study": study,
            "kind": kind,
            "inputs": plan.fields,
            "lines": plan.lines,
            "varieties": plan.varieties,
        }
        context["log_calendar"] = "calendar" if kind == "events" else "usage_calendar"
        models = {}
        for name, fields in plan.fields.items():
            models[f"stg_{study}__raw_{name}.sql"] = _render("raw.sql", study=study, name=name)
            models[f"stg_{study}__{name}.sql"] = _render(
                "staging.sql", name=name, fields=fields, **context
            )

        parts = ["columns"]
        if "events" in plan.fields:
            parts += ["events", "days", context["log_calendar"]]
        if plan.varieties:
            parts += ["day_values"]
        if kind == "subscriptions":
            parts += ["subscriptions", "calendar"]
        if kind != "customers":
            parts += ["labels", "periods", *(["attributes"] if "customers" in plan.fields else [])]
        for part in parts:
            models[f"{study}_{part}.sql"] = _render(f"{part}.sql", **context)
        features = "customer_features.sql" if kind == "customers" else "dated_features.sql"
        models[f"{study}_features.sql"] = _render(features, **context)

        columns = [
            {"name": name, "description": _as_text(words)}
            for name, words in plan.descriptions.items()
        ]
        grain = "customer" if kind == "customers" else "cutoff and customer at risk there"
        described = {
            "name": f"{study}_features",
            "description": f"One row per {grain}.",
            "columns": columns,
        }
        models[f"_{study}.yml"] = self._dump({"models": [described]})
        return models

    def _dump(self, content: object) -> str:
        text = io.StringIO()
        self.yaml.dump(content, text)
        return text.getvalue()


def _render(template: str, **context: object) -> str:
    return TEMPLATES.get_template(f"{template}.jinja").render(context)


def _section(config: Any, *keys: str) -> Any:
    for key in keys:
        if config.get(key) is None:
            config[key] = {}
        config = config[key]
    return config


def _as_text(words: str) -> str:
    """dbt renders a description as Jinja."""
    return words.replace("{", "{{ '{' }}")
