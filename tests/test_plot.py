"""The pictures show what they claim to."""

import numpy as np
import pytest
from examples import AND, LI_HANG, LINE
from matplotlib import pyplot as plt
from matplotlib.path import Path
from PIL import Image

import perceptron as pc
from perceptron import plot

pytestmark = pytest.mark.usefixtures("backend")
X, y = pc.datasets.triangles(20, 15, seed=0)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def drawn(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


@pytest.mark.parametrize(
    ("w", "x0"),
    [([-5, 1, 1], 1), ([2, -1, 0], 1), ([-2, 0, 1], 1), ([-1, 1, 2], 6), ([9, 1, -1], 0)],
)
def test_the_line_its_side_and_its_mistakes(w, x0):
    run = pc.pla(X, y, start=w, x0=x0, max_updates=0)
    for ax in plot.boundary(X, y, w, x0=x0), plot.boundary(X, y, run):
        lines, wrong = drawn(ax), run.predict(X) != y
        assert run.decision_function(lines["boundary"]) == pytest.approx([0, 0], abs=1e-12)
        for x1, x2 in lines["boundary"]:
            assert np.isclose(x1, ax.get_xlim()).any() or np.isclose(x2, ax.get_ylim()).any()
        assert np.array_equal(Path(ax.patches[0].get_xy()).contains_points(X), run.predict(X) > 0)
        assert np.array_equal(lines.get(f"mistakes: {wrong.sum()}", X[:0]), X[wrong])
        assert np.array_equal(lines["y = +1"], X[y > 0])
        assert ax.lines[0].get_marker() != ax.lines[1].get_marker()


@pytest.mark.parametrize(("bias", "shaded"), [(0, False), (1, True), (-1, False)])
def test_weights_without_a_line(bias, shaded):
    ax = plot.boundary(X, y, [bias, 0, 0])
    assert len(drawn(ax)["boundary (no line)"]) == 0
    assert (len(ax.patches[0].get_xy()) >= 4) == shaded


def test_names_are_plain_text_beside_the_data():
    _, mine = plt.subplots()
    ax = plot.boundary(AND[0], ["$a^$"] * 3 + ["_b"], {"_g": [-3, 2, 2], "$": [1, 1, 1]}, ax=mine)
    ax.figure.canvas.draw()  # as mathematics, $a^$ would not parse
    legend = ax.get_legend()
    assert ax is mine
    assert [text.get_text() for text in legend.get_texts()] == ["$a^$ (-1)", "_b (+1)", "_g", "$"]
    assert ax.bbox.x1 <= legend.get_window_extent().x0 < legend.get_window_extent().x1
    assert legend.get_window_extent().x1 <= ax.figure.bbox.x1


@pytest.mark.parametrize("against", ["updates", "visits"])
@pytest.mark.parametrize("accuracy", [False, True])
def test_learning_curves(against, accuracy):
    run, test = pc.pla(X, y, max_visits=200, history=True), pc.datasets.triangles(9, 9, seed=1)
    ax = plot.learning_curve(run, X, y, test=test, against=against, accuracy=accuracy)
    marks = run.history.visits if against == "visits" else range(1, run.updates + 1)
    for name, data in ("training", (X, y)), ("test", test):
        values = np.abs(accuracy - run.history.error(*data))
        steps, current = drawn(ax)[f"current, {name}"].T
        assert steps.tolist() == [0, *marks, getattr(run, against)]
        assert np.array_equal(current[:-1], values)
        assert np.array_equal(drawn(ax)[f"pocket, {name}"][:-1, 1], values[run.history.pocket])
    assert (ax.get_xlabel(), ax.get_ylabel()) == (against, "accuracy" if accuracy else "error")


@pytest.mark.parametrize(
    "values", [[1, 1, 2, 8], [5], [0.002, 0.004, 0.9], range(1000), [0, 1e-30, 1]]
)
def test_histogram(values):
    ax = plot.histogram(values, "score")
    assert sum(bar.get_height() for bar in ax.patches) == len(values)
    assert [line.get_xdata()[0] for line in ax.lines] == [np.mean(values), np.median(values)]


def test_the_animation_shows_each_update(tmp_path):
    run, (_, ax) = pc.pla(*LI_HANG, sign0=0, history=True), plt.subplots()
    movie = plot.animation(run, *LI_HANG, ax=ax)
    assert list(movie.new_frame_seq()) == list(range(8))
    for t, w in enumerate(run.history.weights):
        movie._func(t)  # noqa: SLF001
        lines, kept = drawn(ax), run.history.weights[run.history.pocket[t]]
        assert np.allclose(lines["current, with w"] @ w[1:] + w[0], 0)
        assert np.allclose(lines["pocket"] @ kept[1:] + kept[0], 0)
        assert lines["next mistake"].tolist() == [
            LI_HANG[0][n] for n in run.history.rows[t : t + 1]
        ]
    assert len(lines["current, with w"]) == len(lines["pocket"]) == 2
    across, up = np.subtract(ax.texts[0].xy, ax.texts[0].get_position())
    assert across == pytest.approx(up) and up > 0
    movie.save(tmp_path / "run.gif", writer="pillow", dpi=30)
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.n_frames == 8


def test_a_long_animation_is_thinned_and_plays_in_a_notebook():
    movie = plot.animation(pc.pocket(X, -y * np.resize([1, -1], 35), history=True), X, y, frames=3)
    assert list(movie.new_frame_seq()) == [0, 500, 1000]
    assert "(3 frames)" in plt.gca().get_title()
    assert movie._repr_html_().count("data:image/png") == 3


def test_clear_messages():
    with pytest.raises(ValueError, match=r"two features.*has 1"):
        plot.boundary(*LINE)
    with pytest.raises(ValueError, match="history=True"):
        plot.learning_curve(pc.pla(*AND), *AND)
    with pytest.raises(ValueError, match="trained on"):
        plot.animation(pc.pla(*AND, history=True), X, y)
