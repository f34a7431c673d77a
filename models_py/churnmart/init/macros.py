"""The build's own macros, so that `init` judges values exactly as the build will."""

from functools import cache
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment

from churnmart.dbt import package as dbt_package

CLEANING = ("quoting.sql", "cleaning/fields.sql", "cleaning/parse_*.sql")
FEATURES = ("activity/*.sql", "subscriptions/*.sql", "statistics/exact_sum.sql")


@cache
def macros(files: tuple[str, ...] = CLEANING) -> SimpleNamespace:
    """The macros of these files, as functions. What one gives to dbt's `return` is in `returned`."""
    namespace = SimpleNamespace(returned=[])
    environment = Environment(extensions=["jinja2.ext.do"])
    adapter = SimpleNamespace(dispatch=lambda name, _: getattr(namespace, f"default__{name}"))
    context = {
        "churnmart": namespace,
        "adapter": adapter,
        "zip": zip,
        "return": namespace.returned.append,
    }
    folder = dbt_package.source() / "dbt_project" / "macros"
    for path in (path for pattern in files for path in folder.glob(pattern)):
        template = environment.from_string(path.read_text("utf-8"), context)
        vars(namespace).update(vars(template.module))
    return namespace


def default_setting(name: str) -> Any:
    package = macros(("settings/defaults.sql",))
    package.study_setting_rules()
    return package.returned.pop()[name][0]


def standard_feature_names() -> list[str]:
    """The features that the macros make, whose names a user's column cannot have."""
    package = macros(FEATURES)
    package.settings = lambda _: {
        name: default_setting(name) for name in ("window_days", "horizon_days")
    }
    package.activity_feature_list("")
    package.subscription_feature_list()
    return [name for features in package.returned for name, _, _ in features]
