"""Checks of single values: each returns the value in its plain Python type, or raises."""

import os
from numbers import Real
from typing import Any

import numpy as np

LARGEST = 1e80  # with every input this small no score can overflow, so the loops need no check
IN_RANGE = "finite (no NaN or inf) and at most 1e80 in size"


def integer(name: str, value: Any, least: int) -> int:
    """A whole number, `least` or more."""
    if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < least:
        raise ValueError(f"{name} must be {least} or more, not {value}")
    return int(value)


def limit(name: str, value: Any, least: int) -> int | None:
    """An `integer`, or None for no limit."""
    return None if value is None else integer(name, value, least)


def number(name: str, value: Any) -> float:
    """A real number in range."""
    if isinstance(value, bool) or not isinstance(value, (float, Real)):
        raise TypeError(f"{name} must be a number, not {value!r}")
    size = abs(value if isinstance(value, int) else float(value))  # a huge int has no float
    if not size <= LARGEST:
        raise ValueError(f"{name} must be {IN_RANGE}, not {value}")
    return float(value)


def sign0(value: Any) -> int:
    """A sign for a score of zero."""
    if integer("sign0", value, -1) > 1:
        raise ValueError(f"sign0 must be -1, 0 or 1, not {value}")
    return int(value)


def flag(name: str, value: Any) -> bool:
    """True or False."""
    if not isinstance(value, (bool, np.bool_)):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def seed(value: Any) -> int:
    """A state for SplitMix64; a fresh one, short enough to type, for None."""
    if value is None:
        return int.from_bytes(os.urandom(4), "big")
    if integer("seed", value, 0) >= 2**64:
        raise ValueError(f"seed must be below 2**64, not {value}")
    return int(value)
