"""The `fastmaze` command: its entry point, its list of subcommands, and its exit statuses."""

import io
import os
import signal
import sys
import textwrap
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import click

import fastmaze
from fastmaze._util.lazy import LazyTable
from fastmaze.algorithms import ALGORITHMS, named
from fastmaze.cli.terminal import abandon, say, until_closed

NO_ANSWER, BAD_INPUT, INTERRUPTED = 1, 2, 130
GENERATORS = [name.replace("_", "-") for name in ALGORITHMS]
# The module of each other subcommand, and its line in the help. Only the one that runs is imported.
OTHERS = {
    "stream": ("stream", "Print an endless maze."),
    "book": ("book", "Make a PDF book of puzzles."),
    "animate": ("animate", "Make a GIF of an algorithm at work."),
    "batch": ("batch", "Make many mazes, for a training set."),
    "stats": ("measure", "Measure a maze, or a batch."),
    "check": ("measure", "Say whether a maze is perfect and intact."),
    "solve": ("solve", "Find the shortest path through a maze."),
    "convert": ("convert", "Write a maze in another format."),
    "world": ("world", "Make a window of the endless world."),
    "view": ("view", "Look around a maze, or the endless world, in a browser."),
}


def _show_help(ctx: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if wanted:
        say(ctx.get_help())
        ctx.exit()


def _load(name: str) -> click.Command:
    if name in OTHERS:
        module, summary = OTHERS[name]
        command: click.Command = getattr(import_module(f"fastmaze.cli.{module}"), name)
        command.short_help = summary
    else:
        from fastmaze.cli.generate import command_for

        command = command_for(named(name))
    click.help_option("-h", "--help", callback=_show_help)(command)
    return command


class _Commands(click.Group):
    """A group that handles a closed pipe and Ctrl-C itself. click would exit with 1, which here means "no answer"."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with until_closed(sys.stdout):
            return super().parse_args(ctx, args)
        ctx.exit()

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the subcommand, and refuse an option with a value that is given twice. click would keep the last."""
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None and not ctx.resilient_parsing:  # Shell completion parses an unfinished line.
            values, _, given = command.make_parser(click.Context(command, ctx, name)).parse_args(list(rest))
            for option, count in Counter([] if "help" in values else given).items():
                if count > 1 and isinstance(option, click.Option) and not option.is_flag:
                    raise click.UsageError(f"{option.opts[-1]} takes one value, but is given {count} times")
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the algorithms' commands by name alone, and then the others with a line each."""
        with formatter.section("Commands that make a maze, one for each algorithm"):
            names = ", ".join(GENERATORS)
            for line in textwrap.wrap(names, formatter.width - formatter.current_indent, break_on_hyphens=False):
                formatter.write_text(line)
        with formatter.section("Other commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in OTHERS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            _fail("interrupted", INTERRUPTED)


@click.group(
    cls=_Commands,
    commands=LazyTable([*GENERATORS, *OTHERS], _load),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="fastmaze")
def commands() -> None:
    """Make, check, solve and picture mazes.

    \b
    Examples:
      fastmaze eller --rows 10 --cols 18 --solution
      fastmaze hunt-and-kill --rows 40 --cols 60 --endpoints farthest -o maze.png
      fastmaze book --count 20 --rows 25 --cols 20 -o puzzles.pdf

    The exit status is 0 for success, 1 for a maze that fails `check` or has no path, and 2 for any error.
    """


def _fail(message: str, status: int) -> NoReturn:
    say(f"fastmaze: {' '.join(message.split())}", aside=True)
    sys.exit(status)


def main() -> None:
    # Exit by an exception on these signals, so that a half-written file is removed.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    # A stream that the shell has closed is None.
    sys.stdout, sys.stderr = (stream or Path(os.devnull).open("w") for stream in (sys.stdout, sys.stderr))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")  # On Windows too, as the drawings that are written as bytes have.
    try:
        sys.exit(commands.main(prog_name="fastmaze", standalone_mode=False, windows_expand_args=False))
    except click.exceptions.NoArgsIsHelpError as error:
        say(error.format_message(), aside=True)
        sys.exit(BAD_INPUT)
    except click.ClickException as error:
        _fail(error.format_message(), BAD_INPUT)
    except fastmaze.NoPathError as error:
        _fail(str(error), NO_ANSWER)
    except OSError as error:
        abandon(sys.stdout)
        _fail(f"{error.filename or 'output'}: {error.strerror or error}", BAD_INPUT)
    except (TypeError, ValueError, MemoryError) as error:
        _fail(str(error) or "out of memory", BAD_INPUT)
