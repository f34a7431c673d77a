"""The cleaning macros, value by value."""

import random
from datetime import datetime, timedelta

import duckdb
import pytest

from churnmart.init.macros import macros


def parsed(sql, cells):
    query = f"select {sql} from (select unnest(?::varchar[]) as cell)"
    return [value for (value,) in duckdb.connect().execute(query, [list(cells)]).fetchall()]


@pytest.mark.parametrize(
    ("decimal", "expected"),
    [
        (".", {"19.99": 19.99, " 7 ": 7, "1e3": 1000, "$1,234.50": 1234.5, "(12)": -12, "-$5": -5,
               "15%": 15, "1,23,456": 123456, "1'234": 1234, "EUR 3": 3, "\u22124": -4, "12-": -12,
               "\uff11\uff12": 12,
               "1,5": None, "0,123": None, "1.2.3": None, "18_25": None, "inf": None, "nan": None,
               "$": None, "5+": None, "12 kg": None, "2024-01-31": None, "-": None}),
        (",", {"19,99": 19.99, "1.234": 1234, "1.234,5 €": 1234.5, "1\xa0234,5": 1234.5, "R$ 7": 7,
               "2651e-1": 265.1, "19.99": None, "0.123": None, "1,234.5": None}),
    ],
)  # fmt: skip
def test_numbers(decimal, expected):
    found = parsed(macros().parse_number("cell", decimal), expected)
    assert dict(zip(expected, found, strict=True)) == expected


@pytest.mark.parametrize(("decimal", "thousands"), [(".", ","), (",", "."), (",", " "), (".", "")])
def test_any_written_amount_reads_back(decimal, thousands):
    draw = random.Random(0)
    amounts = [round(draw.uniform(-1, 1) * 10 ** draw.randint(0, 10), 2) for _ in range(500)]
    marks = str.maketrans({".": decimal, ",": thousands})
    cells = [
        draw.choice(["{}", "€{}", "{} £"]).format(f"{amount:,.2f}".translate(marks))
        for amount in amounts
    ]
    assert parsed(macros().parse_number("cell", decimal), cells) == amounts


@pytest.mark.parametrize(
    ("pattern", "written"),
    [
        (None, "%Y-%m-%d %H:%M:%S"),
        (None, "%Y/%m/%d %H:%M"),
        (None, "%Y-%m-%dT%H:%M:%S.000Z"),
        ("%d/%m/%Y", "%d/%m/%y %H:%M"),
        ("%d.%m.%y", "%d.%m.%Y %H:%M:%S"),
        ("%m/%d/%Y", "%m/%d/%Y %I:%M %p"),
        ("%d %b %Y", "%d %b %Y %H:%M"),
        ("%d/%m/%Y", "%Y-%m-%d %H:%M:%S"),
    ],
)
def test_any_written_time_reads_back(pattern, written):
    draw = random.Random(0)
    times = [
        datetime(1990, 1, 1) + timedelta(minutes=draw.randrange(20_000_000)) for _ in range(300)
    ]
    assert (
        parsed(
            macros().parse_timestamp("cell", pattern), [time.strftime(written) for time in times]
        )
        == times
    )


@pytest.mark.parametrize(
    ("pattern", "cell", "expected"),
    [
        (None, "2024-07-01T23:30:00Z", "2024-07-02 01:30:00"),
        (None, "2024-01-01 23:30-05:00", "2024-01-02 05:30:00"),
        (None, "2024-01-01T23:30+02", "2024-01-01 22:30:00"),
        (None, "2024-01-01 23:30:00 +0100", "2024-01-01 23:30:00"),
        (None, "2024-01-01 23:30:00", "2024-01-01 23:30:00"),
        (None, "2024-01-01 11:30 PM", "2024-01-01 23:30:00"),
        (None, "2024-01-01 18:30 America/New_York", "2024-01-02 00:30:00"),
        (None, "2024-01-01 18:30:00 Nowhere", "None"),
        ("epoch_seconds", "1704151800", "2024-01-02 00:30:00"),
        ("epoch_milliseconds", "1704151800000", "2024-01-02 00:30:00"),
        ("excel", "45292.5", "2024-01-01 12:00:00"),
        ("%Y%m%d", "19970101", "1997-01-01 00:00:00"),
        ("%Y%m%d", "1997011", "None"),
        ("%Y.%m.%d", "31.01.22", "None"),
        (None, "15/02/24", "None"),
        (None, "2024-02-30", "None"),
    ],
)
def test_times_in_the_reporting_zone(pattern, cell, expected):
    assert (
        str(parsed(macros().parse_timestamp("cell", pattern, "Europe/Paris"), [cell])[0])
        == expected
    )


def test_categories():
    cells = [" Fiber Optic\xa0", "Cafe\u0301", "None", "NA", " - ", "", None]
    assert parsed(macros().default__parse_category("cell"), cells) == [
        "fiber optic",
        "café",
        "none",
        *[None] * 4,
    ]


def test_ids():
    expected = {"17.0": "17", " 17,00": "17", "007": "007", "1.10": "1.10", "170": "170", "12e45": "12e45",
                "a.0": "a.0", "1.23457E+11": None, "#REF!": None, "#12": "#12"}  # fmt: skip
    assert (
        dict(zip(expected, parsed(macros().default__parse_id("cell"), expected), strict=True))
        == expected
    )


def test_several_spellings_of_one_day():
    cells = [
        "31/01/2024",
        "2024-01-31",
        "Jan 31, 2024",
        "31-JAN-24",
        "31 January 2024",
        "45322",
        "1706659200",
    ]
    found = parsed(macros().parse_timestamp("cell", ["%d/%m/%Y", "excel", "epoch_seconds"]), cells)
    assert set(found) == {datetime(2024, 1, 31)}
