"""The flags of `train` and `compare` that stand for the options of `pla`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from perceptron.search import ORDERS
from perceptron.training import Options


def add_arguments(parser: ArgumentParser) -> None:
    """The options of `pla`, under the same names."""
    add = parser.add_argument_group("algorithm").add_argument
    add("--standardize", action="store_true", help="train on features of mean 0 and variance 1")
    add("--order", choices=ORDERS, help="how examples are visited")
    add("--seed", type=int, default=0, help="fixes the random numbers (0)")
    add("--eta", type=step_size, help="the step size, or auto (1)")
    add("--x0", type=float, default=1.0, help="the constant input (1)")
    add("--sign0", type=int, choices=(-1, 0, 1), help="sign(0); 0 is always a mistake (-1)")
    add("--retry", action="store_true", help="visit an example again after its update")
    add("--max-updates", type=int, metavar="N", help="stop after N updates")
    add("--max-visits", type=int, metavar="N", help="stop after N visits")
    add("--max-epochs", type=int, metavar="N", help="stop after N visits for each row")
    add("--patience", type=int, metavar="N", help="stop after N correct visits in a row")


def options(args: Namespace) -> dict[str, Any]:
    """The training options that were given."""
    values = {name: getattr(args, name, None) for name in Options._fields}
    return {name: value for name, value in values.items() if value is not None}


def step_size(text: str) -> float | str:
    return text if text == "auto" else float(text)
