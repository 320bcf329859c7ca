"""What the library tells the user while it works: warnings and the progress bar."""

import inspect
import sys
import warnings
from time import monotonic
from typing import Any

import numpy as np

from perceptron._backends.seam import STOPS, Outcomes
from perceptron._backends.threads import HAS_THREADS


class ConvergenceWarning(UserWarning):
    """PLA used up its default budget of updates. A budget that you set never warns."""


def warn(message: str, category: type[Warning]) -> None:
    """Issue a warning that points at the user's line, however deep the library has gone."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("perceptron."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


class Progress:
    """Looks at the outcomes while a backend fills them in."""

    def __init__(self, outcomes: Outcomes, show: bool | None, may_warn: bool) -> None:
        self.outcomes = outcomes
        self.show = show  # None for "if it takes a while, and someone is there to see"
        self.may_warn = may_warn
        now = monotonic()
        self.look_due = now if show else now + 0.1
        self.bar_due = now if show else now + 1
        self.bar: Any = None

    def pulse(self) -> None:
        """Warn and draw, at most ten times a second."""
        now = monotonic()
        if now >= self.look_due:
            self.look_due = now + 0.1
            self.warn_if_stuck()
            if self.show is not False and now >= self.bar_due and sys.stderr is not None:
                self.draw()

    def warn_if_stuck(self) -> None:
        """Warn, once, if a run has used up the default budget."""
        if self.may_warn and STOPS.index("max_updates") in self.outcomes.stop.tolist():
            self.may_warn = False
            warn(
                f"PLA has not converged after {self.outcomes.updates.max():,} updates. If the "
                "features are far from 0 or differ in scale, standardise them; if the data is "
                "noisy, use pocket; to go on for longer, set max_updates.",
                ConvergenceWarning,
            )

    def draw(self) -> None:
        """Show the runs finished or, for a single run, its updates."""
        runs = len(self.outcomes.seeds)
        if runs > 1:
            done, total, unit = np.count_nonzero(self.outcomes.stop), runs, " runs"
        else:
            done, total, unit = self.outcomes.updates[0], None, " updates"
        if self.bar is None:
            if not (self.show or "ipykernel" in sys.modules or sys.stderr.isatty()):
                return
            from tqdm import tqdm

            if not HAS_THREADS:
                tqdm.monitor_interval = 0  # or it warns that it cannot start one
            self.bar = tqdm(total=total, initial=int(done), unit=unit, leave=False)
        self.bar.update(int(done) - self.bar.n)

    def close(self) -> None:
        """Take the bar off the screen."""
        if self.bar is not None:
            self.bar.close()
