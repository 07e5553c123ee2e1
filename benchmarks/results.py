"""A run's records, looked up by the fields of their cases."""

import json
from math import isnan, nan
from typing import NamedTuple

from subjects import case

MIB = 1 << 20


class Record(NamedTuple):
    """The figures of a case's best round. One that was not measured is NaN, and so is whatever is computed from it."""

    case: dict
    cells: float = nan
    seconds: float = nan
    median: float = nan
    rounds: float = nan
    peak_bytes: float = nan
    file_bytes: float = nan

    @property
    def ns(self):
        """Nanoseconds a cell."""
        return self.seconds * 1e9 / self.cells

    @property
    def noise(self):
        """By what share the median round was slower than the best, or NaN if there was only one."""
        return nan if self.rounds == 1 else self.median / self.seconds - 1


class Results:
    """Called with the arguments of `subjects.case`, it gives that case's record. Of two, the later one stands."""

    def __init__(self, records):
        self._records = {
            json.dumps(each["case"], sort_keys=True): Record(**{key: each[key] for key in each.keys() & Record._fields})
            for each in records
            if "failure" not in each
        }

    def __iter__(self):
        return iter(self._records.values())

    def __call__(self, *args, **fields):
        return self.find(case(*args, **fields))

    def find(self, fields):
        return self._records.get(json.dumps(fields, sort_keys=True), Record(fields))

    def speedup(self, record, **changes):
        """How many times as fast it is as the same case with these fields."""
        return self.find(record.case | changes).ns / record.ns


def number(value):
    """Return a figure to three digits, or a dash if it was not measured."""
    if isnan(value):
        return "-"
    return f"{float(f'{value:.3g}'):,.0f}" if abs(value) >= 100 else f"{value:.3g}"
