"""The `perceptron` command: picks a subcommand and turns every failure into one line."""

import argparse
import errno
import io
import os
import re
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

from perceptron import __version__, _backends
from perceptron.cli import compare, homework, outputs, train
from perceptron.training import ConvergenceWarning

EXAMPLES = """examples:
  perceptron homework
  perceptron train data.csv --pocket --test test.csv
  perceptron compare --plot compare.png"""
# Only where training's messages start with it, so a user's own text is never respelled. The
# reader's messages arrive with flags already: see `inputs.CommandRequest`.
OPTION = re.compile(r"^(order)=(?='[a-z-]+' )")


class Parser(argparse.ArgumentParser):
    """Keeps the examples' line breaks, and leaves reporting errors to `main`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, formatter_class=argparse.RawDescriptionHelpFormatter)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # -1e-3 is a value, not a flag

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console can show every label
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the report says it better
            warnings.showwarning = lambda message, *_, **__: _say(message)
            _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        if "IPython" in sys.modules:  # under %run, the process is the user's whole session
            return 130
        os._exit(130)  # at once, even if least squares is still at work in its thread
    except (OSError, ValueError, TypeError, ImportError, MemoryError) as error:
        if _is_closed_pipe(error):
            # Python flushes once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        filename = error.filename if isinstance(error, OSError) else None
        _say(f"{filename}: {error.args[-1]}" if filename else str(error) or "out of memory")
        return 2
    return 0


def _run(arguments: Sequence[str] | None) -> None:
    description = "PLA, the pocket algorithm and the least-squares warm start."
    parser = Parser(prog="perceptron", description=description, epilog=EXAMPLES)
    parser.add_argument("--version", action="store_true", help="show the version and the backend")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in {"homework": homework, "train": train, "compare": compare}.items():
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, epilog=module.EXAMPLES
        )
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    args = parser.parse_args(arguments)
    if args.version:
        print(f"perceptron {__version__}, {_backends.choose()} backend")
    elif "run" in args:
        args.run(args)
    else:
        parser.print_help()


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, as it does a bad file name."""
    if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _say(message: object) -> None:
    """One line on standard error, with the library's options spelled as flags."""
    text = OPTION.sub(r"--\1 ", str(message))
    outputs.remark(" ".join(text.splitlines()))
