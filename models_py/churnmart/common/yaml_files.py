"""A project's YAML files, edited so that their comments and quotes stay."""

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from churnmart.errors import ChurnmartError


def load(config: str | Path) -> Any:
    try:
        return _yaml().load(config)
    except YAMLError as error:
        raise ChurnmartError(f"{config} cannot be read: {error}") from None


def dump(content: object) -> str:
    _yaml().dump(content, text := io.StringIO())
    return text.getvalue()


def save(path: Path, content: object) -> None:
    (draft := path.with_suffix(".new")).write_text(dump(content), "utf-8")
    draft.replace(path)


def section(config: Any, *keys: str) -> Any:
    for key in keys:
        if config.get(key) is None:
            config[key] = {}
        config = config[key]
    return config


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml
