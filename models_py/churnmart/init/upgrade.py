"""Rewrites the studies that format version 1 wrote, once, and keeps what the analyst changed.

Only churnmart's own Jinja calls and generated lines are touched. A measure's lines give way to a declaration
where all of them are as `init` wrote them; otherwise they stay, as lines of the analyst's own.
"""

import ast
import re
import shutil
from pathlib import Path
from textwrap import indent
from typing import Any

from churnmart.init.project import dump, load, render, section

BACKUP = "models_before_upgrade"
# Arguments of a call, up to the end of its Jinja expression.
REST = r"(?s:.*?)\)\s*\}\}"
NUMBER = r"count\((\w+)\) as \1_count"
COUNT = r"\{\{ churnmart.count_type\(('\w+', .*)\) \}\} as (\w+)_count"
VARIETY = rf"\s*(?:left|inner) join \{{\{{ churnmart.variety\(\s*'(\w+)',{REST} using \(customer_id, as_of\)"


def upgrade(project: Path) -> list[str]:
    """The studies that were rewritten. Their old files are in BACKUP."""
    config, upgraded = load(project / "dbt_project.yml"), []
    folders = [project / path for path in config.get("model-paths", ["models"])]
    paths = {path.stem: path for folder in folders for path in folder.rglob("*.sql")}
    for study in (config.get("vars") or {}).get("churn_studies") or {}:
        if not (
            marker := paths.get(f"{study}_columns")
        ) or "churnmart.audit(" not in marker.read_text("utf-8"):
            continue
        # An upgrade that was interrupted begins again from its copies.
        own = {
            name: path
            for name, path in paths.items()
            if name.startswith((f"{study}_", f"stg_{study}__"))
        }
        if not (backup := project / BACKUP / study).is_dir():
            (draft := backup.with_name("unfinished")).mkdir(parents=True, exist_ok=True)
            for path in own.values():
                shutil.copy(path, draft)
            draft.rename(backup)
        old = {path.stem: path.read_text("utf-8") for path in backup.iterdir()}
        for name, text in _rewritten(
            study, dict(old), section(config, "vars", "churn_studies", study)
        ).items():
            if text != old.get(name):
                own.get(name, marker.with_stem(name)).write_text(text, "utf-8")
        (project / "dbt_project.yml.new").write_text(dump(config), "utf-8")
        (project / "dbt_project.yml.new").replace(project / "dbt_project.yml")
        marker.unlink()
        upgraded.append(study)
    return upgraded


def _rewritten(study: str, models: dict[str, str], settings: Any) -> dict[str, str]:
    def replace(name: str, pattern: str, new: str) -> None:
        if name in models:
            models[name] = re.sub(pattern, new, models[name])

    features, days, events = (f"{study}_{part}" for part in ("features", "days", "events"))
    for role in ("subscriptions", "events", "customers"):
        if (staging := f"stg_{study}__{role}") in models:
            once = ", once=true" * (role == "subscriptions")
            replace(
                staging,
                r"\{\{ *((?:ref|source)\([^)]*\)) *\}\}(?=\s+as raw\b)",
                rf"{{{{ churnmart.readable(\1{once}) }}}}",
            )
            replace(staging, r"(churnmart\.\w+\(.*?\) *\}\}\)?)\.value\b", r"\1")
            if measures := _measures(role, models, features, days):
                section(settings, "sources", role)["measures"] = measures
            elif not settings.get(f"{role}_file"):
                section(settings, "sources", role)
    if amount := re.search(r", amount=('.*?')(?=\) *\}\})", models.get(events, "")):
        models[events] = models[events].replace(amount[0], "")
        staging = f"stg_{study}__events"
        added = f"select *, {ast.literal_eval(amount[1])} as net_amount\nfrom typed\n"
        head, config, body = models[staging].rpartition("{{ config(materialized='view') }}\n\n")
        models[staging] = f"{head}{config}with typed as (\n{indent(body, '    ')})\n\n{added}"
    if days in models:
        models[f"{study}_day_values"] = render("day_values.sql", study=study)

    calls = "(?:activity|subscription)_(?:calendar|labels|periods|history)|subscription_features|day_totals"
    for name in [
        features,
        days,
        *(f"{study}_{part}" for part in ("calendar", "usage_calendar", "labels", "periods")),
    ]:
        replace(name, rf"churnmart\.({calls})\({REST}", rf"churnmart.\1('{study}') }}}}")
    value = f"{{{{ churnmart.customer_value('{study}') }}}}"
    replace(
        features,
        rf"\{{\{{ churnmart.spend_per_horizon\({REST}|cast\(max\(mrr\) as double\)(?= as customer_value)",
        value,
    )
    replace(features, rf"logged as \(\s*\{{\{{ churnmart.with_known_usage\({REST}\s*\),\s*", "")
    attributes = rf"\s*left join \{{\{{ ref\('{study}_attributes'\) \}}\}} using \(customer_id\)"
    replace(
        features, rf"{VARIETY}|{attributes}|\s*left join activity using \(customer_id, as_of\)", ""
    )
    # The last step that reads them, since the analyst's own steps may as well.
    replace(
        features,
        r"(?s)(.*)\bfrom (terms|activity)\b",
        rf"\1from {{{{ churnmart.features('{study}') }}}} as \2",
    )
    return models


def _measures(role: str, models: dict[str, str], features: str, days: str) -> dict[str, Any]:
    found: dict[str, Any] = {}

    def declare(name: str, measure: object, lines: dict[str, list[str]]) -> None:
        pairs = [
            (model, re.compile(rf"(?m)^ *{re.escape(line)},?\n"))
            for model in lines
            for line in lines[model]
        ]
        if all(line.search(models.get(model, "")) for model, line in pairs):
            found[name] = measure
            for model, line in pairs:
                models[model] = line.sub("", models[model], 1)

    def totals(name: str) -> list[str]:
        total = f"churnmart.total('{name}'"
        return [f"{{{{ {total}) }}}} as {name}", f"{{{{ {total}, days) }}}} as {name}_recent"]

    if role == "subscriptions":
        for name in re.findall(r"churnmart.newest\('(\w+)'\)", models.get(features, "")):
            declare(name, "term", {features: [f"{{{{ churnmart.newest('{name}') }}}} as {name}"]})
    elif role == "events":
        for name in re.findall(NUMBER, models.get(days, "")):
            largest, mean = f"as {name}_max", f"{{{{ churnmart.mean('{name}') }}}} as {name}_mean"
            daily = [
                f"count({name}) as {name}_count",
                f"{{{{ churnmart.exact_sum('{name}') }}}} as {name}_sum",
                f"max({name}) {largest}",
            ]
            declare(
                name,
                "number",
                {
                    days: daily,
                    features: [*totals(f"{name}_sum"), mean, f"max({name}_max) {largest}"],
                },
            )
        for line in re.finditer(COUNT, models.get(days, "")):
            measure = dict(zip(("column", "value"), ast.literal_eval(line[1]), strict=True))
            declare(line[2], measure, {days: [line[0]], features: totals(f"{line[2]}_count")})
        found |= dict.fromkeys(re.findall(VARIETY, models.get(features, "")), "category")
        if days in models:
            models[days] = re.sub(r",(?=\s*from \{\{ ref)", "", models[days])
    return found
