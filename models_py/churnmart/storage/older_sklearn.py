"""A skops archive that scikit-learn 1.9 wrote, as 1.10 would have written it.

1.10 lets trees split on categories. Those of 1.9 never do, so they get the new fields with that meaning.
All of its other classifiers load as they are.
"""

import json
from functools import partial
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np
import sklearn
from numpy.typing import NDArray
from sklearn.tree._tree import NODE_DTYPE, TREE_LEAF

# skops keeps a plain value as JSON inside its JSON.
OLD_VERSION = '"1.9.'
TREES = ("sklearn.tree._classes", "sklearn.ensemble._forest")
NEW_ATTRIBUTES = (
    "categorical_features is_categorical_ _categorical_encoder _preprocessor _categorical_counts"
)
NO_CATEGORIES, NUMERIC_SPLIT, NO_SPLIT = -1, 0, -1


def converted(archive: bytes) -> bytes:
    with ZipFile(BytesIO(archive)) as old:
        if json.dumps(OLD_VERSION).encode()[:-1] not in old.read("schema.json"):
            return archive
        files = {name: old.read(name) for name in old.namelist()}
    schema = json.loads(files["schema.json"], object_hook=partial(_convert, files))
    files["schema.json"] = json.dumps(schema).encode()
    with ZipFile(rewritten := BytesIO(), "w") as new:
        for name, content in files.items():
            new.writestr(name, content)
    return rewritten.getvalue()


def _convert(files: dict[str, bytes], node: dict[str, Any]) -> dict[str, Any]:
    if node.get("__loader__") != "ObjectNode" or not node["__module__"].startswith("sklearn."):
        return node
    attributes = node.get("content", {}).get("content", {})
    if "_sklearn_version" not in attributes:
        return node
    if not attributes["_sklearn_version"]["content"].startswith(OLD_VERSION):
        return node
    attributes["_sklearn_version"] = _plain(sklearn.__version__)
    if node["__module__"] in TREES:
        key_types = node["content"]["key_types"]["content"]
        for name in NEW_ATTRIBUTES.split():
            attributes[name] = _plain(None)
            key_types.append(key_types[0])
    if "tree_" in attributes:
        _convert_tree(files, attributes["tree_"])
    return node


def _convert_tree(files: dict[str, bytes], tree: dict[str, Any]) -> None:
    arguments, nodes = tree["__reduce__"]["args"]["content"], tree["content"]["content"]["nodes"]
    old = np.load(BytesIO(files[nodes["file"]]))
    new = np.zeros(len(old), NODE_DTYPE)
    new[list(old.dtype.names)] = old
    new["split_kind"] = np.where(old["left_child"] == TREE_LEAF, NO_SPLIT, NUMERIC_SPLIT)
    files[nodes["file"]] = _saved(new)

    features = int(arguments[0]["content"])
    name = f"categories_{features}.npy"
    files[name] = _saved(np.full(features, NO_CATEGORIES, np.intp))
    arguments.append(nodes | {"file": name, "__id__": name})


def _plain(value: object) -> dict[str, str]:
    node = {"__module__": "builtins", "__class__": "str", "__loader__": "JsonNode"}
    return node | {"content": json.dumps(value)}


def _saved(array: NDArray[Any]) -> bytes:
    np.save(file := BytesIO(), array)
    return file.getvalue()
