"""The flags of `train` and `compare` that stand for the options of `pla`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from perceptron._inputs.options import ORDERS, Options


def add_arguments(parser: ArgumentParser) -> None:
    """The options of `pla`, under the same names."""
    add = parser.add_argument_group("algorithm").add_argument
    add("--order", choices=ORDERS, help="how examples are visited")
    add("--seed", type=int, help="fixes the random numbers")
    add("--eta", type=float, help="the step size (1)")
    add("--x0", type=float, help="the constant input (1)")
    add("--sign0", type=int, choices=(-1, 0, 1), help="sign(0); 0 is always a mistake (-1)")
    add("--retry", action="store_true", help="visit an example again after its update")
    add("--max-updates", type=int, metavar="N", help="stop after N updates")
    add("--max-visits", type=int, metavar="N", help="stop after N visits")
    add("--patience", type=int, metavar="N", help="stop after N correct visits in a row")


def options(args: Namespace) -> dict[str, Any]:
    """The training options that were given."""
    return {k: v for k, v in vars(args).items() if k in Options.__annotations__ and v is not None}
