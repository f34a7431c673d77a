"""Rewrites the studies that format version 1 wrote, once, and keeps what the analyst changed.

Only churnmart's own Jinja calls and generated lines are touched. A measure's lines give way to a declaration
where all of them are as `init` wrote them; otherwise they stay, as lines of the analyst's own.
"""

import ast
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

from churnmart.common.yaml_files import load, save, section
from churnmart.init.customers import value_period
from churnmart.init.project import render

BACKUP = "models_before_upgrade"
AS_VIEW = "{{ churnmart.as_view() }}"
# A call's arguments, up to the end of its Jinja expression.
REST = r"(?s:.*?)\)\s*\}\}"
VARIETY = rf"\s*(?:left|inner) join \{{\{{ churnmart.variety\(\s*'(\w+)',{REST} using \(customer_id, as_of\)"
SHORTENED = (
    "(?:activity|subscription)_(?:calendar|labels|periods|history)|subscription_features|day_totals"
)
# What becomes of version 1's text, in any of a study's models. STUDY stands for its name.
REWRITES = {
    r"\{\{ *(ref\('\w+__raw_subscriptions'\)) *\}\}(?=\s+as raw\b)": r"{{ churnmart.readable(\1, once=true) }}",
    r"\{\{ *((?:ref|source)\([^)]*\)) *\}\}(?=\s+as raw\b)": r"{{ churnmart.readable(\1) }}",
    r"(churnmart\.\w+\(.*?\) *\}\}\)?)\.value\b": r"\1",
    rf"churnmart\.({SHORTENED})\({REST}": r"churnmart.\1('STUDY') }}",
    # The forecast takes the place of a value that the analyst has left as it was.
    r"(?m)^ *(\{\{ churnmart.spend_per_horizon\([^}]*\}\}|cast\(max\(mrr\) as double\)) as customer_value,\n": "",
    rf"\{{\{{ churnmart\.spend_per_horizon\({REST}": "greatest(0, {{ churnmart.total('net_amount_sum', days) }} "
    "* {{ churnmart.settings('STUDY').horizon_days }} / {{ days }})",
    rf"logged as \(\s*\{{\{{ churnmart.with_known_usage\({REST}\s*\),\s*": "",
    r"(?<=from terms)\s*left join activity using \(customer_id, as_of\)": "",
    r",(?=\s*from \{\{ ref\('\w+_events)": "",
}
# The lines that version 1 wrote for a measure NAME, in the days and in the features.
TOTALS = [
    "{{ churnmart.total('TOTAL') }} as TOTAL",
    "{{ churnmart.total('TOTAL', days) }} as TOTAL_recent",
]
NUMBER_DAYS = [
    "count(NAME) as NAME_count",
    "{{ churnmart.exact_sum('NAME') }} as NAME_sum",
    "max(NAME) as NAME_max",
]
NUMBER_FEATURES = ["{{ churnmart.mean('NAME') }} as NAME_mean", "max(NAME_max) as NAME_max"]


def upgrade(project: Path) -> Iterator[str]:
    """Yields each study that it has rewritten. Its old files are in BACKUP."""
    config = load(config_path := project / "dbt_project.yml")
    folders = [project / path for path in config.get("model-paths", ["models"])]
    paths = {path.stem: path for folder in folders for path in folder.rglob("*.sql")}
    for study in (config.get("vars") or {}).get("churn_studies") or {}:
        marker, backup = paths.get(f"{study}_columns"), project / BACKUP / study
        if not marker or "churnmart.audit(" not in marker.read_text("utf-8"):
            continue
        # An upgrade that was interrupted begins again from its copies.
        if not backup.is_dir():
            (draft := backup.with_name("unfinished")).mkdir(parents=True, exist_ok=True)
            for name in (name for name in paths if _part(study, name)):
                shutil.copy(paths[name], draft)
            draft.rename(backup)
        models = {path.stem: path.read_text("utf-8") for path in backup.iterdir()}
        _rewrite(study, models, section(config, "vars", "churn_studies", study))
        for name, text in models.items():
            if name != marker.stem:
                paths.get(name, marker.with_stem(name)).write_text(text, "utf-8")
        save(config_path, config)
        marker.unlink()
        yield study


