"""A run's records, looked up by the fields of their cases."""

import json
from math import isnan, nan
from typing import NamedTuple

from subjects import ELLER, HUNT, JOB, STEPS, Subject, case

MIB = 1 << 20


class Record(NamedTuple):
    """The figures of a case's best round. One that was not measured is NaN, and so is whatever is computed from it."""

    case: dict
    failure: str = ""
    cells: float = nan
    calls: int = 1
    seconds: float = nan
    cpu_seconds: float = nan
    median: float = nan
    worst: float = nan
    peak_bytes: float = nan
    path_bytes: float = nan
    path_cells: float = nan
    file_bytes: float = nan

    def ns(self, statistic="seconds"):
        return getattr(self, statistic) * 1e9 / self.cells


class Results:
    """Called with the arguments of `subjects.case`, it gives that case's record. Of two, the later one stands."""

    def __init__(self, records):
        self.records = {json.dumps(record["case"], sort_keys=True): record for record in records}

    def find(self, fields):
        return Record(**self.records.get(json.dumps(fields, sort_keys=True), {"case": fields}))

    def __call__(self, *args, **fields):
        return self.find(case(*args, **fields))

    def beside(self, record, **changes):
        """The record of the same case but for these fields."""
        return self.find(record.case | changes)

    def speedup(self, record, **changes):
        """How many times as fast it is as the same case with these fields."""
        return self.beside(record, **changes).ns() / record.ns()

    def yardstick(self, subject):
        return self("make", ELLER if subject == ELLER else HUNT, program="yardstick").ns()

    def command(self):
        """The seconds of each step of the whole job."""
        return [self("command", ELLER, JOB, threads=2, step=step).seconds for step in STEPS]


def number(value):
    """Return a figure to three digits, or a dash if it was not measured."""
    if isinstance(value, str):
        return value
    return "-" if isnan(value) else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def size(shape):
    return "{:,} x {:,}".format(*shape)


def label_of(case):
    more = [f"{name}={value}" for name, value in ({"threads": case["threads"]} | case["details"]).items()]
    return ", ".join(
        [case["work"], str(Subject(case["algorithm"], case["options"])), size((case["rows"], case["cols"])), *more]
    )
