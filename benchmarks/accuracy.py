"""Accuracy and time of churnmart's defaults beside four peers, on repeated 70/30 splits.

The report goes to standard output as Markdown, and progress to standard error.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import train_test_split

import harness
from peers.exchange import LABEL

PRODUCT = "churnmart"
PEERS = ["catboost", "flaml", "autogluon", "pycaret"]
RESULTS = harness.WORK / "accuracy.jsonl"
FIRST_SEED = 11
AUC_MARGIN = 0.005
TIMES_FASTER = {"autogluon": 3, "flaml": 10}
# Forests can answer exactly 0 or 1, and one such miss would swamp a table's log loss.
LEAST_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Table:
    file: str
    id: str
    label: str
    churned_value: str
    dropped: tuple[str, ...] = ()
    numbers_as_text: tuple[str, ...] = ()
    categories_as_numbers: tuple[str, ...] = ()


TABLES = {
    "telco": Table("telco.csv", "customerID", "Churn", "Yes", numbers_as_text=("TotalCharges",)),
    "telecom": Table(
        "telecom.csv", "Phone", "Churn?", "True.", categories_as_numbers=("Area Code",)
    ),
    "bank": Table("bank.csv", "CustomerId", "Exited", "1", dropped=("RowNumber", "Surname")),
    "hr": Table("hr.csv", "EmployeeNumber", "Attrition", "Yes"),
    "cell2cell": Table(
        "cell2cell.csv.gz", "CustomerID", "Churn", "Yes", numbers_as_text=("HandsetPrice",)
    ),
}


@dataclass(frozen=True)
class Answer:
    probabilities: list[float]
    seconds: float
    model_seconds: float
    champion: str | None = None


@dataclass(frozen=True)
class Measurement:
    split: int
    table: str
    tool: str
    auc: float
    log_loss: float
    seconds: float
    model_seconds: float
    champion: str | None


def ask_product(table: Table, rows: pd.DataFrame, held_out: pd.Series, folder: Path) -> Answer:
    file, project = folder / "customers.csv", folder / "study"
    rows.assign(**{table.label: rows[table.label].mask(held_out)}).to_csv(file, index=False)
    init = harness.churnmart_init(
        project, "--customers", file, "--id", table.id, "--label", table.label
    )
    build = harness.dbt_build(project)
    models = build.tagged_ml - {"publication", "published"}
    with duckdb.connect(project / "churn.duckdb", read_only=True) as db:
        scores = dict(
            db.sql("select customer_id, churn_probability from customer_scores").fetchall()
        )
        [(champion,)] = db.sql("select champion from studies").fetchall()
    return Answer(
        [scores[customer] for customer in rows.loc[held_out, table.id]],
        init.seconds + build.seconds,
        sum(build.node_seconds[model] for model in models),
        champion,
    )


def ask_peer(
    peer: str, table: Table, rows: pd.DataFrame, held_out: pd.Series, folder: Path
) -> Answer:
    # Peers expect a prepared frame, so they get the cleaning that churnmart has to do itself.
    features = rows.drop(columns=[table.id, table.label])
    for column in table.numbers_as_text:
        features[column] = pd.to_numeric(features[column], errors="coerce")
    for column in table.categories_as_numbers:
        features[column] = "code " + features[column]
    features = features.rename(columns=lambda name: re.sub(r"\W", "_", name))
    features[LABEL] = (rows[table.label] == table.churned_value).astype(int).mask(held_out)
    features.to_csv(folder / "rows.csv", index=False)

    usage = harness.run([harness.peer_python(peer), harness.PEERS / f"run_{peer}.py"], cwd=folder)
    answer = json.loads((folder / "answer.json").read_text())
    return Answer(answer["probabilities"], usage.seconds, answer["seconds"])


def measure(data: Path, split: int, name: str, tool: str) -> Measurement:
    table = TABLES[name]
    # As text, so that churnmart meets every value as its publisher wrote it.
    rows = pd.read_csv(data / table.file, dtype=str, keep_default_na=False)
    rows = rows.drop(columns=list(table.dropped))
    churned = rows[table.label] == table.churned_value
    _, test = train_test_split(
        rows.index, test_size=0.3, stratify=churned, random_state=FIRST_SEED + split
    )
    held_out = rows.index.to_series().isin(test)
    with TemporaryDirectory(dir=harness.WORK) as folder:
        if tool == PRODUCT:
            answer = ask_product(table, rows, held_out, Path(folder))
        else:
            answer = ask_peer(tool, table, rows, held_out, Path(folder))
    clipped = np.clip(answer.probabilities, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    return Measurement(
        split,
        name,
        tool,
        roc_auc_score(churned[held_out], answer.probabilities),
        log_loss(churned[held_out], clipped),
        answer.seconds,
        answer.model_seconds,
        answer.champion,
    )


def means(results: pd.DataFrame, figure: str) -> pd.DataFrame:
    """A row for each tool and a column for each table, then their mean: tables weigh the same."""
    by_table = results.pivot_table(figure, index="tool", columns="table", sort=False)
    return by_table.assign(mean=by_table.mean(axis="columns"))


def verdicts(results: pd.DataFrame) -> Iterator[tuple[str, bool, str]]:
    """Each target, whether it is met, and the figures that decide it."""
    auc, loss = means(results, "auc"), means(results, "log_loss")["mean"]
    peer_auc, peer_loss = auc.drop(PRODUCT), loss.drop(PRODUCT)
    best, leads = peer_auc.idxmax(), auc.loc[PRODUCT] - peer_auc.max()

    lead = leads.pop("mean")
    by_split = results.pivot_table("auc", index="split", columns="tool")
    split_leads = ", ".join(f"{gap:+.4f}" for gap in by_split[PRODUCT] - by_split[best["mean"]])
    evidence = f"{lead:+.4f} against {best['mean']}"
    yield "mean AUC above every peer", lead > 0, f"{evidence}; by split {split_leads}"
    yield f"the aim: {AUC_MARGIN} above the best peer", lead >= AUC_MARGIN, evidence
    yield (
        f"on no table more than {AUC_MARGIN} below the best peer",
        leads.min() >= -AUC_MARGIN,
        ", ".join(f"{table} {gap:+.4f} ({best[table]})" for table, gap in leads.items()),
    )
    yield (
        "the lowest mean log loss",
        loss[PRODUCT] < peer_loss.min(),
        f"{loss[PRODUCT]:.4f} against {peer_loss.min():.4f} ({peer_loss.idxmin()})",
    )

    model_seconds = means(results, "model_seconds")
    ours = model_seconds.loc[PRODUCT]
    clocks = {"whole process": means(results, "seconds"), "fit and predict": model_seconds}
    for (peer, times), (clock, seconds) in product(TIMES_FASTER.items(), clocks.items()):
        if peer in seconds.index:
            shares = ours / seconds.loc[peer]
            share = shares.pop("mean")
            over = ", ".join(f"{t} ({s:.2f})" for t, s in shares.items() if s > 1 / times)
            yield (
                f"model seconds at most 1/{times} of {peer}'s {clock}",
                share <= 1 / times,
                f"{ours['mean']:.1f} s of {seconds.at[peer, 'mean']:.1f} s, or {share:.3f}"
                + (f"; over on {over}" if over else ""),
            )


def report(results: pd.DataFrame) -> None:
    print(f"Means over stratified 70/30 splits: {results['split'].nunique()} of each table.\n")
    for figure, title, digits in [
        ("auc", "AUC", 4),
        ("log_loss", "log loss", 4),
        ("seconds", "whole-process seconds", 1),
        ("model_seconds", "model seconds", 1),
    ]:
        figures = means(results, figure).map(f"{{:.{digits}f}}".format)
        harness.print_table([title, *figures.columns], figures.itertuples())
    print(
        "churnmart's whole process is `churnmart init` and `dbt build`. Its model seconds are\n"
        "fitting, evaluating and scoring as dbt times those models, imports included.\n"
        "A peer's are its fit and predict, without imports or reading the file.\n"
    )
    champions = results[results["tool"] == PRODUCT].groupby("table", sort=False)["champion"]
    harness.print_table(["table", "champion, by split"], champions.agg(", ".join).items())

    if results["tool"].nunique() > 1:
        harness.print_table(
            ["target", "verdict", "figures"],
            [(aim, "met" if met else "**missed**", why) for aim, met, why in verdicts(results)],
        )
    measured = {*results["tool"], *results["table"]}
    if absent := [name for name in [*PEERS, *TABLES] if name not in measured]:
        print(f"This run does not settle the targets: it leaves out {', '.join(absent)}.")


def json_line(measurement: Measurement) -> str:
    return json.dumps(asdict(measurement)) + "\n"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    data = harness.HERE.parent.parent / "shared" / "data"
    add("--data", type=Path, default=data, metavar="DIR", help="default: ../shared/data")
    add("--splits", type=int, default=3, metavar="N", help="default: 3")
    add("--peers", nargs="*", choices=PEERS, default=PEERS, help="name none for churnmart alone")
    add("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    add("--resume", action="store_true", help="keep finished measurements, which are else erased")
    add("--redo", nargs="+", choices=[PRODUCT, *PEERS], default=[], help="erase only these tools'")
    options = parser.parse_args()
    if options.splits < 1:
        parser.error(f"--splits is {options.splits}: pass 1 or more.")
    if options.redo and not options.resume:
        parser.error("--redo needs --resume, which keeps the other tools' measurements.")
    files = [TABLES[name].file for name in options.tables]
    if missing := [file for file in files if not (options.data / file).is_file()]:
        parser.error(f"{options.data} lacks {', '.join(missing)}: pass their folder as --data.")
    return options


def main() -> None:
    options = parse_options()
    for peer in options.peers:
        harness.peer_python(peer)

    lines = RESULTS.read_text().splitlines() if options.resume and RESULTS.exists() else []
    earlier = [Measurement(**json.loads(line)) for line in lines]
    finished = {(m.split, m.table, m.tool): m for m in earlier if m.tool not in options.redo}
    harness.WORK.mkdir(exist_ok=True)
    RESULTS.write_text("".join(map(json_line, finished.values())))

    # Split by split, so that an interrupted run still holds whole comparisons.
    wanted = list(product(range(options.splits), options.tables, [PRODUCT, *options.peers]))
    for key in wanted:
        if key in finished:
            continue
        step = "split {}, {}, {}".format(*key)
        try:
            finished[key] = new = measure(options.data, *key)
        except harness.CommandFailed as error:
            print(f"{step}: {error}", file=sys.stderr)
            continue
        with RESULTS.open("a") as file:
            file.write(json_line(new))
        print(f"{step}: AUC {new.auc:.4f} in {new.seconds:.1f} s", file=sys.stderr)

    # Means over different splits would not be comparable.
    if failed := [key for key in wanted if key not in finished]:
        sys.exit(f"No report, because these failed: {failed}. Run again with --resume.")
    report(pd.DataFrame([finished[key] for key in wanted]))


if __name__ == "__main__":
    try:
        main()
    except harness.CommandFailed as error:
        sys.exit(str(error))
