"""Reads the plan of a book: a TOML file whose keys are the flags of `fastmaze book`."""

import difflib
import os
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import click

from fastmaze.books.limits import check_size
from fastmaze.books.sections import blaming_section

KINDS_OF_VALUE = {"integer": (int, "a whole number"), "float": (int | float, "a number")}


class BookPlan(NamedTuple):
    """Options by their names in Python. Those of a section may include its heading. None is the default."""

    top: dict[str, Any]
    sections: list[dict[str, Any]]


def _keys(command: click.Command) -> dict[str, tuple[click.Option, bool]]:
    """Return the option of each key, and whether true means the opposite for it, as for no_answers."""
    keys = {}
    for option in command.params:
        if isinstance(option, click.Option) and option.name != "help":
            keys[str(option.name)] = option, False  # So that answers = false works too.
            for flag in (each for each in (*option.opts, *option.secondary_opts) if each.startswith("--")):
                keys[flag[2:].replace("-", "_")] = option, flag in option.secondary_opts or option.flag_value is False
    return keys


def _value(key: str, value: Any, option: click.Option, is_opposite: bool, folder: Path) -> Any:
    if value is False and not option.is_flag:
        return None
    kind, words = (
        (bool, "true or false") if option.is_flag else KINDS_OF_VALUE.get(option.type.name, (str, "in quotes"))
    )
    if not isinstance(value, kind) or (isinstance(value, bool) and not option.is_flag):
        words += ', with its unit, such as "15mm"' * (option.metavar == "LENGTH")
        raise ValueError(f"{key} must be {words}, not {str(value).lower() if isinstance(value, bool) else repr(value)}")
    if option.is_flag:
        return value != is_opposite
    if isinstance(option.type, click.Path):
        return folder / str(value)
    try:
        return option.type.convert(str(value).replace("_", "-") if option.name == "algorithm" else value, None, None)
    except click.BadParameter as error:
        raise ValueError(f"{key}: {error.message}") from None


def _options(table: dict[str, Any], command: click.Command, folder: Path, refused: Collection[str]) -> dict[str, Any]:
    keys, options = _keys(command), dict[str, Any]()
    for key, value in table.items():
        if key == "heading":
            raise ValueError("heading belongs to a section, so put it under a line [[section]]; the book has a title")
        if key not in keys:
            guesses = difflib.get_close_matches(key, [*keys, "section", "heading"], 1)
            advice = (
                f"did you mean {guesses[0]}?"
                if guesses not in ([], [key])
                else "the keys are the flags of this command"
            )
            raise ValueError(f"{key} is not a key here; {advice}")
        option, is_opposite = keys[key]
        if option.name in refused:
            raise ValueError(f"{key} holds for the whole book, so put it above the first section")
        if option.name in options:
            raise ValueError(f"{key} sets what another key has set")
        options[str(option.name)] = _value(key, value, option, is_opposite, folder)
    return options


def _normalised(table: dict[str, Any]) -> dict[str, Any]:
    """Return the table with its keys in lower case and with underscores."""
    spelled = {key.lower().replace("-", "_"): value for key, value in table.items()}
    if len(spelled) < len(table):
        raise ValueError(f"one of {', '.join(table)} is given twice, in two spellings")
    return spelled


def is_inside(path: Path, folder: Path) -> bool:
    """Return whether a path lies in a folder, once symbolic links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def read_plan(path: Path, command: click.Command, book_wide: Collection[str]) -> BookPlan:
    """Return a plan, with its paths taken from its own folder. A section may not have the `book_wide` options."""
    try:
        table = _normalised(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f'it is not TOML: {error}; a line is such as count = 4 or title = "Words"') from None
    except RecursionError:
        raise ValueError("its tables are nested too deeply") from None
    tables, sections = table.pop("section", []), []
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise ValueError("each section must begin with the line [[section]]")
    check_size(max(1, len(tables)), 0, 0)  # Each section has at least one maze.
    top = _options(table, command, path.parent, ())
    for number, own in enumerate(tables, 1):
        with blaming_section(number, own.get("heading")):
            heading = (own := _normalised(own)).pop("heading", None)
            sections.append(_options(own, command, path.parent, book_wide) | {"heading": heading})
    return BookPlan(top, sections)