def _part(study: str, name: str) -> bool:
    """Whether `init` wrote a model of that name for the study."""
    parts = "columns|events|days|day_values|calendar|usage_calendar|subscriptions|labels|periods|features"
    return bool(
        re.fullmatch(rf"{study}_({parts})|stg_{study}__(customers|events|subscriptions)", name)
    )


def _rewrite(study: str, models: dict[str, str], settings: Any) -> None:
    features, events, log = f"{study}_features", f"{study}_events", f"stg_{study}__events"
    for role in ("subscriptions", "events", "customers"):
        if (staging := f"stg_{study}__{role}") in models:
            models[staging] = models[staging].replace("{{ config(materialized='view') }}", AS_VIEW)
            if not settings.get(f"{role}_file"):
                section(settings, "sources", role)
    for role, name, measure in _measures(models, f"{study}_days", features):
        section(settings, "sources", role, "measures")[name] = measure
    if amount := re.search(r", amount=('.*?')(?=\) *\}\})", models.get(events, "")):
        models[events] = models[events].replace(amount[0], "")
        added = f"select *, {ast.literal_eval(amount[1])} as net_amount\nfrom typed\n"
        head, config, body = models[log].rpartition(f"{AS_VIEW}\n\n")
        models[log] = f"{head}{config}with typed as (\n{indent(body, '    ')})\n\n{added}"
    value = re.search(r"(?m)^ *(\w+) as customer_value,", models[features])
    if value and (period := value_period(value[1])):
        settings["value_per"] = period
    if events in models:
        models[f"{study}_day_values"] = render("day_values.sql", arguments=repr(study))
    for name in models:
        for old, new in REWRITES.items():
            models[name] = re.sub(old, new.replace("STUDY", study), models[name])
    if step := {"subscriptions": "terms", "events": "activity"}.get(settings.get("kind")):
        attributes = (
            rf"\s*left join \{{\{{ ref\('{study}_attributes'\) \}}\}} using \(customer_id\)"
        )
        joined = f"from {{{{ churnmart.features('{study}') }}}} as {step}"
        models[features] = re.sub(
            rf"\bfrom {step}\b", joined, re.sub(f"{VARIETY}|{attributes}", "", models[features])
        )


def _measures(
    models: dict[str, str], days: str, features: str
) -> Iterator[tuple[str, str, object]]:
    """Each measure's role, name and kind. Its lines are taken out of the models."""

    def take(name: str, total: str, in_days: list[str], in_features: list[str]) -> bool:
        lines = [(days, line) for line in in_days] + [(features, line) for line in in_features]
        filled = [
            (model, line.replace("NAME", name).replace("TOTAL", total)) for model, line in lines
        ]
        patterns = [(model, re.compile(rf"(?m)^ *{re.escape(line)},?\n")) for model, line in filled]
        is_whole = all(pattern.search(models[model]) for model, pattern in patterns)
        for model, pattern in patterns if is_whole else []:
            models[model] = pattern.sub("", models[model], 1)
        return is_whole

    for name in re.findall(r"churnmart.newest\('(\w+)'\)", models[features]):
        if take(name, "", [], ["{{ churnmart.newest('NAME') }} as NAME"]):
            yield "subscriptions", name, "term"
    for name in re.findall(r"count\((\w+)\) as \1_count", models.get(days, "")):
        if take(name, f"{name}_sum", NUMBER_DAYS, TOTALS + NUMBER_FEATURES):
            yield "events", name, "number"
    for line in re.finditer(
        r"\{\{ churnmart.count_type\(('\w+', .*)\) \}\} as (\w+)_count", models.get(days, "")
    ):
        if take(line[2], f"{line[2]}_count", [line[0]], TOTALS):
            yield (
                "events",
                line[2],
                dict(zip(("column", "value"), ast.literal_eval(line[1]), strict=True)),
            )
    for name in re.findall(VARIETY, models[features]):
        yield "events", name, "category"
