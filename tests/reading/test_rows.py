"""Rows that are there twice, or are not rows at all, and files that would fill the memory."""

import gzip
import json
import random
from collections import Counter

import duckdb
import openpyxl
import pytest

import samples
from churnmart import ChurnmartError
from churnmart.sources import Identity, Source, load, records


def read(folder, pattern, **options):
    (parts := folder / "parts").mkdir(exist_ok=True)
    with duckdb.connect() as session:
        loaded = load(session, Source(folder / pattern), parts, **options)
        return session.sql(loaded.sql).fetchall(), loaded


def write(path, rows, header="user,day,amount"):
    path.write_text("\n".join([header, *map(",".join, rows)]) + "\n")


@pytest.mark.parametrize("seed", range(5))
def test_files_give_each_row_as_often_as_the_file_that_has_it_most(tmp_path, seed):
    draw, expected = random.Random(seed), Counter()
    for number in draw.sample(range(5), 5):
        rows = [
            (
                f"u{draw.randrange(4)}",
                f"2024-01-{number + draw.randint(1, 3):02}",
                draw.choice("123"),
            )
            for _ in range(30)
        ]
        write(tmp_path / f"{number}.csv", rows)
        expected |= Counter(rows)
        assert Counter(read(tmp_path, "*.csv", in_order=False)[0]) == expected
    assert max(expected.values()) > 1


def test_a_shared_row_is_known_in_another_spelling_and_under_another_row_number(tmp_path):
    write(tmp_path / "a.csv", [("0", "17", "2024-01-31 09:00:00", "5.6")], ",user,at,amount")
    later = [
        ("0", "170", "2024-01-31T09:00:00", "5.6"),
        ("1", "17.0", "2024-01-31T09:00:00", "5.60"),
    ]
    write(tmp_path / "b.csv", later, ",user,at,amount")
    rows, loaded = read(tmp_path, "*.csv")
    assert [row[1] for row in rows] == ["17", "170"]
    assert loaded.left_out == [("also in an earlier file, counted once", 1, None)]


BY_USER_AND_DAY = Identity(["user", "day"], "raw.user", "raw.day::date")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("is_stamped", [False, True])
def test_a_row_that_changed_between_exports_counts_as_the_last_has_it(tmp_path, seed, is_stamped):
    draw = random.Random(seed)
    orders = [
        [f"u{draw.randrange(9)}", f"2024-01-{1 + n // 8:02}", str(n), "paid"] for n in range(200)
    ]
    for name, (first, last) in zip(
        ["may", "june", "july"], [(0, 100), (43, 150), (96, 200)], strict=True
    ):
        for order in draw.sample(orders[first + 8 : last], 20):
            order[3] = f"refunded in {name}"
        stamp = f"2024-02-{last // 10}" if is_stamped else "x"
        write(
            tmp_path / f"{name}.csv",
            [[*order, stamp] for order in orders[first:last]],
            "user,day,n,status,on",
        )
    rows, loaded = read(tmp_path, "*.csv", identity=BY_USER_AND_DAY)
    assert sorted(list(row[:4]) for row in rows) == sorted(orders)
    assert "changed in a later file" in loaded.left_out[0][0]


def test_a_change_is_found_in_a_file_that_is_added_after_many_without_one(tmp_path):
    orders = [[f"u{n % 7}", f"2024-01-{1 + n // 8:02}", str(n), "paid"] for n in range(200)]
    for number, first in enumerate(range(0, 161, 32)):
        if first == 160:
            orders[163][3] = "refunded"
        write(tmp_path / f"{number}.csv", orders[first : first + 40], "user,day,n,status")
        rows, _ = read(tmp_path, "*.csv", identity=BY_USER_AND_DAY)
        assert sorted(map(list, rows)) == sorted(orders[: first + 40])


def test_files_of_two_products_are_not_versions_of_each_other(tmp_path):
    for product in ("plan", "addon"):
        write(tmp_path / f"{product}.csv", [(f"u{n}", "2024-01-01", product) for n in range(20)])
    assert len(read(tmp_path, "*.csv", identity=BY_USER_AND_DAY)[0]) == 40


def test_without_ids_equal_rows_are_different_customers_but_a_copy_is_refused(tmp_path):
    write(tmp_path / "a.csv", [("pro", "no")], "plan,churn")
    write(tmp_path / "b.csv", [("pro", "no"), ("max", "no")], "plan,churn")
    assert len(read(tmp_path, "*.csv", has_ids=False)[0]) == 3
    write(tmp_path / "c.csv", [("pro", "no")], "plan,churn")
    with pytest.raises(ChurnmartError, match=r"c\.csv is a copy of a\.csv"):
        read(tmp_path, "*.csv", has_ids=False)


TABLE = samples.customers(300)[["customer_id", "plan", "calls", "spend", "churn"]].fillna("no")
SUMS = f"{TABLE.calls.sum()},{TABLE.spend.sum():.2f}"
LINES = TABLE.to_csv(index=False).splitlines()


