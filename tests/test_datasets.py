import hashlib

import numpy as np
import pytest

import perceptron as pc
from perceptron import datasets


@pytest.mark.parametrize(
    ("draw", "digest"),
    [
        (lambda: datasets.line(50, seed=0), "4b1e39f58a0f"),
        (lambda: datasets.line(50, 9, noise=0.2, seed=2**64 - 1), "f210cb93c058"),
        (lambda: datasets.line(50, target=[0.1, 1, -1], seed=0), "8cceb7e9b621"),
        (lambda: datasets.triangles(seed=0), "8d2a30c7b0fa"),
        (lambda: datasets.half_rings(seed=0), "6001ffb532f8"),
    ],
)
def test_a_seed_keeps_its_points_in_every_release(draw, digest):
    values = b"".join(np.asarray(part, "<f8").tobytes() for part in draw())
    assert hashlib.sha256(values).hexdigest()[:12] == digest


@pytest.mark.parametrize("draw", [datasets.line, datasets.triangles, datasets.half_rings])
def test_labels_have_one_type_on_every_platform(draw):
    assert draw()[1].dtype == np.int64


@pytest.mark.parametrize("d", [1, 2, 5, 40])
def test_the_target_labels_the_points(d):
    X, y, target = datasets.line(2000, d, seed=d)
    assert X.shape == (2000, d) and np.abs(X).max() <= 1 and pc.margin(X, y, target) > 0
    same_X, noisy, _ = datasets.line(2000, d, noise=0.2, seed=d)
    assert np.array_equal(X, same_X) and np.mean(noisy != y) == pytest.approx(0.2, abs=0.03)
    X_test, y_test, _ = datasets.line(2000, target=target, seed=d)
    assert pc.margin(X_test, y_test, target) > 0 and not np.isin(X_test, X).any()


def test_triangles():
    X, y = datasets.triangles(seed=1)
    assert y.tolist() == [-1] * 200 + [1] * 150 and X.min() >= 0
    assert 5 < X[:200].sum(axis=1).max() < 5.5 and X[200:].sum(axis=1).min() >= 5


def test_half_rings():
    X, y = datasets.half_rings(20_000, separation=3, seed=1)
    centred = X - np.where(y[:, None] > 0, [12.5, -3], 0)
    radii = np.hypot(*centred.T)
    assert len(X) == 20_000 and (centred[:, 1] * y < 0).all()
    assert (radii.min(), radii.max()) == pytest.approx((10, 15), abs=0.01)
    assert np.mean(radii < 12.5) == pytest.approx((12.5**2 - 100) / 125, abs=0.01)


@pytest.mark.parametrize("bad", [{"n": 0}, {"d": 0}, {"noise": 10}, {"d": 3, "target": [0, 1]}])
def test_bad_arguments(bad):
    with pytest.raises(ValueError, match=f"^{list(bad)[-1]} must"):
        datasets.line(**bad)
