"""Writes a plan into a dbt project, new or existing, without overwriting anything."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from churnmart.common.yaml_files import dump, load, section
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
# A dated source's step in the features, and how the names of its macros begin.
STEPS = {"subscriptions": ("terms", "subscription"), "events": ("activity", "activity")}
# A source's models, by its role and whether it gives the label.
PARTS = {
    ("subscriptions", True): "subscriptions calendar labels periods",
    ("events", True): "events days day_values calendar labels periods",
    ("events", False): "events days day_values usage_calendar",
    ("customers", True): "",
    ("customers", False): "attributes",
}
OWN_REFS = "require_ref_searches_node_package_before_root"
NAMED_LOG = "events days day_values calendar activity"


class Project:
    def __init__(self, folder: Path, study: str, adds_logs: bool = False) -> None:
        """Refuses at once, before any file is read, where the study would overwrite something."""
        self.folder, self.study = folder, study
        self.config_path = folder / "dbt_project.yml"
        self.is_new = not self.config_path.exists()
        self.config = load(render("dbt_project.yml") if self.is_new else self.config_path)
        self.models = folder / self.config.get("model-paths", ["models"])[0] / study
        self.settings = section(self.config, "vars", "churn_studies").get(study)
        if adds_logs:
            features = self.models / f"{study}_features.sql"
            if not (
                self.settings
                and features.is_file()
                and "churnmart.features(" in features.read_text("utf-8")
            ):
                raise ChurnmartError(
                    f"--add needs a study of a log or of subscriptions that init wrote, and {folder} has none "
                    f"named {study}. See --study."
                )
        elif study in section(self.config, "vars", "churn_studies") or self.models.exists():
            raise ChurnmartError(
                f"{folder} already has a study named {study}, and init never overwrites one. Add a log to it with "
                f"--add, or another study with --study NAME, or first remove {self.models} and the study's settings."
            )
        if self.is_new and (folder / "profiles.yml").exists():
            raise ChurnmartError(f"{folder} already has a profiles.yml. Choose another folder.")

    def source_names(self) -> tuple[str, ...]:
        """Those that a new log cannot have. `usage` is in the name of the calendar of a log called `events`."""
        has_usage = (self.models / f"{self.study}_usage_calendar.sql").exists()
        return (*((self.settings or {}).get("sources") or ()), *(["usage"] if has_usage else []))

    def add(self, plan: Plan) -> None:
        files = {self.models / name: text for name, text in self._models(plan).items()}
        ignore = self.folder / ".gitignore"
        before = ignore.read_text("utf-8").splitlines() if ignore.exists() else []
        added = [line for line in render("gitignore").splitlines() if line not in before]
        files[ignore] = "\n".join([*before, *added, ""])
        if self.is_new:
            files[self.folder / "profiles.yml"] = render("profiles.yml")
        if plan.outcome:
            section(self.config, "vars", "churn_studies")[self.study] = plan.settings
        else:
            self._add_sources(plan)
        section(self.config, "models", self.config["name"], self.study).setdefault(
            "+materialized", "table"
        )
        # Without it, dbt warns of each ref. It would also change which models another package sees.
        if not package.has_others(self.folder):
            section(self.config, "flags").setdefault(OWN_REFS, True)
        elif OWN_REFS not in (self.config.get("flags") or {}):
            plan.notes.append(
                f"dbt will warn of churnmart's refs until dbt_project.yml has `flags: {{{OWN_REFS}: true}}`. "
                "With it, your models no longer replace those of the same name in any package."
            )
        files[self.config_path] = dump(self.config)

        self.models.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            draft = path.with_name(f"{path.name}.new")
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        package.install(self.folder)

    def _add_sources(self, plan: Plan) -> None:
        known = section(self.settings, "sources")
        files = [
            self.settings.get("events_file"),
            *((source or {}).get("file") for source in known.values()),
        ]
        for source in plan.settings["sources"].values():
            if source["file"] in files:
                raise ChurnmartError(
                    f"The study {self.study} has the log {source['file']} already."
                )
        if clashes := [name for name in self._models(plan) if (self.models / name).exists()]:
            raise ChurnmartError(f"{self.models / clashes[0]} exists, and init overwrites nothing.")
        known.update(plan.settings["sources"])

    def _models(self, plan: Plan) -> dict[str, str]:
        study, models, steps = plan.study, {}, []
        for name, fields in plan.fields.items():
            role, gives_label = plan.roles[name], name == plan.outcome
            stem, more = (study, "") if name == role else (f"{study}_{name}", f", '{name}'")
            step, prefix = STEPS.get(role, ("", ""))
            own = {
                "study": study, "name": name, "stem": stem, "prefix": prefix, "fields": fields, "lines": plan.lines,
                "staging": plan.stagings.get(name), "arguments": f"'{study}'{more}", "more_arguments": more,
            }  # fmt: skip
            models[f"stg_{study}__raw_{name}.sql"] = render("raw.sql", **own)
            models[f"stg_{study}__{name}.sql"] = render("staging.sql", **own)
            has_own_step = name != role and not gives_label
            for part in (NAMED_LOG if has_own_step else PARTS[role, gives_label]).split():
                owner = study if gives_label and part in ("calendar", "labels", "periods") else stem
                models[f"{owner}_{part}.sql"] = render(f"{part.removeprefix('usage_')}.sql", **own)
            if step and not has_own_step:
                steps.append((own["arguments"], step, prefix))
        if not plan.outcome:
            return models

        features = "dated_features.sql" if steps else "customer_features.sql"
        context = {"study": study, "lines": plan.lines, "steps": steps}
        models[f"{study}_features.sql"] = render(features, **context)
        columns = [
            {"name": name, "description": _as_text(words)}
            for name, words in plan.descriptions.items()
        ]
        grain = "cutoff and customer at risk there" if steps else "customer"
        described = {
            "name": f"{study}_features",
            "description": f"One row per {grain}.",
            "columns": columns,
        }
        models[f"_{study}.yml"] = dump({"models": [described]})
        return models


def render(template: str, **context: object) -> str:
    return TEMPLATES.get_template(f"{template}.jinja").render(context)


def _as_text(words: str) -> str:
    """dbt renders a description as Jinja."""
    return words.replace("{", "{{ '{' }}")
