"""Files as people save them give the same table of text."""

import csv
import gzip
import io
import json
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pandas as pd
import pytest

from churnmart import ChurnmartError
from churnmart.sources import Source, load

HEADER = ["id", "Größe", "note"]
ROWS = [
    ["007", "1", "café; €"],
    ["7", "2", 'two\nlines, "quoted"'],
    ["12345678901234567890", "3", "x"],
]


def text(delimiter=",", end="\n", rows=(HEADER, *ROWS)):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator=end).writerows(rows)
    return buffer.getvalue()


def read(path, **options):
    with TemporaryDirectory() as folder, duckdb.connect() as session:
        table = session.sql(load(session, Source(path, **options), Path(folder)).sql)
        return [table.columns, *map(list, table.fetchall())]


def saved(tmp_path, content, name="file.csv"):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "plain.csv": text(),
    "semicolons.csv": text(";"),
    "tabs.TSV": text("\t"),
    "pipes.txt": text("|"),
    "crlf.csv": text(end="\r\n"),
    "mixed_ends.csv": text(end="\r\n").replace("\r\n", "\n", 2),
    "bom.csv": text().encode("utf-8-sig"),
    "utf16.csv": text("\t").encode("utf-16"),
    "windows.csv": text(";").encode("cp1252"),
    "zipped.csv.gz": gzip.compress(text().encode()),
    "title.csv": "Customers of March\n\n" + text(),
    "padded_title.csv": "Export,,\n,,\n" + text(),
    "sep_line.csv": "sep=;\n" + text(";"),
    "empty_rows.csv": text().replace("\n7,", "\n\n,,\n   \n7,") + ",,\n\n",
    "spaced_header.csv": text().replace("id,Größe,", " id , Größe ,"),
    "padding_column.csv": text(rows=[[*row, ""] for row in (HEADER, *ROWS)]),
    "repeated_header.csv": text(rows=[HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "total.csv": text() + "Total,6,\n",
    "id=9/it's c[1] {{ x }}.csv": text(),
    "list.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"count": 3, "data": RECORDS}),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_same_table_however_it_was_saved(tmp_path, name):
    assert read(saved(tmp_path, SAVED[name], name)) == [HEADER, *ROWS]


def test_an_accent_far_into_a_latin_1_file(tmp_path):
    content = "id,name\n" + "1,plain\n" * 100_000 + "2,José\n"
    assert read(saved(tmp_path, content.encode("latin-1")))[-1] == ["2", "José"]


def test_a_line_break_in_the_first_row_of_a_rewritten_file(tmp_path):
    assert read(saved(tmp_path, '[{"a": "x\\ny", "b": 1}]', "f.json"))[1] == ["x\ny", "1"]


def test_space_aligned_columns(tmp_path):
    assert read(saved(tmp_path, " id  n\n 001   5\n 002  17\n")) == [
        ["id", "n"],
        ["001", "5"],
        ["002", "17"],
    ]


def test_a_single_column(tmp_path):
    assert read(saved(tmp_path, "Customer ID\n007\n8\n")) == [["Customer ID"], ["007"], ["8"]]


def test_duplicate_and_blank_headers_stay_apart(tmp_path):
    names = read(saved(tmp_path, ",a,A,a\n1,2,3,4\n"))[0]
    assert names == ["(column 1)", "a", "A (duplicate 2)", "a (duplicate 3)"]


def test_nested_fields_and_long_numbers_in_json(tmp_path):
    content = '[{"id": 12345678901234567891, "a": {"b": {"c": 1.50}}, "tags": ["x"]}, {"id": 2, "late": true}]'
    assert read(saved(tmp_path, content, "f.json")) == [
        ["id", "a.b.c", "tags", "late"],
        ["12345678901234567891", "1.50", '["x"]', None],
        ["2", None, None, "true"],
    ]


def test_parquet_and_duckdb_tables(tmp_path):
    rows = "select 7.0::double as id, {'b': date '2024-01-31'} as a"
    with duckdb.connect(tmp_path / "f.duckdb") as database:
        database.execute(f"create table one as {rows}; create table two as select 1 as x")
        database.execute(f"copy one to '{tmp_path}/f.parquet'")
    expected = [["id", "a.b"], [7.0, date(2024, 1, 31)]]
    assert read(tmp_path / "f.parquet") == read(tmp_path / "f.duckdb", table="ONE") == expected
    with pytest.raises(ChurnmartError, match="--table"):
        read(tmp_path / "f.duckdb")


def test_the_sheet_that_holds_the_data(tmp_path):
    table = pd.DataFrame({"id": range(20), "day": pd.Timestamp("2024-01-31"), "price": 19.99})
    with pd.ExcelWriter(tmp_path / "f.xlsx") as book:
        pd.DataFrame({"About": ["An export"]}).to_excel(book, sheet_name="Notes", index=False)
        table.to_excel(book, sheet_name="Data", index=False, startrow=2)
    assert read(tmp_path / "f.xlsx")[:2] == [["id", "day", "price"], ["0", "2024-01-31", "19.99"]]
    with pd.ExcelWriter(tmp_path / "f.xlsx", mode="a") as book:
        table.head(15).to_excel(book, sheet_name="Other", index=False)
    with pytest.raises(ChurnmartError, match="--sheet"):
        read(tmp_path / "f.xlsx")
    assert len(read(tmp_path / "f.xlsx", sheet="other")) == 16


def test_a_glob_joins_files_by_column_name(tmp_path):
    saved(tmp_path, "id,n\n1,a\n", "p1.csv")
    saved(tmp_path, "N;id\nb;2\n", "p2.csv")
    assert read(tmp_path / "p*.csv") == [["id", "n"], ["1", "a"], ["2", "b"]]
    saved(tmp_path, "id,m\n3,c\n", "p3.csv")
    with pytest.raises(ChurnmartError, match=r"p3\.csv.*'m', 'n'"):
        read(tmp_path / "p*.csv")


REFUSED = {
    "empty.csv": ("", "is empty"),
    "header.csv": ("a,b\n", "no rows"),
    "long_row.csv": ("a,b\n1,2\n1,2,3\n4,5\n", "line 3: 3 cells"),
    "short_row.csv": ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3: 2 cells"),
    "open_quote.csv": ('a,b\n1,2\n3,"4\n5,6\n7,8\n', "quote"),
    "wide.csv": (
        ",".join(f"c{n}" for n in range(2001)) + "\n" + "1," * 2000 + "1\n",
        "limit of 2,000",
    ),
    "long_line.csv": ("a,b\n1," + "x" * 2_100_000 + "\n", "limit of 2,000,000"),
    "deep.json": ('{"a":' * 11 + "1" + "}" * 11, "limit of 10"),
    "deeper.json": ("[" * 100_000, "limit of 10"),
    "broken.json": ('[{"a": 1}', "cannot be read as JSON"),
    "cut.csv.gz": (gzip.compress(text().encode())[:-12], "cannot be read"),
    "fake.xlsx": ("a,b\n", "cannot be read as a workbook"),
    "fake.parquet": ("a,b\n", "cannot be read"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_by_name(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(ChurnmartError, match=f"(?s){name}.*{cause}"):
        read(saved(tmp_path, content, name))
