"""Risk tables with pandas group-bys, and mutual information with scikit-learn."""

import pandas as pd
from job import JOB, timed
from sklearn.metrics import mutual_info_score


def read() -> pd.DataFrame:
    table = pd.read_csv(JOB.file, na_values=[" "]).drop(columns="customerID")
    return table.assign(Churn=table["Churn"] == "Yes")


def risks(table: pd.DataFrame) -> pd.DataFrame:
    churned, parts = table.pop("Churn"), []
    for name, column in table.items():
        is_binned = pd.api.types.is_numeric_dtype(column)
        if is_binned and column.nunique() > 10:
            segments = pd.qcut(column, 10, labels=False, duplicates="drop").fillna(-1)
        else:
            segments = column
        found = churned.groupby(segments).agg(customers="size", churn_rate="mean")
        found = found.assign(
            source_name=name,
            segment=None if is_binned else found.index.str.lower(),
            diff=found["churn_rate"] - churned.mean(),
            risk_ratio=found["churn_rate"] / churned.mean(),
            mutual_information=mutual_info_score(segments, churned),
            correlation=column.corr(churned) if is_binned else float("nan"),
        )
        parts.append(found)
    return pd.concat(parts, ignore_index=True)


if __name__ == "__main__":
    timed(read, risks).to_parquet("values.parquet")
