"""Results that a release pickled open in every later one. Never write the fixture again."""

import pickle
from pathlib import Path

import pytest

import perceptron as pc
from perceptron._backends import choice

X, y = [[1], [2], [3], [4]], ["b", "b", "a", "b"]


@pytest.mark.parametrize("core_is_built", [True, False])
def test_version_0_1(core_is_built, monkeypatch):
    if not core_is_built:
        monkeypatch.delitem(choice.BUILT, "cython")
    run, runs = pickle.loads(Path(__file__).with_name("results-0.1.pickle").read_bytes())
    options = {"max_updates": 4, "history": True, "backend": "python"}
    assert run == pc.pocket(X, y, order="cycle", seed=0, **options)
    assert runs == pc.repeat(pc.pocket, X, y, seeds=3, **options)
    assert run.predict(X).tolist() == ["b"] * 4 and run.history.pocket.tolist() == [0, 1, 1, 1, 1]
