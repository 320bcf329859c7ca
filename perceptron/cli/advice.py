"""What to tell the user after a poor run. Advice about scale is tried before it is given."""

import inspect
from collections.abc import Callable
from typing import Any

from perceptron import Run, pla
from perceptron.cli.scaling import Scaling, Workspace

TRIAL_UPDATES = 100_000
CLEARLY_BETTER = 0.02  # of E_in


def after(
    run: Run, train: Callable[..., Run], options: dict[str, Any], workspace: Workspace
) -> str | None:
    """Advice for a run of `train` with these options, if it needs any."""
    if run.converged or run.updates == 0:
        return None
    rows = len(workspace.data.train[1])
    order = options.get("order", inspect.signature(train).parameters["order"].default)
    if run.visits < rows and order in ("cycle", "restart"):
        return (
            f"The run ended before it had visited all {rows:,} rows. "
            "Raise its budget, or try --order random, with --pocket if the data is noisy."
        )
    about_scale = _about_scale(run, train, options, workspace)
    if about_scale is None and train is pla:
        return "PLA did not converge. More updates may do it; if the data is noisy, try --pocket."
    return about_scale


def _about_scale(
    run: Run, train: Callable[..., Run], options: dict[str, Any], workspace: Workspace
) -> str | None:
    if workspace.scaling is not None:
        return None
    X, y = workspace.file.train
    scaling = Scaling.standardising(X, run.x0)
    if not scaling.is_drastic():
        return None
    scaled: Any = scaling.of_features(X)  # the public calls take sparse rows, but do not list them
    options = {**options, "max_updates": min(run.updates, TRIAL_UPDATES), "seed": run.seed}
    if not isinstance(options.get("start", ""), str):
        options["start"] = scaling.of_weights(options["start"])
    again = train(scaled, y, **options)
    error = again.error(scaled, y)

    cause = "The likely cause is scale: the features are far from 0, or differ much in size."
    if again.converged:
        return f"{cause} With --standardize, PLA converges after {again.updates:,} updates."
    if train is not pla and error < run.error(X, y) - CLEARLY_BETTER:
        return f"E_in could be lower. {cause} With --standardize, it is {error:.4f}."
    if train is pla:
        return (
            "PLA did not converge. The data may be noisy, and the scale of its features slows "
            "learning: try --pocket --standardize."
        )
    return None
