"""The build's own macros, so that `init` judges values exactly as the build will."""

from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment

from churnmart.dbt import package as dbt_package


class Macros(SimpleNamespace):
    """dbt's macros as functions, each loaded from the file of its name when it is first asked for."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        context = {
            "churnmart": self,
            "adapter": SimpleNamespace(dispatch=lambda name, _: getattr(self, f"default__{name}")),
            "target": {"type": "duckdb"},
            "config": dict,
            "local_md5": str,
            "ref": str,
            "zip": zip,
            "return": _Returned.throw,
        }
        folder = dbt_package.source() / "dbt_project" / "macros"
        if not (path := next(folder.glob(f"*/{name.removeprefix('default__')}.sql"), None)):
            raise AttributeError(name)
        environment = Environment(extensions=["jinja2.ext.do"])
        macro = getattr(environment.from_string(path.read_text("utf-8"), context).module, name)

        def call(*arguments: Any, **named: Any) -> Any:
            try:
                return macro(*arguments, **named)
            except _Returned as returned:
                return returned.args[0]

        setattr(self, name, call)
        return call


class _Returned(Exception):
    @classmethod
    def throw(cls, value: Any) -> None:
        raise cls(value)


@cache
def macros() -> Macros:
    return Macros()


def render(sql: str) -> str:
    """SQL with calls of the package's macros, as dbt will compile it."""
    return Environment().from_string(sql).render(churnmart=macros())


def default_setting(name: str) -> Any:
    return macros().study_setting_rules()[name][0]


def feature_names(measures: dict[str, Any]) -> list[str]:
    """The features that the package makes, whose names a user's column cannot have."""
    return list(
        macros().feature_descriptions({"measures": measures}, default_setting("window_days"))
    )
