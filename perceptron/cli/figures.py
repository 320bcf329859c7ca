"""`--plot`: the commands' figures. Matplotlib is imported only when one is asked for."""

import math
from pathlib import Path
from typing import Any, Literal

from perceptron import Run
from perceptron.cli import outputs, steps
from perceptron.cli.scaling import Workspace


def new(name: str | None) -> Any:
    """The figure for a file of this name, if any. Made first, so a bad name costs no training."""
    if not name:
        return None
    from perceptron import plot  # noqa: F401 (its ImportError says how to install Matplotlib)

    from matplotlib.figure import Figure  # isort: skip

    path = Path(name)
    if path.suffix.lower() not in (".png", ".pdf", ".svg", ".jpg", ".eps"):
        raise ValueError(f"--plot needs a name that ends in .png, .pdf or .svg, not {name!r}")
    if not path.parent.is_dir():
        raise ValueError(f"--plot cannot write to {name}: there is no folder {path.parent}")
    return Figure(layout="constrained", dpi=150)


def panels(figure: Any, count: int) -> list[Any]:
    """So many axes in two columns, in a figure sized to hold them."""
    rows, columns = math.ceil(count / 2), min(count, 2)
    figure.set_size_inches(6.2 * columns, 3.8 * rows)
    return [figure.add_subplot(rows, columns, i + 1) for i in range(count)]


def draw_runs(
    figure: Any,
    workspace: Workspace,
    runs: dict[str, Run],
    against: Literal["updates", "visits"],
) -> None:
    """The boundaries, if they can be drawn, beside a learning curve for each run with a history."""
    curves = [name for name, run in runs.items() if run.history is not None]
    width = workspace.file.train[0].shape[1]
    layout = [["boundaries", name] if width == 2 else [name] for name in curves]
    figure.set_size_inches(6.5 * len(layout[0]), 2.6 + 1.5 * len(curves))
    axes = figure.subplot_mosaic(layout)
    if width == 2:
        _draw_boundaries(axes["boundaries"], workspace, runs)
    else:
        reason = f"--plot drew no boundary: that takes two features, and the data has {width:,}"
        advice = "; --features chooses two" if width > 2 else ""
        outputs.remark(reason + advice)
    for name in curves:
        axes[name].sharey(axes[curves[0]])
        _draw_curve(axes[name], workspace, name, runs[name], against)


def _draw_boundaries(ax: Any, workspace: Workspace, runs: dict[str, Run]) -> None:
    from perceptron import plot

    lines = {name: workspace.for_the_file(run) for name, run in runs.items()}
    plot.boundary(*workspace.file.train, lines, ax=ax)
    if workspace.file.feature_names:
        across, up = workspace.file.feature_names
        plot.verbatim(ax.set_xlabel(across))
        plot.verbatim(ax.set_ylabel(up))


def _draw_curve(
    ax: Any, workspace: Workspace, name: str, run: Run, against: Literal["updates", "visits"]
) -> None:
    from perceptron import plot

    data, history = workspace.data, run.history
    assert history is not None
    count = steps.affordable(history, data)
    shown = run if count >= len(history) else history.first(count)
    plot.learning_curve(shown, *data.train, test=data.test, against=against, ax=ax)
    if shown is run:
        ax.set_title(name)
    else:
        part = f"the first {count:,} of {len(history):,} updates"
        ax.set_title(f"{name}: {part}")
        outputs.remark(f"--plot shows the curve of {part}")
