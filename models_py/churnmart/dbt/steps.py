"""How each of the project's nodes last ran, as the package's hooks record it in the warehouse."""

from dataclasses import dataclass
from graphlib import TopologicalSorter

from duckdb import DuckDBPyConnection

from churnmart.common.sql import identifier

PUBLISHED = "model.churnmart.published"
PASSED = ("success", "pass", "warn")
FAILED = ("error", "fail")


@dataclass(frozen=True)
class Step:
    parents: list[str]
    kind: str
    status: str | None
    runs_now: bool
    turn: int
    """The number of the command that last ran it."""


class Steps:
    def __init__(self, session: DuckDBPyConnection, target: str) -> None:
        self.session = session
        self.table = f"churnmart_steps.{identifier(target)}"

    def read(self) -> dict[str, Step]:
        columns = "node, parents, kind, status, runs_now is true, coalesce(turn, 0)"
        rows = self.session.sql(f"select {columns} from {self.table}").fetchall()
        return {node: Step(*values) for node, *values in rows}

    def mark_published(self) -> None:
        """The next publication needs every step again, since only that reads the files again."""
        self.session.execute(f"update {self.table} set status = 'published'")


def undone(steps: dict[str, Step], tests_in_order: bool) -> list[str]:
    """What stands between these steps and a publication, in the order of the build.

    churnmart's models, those that depend on them and their tests must have passed since the last one,
    each after its parents. What lies further up must only not have failed. `tests_in_order` says that
    this command runs a model's tests before its children, as `dbt build` does.
    """
    needed: set[str] = set()
    turns: dict[str, int] = {}
    found = []
    for node in _before_publishing(steps):
        step, name = steps[node], node.split(".")[2]
        if node.startswith("model.churnmart.") or needed.intersection(step.parents):
            needed.add(node)
        last_parent = max((turns.get(parent, 0) for parent in step.parents), default=0)
        turns[node] = last_parent if step.kind == "ephemeral" else step.turn
        has_just_passed = step.runs_now and (step.kind != "test" or tests_in_order)
        is_done = (step.status in PASSED or has_just_passed) and step.turn >= last_parent
        if step.status in FAILED:
            found.append(f"{name} failed")
        elif node in needed and step.kind != "ephemeral" and not is_done:
            found.append(f"{name} has not run")
    return found


def _before_publishing(steps: dict[str, Step]) -> list[str]:
    """The ancestors of `published` and the tests that read only those, parents first."""
    ancestors, unseen = set(), list(steps[PUBLISHED].parents)
    while unseen:
        if (node := unseen.pop()) not in ancestors:
            ancestors.add(node)
            unseen += steps[node].parents if node in steps else []
    graph = {
        node: step.parents
        for node, step in sorted(steps.items())
        if node in ancestors
        or (step.kind == "test" and step.parents and ancestors >= {*step.parents})
    }
    return [node for node in TopologicalSorter(graph).static_order() if node in graph]