@pytest.mark.parametrize(
    ("place", "line"),
    [
        *((301, f"{words},,{SUMS},") for words in
          ["Grand Total", "Totals:", "SUM (300 rows)", "Gesamtsumme", "Total général", "合計", "Alle Kunden", ""]),
        (301, "Average,,2.1,1500,"),
        (301, f",Total,{SUMS},"),
        (301, f"Total,All plans,{SUMS},91"),
        (301, f'Total,-,{TABLE.calls.sum()},"${TABLE.spend.sum():,.2f}",30%'),
        (301, "Total: 300 customers"),
        (1, f"Total,,{SUMS},"),
        (150, "pro Subtotal,,12,900,"),
        (1, "Unique id,The plan,Calls in the last 30 days,Spend in $,Whether they left"),
        (1, ",,-,-,"),
        (1, ",,,USD,"),
        (1, "string,string,int,float,bool"),
    ],
)  # fmt: skip
def test_totals_and_descriptions_are_left_out(tmp_path, place, line):
    (tmp_path / "f.csv").write_text("\n".join([*LINES[:place], line, *LINES[place:]]))
    assert [row[0] for row in read(tmp_path, "f.csv")[0]] == TABLE.customer_id.tolist()


@pytest.mark.parametrize("place", [1, 150, 301])
@pytest.mark.parametrize(
    "line",
    [
        "Total Energies,,3,90,",
        "Total,pro,3,90,",
        "x1,Total,3,90,",
        "x1,,,,",
        "x1,new plan,unknown,90,no",
    ],
)
def test_an_odd_customer_stays(tmp_path, place, line):
    (tmp_path / "f.csv").write_text("\n".join([*LINES[:place], line, *LINES[place:]]))
    assert len(read(tmp_path, "f.csv")[0]) == 301


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = name if name in ("hidden", "veryHidden") else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    book.save(path)
    return book


def test_a_hidden_sheet_is_passed_over_and_an_error_is_kept(tmp_path):
    old = [["id", "n"], *([n, n] for n in range(50))]
    workbook(tmp_path / "f.xlsx", hidden=old, veryHidden=old, now=[["id", "n"], [1, "#REF!"]])
    assert read(tmp_path, "f.xlsx")[0] == [("1", "#REF!")]


@pytest.mark.parametrize("cell", ["XFD1048576", "BZ900000"])
def test_a_cell_far_from_the_table_is_refused(tmp_path, cell):
    book = workbook(tmp_path / "f.xlsx", data=[["id", "n"], [1, 2]])
    book["data"][cell] = "x"
    book.save(tmp_path / "f.xlsx")
    with pytest.raises(ChurnmartError, match="stray cell"):
        read(tmp_path, "f.xlsx")


@pytest.mark.parametrize("indent", [None, 1])
def test_json_is_read_in_blocks(tmp_path, monkeypatch, indent):
    monkeypatch.setattr(records, "BLOCK", 7)
    monkeypatch.setattr(records, "MAX_JSON_VALUE", 200)
    rows = [{"id": f"[{n}], ", "n": 10**n} for n in range(30)]
    (tmp_path / "f.json").write_text(json.dumps(rows, indent=indent))
    assert read(tmp_path, "f.json")[0] == [(row["id"], str(row["n"])) for row in rows]
    (tmp_path / "f.json").write_text(json.dumps({"data": rows}, indent=indent))
    with pytest.raises(ChurnmartError, match="longer than the limit"):
        read(tmp_path, "f.json")


def test_json_that_unpacks_beyond_the_limit_is_refused(tmp_path):
    (tmp_path / "f.json.gz").write_bytes(gzip.compress(b'{"a": 1}\n' * 1_000_000) * 20)
    with pytest.raises(ChurnmartError, match="unpacks to more than"):
        read(tmp_path, "f.json.gz")


def test_a_logs_small_files_are_read_as_each_would_be_alone(tmp_path):
    header = "user,day,amount"
    spellings = [
        lambda row: f"{header}\n{row}\n".encode(),
        lambda row: f"{header}\r\n{row}\r\n".encode(),
        lambda row: f"\ufeff{header}\n,,\n{header}\n{row}".encode(),
        lambda row: f"{header}\n{row}\n".replace(",", ";").encode(),
        lambda row: f"A title\n\n{header}\n{row}\n".encode("cp1252"),
    ]
    rows = [(f"zoë {n}", str(n), str(n % 7)) for n in range(150)]
    for n, row in enumerate(rows):
        (tmp_path / f"{n:03}.csv").write_bytes(spellings[n % 5](",".join(row)))
    (tmp_path / "empty.csv").write_text(header)
    assert sorted(read(tmp_path, "*.csv", in_order=False)[0]) == sorted(rows)
    write(tmp_path / "good.csv", [("b", "1", "2")])
    write(tmp_path / "broken.csv", [("a", "1", "2")] * 9 + [("a", "1", "2", "3")])
    with pytest.raises(ChurnmartError, match=r"broken\.csv, line 11"):
        read(tmp_path, "*.csv", in_order=False)
