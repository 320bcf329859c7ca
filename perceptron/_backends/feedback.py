"""What the library tells the user while it works: warnings and the progress bar."""

import sys
import warnings
from time import monotonic
from typing import Any

import numpy as np

from perceptron._backends import seam
from perceptron._inputs.types import Integers

PACKAGES = "perceptron", "perceptron._backends"


class ConvergenceWarning(UserWarning):
    """PLA used up its default budget of updates. A budget that you set never warns.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always", pc.ConvergenceWarning)
    ...     run = pc.pla([[0], [0]], [-1, 1])
    >>> run.updates, len(caught)
    (1000000, 1)
    """


def warn(message: str, category: type[Warning]) -> None:
    """Issue a warning that points at the user's line, however deep the library has gone."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") in PACKAGES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


class Watcher:
    """Looks at the table of counts while a backend fills it in."""

    def __init__(self, counts: Integers, progress: bool | None, warn_at: int | None) -> None:
        self.counts, self.progress, self.warn_at = counts, progress, warn_at
        self.due = monotonic() + (0 if progress else 0.1)
        self.bar_due = self.due + (0 if progress else 0.9)
        self.bar: Any = None

    def pulse(self) -> None:
        """Warn and draw, at most ten times a second."""
        now = monotonic()
        if now >= self.due:
            self.due = now + 0.1
            self.warn_if_stuck()
            if self.progress is not False and now >= self.bar_due:
                self.draw()

    def warn_if_stuck(self) -> None:
        """Warn, once, if a run has used up the default budget."""
        updates, limit = self.counts[:, seam.UPDATES], self.warn_at
        if limit is None or limit not in updates.tolist():
            return
        if seam.STOPPED in self.counts[updates == limit, seam.STATE]:
            self.warn_at = None
            warn(
                f"PLA has not converged after {limit:,} updates. If the data is noisy, use "
                "pocket; to go on for longer, set max_updates.",
                ConvergenceWarning,
            )

    def draw(self) -> None:
        """Show the runs finished or, for a single run, its updates."""
        runs = len(self.counts)
        finished = np.count_nonzero(self.counts[:, seam.STATE])
        done = int(finished if runs > 1 else self.counts[0, seam.UPDATES])
        if self.bar is None:
            from tqdm import tqdm

            # For tqdm, disable=None means "unless this is a terminal".
            disable = False if self.progress or "ipykernel" in sys.modules else None
            total, unit = (runs, " runs") if runs > 1 else (None, " updates")
            self.bar = tqdm(total=total, initial=done, unit=unit, disable=disable, leave=False)
        self.bar.update(done - self.bar.n)

    def close(self) -> None:
        """Take the bar off the screen."""
        if self.bar is not None:
            self.bar.close()
